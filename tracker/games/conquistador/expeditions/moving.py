"""Marches, embarkations and landings. None of them changes how many units a nation has."""

from typing import Annotated

from tracker.errors import Question, Refusal
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import By
from tracker.games.conquistador.expeditions import ships, units
from tracker.games.conquistador.expeditions.units import EUROPE, SHIPS
from tracker.rules.fields import Choice, Each, Force, Given, Units
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MOVERS = ("colonist", "soldier", "buccaneer", "slave")  # a post may not move, 24.7
LETTERS = (("c", "colonist"), ("s", "soldier"), ("b", "buccaneer"))


def movers(table: Table, given: Given) -> list[str]:
    return [kind for kind in MOVERS if kind in table.setup.tracks]


def places(table: Table, given: Given) -> dict[str, str]:
    return {SHIPS: "Ships", **areas.names(table, given), EUROPE: "Europe"}


class PlaceChoice(Choice):
    """A place. Letters that fit several prefer the ships, or an area that the nation is in."""

    def parse(self, text: str, table: Table, given: Given) -> str:
        near = [SHIPS, *areas.occupied(table, given["by"])] if "by" in given else []
        for likely in (near, self.options(table, given).keys() - {EUROPE}):
            fitting = [place for place in likely if place.startswith(text.lower())]
            if len(fitting) == 1:
                return fitting[0]
        return str(super().parse(text, table, given))


def able_to_leave(table: Table, nation: str, place: str) -> Force:
    """Return the units that could leave a place. Those in Europe count as aboard the ships."""
    counts = {}
    for kind in movers(table, {}):
        if place == SHIPS:
            counts[kind] = units.in_no_area(table, nation, kind)
        else:
            counts[kind] = units.count_at(table, nation, kind, place)
    return units.present(counts)


def usual_start(table: Table, given: Given) -> str | None:
    """Suggest the ships while colonists wait to land, or else the nation's only area."""
    if "by" not in given:
        return None
    occupied = areas.occupied(table, given["by"])
    if not occupied or units.in_no_area(table, given["by"], "colonist"):
        return SHIPS
    return occupied[0] if len(occupied) == 1 else None


def all_there(table: Table, given: Given) -> Force | None:
    if "by" not in given or "from_" not in given:
        return None
    return able_to_leave(table, given["by"], given["from_"]) or None


def check_move(table: Table, nation: str, force: Force, start: str, field: str) -> None:
    """Refuse to move more units than the start has, counting any that are in no area."""
    if not any(force.values()):
        raise Refusal("Name some units to move.", field)
    for kind, count in force.items():
        most = units.in_no_area(table, nation, kind)
        if start not in (SHIPS, EUROPE):
            most += units.count_at(table, nation, kind, start)
        if count > most:
            has = units.in_words_or_no(most, kind)
            mend = "If the count is short, put it right on the income sheet."
            raise Refusal(f"{table.name(nation)} has {has} to move from there. {mend}", field)


def carry_out(table: Table, nation: str, force: Force, start: str, end: str, field: str) -> None:
    check_move(table, nation, force, start, field)
    units.move(table, nation, force, start, end)
    who = table.name(nation)
    what = units.in_words(force)
    origin = units.place_name(table, start)
    goal = units.place_name(table, end)
    if end == SHIPS:
        ships.check_room(table, nation, units.at(table, nation, SHIPS))
        table.say(f"{who} embarks {what} from {origin}")
    elif start == SHIPS:
        ships.check_room(table, nation, force)
        table.say(f"{who} lands {what} in {goal}")
    else:
        table.say(f"{who} moves {what} from {origin} to {goal}")


class Move(Inputs):
    by: By
    from_: Annotated[
        str,
        PlaceChoice("From", places, "area", stop=True, fill=usual_start, help="An area, or ships"),
    ]
    to: Annotated[str, PlaceChoice("To", places, "area", help="An area, ships or Europe")]
    units: Annotated[
        Force, Units("Units", movers, most=99, stop=True, fill=all_there, letters=LETTERS)
    ]


# SPI 10.0
@procedure("Move units")
def move(table: Table, given: Move) -> None:
    """From one area to another, or on or off the ships. The nation's count stays as it is."""
    if given.from_ == given.to:
        raise Refusal("They are there already.", "to")
    carry_out(table, given.by, given.units, given.from_, given.to, "units")


def with_units_to_land(table: Table, given: Given) -> list[str]:
    return [nation for nation in table.order if able_to_leave(table, nation, SHIPS)]


class Landing(Inputs):
    area: Annotated[
        dict[str, str],
        Each(
            Choice("lands in", areas.names, "area", stop=True, help="Empty for no landing"),
            among=with_units_to_land,
        ),
    ]
    units: Annotated[
        dict[str, Force],
        Each(
            Units("units", movers, most=99, letters=LETTERS),
            among=lambda table, given: list(given["area"]),
            fill=lambda table, nation: able_to_leave(table, nation, SHIPS),
            suffix="-units",
        ),
    ]


# SPI 10.5
@procedure("Land the expeditions")
def landing(table: Table, given: Landing) -> None:
    """An area for each nation. All its units that are in no area land there, or those you name."""
    if not with_units_to_land(table, {}):
        raise Refusal("Nobody has units aboard or in Europe. Buy them first.")
    if not given.area:
        raise Question("Say where a nation lands.", with_units_to_land(table, {})[0])
    for nation, area in given.area.items():
        carry_out(table, nation, given.units.get(nation, {}), SHIPS, area, f"{nation}-units")
