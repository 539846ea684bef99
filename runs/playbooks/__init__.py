"""When a request starts a playbook, or has it offered."""
