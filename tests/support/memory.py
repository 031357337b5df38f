"""Campaigns that never touch the disk, for long runs of random play."""

from contextlib import nullcontext
from pathlib import Path

from saves.document import Document
from saves.ongoing import NOTHING
from tracker.campaigns import headers
from tracker.campaigns.campaign import Campaign
from tracker.catalog.game_catalog import GameCatalog
from tracker.catalog.opening import opening_table
from tracker.state.setup import Setup


class MemorySettings:
    def __init__(self):
        self.known = {}

    def cells(self, game, edition=""):
        return dict(self.known)

    def remember(self, game, changes, edition=""):
        merged = self.known | changes
        self.known = {place: cell for place, cell in merged.items() if cell is not None}


class MemoryStore:
    def __init__(self):
        self.settings = MemorySettings()

    def lock(self, name):
        return nullcontext()


class MemoryOngoing:
    def __init__(self):
        self.kept = NOTHING

    def looks_changed(self):
        return False

    def read(self):
        return self.kept

    def write(self, ongoing):
        self.kept = ongoing


class MemoryFile:
    name = "memory"
    path = Path("memory.json")

    def __init__(self, document):
        self.document = document
        self.store = MemoryStore()
        self.set_aside = []
        self.ongoing = MemoryOngoing()

    def looks_changed(self):
        return False

    def follow(self, known):
        return False

    def read(self, known=None):
        return self.document

    def append(self, document, line):
        document.add(line)
        self.document = document

    def back_up_turn(self, *_):
        pass

    back_up_for_upgrade = protect_latest = back_up_turn


def new_campaign(game, **choices):
    """`game` is an id, or a description."""
    described = GameCatalog().find(game) if isinstance(game, str) else game
    setup = Setup.choose(described, seed=1, **choices)
    return Campaign(MemoryFile(Document(headers.new_header(setup, opening_table(setup).state))))


def reopened(campaign):
    """From its bytes alone."""
    return Campaign(MemoryFile(Document.parse(campaign.ledger.document.to_bytes())))
