format: 1
name: Guarded price rise
description: Raises one vendor's prices and their compare-at prices. A rise past your limit needs an approval of its own first.
inputs:
- {name: vendor}
- {name: percent, type: decimal, default: "5", description: Added to each price}
- {name: limit, type: decimal, default: "10", description: "The largest rise, in percent, that is routine"}
- {name: keep_endings, type: boolean, default: true, description: "A price that ends in .99 goes on doing so"}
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
