"""Who is still in the game, and who is allied with whom."""

from dataclasses import dataclass
from typing import Any

from tracker.errors import Refusal
from tracker.games.conquest.state import DROPPED_OUT, PLACED
from tracker.rules.fields import Faction, Given, Lookup, Options, others
from tracker.rules.tracks import shared_by_totals
from tracker.state.table import Table


def playing(table: Table) -> list[str]:
    """List the players who are still in the game, in play order."""
    return [faction for faction in table.order if not DROPPED_OUT.get(table, faction)]


def contenders(table: Table) -> list[str]:
    """List the players who are still in the game, in the order of their colours."""
    return [faction for faction in table.factions if not DROPPED_OUT.get(table, faction)]


def in_game(table: Table, given: Given) -> list[str]:
    return playing(table)


@shared_by_totals
def dropped_out(table: Table) -> list[str]:
    return [faction for faction in table.order if DROPPED_OUT.get(table, faction)]


def placed(table: Table) -> list[str]:
    return list(PLACED.get(table) or ())


def sides(table: Table) -> tuple[list[str], list[str]]:
    """Split the placed players into alliances: the first, third and fifth against the rest."""
    places = placed(table)
    still_in = playing(table)
    side_a = [faction for faction in places[::2] if faction in still_in]
    side_b = [faction for faction in places[1::2] if faction in still_in]
    return side_a, side_b


def sides_text(table: Table) -> str:
    """Describe the alliances, as in "Red and Green against Blue". Empty until each has a player."""
    both = sides(table)
    if not all(both):
        return ""
    return " against ".join(map(table.names, both))


def allies_of(table: Table, faction: str | None) -> list[str]:
    for side in sides(table):
        if faction in side:
            return [each for each in side if each != faction]
    return []


def enemies(table: Table, given: Given) -> list[str]:
    """List the enemies of the player who is named in the `by` input."""
    friends = [given.get("by"), *allies_of(table, given.get("by"))]
    return [faction for faction in playing(table) if faction not in friends]


def warn_if_allies(table: Table, one: str | None, other: str | None, what: str) -> None:
    if one and other and other in allies_of(table, one):
        table.warn(
            f"{table.names((one, other))} are allies, and the rules do not let allies {what}."
        )


@dataclass
class Likely(Faction):
    """A field for a player that offers only the likely ones, but takes any in `accepted`."""

    accepted: Lookup[Options] = others

    def parse(self, text: str, table: Table, given: Given) -> Any:
        try:
            return Faction(self.label, self.accepted, self.noun).parse(text, table, given)
        except Refusal:
            return super().parse(text, table, given)
