"""The battle board, and the screens that show it."""
