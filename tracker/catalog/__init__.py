"""Which games exist, and how each one opens."""
