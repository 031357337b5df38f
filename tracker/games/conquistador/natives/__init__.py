"""Native peoples: alliances, attacks and uprisings."""
