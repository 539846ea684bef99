id: memory
version: 1
name: Memory
description: What the merchant has said and decided, kept and recalled.
capabilities:
  memory.remember:
    by_example: true
    phrases:
      en: remember/memorise/note fact/preference/rule | keep in mind | standing instruction
      fr: retenir/mémoriser/noter fait/préférence/règle | garder en mémoire | consigne permanente
      de: Tatsache/Vorliebe/Regel merken | merk dir | dauerhafte Anweisung
      es: memorizar/anotar dato/preferencia/regla | tener en cuenta | instrucción permanente
      it: memorizza/annota fatto/preferenza/regola | tieni a mente | istruzione permanente
      pt: memorizar/anotar facto/preferência/regra | ter em conta | instrução permanente
  memory.search:
    ask: { query: About }
    phrases:
      en: search memory/history/conversation | recall earlier decision/message
      fr: chercher mémoire/historique/conversation | retrouver ancienne décision
      de: Gedächtnis/Verlauf/Unterhaltung durchsuchen | frühere Entscheidung finden
      es: buscar memoria/historial/conversación | recordar decisión anterior
      it: cerca memoria/cronologia/conversazione | ritrova decisione precedente
      pt: pesquisar memória/histórico/conversa | encontrar decisão anterior
  memory.forget:
    by_example: true
    phrases:
      en: forget/erase fact/memory
      fr: oublier/effacer fait/souvenir
      de: Tatsache vergessen | Gedächtnis löschen
      es: olvidar/borrar dato/recuerdo
      it: dimentica/cancella fatto/ricordo
      pt: esquecer/apagar facto/memória
  memory.index: { offered: false, step: false }
  memory.compact: { offered: false, step: false }
