"""Conversion, rebellion and espionage (RB 18 and 19)."""
