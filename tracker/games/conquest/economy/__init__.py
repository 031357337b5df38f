"""Influence, cities, taxes, chaos and VP."""
