id: skills
version: 1
name: Skills
description: The workspace's own methods, which a model follows.
capabilities:
  skills.load: { offered: false }
  skills.run: { offered: false }
  skills.save: { offered: false }
