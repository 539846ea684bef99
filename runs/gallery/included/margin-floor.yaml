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
tests:
- name: Linen is raised from a margin of 60% to 65%
  store: sample
  input: {margin: "65", products: linen}
  expect:
    rows:
    - {field: price, before: "16.00", after: "18.29"}
    - {field: price, before: "16.00", after: "18.29"}
    - {field: price, before: "44.00", after: "50.29"}
- name: A margin that is met changes nothing
  store: sample
  expect: {rows: []}
