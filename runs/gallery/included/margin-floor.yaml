format: 1
name: Protect a margin
description: Raises each price that has fallen short of a gross margin, such as after a supplier's new costs.
inputs:
- {name: margin, type: decimal, default: "50", description: "The least, in percent of the price"}
- {name: products, optional: true, description: "A vendor, a type or a tag. Blank for all"}
steps:
- key: raise
  title: Raise the prices that fall short
  capability: catalog.reprice
  args: {min_margin: {$: input.margin}, named: {$: input.products}}
