"""Victory markers: where each one is (RB 15, 16)."""

from collections.abc import Collection

from tracker import words
from tracker.games.maria import on_the_board
from tracker.games.maria.conquests import lands
from tracker.games.maria.conquests.lands import RHINE_ELECTORS, SILESIAN_FORTRESSES
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.games.maria.powers import MAJORS, advanced
from tracker.games.maria.state import FALLEN_UNNAMED, IN_SILESIA, MARKED
from tracker.rules.named.register import Tally
from tracker.rules.tracks import adjust_to, total
from tracker.state.common import ADJUSTMENT
from tracker.state.table import Table, Term

ELECTORS_FOR_BOX = 3  # RB 16
PRUSSIAN_IN_SILESIA = 2  # at the start: RB 4


def pool_terms(table: Table, power: str) -> list[Term]:
    """List the parts of a pool: all the power's markers, less those placed anywhere."""
    has_electors_box = table.count(power, "electors") >= ELECTORS_FOR_BOX
    placed = {
        "on fortresses": table.count(power, "fortresses"),
        "in battle boxes": table.count(power, "battle"),
        "Electors box": 1 if has_electors_box else 0,
        "Emperor box": table.count(power, "emperor"),
        "Italy box": table.count(power, "italy"),
        "Silesia box": table.count(power, "silesia"),
        "set aside": table.count(power, "aside"),
    }
    markers = table.setup.tracks["pool"].of[power]
    return [("markers", markers), *((place, -count) for place, count in placed.items() if count)]


def pools(table: Table) -> dict[str, int]:
    return {power: total(table, power, "pool") for power in MAJORS}


def set_pool(table: Table, power: str, value: int) -> None:
    """Set a pool by hand, which puts markers on fortresses or takes them back.

    Any rise beyond the markers on fortresses is kept as an adjustment. A later fall uses that up
    first.
    """
    fall = total(table, power, "pool") - value
    if fall > 0:
        surplus = max(0, ADJUSTMENT.get(table, power, "pool"))
        placed = max(0, fall - surplus)
    else:
        placed = -min(-fall, table.count(power, "fortresses"))
    table.add(power, "fortresses", placed)
    adjust_to(table, power, "pool", value)
    if placed and placed == fall:
        verb = "places" if placed > 0 else "takes back"
        table.say(f"{table.name(power)} {verb} {words.count(abs(placed), 'fortress marker')}")


def in_silesia(table: Table) -> dict[str, int]:
    """Count each power's markers on Silesia's seven fortresses.

    A campaign of release 1.0 or 1.1 has only each power's gains there to go by.
    """
    if noted := IN_SILESIA.get(table):
        return dict(noted)
    held = {power: MARKED.get(table, "silesia", power) for power in MAJORS}
    held["prussia"] += PRUSSIAN_IN_SILESIA - max(0, held["austria"])
    held = {power: max(0, count) for power, count in held.items() if power != "austria"}
    return held | {"austria": max(0, SILESIAN_FORTRESSES - sum(held.values()))}


def mark(table: Table, land: str, power: str, change: int) -> None:
    """Count a marker into or out of a land."""
    if land == "silesia":
        held = in_silesia(table)
        IN_SILESIA.set(table, to=held | {power: max(0, held[power] + change)})
    else:
        MARKED.set(table, land, power, to=max(0, MARKED.get(table, land, power) + change))


def noted_in(table: Table, land: str, power: str) -> int:
    """Count a power's markers in a land, by the conquests and the names on record."""
    if not lands.has_marker(table, land, power):
        return 0
    counted = in_silesia(table)[power] if land == "silesia" else MARKED.get(table, land, power)
    return max(counted, len(FORTRESSES.confirmed_in(table, land, power)))


def known_in(table: Table, land: str, power: str) -> int:
    """Count a power's markers in a land, but no more than its track has in all."""
    noted = noted_in(table, land, power)
    tally = lands.tally(table, land, power)
    return min(noted, table.count(tally.faction, tally.track)) if tally else noted


def in_unknown_land(table: Table, power: str) -> int:
    """Count a power's markers that could be anywhere, as after a change by hand."""
    count = table.count(power, "fortresses" if advanced(table) else "taken")
    counted_lands = [land for land in lands.in_play(table) if lands.tally(table, land, power)]
    noted = sum(noted_in(table, land, power) for land in counted_lands)
    return count - noted if noted <= count else count


def most_in(table: Table, land: str, power: str) -> int:
    """Count the markers that a power may have in a land, at most."""
    if not lands.has_marker(table, land, power):
        return 0
    return known_in(table, land, power) + in_unknown_land(table, power)


def only_one_in(table: Table, land: str, power: str) -> str:
    """Name the fortress that has a power's only marker in a land, if it has one that is named."""
    named = FORTRESSES.confirmed_in(table, land, power)
    return named[0] if len(named) == most_in(table, land, power) == 1 else ""


def lift(table: Table, land: str, power: str, count: int, kept: Collection[str] = ()) -> str:
    """Take a power's markers off a land's fortresses, but for those named in `kept`.

    Return where they were, as in "Prag and 2 other fortresses in Austria".
    """
    named = [key for key in FORTRESSES.confirmed_in(table, land, power) if key not in kept]
    for key in FORTRESSES.in_land(table, land):
        if FORTRESSES.on_record(table, key) == power and key not in kept:
            FORTRESSES.give(table, key, lands.owner(land))
    table.add(power, "fortresses", -count)
    FORTRESSES.account_for(table, Tally(power, "fortresses"), -count)
    unnamed = max(0, count - len(named))
    fallen = FALLEN_UNNAMED.get(table, land, lands.owner(land))
    FALLEN_UNNAMED.set(table, land, lands.owner(land), to=max(0, fallen - unnamed))
    left = max(0, MARKED.get(table, land, power) - count)
    MARKED.set(table, land, power, to=left if (land, power) == ("austria", "france") else 0)

    places = [FORTRESSES.name(table, key) for key in named]
    if unnamed:
        other = "other " if named else ""
        rest = words.count(unnamed, f"{other}fortress", f"{other}fortresses")
        places.append(f"{rest} {lands.where(land)}")
    return words.series(places)


def send_home(table: Table, land: str, power: str, count: int) -> None:
    """Return a power's markers in a land to its pool (RB 19.1, 19.3)."""
    places = lift(table, land, power, count)
    if count:
        text = f"{table.name(power)} takes {words.count(count, 'marker')} back from {places}."
        on_the_board.remind(table, f"markers-{land}-{power}", text)


def set_electors(table: Table, power: str, held: int) -> None:
    """Give a side so many of the four Rhine electors, and the other side the rest."""
    other = "pragmatic" if power == "france" else "france"
    table.set(power, "electors", held)
    table.set(other, "electors", RHINE_ELECTORS - held)


def give_box(table: Table, box: str, holder: str) -> None:
    """Give the Emperor or Italy box to France, Austria or nobody."""
    for power in ("france", "austria"):
        table.set(power, box, 1 if power == holder else 0)
    if box == "emperor":
        table.settle("election")


def set_aside(table: Table, power: str, lifted: int, kept: Collection[str] = ()) -> None:
    """Lift markers in Austria and set half aside, rounded up (RB 19.1, 19.2)."""
    places = lift(table, "austria", power, lifted, kept)
    aside = (lifted + 1) // 2
    table.add(power, "aside", aside)
    if lifted:
        shared = f"{aside} aside, {lifted - aside} to the pool"
        text = f"{table.name(power)} lifts {words.count(lifted, 'marker')} from {places}: {shared}."
        on_the_board.remind(table, f"aside-{power}", text)
