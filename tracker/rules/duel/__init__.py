"""The card duel: the side that is behind plays cards, until one side stops."""
