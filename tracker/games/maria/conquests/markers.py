"""Victory markers: where each one is (RB 15, 16)."""

from tracker import words
from tracker.games.maria import on_the_board
from tracker.games.maria.powers import MAJORS
from tracker.games.maria.state import MARKED
from tracker.rules.tracks import adjust_to, total
from tracker.state.common import ADJUSTMENT
from tracker.state.table import Table, Term

# RB 16
BATTLE_BOXES = 2
RHINE_ELECTORS = 4
ELECTORS_FOR_BOX = 3

WATCHED_LANDS = ("silesia", "prussia", "bavaria", "saxony")  # RB 19 moves markers by these lands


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


def mark(table: Table, land: str, power: str, change: int) -> None:
    """Count a marker into or out of a land, if the treaties need that land's count."""
    if land in WATCHED_LANDS:
        count = MARKED.get(table, land, power) + change
        MARKED.set(table, land, power, to=max(0, count))


def known_in(table: Table, land: str, power: str) -> int:
    """Count a power's markers in a land, but no more than it has on fortresses in all."""
    noted = max(0, MARKED.get(table, land, power))  # a stored count may be below 0
    return min(noted, table.count(power, "fortresses"))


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


def set_aside(table: Table, power: str, lifted: int) -> None:
    """Set aside half the lifted markers, rounded up. The rest go to the pool (RB 19.1, 19.2)."""
    aside = (lifted + 1) // 2
    table.add(power, "fortresses", -lifted)
    table.add(power, "aside", aside)
    if lifted:
        shared = f"{aside} aside, {lifted - aside} to the pool"
        text = f"{table.name(power)} lifts {words.count(lifted, 'marker')} in Austria: {shared}."
        on_the_board.remind(table, f"aside-{power}", text)
