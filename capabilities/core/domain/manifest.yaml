id: core
version: 2
name: General
description: Replies, undo, and the plain steps of a workflow.
capabilities:
  changes.undo:
    phrases:
      en: undo/revert/reverse/cancel last change/edit | roll/put/change it/everything back | restore previous/old values
      fr: annuler/annule/défaire dernière modification | revenir en arrière | rétablir/restaurer anciennes valeurs
      de: Änderung zurücknehmen/widerrufen | rückgängig machen | vorherigen/alten Zustand wiederherstellen
      es: deshacer/deshaz/revertir último cambio | volver atrás | restaurar valores/estado anteriores/anterior
      it: annulla/annullare ultima modifica | torna/tornare indietro | ripristina/ripristinare valori precedenti
      pt: desfazer/desfaz/reverter última alteração | voltar atrás | restaurar valores/estado anteriores/anterior
  chat.pins: { offered: false, step: false }
  chat.reply: { offered: false, step: false }
  chat.start: { offered: false, step: false }
  chat.steer: { offered: false, step: false }
  core.echo: { offered: false }
  core.wait: { offered: false }
  core.weekdays: { offered: false }
