format: 1
name: Guarded price rise
description: Raises one vendor's prices and their compare-at prices. A rise past your limit needs an approval of its own first.
inputs:
- {name: vendor}
- {name: percent, type: decimal, default: "5", description: Added to each price}
- {name: limit, type: decimal, default: "10", description: "The largest rise, in percent, that is routine"}
- {name: keep_endings, type: boolean, default: false, description: "Take the nearest price that ends as the old one does, such as in .99. The rise is then not exact"}
steps:
- key: size
  title: Is the rise routine?
  type: condition
  branches:
  - {name: routine, when: double(input.percent) > 0.0 && double(input.percent) <= double(input.limit)}
- key: unusual
  title: Confirm an unusual one
  type: approval
  needs: [size:otherwise]
  question: {$: "'Move the prices of ' + input.vendor + ' by ' + input.percent + '%?'"}
  details: {$: "'A routine rise is above 0% and at most ' + input.limit + '%. You will see each price next.'"}
- key: cleared
  title: Go on either way
  type: join
  needs: [size:routine, unusual]
- key: raise
  title: Raise the prices
  capability: catalog.reprice
  needs: [cleared]
  args:
    vendor: {$: input.vendor}
    percent: {$: input.percent}
    keep_endings: {$: input.keep_endings}
    scale_compare_at: true
tests:
- name: A routine rise goes straight to its prices, and can keep their endings
  store: sample
  input: {vendor: Fern & Kiln, percent: "10", keep_endings: true}
  expect:
    steps: {unusual: skipped}
    count: 48
    rows:
    - {label: Morning Teapot (SKU FK-104), field: price, before: "78.00", after: "86.00"}
    - {label: Hanging Planter (SKU FK-122), field: compare_at, before: "48.00", after: "53.00"}
- name: A large rise goes on once it is confirmed
  store: sample
  input: {vendor: Fern & Kiln, percent: "25"}
  expect:
    steps: {unusual: completed}
    counts: {raise: 48}
    rows:
    - {label: Morning Teapot (SKU FK-104), field: price, after: "97.50"}
- name: A large rise that is not confirmed changes nothing
  store: sample
  input: {vendor: Fern & Kiln, percent: "25"}
  answers: {unusual: rejected}
  expect: {rows: [], steps: {raise: skipped}}
