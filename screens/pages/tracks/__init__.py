"""The Tracks screen: every track, a sheet at a time, and the game's reports."""
