"""Entries, and the state that they fold into. No rule runs here."""
