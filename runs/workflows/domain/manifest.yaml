id: workflows
version: 1
name: Workflows
description: Saved graphs of steps.
capabilities:
  events.emit: { offered: false }
  node.agent: { offered: false }
  node.approval: { offered: false }
  node.artifact: { offered: false }
  node.branch: { offered: false }
  node.choose: { offered: false }
  node.facts: { offered: false }
  node.for_each: { offered: false }
  node.form: { offered: false }
  node.person: { offered: false }
  node.result: { offered: false }
  node.task: { offered: false }
  node.workflow: { offered: false }
  changes.products: { offered: false }
  stores.each: { offered: false }
  stores.one: { offered: false }
  releases.trial: { offered: false }
