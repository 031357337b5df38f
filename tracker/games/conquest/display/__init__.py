"""What the screens show of a game of Conquest."""
