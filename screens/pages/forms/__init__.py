"""Screens with fields to fill in."""
