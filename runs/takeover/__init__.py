"""Runs that pass from one person to another."""
