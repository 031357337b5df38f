"""Who is still in the game, and who is allied with whom."""

from dataclasses import dataclass
from typing import Any

from tracker.errors import Refusal
from tracker.games.conquest.state import DROPPED_OUT, PLACED
from tracker.rules.fields import Faction, Given, Lookup, Options, others
from tracker.rules.tracks import shared_by_totals
from tracker.state.table import Table


def playing(table: Table) -> list[str]:
    """In play order, less any who have dropped out."""
    return [faction for faction in table.order if not DROPPED_OUT.get(table, faction)]


def contenders(table: Table) -> list[str]:
    """The same, in the order of their colours."""
    return [faction for faction in table.factions if not DROPPED_OUT.get(table, faction)]


def in_game(table: Table, given: Given) -> list[str]:
    return playing(table)


@shared_by_totals
def dropped_out(table: Table) -> list[str]:
    return [faction for faction in table.order if DROPPED_OUT.get(table, faction)]


def placed(table: Table) -> list[str]:
    return list(PLACED.get(table) or ())


def sides(table: Table) -> tuple[list[str], list[str]]:
    """The first, third and fifth players are allies, and so are the others."""
    places = placed(table)
    still_in = playing(table)
    side_a = [faction for faction in places[::2] if faction in still_in]
    side_b = [faction for faction in places[1::2] if faction in still_in]
    return side_a, side_b


def sides_text(table: Table) -> str:
    """As in "Red, Green v Blue". Empty until each side has a player."""
    both = sides(table)
    if not all(both):
        return ""
    return " v ".join(", ".join(map(table.name, side)) for side in both)


def allies_of(table: Table, faction: str | None) -> list[str]:
    for side in sides(table):
        if faction in side:
            return [each for each in side if each != faction]
    return []


def enemies(table: Table, given: Given) -> list[str]:
    """Of the player in the procedure's "by"."""
    friends = [given.get("by"), *allies_of(table, given.get("by"))]
    return [faction for faction in playing(table) if faction not in friends]


def warn_if_allies(table: Table, one: str | None, other: str | None, what: str) -> None:
    if one and other and other in allies_of(table, one):
        table.warn(f"{table.names((one, other))} are allies, who may not {what}.")


@dataclass
class Likely(Faction):
    """It offers only the likely answers, and takes any of those in `accepted`."""

    accepted: Lookup[Options] = others

    def parse(self, text: str, table: Table, given: Given) -> Any:
        try:
            return Faction(self.label, self.accepted, self.noun).parse(text, table, given)
        except Refusal:
            return super().parse(text, table, given)
