"""Fortresses by name: their fixed facts, and who controls each (RB 3.2, 4)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracker import words
from tracker.games.maria.conquests import lands
from tracker.games.maria.conquests.lands import BOHEMIA, FLANDERS, RHINE
from tracker.games.maria.powers import MINORS, advanced, allied, with_austria
from tracker.games.maria.state import ELECTOR, FALLEN_UNNAMED
from tracker.rules.fields import Given, Lookup
from tracker.rules.named.register import Register, Tally
from tracker.rules.named.things import NEW, Named
from tracker.state.common import CONFIRMED, Standing
from tracker.state.table import UNKNOWN, Table

CAPITALS = {"saxony": "dresden", "bavaria": "munchen"}  # a minor power's one major fortress
# RB 4. The rest of Silesia is Austria's, and any other fortress its home country's.
FIRST_HOLDERS = {
    "liegnitz": "prussia",
    "glogau": "prussia",
    "koln": "france",
    "mannheim": "france",
}
FACTS = {
    "Land": tuple(lands.NAMES.values()),
    "Map": (BOHEMIA, FLANDERS),
    "Major": ("yes", "no"),
    "Vote": ("yes", "no"),
}


class Fortresses(Register):
    """A fortress's holder is the power that controls it, with a marker or without.

    A conquest with no name still has a land, so it puts only that land's names in doubt.
    """

    id = "fortresses"
    noun = "fortress"
    procedure = "fortress"
    spellings_table = "spellings"
    tracks = ("fortresses", "taken", "electors")

    def land(self, table: Table, key: str) -> str | None:
        cell = table.cell(self.id, key, "Land")
        return next((land for land, name in lands.NAMES.items() if name == cell), None)

    def map(self, table: Table, key: str) -> str | None:
        cell = table.cell(self.id, key, "Map")
        return None if cell == UNKNOWN else str(cell)

    def has_vote(self, table: Table, key: str) -> bool:
        return table.cell(self.id, key, "Vote") == "yes"

    def read_fact(self, column: str, text: str) -> str:
        return words.pick(text, FACTS[column], "answer")

    def in_land(self, table: Table, land: str) -> list[str]:
        return [key for key in self.names(table) if self.land(table, key) == land]

    def on_record(self, table: Table, key: str) -> str | None:
        """Name a fortress's last known holder, even if that is unconfirmed."""
        standing = self.standing(table, key)
        return standing.holder if standing else None

    def confirmed_in(self, table: Table, land: str, holder: str) -> list[str]:
        return [key for key in self.in_land(table, land) if self.holder(table, key) == holder]

    def unnamed_count(self, table: Table, tally: Tally) -> int:
        """Count the fortresses on a track whose names are not known."""
        counted = [key for key in self.names(table) if self._tally(table, key) == tally]
        named = sum(self.is_confirmed(table, key) for key in counted)
        return max(0, table.count(tally.faction, tally.track) - named)

    def is_in_play(self, table: Table, key: str) -> bool:
        if advanced(table):
            return True
        return self.map(table, key) != FLANDERS and self.land(table, key) in lands.ON_BOHEMIA_MAP

    def holders(self, table: Table) -> dict[str, str]:
        return table.names_by_id()

    def at_start(self, table: Table, key: str) -> Standing | None:
        land = self.land(table, key)
        if land is None:
            return None
        usual = "austria" if land in ("silesia", RHINE) else lands.owner(land)
        holder = ELECTOR.get(table, key) or FIRST_HOLDERS.get(key, usual)
        return Standing(holder if holder in table.factions else usual)

    def counted_in(self, table: Table, key: str, standing: Standing) -> Tally | None:
        land = self.land(table, key)
        return lands.tally(table, land, standing.holder) if land else None

    def standing(self, table: Table, key: str) -> Standing | None:
        return self._set_by_hand(table, key) or super().standing(table, key)

    def _set_by_hand(self, table: Table, key: str) -> Standing | None:
        """Follow a minor power's `capital` track, where it contradicts the name's holder."""
        minor = next((each for each in MINORS if CAPITALS[each] == key), None)
        noted = super().standing(table, key) if minor else None
        if minor is None or noted is None:
            return None
        is_lost = table.value(minor, "capital") == "lost"
        if is_lost != allied(table, noted.holder, minor):
            return None
        if not is_lost:
            return Standing(minor)
        return Standing("prussia" if with_austria(table, minor) else "austria")

    def is_confirmed(self, table: Table, key: str) -> bool:
        if self._set_by_hand(table, key) or not super().is_confirmed(table, key):
            return False
        return CONFIRMED.get(table, self.id, key) or not self._fallen_like(table, key)

    def _fallen_like(self, table: Table, key: str) -> int:
        """Count the unnamed conquests that could have been of this fortress."""
        land = self.land(table, key)
        holder = self.on_record(table, key)
        is_asked_about = key in CAPITALS.values()  # an unnamed conquest says if it is the major one
        if not land or not holder or is_asked_about:
            return 0
        return FALLEN_UNNAMED.get(table, land, holder)

    def note_unnamed_conquest(self, table: Table, land: str, loser: str) -> None:
        FALLEN_UNNAMED.add(table, land, loser, amount=1)
        for key in self.in_land(table, land):
            if self.on_record(table, key) == loser and key not in CAPITALS.values():
                CONFIRMED.set(table, self.id, key, to=False)

    def label(self, table: Table, key: str, to: Standing) -> None:
        land = self.land(table, key)
        old = self.on_record(table, key)
        is_explained = old != to.holder and not self.is_confirmed(table, key)
        if land and old and is_explained and self._fallen_like(table, key):
            FALLEN_UNNAMED.add(table, land, old, amount=-1)
            self.give(table, key, to.holder)
        else:
            super().label(table, key, to)

    def give(self, table: Table, key: str, holder: str) -> None:
        """Put a holder on record, where the caller sees to the counts."""
        self._store(table, key, Standing(holder))

    def give_all(self, table: Table, land: str, holder: str) -> None:
        """Note that one power controls every fortress in a land."""
        FALLEN_UNNAMED.set(table, land, holder, to=0)
        for key in self.in_land(table, land):
            self.give(table, key, holder)

    def _store(self, table: Table, key: str, to: Standing) -> None:
        super()._store(table, key, to)
        for minor, capital in CAPITALS.items():
            if key == capital:  # RB 8
                table.set(minor, "capital", "held" if allied(table, to.holder, minor) else "lost")

    def note_unnamed_changes(self, table: Table) -> None:
        super().note_unnamed_changes(table)
        if not advanced(table):
            return
        for power in ("france", "pragmatic"):
            has_all = table.count(power, "electors") == lands.RHINE_ELECTORS
            had_all = table.count_before(power, "electors") == lands.RHINE_ELECTORS
            if has_all and not had_all:
                self.give_all(table, RHINE, lands.controller(table, RHINE, power))

    def facts_in_words(self, table: Table, key: str) -> list[str]:
        land = self.land(table, key)
        if land is None:
            return ["its land is asked for when it falls"]
        facts = [lands.where(land)]
        if land == "austria" and self.map(table, key) == FLANDERS:
            facts = ["Austrian land in Flanders"]
        if land == "netherlands":
            facts = ["Pragmatic home country"]
        if lands.has_marker(table, land, self.on_record(table, key) or ""):
            facts.append("victory marker")
        if key in CAPITALS.values():
            facts.append("major")
        if advanced(table) and self.has_vote(table, key):
            facts.append("a vote")
        return facts

    def remark(self, table: Table, holder: str) -> str:
        track = "fortresses" if advanced(table) else "taken"
        count = table.count(holder, track)
        if not count:
            return ""
        unnamed = self.unnamed_count(table, Tally(holder, track))
        total = words.count(count, "victory marker")
        if not advanced(table):
            total = f"{count} towards its target"
        return f"{total}, {unnamed} not named" if unnamed else total


FORTRESSES = Fortresses()


@dataclass
class FortressName(Named):
    """A fortress by its name on the board or another spelling. If `open`, it also takes a land.

    The start of a land's name means the land, so that a table which names nothing types no more.
    """

    spellings: Lookup[Mapping[str, str]] = lambda table, given: FORTRESSES.spellings(table)

    def options(self, table: Table, given: Given) -> dict[str, str]:
        return {**(lands.in_play(table) if self.open else {}), **super().options(table, given)}

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        word = words.fold(text)
        if word and word not in options and not text.startswith(NEW):
            found = words.matches(text, lands.in_play(table)) if self.open else []
            if len(found) == 1:
                text = found[0]
        return super().parse(text, table, given)
