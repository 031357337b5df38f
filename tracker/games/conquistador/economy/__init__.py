"""Money: taxes, purchases, income and upkeep."""
