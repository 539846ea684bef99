format: 1
name: Catalogue health check
description: Audits the store, reports what to fix first, and offers the fixes that need no judgement.
inputs:
- {name: fix, type: boolean, default: true, description: Also offer the fixes}
steps:
- key: audit
  title: Audit the store
  capability: catalog.audit
- key: fix
  title: Offer the safe fixes
  capability: catalog.fix
  needs: [audit]
  when: input.fix
result:
  summary: {$: steps.audit.summary}
tests:
- name: It offers three alt texts and a barcode's lost zero
  store: sample
  expect:
    count: 4
    rows:
    - {field: barcode, before: "85041700263", after: "085041700263"}
    result: {summary: {products: 31, variants: 50}}
- name: Without the fixes it only reports
  store: sample
  input: {fix: false}
  expect: {rows: [], steps: {audit: completed, fix: skipped}}
