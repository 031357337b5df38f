"""Units and their leaders: where they are, how they move and what they lose."""
