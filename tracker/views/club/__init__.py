"""Views across all of a user's campaigns: their list, and each player's results."""
