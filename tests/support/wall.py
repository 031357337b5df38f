"""The time of day, under a test's control."""

from datetime import datetime

from tracker.ledger import wall


class Wall:
    """It starts at seven in the evening, local time."""

    def __init__(self, monkeypatch):
        self.now = datetime(2026, 3, 6, 19, 0).timestamp()
        monkeypatch.setattr(wall, "now", lambda: self.now)

    def wait(self, minutes=0, seconds=0):
        self.now += minutes * 60 + seconds
