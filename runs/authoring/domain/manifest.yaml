id: authoring
version: 1
name: Making workflows
description: Creates, explains and edits workflows in the thread.
capabilities:
  workflows.create:
    offered: false
    beside: [workflows.guide, workflows.edit]
    phrases:
      en: create/build/make new workflow/playbook/automation | automate routine | every week find something and then draft it
      fr: créer/construire nouveau workflow/automatisation | automatiser routine | chaque semaine trouver puis préparer
  workflows.edit:
    offered: false
    beside: [workflows.guide, workflows.explain]
    phrases:
      en: edit/change workflow | add/remove step of workflow
      fr: modifier workflow | ajouter/retirer étape du workflow
  workflows.explain:
    by_example: true
    phrases:
      en: explain/describe workflow/playbook
      fr: expliquer/explique/décrire workflow
  workflows.guide:
    offered: false
    beside: [workflows.create, workflows.edit, workflows.explain]
  workflows.promote: { by_example: true, step: false }
  workflows.list:
    phrases:
      en: list/show workflows/playbooks/automations
      fr: liste/montre/affiche workflows/automatisations
      de: Workflows anzeigen/auflisten
      es: mostrar/listar flujos trabajo
      it: mostra/elenca flussi lavoro
      pt: mostrar/listar fluxos trabalho
