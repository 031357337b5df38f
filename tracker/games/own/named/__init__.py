"""What a user's game keeps by name: registers, decks and relations."""
