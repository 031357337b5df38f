"""Raids on Spain and Portugal, and their answer (26, 27)."""
