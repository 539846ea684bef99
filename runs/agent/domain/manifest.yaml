id: agent
version: 1
name: Missions
description: Goals that a language model plans and pursues.
capabilities:
  agent.mission: { offered: false, step: false }
  agent.answer: { offered: false, step: false }
  agent.confirm: { offered: false, step: false }
