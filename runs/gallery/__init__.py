"""The workflows that come with Atlas."""
