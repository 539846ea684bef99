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
