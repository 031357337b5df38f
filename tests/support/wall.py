"""The time of day, under a test's control."""

from datetime import datetime

from tracker.ledger import wall


class Wall:
    """It starts at seven in the evening, local time."""

    def __init__(self, monkeypatch):
        self.now = datetime(2026, 3, 6, 19, 0).timestamp()
        self.uptime = 1000
        monkeypatch.setattr(wall, "now", lambda: self.now)
        monkeypatch.setattr(wall, "uptime", lambda: int(self.uptime))

    def wait(self, minutes=0, seconds=0):
        """A wait of less than nothing sets the machine's clock back."""
        passed = minutes * 60 + seconds
        self.now += passed
        self.uptime += max(0, passed)
