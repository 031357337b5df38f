"""The page from which friends join a hosted table."""
