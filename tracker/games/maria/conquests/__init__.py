"""Fortresses, victory markers and who wins."""
