"""A user's campaigns: making, finding, copying, moving in and out, and the bin."""

import shlex
from collections.abc import Callable, Mapping
from pathlib import Path

from data import loader
from saves import files, identity, names
from saves.backup_folder import Copy
from saves.campaign_file import CampaignFile
from saves.document import Document
from saves.errors import SaveError
from saves.settings import Preferences as Preferences
from saves.settings import PreferencesFile
from saves.store import Store
from tracker import words
from tracker.campaigns import branching, headers
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.loading import load, naming_faults
from tracker.campaigns.script import command_lines
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.loaded import LoadedCampaign
from tracker.rules.dice import new_seed
from tracker.rules.general import find_seat
from tracker.state.common import PLAYER
from tracker.state.setup import Game, Setup

__all__ = ["Campaigns", "Copy"]

SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    lambda name: names.composed(name).strip(),
    names.key,
    lambda name: names.key(name).strip("“”‘’„"),
)
"""Ways to compare two names, the strictest first."""
ID_VARIABLE = "TRACKER_CAMPAIGN_ID"  # in the environment of an invited seat


class Campaigns:
    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store()

    def preferences(self) -> PreferencesFile:
        return PreferencesFile(self.store.settings)

    def names(self) -> list[str]:
        return self.store.names()

    def find(self, typed: str) -> str:
        """Find a campaign by its whole name. A prefix could make a script change the wrong one."""
        known = self.names()
        for spelling in SPELLINGS:
            for name in known:
                if spelling(name) == spelling(typed):
                    return name
        hint = words.suggestion(typed, known) or " Start one with: tracker new GAME NAME"
        if self.store.backups(typed):
            hint = f" Its file is gone, but see: tracker backups {shlex.quote(typed)}"
        raise Refusal(f"There is no campaign {words.quoted(typed)}.{hint}")

    def find_backed_up(self, typed: str) -> str:
        """Find a campaign, even if only its backups are left."""
        try:
            return self.find(typed)
        except Refusal:
            if not self.store.backups(typed):
                raise
        return typed

    def free_name(self, name: str) -> str:
        """Return a name as it would be stored, or refuse it if it is taken or invalid."""
        try:
            return self.store.free_name(name)
        except SaveError as problem:
            raise Refusal(str(problem)) from None

    def open(self, name: str, own_id: str | None = None) -> Campaign:
        """Open a campaign by its name, or by its id if one is given."""
        if own_id:
            name = identity.name_of_id(self.store, own_id, name)
        return self.open_listed(self.find(name))

    def open_listed(self, name: str) -> Campaign:
        """Open a campaign by a name that `names` returned."""
        return Campaign(CampaignFile(self.store, name))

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
        """Start a campaign. `people` gives the players' names, by seat or faction."""
        seed = new_seed() if seed is None else seed
        if isinstance(game, str):
            game = GameCatalog().find(game)
        setup = Setup.choose(game, scenario, players, options, seed)
        edition = opening.chosen_edition(setup)
        remembered, _ = opening.remembered_cells(self.store.settings, setup.game, edition)
        table = opening.opening_table(setup, remembered)
        for seat, person in (people or {}).items():
            person = words.kept_text(person, "A player's name", 200)
            PLAYER.set(table, find_seat(table, seat), to=person or None)
        header = headers.new_header(setup, table.state)
        return self.open(self.store.create(name, Document(header)))

    @classmethod
    def demo(cls, game: str | None) -> Campaign:
        """Play a game's demo commands in a temporary campaign, and return that."""
        found = GameCatalog().find(game or opening.FIRST)
        moves = []
        if not found.is_users:
            found = loader.built_in(found.id)  # the demo's moves know no house rules
            moves = loader.demo_commands(found.id)
        campaign = cls(Store.throwaway()).create(found, "Demo", seed=1)
        for _, line in command_lines(moves):
            campaign.do(line)
        return campaign

    def rename(self, old: str, new: str) -> str:
        return self.store.rename(self.find(old), new)

    def copy(self, old: str, new: str) -> str:
        return self.store.create(new, headers.copied(self.open(old).ledger.document))

    def branch(self, campaign: LoadedCampaign, number: int, name: str) -> Campaign:
        """A new campaign that stops after that entry."""
        document = headers.copied(branching.cut_after(campaign.ledger, number))
        return self.open(self.store.create(name, document))

    def delete(self, name: str) -> None:
        """Move a campaign to the bin. Its codes go for good."""
        from saves.hosting import HostingFiles

        name = self.find(name)
        document = identity.readable(self.store, name)
        self.store.delete(name)
        if document is not None and document.header.id:
            HostingFiles(self.store, document.header.id).discard_codes()

    def binned(self) -> list[Copy]:
        return self.store.binned()

    def undelete(self, copy: Copy, name: str) -> str:
        return self.store.undelete(copy, name)

    def bring_in(self, file: str, name: str | None = None) -> str:
        path = files.user_path(file)
        with naming_faults(path):
            document = Document.parse(files.read(path))
            load(document)
        if name is None:
            name = names.name_of(path.stem)
        return self.store.create(name, headers.copied(document))

    def export_name(self, campaign: Campaign) -> str:
        return names.stem(campaign.name)

    def export(
        self, campaign: Campaign, file: str, content: bytes | None = None, replace: bool = False
    ) -> Path:
        """Write the content, or else a copy of the campaign, to a file that the user named."""
        path = files.user_path(file)
        self.store.check_outside(path)
        if not replace:
            files.refuse_existing(path)
        files.write(path, campaign.ledger.document.to_bytes() if content is None else content)
        return path
