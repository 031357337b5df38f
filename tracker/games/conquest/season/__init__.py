"""A season's play: the auction, the rounds of actions and the Senate."""
