"""Marches, embarkations and landings. None of them changes how many units a nation has."""

from collections import Counter
from typing import Annotated

from tracker.errors import Question, Refusal
from tracker.games.conquistador.areas import areas, settlements
from tracker.games.conquistador.common import By
from tracker.games.conquistador.expeditions import leaders, log_sheet, ships, units
from tracker.games.conquistador.expeditions.units import EUROPE, SHIPS
from tracker.games.conquistador.state import Expedition
from tracker.rules.fields import Choice, Each, Force, Given, Units
from tracker.rules.procedure import Inputs, OneOrAll, procedure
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
            advice = "If it has more, correct the area's line in the ledger first."
            raise Refusal(f"{table.name(nation)} has {has} to move from there. {advice}", field)


def next_to_land(table: Table, nation: str, area: str = "") -> tuple[int, Expedition] | None:
    """Find an expedition that still has cargo, with its number. One bound for `area` is first."""
    rows = log_sheet.of(table, nation).items()
    laden = [(number, one) for number, one in rows if log_sheet.aboard(table, nation, one)]
    return min(laden, key=lambda row: (bool(row[1].landed_in), row[1].to != area), default=None)


def use_right_to_land(table: Table, nation: str, force: Force, area: str) -> None:
    """Spend a charter on a landing away from a port, unless an explorer leads it (16.2.2)."""
    number, one = next_to_land(table, nation, area) or (0, None)
    is_raid = not force.get("colonist") and areas.is_spanish(table, area)  # SPI 15.32
    is_new = settlements.has_port(table, nation, area) is False and not is_raid
    explorers = leaders.serving(table, nation, "explorer")
    has_explorer = one.leader in explorers if one else bool(explorers)
    if has_explorer or not (is_new or (one and one.charters)):
        return
    who = table.name(nation)
    if not table.count(nation, "charters"):
        where = areas.name(table, area)
        table.warn(f"{who} has no port in {where}, and no explorer or charter to land there.")
        return
    table.add(nation, "charters", -1)
    table.say(f"{who} uses a charter")
    if one and one.charters:
        log_sheet.update(table, nation, number, charters=one.charters - 1)


def land(table: Table, nation: str, force: Force, place: str) -> None:
    """Put units ashore, and note on the log sheet where they went."""
    number, one = next_to_land(table, nation, place) or (0, None)
    if place != EUROPE:
        use_right_to_land(table, nation, force, place)
    units.move(table, nation, force, SHIPS, place)
    if one:
        ashore = Counter(one.ashore) + Counter(force)
        log_sheet.update(table, nation, number, ashore=ashore, landed_in=place)
    table.say(
        f"{table.name(nation)} lands {units.in_words(force)} in {units.place_name(table, place)}"
    )


def land_as_planned(table: Table) -> None:
    """Land each expedition's cargo at its destination. Buccaneers stay aboard until moved."""
    for nation in table.order:
        for number, one in log_sheet.of(table, nation).items():
            force = ships.of_kinds(log_sheet.aboard(table, nation, one), ships.PASSENGERS)
            if not log_sheet.afloat(table, nation, one) and one.charters:  # 16.2.3
                table.drop(nation, "charters", one.charters)
                log_sheet.update(table, nation, number, charters=0)
                table.say(f"{table.name(nation)}'s charter is lost with its ships")
            elif force and not one.landed_in:
                land(table, nation, force, one.to)


def carry_out(table: Table, nation: str, force: Force, start: str, end: str, field: str) -> None:
    check_move(table, nation, force, start, field)
    if start == SHIPS:
        ships.check_room(table, nation, force)
        land(table, nation, force, end)
        return
    units.move(table, nation, force, start, end)
    who = table.name(nation)
    what = units.in_words(force)
    origin = units.place_name(table, start)
    if end == SHIPS:
        ships.check_room(table, nation, units.at(table, nation, SHIPS))
        table.say(f"{who} embarks {what} from {origin}")
        for number, one in log_sheet.of(table, nation).items():
            if start in (one.start, one.to, one.landed_in):
                cargo = Counter(one.cargo) + Counter(force)
                log_sheet.update(table, nation, number, cargo=cargo)
                break
    else:
        table.say(f"{who} moves {what} from {origin} to {units.place_name(table, end)}")


class OneMove(Inputs):
    by: By
    from_: Annotated[
        str,
        PlaceChoice("From", places, "area", stop=True, fill=usual_start, help="An area, or ships"),
    ]
    to: Annotated[str, PlaceChoice("To", places, "area", help="An area, ships or Europe")]
    units: Annotated[
        Force, Units("Units", movers, most=99, stop=True, fill=all_there, letters=LETTERS)
    ]


def with_units_to_land(table: Table, given: Given) -> list[str]:
    return [nation for nation in table.order if able_to_leave(table, nation, SHIPS)]


def has_unplanned_landing(table: Table) -> bool:
    return any(not log_sheet.of(table, nation) for nation in with_units_to_land(table, {}))


def planned_area(table: Table, nation: str) -> str | None:
    row = next_to_land(table, nation)
    return row[1].to if row else None


def usual_landing(table: Table, nation: str) -> Force:
    row = next_to_land(table, nation)
    return log_sheet.aboard(table, nation, row[1]) if row else able_to_leave(table, nation, SHIPS)


class Move(OneMove):
    area: Annotated[
        dict[str, str],
        Each(
            Choice(
                "lands in", areas.names, "area", stop=True, help="Empty: as planned, or else none"
            ),
            among=with_units_to_land,
            fill=planned_area,
        ),
    ]
    cargo: Annotated[
        dict[str, Force],
        Each(
            Units("units", movers, most=99, letters=LETTERS, help="0 keeps them aboard"),
            among=lambda table, given: list(given["area"]),
            fill=usual_landing,
            suffix="-units",
        ),
    ]


def land_all(table: Table, given: Move) -> None:
    if not with_units_to_land(table, {}):
        raise Refusal("Nobody has units aboard or in Europe. Buy them first.")
    if not given.area:
        raise Question("Say where a nation lands.", with_units_to_land(table, {})[0])
    for nation, area in given.area.items():
        force = given.cargo.get(nation, {})
        row = next_to_land(table, nation, area)
        if row and not any(force.values()):
            log_sheet.update(table, nation, row[0], landed_in=row[1].landed_in or SHIPS)
            table.say(f"{table.name(nation)} keeps its units aboard")
        else:
            carry_out(table, nation, force, SHIPS, area, f"{nation}-units")


# SPI 10.0, 10.5
@procedure(
    "Land or move units",
    synonyms=("landing",),
    titles={"landing": "Landings"},
    rows=OneOrAll(OneMove),
)
def move(table: Table, given: Move) -> None:
    """Lands each nation's units, or moves one nation's between areas, its ships and Europe.
    A landing in a new area uses a charter, unless an explorer leads it."""
    if not given.by:
        land_all(table, given)
    elif given.from_ == given.to:
        raise Refusal("They are there already.", "to")
    else:
        carry_out(table, given.by, given.units, given.from_, given.to, "units")
