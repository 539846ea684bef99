format: 1
name: Draft the reorder
description: Finds what is low on stock, and drafts an order to each vendor for you to send. It changes nothing.
inputs:
- {name: at_most, type: integer, default: 5, description: "A variant is low with this many left, or fewer"}
- {name: up_to, type: integer, default: 20, description: Order enough to have this many of each}
- {name: vendor, optional: true, description: Blank for all}
steps:
- key: low
  title: Find what is low
  capability: catalog.low_stock
  args: {at_most: {$: input.at_most}, up_to: {$: input.up_to}, vendor: {$: input.vendor}}
- key: orders
  title: Draft an order to each vendor
  type: for_each
  needs: [low]
  when: steps.low.variants > 0
  items: {$: steps.low.orders}
  steps:
  - key: draft
    title: Draft the order
    type: artifact
    name: {$: "item.vendor == '' ? 'Order' : 'Order to ' + item.vendor"}
    markdown:
      $: >-
        'Hello,\n\nWe would like to order these ' + string(item.units) + ' units:\n\n' + item.lines + '\n\n'
        + (item.cost == null ? '' : 'At our last costs, that comes to ' + item.cost + ' ' + steps.low.currency + '. ')
        + 'Please confirm the prices and the date of delivery.\n\nThank you.'
result:
  variants: {$: steps.low.variants}
  units: {$: steps.low.units}
tests:
- name: Four variants are ordered up to 20, and nothing changes
  store: sample
  expect: {rows: [], steps: {orders: completed}, result: {variants: 4, units: 68}}
- name: Only the teapot is at 0, since gift cards have no stock
  store: sample
  input: {at_most: 0, up_to: 6}
  expect: {result: {variants: 1, units: 6}}
