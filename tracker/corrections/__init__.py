"""Correcting, removing or inserting an entry, and playing the later ones again."""
