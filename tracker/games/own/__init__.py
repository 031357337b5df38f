"""The rules of a game that a user has described."""
