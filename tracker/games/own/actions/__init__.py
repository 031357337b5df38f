"""The actions of a user's game."""
