"""Who takes each step, and the upkeep that it does."""
