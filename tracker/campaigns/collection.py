"""A user's campaigns: making, finding, copying, moving in and out, and the bin."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from data import loader
from saves import files, names
from saves.campaign_file import CampaignFile
from saves.document import CLOSE, Document
from saves.store import Copy, Store
from tracker import words
from tracker.campaigns import headers
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.loading import load, naming_faults
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Damaged, Refusal
from tracker.rules.dice import new_seed
from tracker.rules.general import find_seat
from tracker.state.common import PLAYER
from tracker.state.setup import Game, Setup

__all__ = ["Campaigns", "Copy", "read_commands"]


class Campaigns:
    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store()

    def names(self) -> list[str]:
        return self.store.names()

    def find(self, typed: str) -> str:
        """A whole name, whatever its case. A prefix is not enough: scripts must not misfire."""
        known = self.names()
        for loose in (str, str.strip, lambda name: name.strip().casefold()):
            for name in known:
                if loose(name) == loose(typed):
                    return name
        hint = words.suggestion(typed, known) or " Start one with: tracker new GAME NAME"
        raise Refusal(f"There is no campaign {words.quoted(typed)}.{hint}")

    def open(self, name: str) -> Campaign:
        return Campaign(CampaignFile(self.store, self.find(name)))

    def create(
        self,
        game: str | Game,
        name: str,
        *,
        scenario: str | None = None,
        players: int | None = None,
        options: Mapping[str, str] | None = None,
        people: Mapping[str, str] | None = None,
        seed: int | None = None,
    ) -> Campaign:
        """`people` gives players' names, by seat or faction."""
        seed = new_seed() if seed is None else seed
        game = GameCatalog().find(game) if isinstance(game, str) else game
        setup = Setup.choose(game, scenario, players, options, seed)
        remembered, _ = opening.remembered_cells(self.store.settings, setup.game)
        table = opening.opening_table(setup, remembered)
        for seat, person in (people or {}).items():
            person = words.kept_text(person, "A player's name", 200)
            PLAYER.set(table, find_seat(table, seat), to=person or None)
        header = headers.new_header(setup, table.state)
        return self.open(self.store.create(name, Document(header)))

    @classmethod
    def demo(cls, game: str | None) -> Campaign:
        """A game under way, made by playing commands in a folder that is thrown away."""
        found = GameCatalog().find(game or opening.FIRST)
        found = found if found.own else loader.built_in(found.id)  # its moves know no house rules
        campaign = cls(Store.throwaway()).create(found, "Demo", seed=1)
        for _, line in command_lines(loader.demo_commands(found.id)):
            campaign.do(line)
        return campaign

    def rename(self, old: str, new: str) -> str:
        return self.store.rename(self.find(old), new)

    def copy(self, old: str, new: str) -> str:
        return self.store.create(new, headers.copied(self.open(old).ledger.document))

    def branch(self, campaign: Campaign, number: int, name: str) -> Campaign:
        """A new campaign that stops after that entry."""
        document = headers.copied(campaign.ledger.document.first(number))
        return self.open(self.store.create(name, document))

    def delete(self, name: str) -> None:
        self.store.delete(self.find(name))

    def binned(self) -> list[Copy]:
        return self.store.binned()

    def undelete(self, copy: Copy, name: str) -> str:
        return self.store.undelete(copy, name)

    def bring_in(self, file: str, name: str | None = None) -> str:
        path = files.user_path(file)
        with naming_faults(path):
            load(document := Document.parse(files.read(path)))
        if name is None:
            name = names.name_of(path.stem)
        return self.store.create(name, headers.copied(document))

    def export_name(self, campaign: Campaign) -> str:
        return names.stem(campaign.name)

    def would_replace(self, file: str) -> bool:
        return os.path.lexists(files.user_path(file))

    def export(self, campaign: Campaign, file: str, content: bytes | None = None) -> Path:
        """With no content, the campaign's own file."""
        path = files.user_path(file)
        self.store.check_outside(path)
        files.write(
            path, *([campaign.ledger.document.body, CLOSE] if content is None else [content])
        )
        return path


def command_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The commands in a file of them, with their line numbers. A # starts a comment line."""
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield number, line.strip()


def read_commands(stream: BinaryIO) -> list[tuple[int, str]]:
    raw = stream.read(files.LARGEST + 1)
    if len(raw) > files.LARGEST:
        raise Refusal("The commands are larger than the limit of 64 MB.")
    try:
        return list(command_lines(re.split(r"\r\n|\r|\n", files.decode(raw))))
    except Damaged as error:
        raise Refusal(f"The commands cannot be read: {error}.") from None
