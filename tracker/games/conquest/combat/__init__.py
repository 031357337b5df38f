"""Battles by land and sea."""
