"""Makes, explains and edits workflows in the thread."""
