"""The home screen and its panels."""
