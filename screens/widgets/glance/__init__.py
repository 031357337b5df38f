"""The table at a glance: the panels of the home screen, and how they share its room."""
