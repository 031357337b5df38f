"""The cards: the deal, the impulses in which they are played, and their events."""
