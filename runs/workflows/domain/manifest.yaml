id: workflows
version: 1
name: Workflows
description: Saved graphs of steps.
capabilities:
  events.emit: { offered: false }
  node.agent: { offered: false, step: false }
  node.approval: { offered: false, step: false }
  node.artifact: { offered: false, step: false }
  node.branch: { offered: false, step: false }
  node.choose: { offered: false, step: false }
  node.facts: { offered: false, step: false }
  node.for_each: { offered: false, step: false }
  node.form: { offered: false, step: false }
  node.person: { offered: false, step: false }
  node.result: { offered: false, step: false }
  node.task: { offered: false, step: false }
  node.workflow: { offered: false, step: false }
  changes.products: { offered: false }
  stores.each: { offered: false, step: false }
  stores.one: { offered: false, step: false }
  releases.trial: { offered: false, step: false }
