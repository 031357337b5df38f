"""Voyages, colonies and piracy."""
