"""Steers the missions of a thread from plain words, with no model."""
