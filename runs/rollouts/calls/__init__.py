"""The capabilities of rollouts."""
