format: 1
name: Weekend sale
description: Takes a percentage off for the coming weekend, and puts the prices back on Sunday night, under one approval.
inputs:
- {name: percent, type: decimal, default: "15", description: Off each price}
- {name: products, optional: true, description: "A vendor, a type or a tag. Blank for all"}
- {name: first_day, default: Saturday, options: [Friday, Saturday]}
- {name: time_zone, optional: true, description: "Such as Europe/Paris. Blank for the server's"}
steps:
- key: weekend
  title: Find the weekend's dates
  capability: core.weekdays
  args: {first: {$: input.first_day}, last: Sunday, time_zone: {$: input.time_zone}}
- key: sale
  title: Start the sale, and end it
  capability: catalog.sale
  needs: [weekend]
  args:
    percent: {$: input.percent}
    named: {$: input.products}
    status: live
    starts_at: {$: steps.weekend.starts_at}
    ends_at: {$: steps.weekend.ends_at}
    time_zone: {$: steps.weekend.time_zone}
tests:
- name: Linen is a quarter off, and shows its old price
  store: sample
  input: {percent: "25", products: linen}
  expect:
    count: 6
    rows:
    - {label: "Linen Tea Towel, Flax (SKU FK-125-FLA)", field: price, before: "16.00", after: "12.00"}
    - {label: "Linen Tea Towel, Flax (SKU FK-125-FLA)", field: compare_at, before: null, after: "16.00"}
- name: A draft is not put on sale
  store: sample
  input: {products: Tagine}
  expect: {rows: []}
