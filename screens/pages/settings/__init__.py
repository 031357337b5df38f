"""The user's theme and keys."""
