"""Draft, staging and production, for workflows, rules and specialists."""
