"""The capability that runs contract tests."""
