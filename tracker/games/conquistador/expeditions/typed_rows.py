"""Reading the rows of an expedition log as players type them, as in `k2b8 mar; v1b6 cuba hudson`.

The rows are secret, so a refusal never repeats what was typed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from tracker import words
from tracker.errors import Refusal
from tracker.forces.writing import write_force
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.expeditions import leaders, log_sheet, ships, units
from tracker.games.conquistador.expeditions.units import EUROPE
from tracker.games.conquistador.state import Expedition
from tracker.rules.fields import Force, Given, Text, Units
from tracker.rules.sealed import NONE
from tracker.state.table import Table

HULLS = (*ships.SHIPS, "galleon")
CARGO = ("colonist", "soldier", "buccaneer")
KINDS = {kind: kind for kind in (*HULLS, *CARGO, "bound", "charter")}
FORCE = Units("", tuple(KINDS), most=99, letters=(*areas.LETTERS, ("b", "bound"), ("g", "galleon")))
LINKING_WORDS = ("to", "under", "with", "and", "a")


def split_row(row: str) -> tuple[str, list[str]]:
    """Split a row into its force, which ends with the last number, and the words after it."""
    pieces = row.split()
    end = max((at for at, piece in enumerate(pieces, 1) if re.search(r"\d", piece)), default=0)
    ends_in_number = 0 < end < len(pieces) and pieces[end - 1].isdigit()
    if ends_in_number and words.matches(pieces[end].rstrip("s,"), KINDS):  # as in "8 bounds"
        end += 1
    return " ".join(pieces[:end]), [words.fold(piece) for piece in pieces[end:]]


def idle_ships(table: Table, nation: str) -> Force:
    """Return the nation's caravels and carracks that are on no expedition."""
    owned = Counter({kind: table.count(nation, kind) for kind in ("caravel", "carrack")})
    return dict(owned - log_sheet.needs(log_sheet.of(table, nation).values()))


def read_force(text: str, table: Table, given: Given, usual_ships: Force) -> Force:
    try:
        force: Force = FORCE.parse(text, table, given)
    except Refusal:
        raise Refusal("begin with its ships, cargo and bounds, as in k2c3b8") from None
    if force.keys().isdisjoint((*HULLS, "buccaneer")):
        force |= usual_ships
    if not units.count_of(force, *HULLS) or not force.get("bound"):
        raise Refusal("it needs ships and bounds, as in k2b8")
    return force


def names_in(pieces: list[str], known: Mapping[str, str], likely: list[str]) -> Iterator[str]:
    """Yield the id of each name among the words. Letters that fit several prefer the likely."""
    position = "first"
    while pieces := [piece for piece in pieces if piece and piece not in LINKING_WORDS]:
        for length in range(len(pieces), 0, -1):
            found = words.matches("-".join(pieces[:length]), known)
            found = [each for each in found if each in likely] or found
            if found:
                break
        if not found:
            raise Refusal(f"its {position} name is no listed area, and no leader of yours")
        if len(found) > 1:
            raise Refusal(f"its {position} name fits several, so type more of it")
        yield found[0]
        position = "second" if position == "first" else "later"
        pieces = pieces[length:]


def read_row(row: str, table: Table, given: Given, usual_ships: Force) -> Expedition:
    nation = given["by"]
    force_text, pieces = split_row(row)
    force = read_force(force_text, table, given, usual_ships)
    places = {**areas.names(table, given), EUROPE: "Europe"}
    captains = leaders.captains(table, nation)
    known = {**places, **captains, "charter": "Charter", "from": "From"}
    named = list(names_in(pieces, known, areas.occupied(table, nation)))
    start = EUROPE
    if "from" in named[:-1]:
        start = named.pop(named.index("from") + 1)
    goals = [each for each in named if each in places]
    if len(goals) != 1 or start not in places:
        raise Refusal("name one destination after its bounds, as in k2b8 maritime")
    return Expedition(
        ships=ships.of_kinds(force, HULLS),
        cargo={kind: force[kind] for kind in CARGO if kind in force},
        bounds=force["bound"],
        to=goals[0],
        start=start,
        leader=next((each for each in named if each in captains), ""),
        charters=force.get("charter", named.count("charter")),
    )


def write_row(one: Expedition) -> str:
    charters = {"charter": one.charters} if one.charters else {}
    force = write_force({**one.ships, **one.cargo, **charters, "bound": one.bounds})
    start = "" if one.start == EUROPE else f" from {one.start}"
    leader = f" under {one.leader}" if one.leader else ""
    return f"{force}{start} to {one.to}{leader}"


class Rows(Text):
    """A nation's expeditions, with semicolons between them, or "none".

    An only expedition that names no ships takes all that the nation has.
    """

    def parse(self, text: str, table: Table, given: Given) -> Any:
        text = super().parse(text, table, given)
        if "by" not in given:
            raise Refusal("First say whose expeditions they are.")
        if NONE.startswith(text.lower()):
            return []
        rows = []
        typed = [row for row in text.split(";") if row.strip()]
        usual_ships = idle_ships(table, given["by"]) if len(typed) == 1 else {}
        for number, row in enumerate(typed, 1):
            try:
                rows.append(read_row(row, table, given, usual_ships))
            except Refusal as refusal:
                raise Refusal(f"Expedition {number}: {refusal}.") from None
        return rows

    def write(self, value: Any) -> str:
        return "; ".join(map(write_row, value)) or NONE
