"""The battle board, which the battle screen and the scoreboard both show."""
