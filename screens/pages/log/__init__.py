"""The log, the table as it stood, and mending an old entry."""
