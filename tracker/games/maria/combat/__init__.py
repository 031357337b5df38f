"""Combat: the duel of Tactical Cards (RB 11)."""
