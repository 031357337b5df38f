"""Giving a campaign under way its game's corrected file."""
