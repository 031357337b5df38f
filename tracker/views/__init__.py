"""What one viewer may read."""
