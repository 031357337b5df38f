"""What the screens show of a game of Virgin Queen."""
