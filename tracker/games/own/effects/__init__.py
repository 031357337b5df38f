"""What a user's actions, upkeep, cards and battles do."""
