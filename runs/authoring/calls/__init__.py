"""One file per capability for working on workflows."""
