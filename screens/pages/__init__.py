"""The screens that players see. A page opens another by name, and never imports it."""
