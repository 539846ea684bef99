format: 1
name: Clearance by tag
description: Lowers the prices of products with a tag for good, never below cost, and tags those that were lowered for a collection.
inputs:
- {name: tag, description: The products to clear}
- {name: percent, type: decimal, default: "30", description: Off each price}
- {name: new_tag, default: clearance, description: Added once their prices are lowered}
steps:
- key: lower
  title: Lower the prices
  capability: catalog.reprice
  args: {tag: {$: input.tag}, percent: {$: input.percent}, lowers: true, not_below_cost: true}
- key: lowered
  title: See which were lowered
  capability: changes.products
  needs: [lower]
  when: steps.lower.verified + steps.lower.unverified > 0
  args: {step: lower}
- key: mark
  title: Tag them as clearance
  capability: catalog.edit
  needs: [lowered]
  args:
    where: {handles: {$: steps.lowered.handles}}
    set: {add_tags: [{$: input.new_tag}]}
tests:
- name: Linen is lowered by 30% and tagged
  store: sample
  input: {tag: linen}
  expect:
    counts: {lower: 3, mark: 2}
    rows:
    - {field: price, before: "44.00", after: "30.80"}
- name: No price goes below its cost
  store: sample
  input: {tag: linen, percent: "70"}
  expect: {rows: [], steps: {mark: skipped}}
- name: Nothing is tagged if the prices are rejected
  store: sample
  input: {tag: linen}
  answers: {lower: rejected}
  expect: {state: cancelled, rows: []}
