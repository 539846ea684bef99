id: schedule
version: 2
name: Schedules
description: Reminders, and work that runs later or repeatedly.
capabilities:
  schedule.change:
    by_example: true
    phrases:
      en: pause/resume/move/change/cancel/stop schedule | pause recurring/weekly task
      fr: suspendre/reprendre/déplacer/modifier/arrêter planification | suspendre tâche hebdomadaire
      de: Zeitplan pausieren/aussetzen/fortsetzen/verschieben/ändern | wöchentliche Aufgabe pausieren
      es: pausar/reanudar/mover/cambiar/detener programación | pausar tarea semanal
      it: sospendi/riprendi/sposta/modifica/ferma pianificazione | sospendi attività settimanale
      pt: pausar/retomar/mover/alterar/parar agendamento | pausar tarefa semanal
  schedule.change_reminder:
    by_example: true
    phrases:
      en: move/postpone/change/cancel reminder
      fr: déplacer/reporter/modifier/annuler rappel
      de: Erinnerung verschieben/ändern/löschen
      es: mover/aplazar/cambiar/cancelar recordatorio
      it: sposta/rimanda/modifica/annulla promemoria
      pt: mover/adiar/alterar/cancelar lembrete
  schedule.create:
    by_example: true
    phrases:
      en: schedule task/job/audit | repeat/run every day/week/month
      fr: planifier/programmer tâche/audit | répéter chaque jour/semaine/mois
      de: Aufgabe/Prüfung planen | jeden Tag/Montag/Monat wiederholen
      es: programar tarea/auditoría | repetir cada día/semana/mes
      it: pianifica/programma attività/controllo | ripetere ogni giorno/settimana/mese
      pt: agendar/programar tarefa/auditoria | repetir cada dia/semana/mês
  schedule.list:
    phrases:
      en: show/list/see schedules/reminders | show upcoming/recurring/scheduled tasks
      fr: afficher/voir/lister rappels/planifications | voir tâches prévues/planifiées
      de: Zeitpläne/Erinnerungen anzeigen/auflisten | geplante Aufgaben anzeigen
      es: ver/mostrar/listar recordatorios/programaciones | ver tareas programadas
      it: mostra/elenca promemoria/pianificazioni | mostra attività programmate
      pt: ver/mostrar/listar lembretes/agendamentos | ver tarefas agendadas
  schedule.remind:
    phrases:
      en: set/create/add/new reminder | remind/notify/alert me later
      fr: créer/ajouter/nouveau rappel | rappelle-moi plus tard | préviens-moi plus tard
      de: Erinnerung erstellen/setzen/neue | erinnere mich später
      es: crear/poner/nuevo recordatorio | recuérdame/avísame más tarde
      it: crea/imposta/nuovo promemoria | ricordami/avvisami più tardi
      pt: criar/definir/novo lembrete | lembre-me/avise-me mais tarde
  schedule.cancel: { offered: false }
  schedule.deliver: { offered: false, step: false }
