"""The armies and card duels of a user's game."""
