format: 1
name: Hide what is sold out
description: Makes a product a draft once all its variants are sold out, and publishes it again when stock is back.
inputs:
- {name: tag, default: sold-out, description: "Marks what this has hidden, so that no other draft is ever published"}
steps:
- key: stock
  title: Check availability
  capability: catalog.availability
  args: {hidden_tag: {$: input.tag}}
- key: hide
  title: Hide the sold-out products
  capability: catalog.edit
  needs: [stock]
  when: size(steps.stock.sold_out) > 0
  args:
    where: {handles: {$: steps.stock.sold_out}}
    set: {status: draft, add_tags: [{$: input.tag}]}
- key: show
  title: Publish the restocked ones
  capability: catalog.edit
  needs: [stock]
  when: size(steps.stock.restocked) > 0
  args:
    where: {handles: {$: steps.stock.restocked}}
    set: {status: live, remove_tags: [{$: input.tag}]}
result:
  sold_out: {$: size(steps.stock.sold_out)}
  restocked: {$: size(steps.stock.restocked)}
tests:
- name: The teapot is hidden, and no gift card or draft is touched
  store: sample
  expect:
    rows:
    - {label: Morning Teapot, field: status, before: live, after: draft}
    - {label: Morning Teapot, field: tags}
    result: {sold_out: 1, restocked: 0}
- name: Drafts that have the tag and stock are published
  store: sample
  input: {tag: handmade}
  expect:
    counts: {show: 4}
    rows:
    - {step: show, label: Tagine, field: status, before: draft, after: live}
