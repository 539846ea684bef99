"""Rollouts: the same work, once on each of several stores."""
