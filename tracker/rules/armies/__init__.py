"""Generals whose troops are a secret on an army sheet, as in Maria."""
