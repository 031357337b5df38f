"""Battles by land and sea, and the leaders who fight them."""
