"""Wars, alliances and influence (RB 9 and 24)."""
