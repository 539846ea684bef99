"""The capabilities that only templates need."""
