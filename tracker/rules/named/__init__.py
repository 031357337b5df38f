"""Things that players call by name: registers of places, and decks of cards."""
