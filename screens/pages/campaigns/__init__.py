"""The campaign list, the bin and backups."""
