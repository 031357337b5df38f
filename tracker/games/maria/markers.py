"""Victory markers: where each one is, and who wins by them."""

from tracker import words
from tracker.games.maria.powers import MAJORS, advanced
from tracker.rules.tracks import adjust_to, total
from tracker.state import paths
from tracker.state.table import Table, Term

BOXES = 2
RHINE_ELECTORS = 4
ELECTORS_FOR_BOX = 3
WINTERS = "winters-scored"
MARKED = paths.COUNT + "marked/"  # by land and power, as far as conquests were entered
WATCHED_LANDS = ("silesia", "prussia", "bavaria", "saxony")


def pool_terms(table: Table, power: str) -> list[Term]:
    placed = {
        "on fortresses": table.count(power, "fortresses"),
        "in battle boxes": table.count(power, "battle"),
        "Electors box": int(table.count(power, "electors") >= ELECTORS_FOR_BOX),
        "Emperor box": table.count(power, "emperor"),
        "Italy box": table.count(power, "italy"),
        "Silesia box": table.count(power, "silesia"),
        "set aside": table.count(power, "aside"),
    }
    markers = table.setup.tracks["pool"].of[power]
    return [("markers", markers), *((place, -n) for place, n in placed.items() if n)]


def set_pool(table: Table, power: str, value: int) -> None:
    """A pool changed by hand moves fortress markers. Only what they cannot explain is corrected."""
    gap = total(table, power, "pool") - value
    was_corrected = total(table, power, "pool") - sum(n for _, n in pool_terms(table, power))
    moved = max(gap - max(0, min(gap, was_corrected)), -table.count(power, "fortresses"))
    table.add(power, "fortresses", moved)
    adjust_to(table, power, "pool", value)
    if moved and moved == gap:
        verb = "places" if moved > 0 else "takes back"
        table.say(f"{table.name(power)} {verb} {words.count(abs(moved), 'fortress marker')}")


def marked(table: Table, land: str, power: str) -> int:
    return int(table.get(f"{MARKED}{land}/{power}", 0))


def mark(table: Table, land: str, power: str, change: int) -> None:
    """Notes where a marker lies, in the lands where a later rule asks."""
    if land in WATCHED_LANDS:
        table.put(f"{MARKED}{land}/{power}", max(0, marked(table, land, power) + change) or None)


def known_in(table: Table, land: str, power: str) -> int:
    """The markers noted in a land, unless the pool has since taken more back by hand."""
    return min(marked(table, land, power), table.count(power, "fortresses"))


def set_electors(table: Table, power: str, held: int) -> None:
    table.set(power, "electors", held)
    table.set("pragmatic" if power == "france" else "france", "electors", RHINE_ELECTORS - held)


def give_box(table: Table, box: str, holder: str) -> None:
    """The Emperor and Italy boxes are France's, Austria's or nobody's."""
    for power in ("france", "austria"):
        table.set(power, box, int(power == holder))
    if box == "emperor":
        table.settle("election")


def set_aside(table: Table, power: str, markers: int) -> None:
    """Lifts markers from fortresses: half, rounded up, are set aside and the rest pooled."""
    aside = (markers + 1) // 2
    table.add(power, "fortresses", -markers)
    table.add(power, "aside", aside)
    table.show(f"{table.name(power)} lifts {markers}: {aside} aside, {markers - aside} to the pool")


def pools(table: Table) -> dict[str, int]:
    return {power: total(table, power, "pool") for power in MAJORS}


def lowest(table: Table, scores: dict[str, int]) -> list[str]:
    """The powers with the lowest score. Between players, the seat listed first takes a tie."""
    tied = [power for power in scores if scores[power] == min(scores.values())]
    seat = next(seat for seat in table.setup.seats if set(seat.factions) & set(tied))
    return [power for power in tied if power in seat.factions]


def check_pools(table: Table) -> None:
    now = pools(table)
    if min(now.values()) <= 0:
        table.finish(lowest(table, now), "an empty pool")


def score_winter(table: Table) -> None:
    for power, pool in pools(table).items():
        table.add(power, "winter", pool)
        table.whisper(power, f"{table.name(power)} scores {pool} this winter")
    table.put(WINTERS, table.get(WINTERS, 0) + 1)
    table.say("Each major power scores its pool, and the sheet is folded")


def reveal_winters(table: Table) -> None:
    for power in MAJORS:
        table.reveal(power, "winter")


def targets_met(table: Table) -> list[str]:
    """The introductory game's two fortress targets."""
    targets = table.setup.tracks["taken"].of
    return [power for power in targets if table.count(power, "taken") >= targets[power]]


def check_targets(table: Table) -> None:
    met = targets_met(table)
    if len(met) >= (2 if table.setup.players == 2 else 1):
        table.finish(met, "enough fortresses taken")


def final_score(table: Table) -> None:
    if not advanced(table):
        if targets_met(table):
            table.finish([], "only one of the two targets was met, which is a draw")
        else:
            table.finish(["austria"], "neither enemy took enough fortresses")
        return
    check_pools(table)
    if table.finished:
        return
    sums = {power: table.count(power, "winter") for power in MAJORS}
    if any(sums.values()) or table.get(WINTERS):
        table.finish(lowest(table, sums), f"the lowest sum of winter scores, {min(sums.values())}")
    else:
        table.finish(lowest(table, pools(table)), "the smallest pool, with no winter scored")


def closest(table: Table) -> str:
    if advanced(table):
        left, noun, verb = pools(table), ("marker", ""), "place"
    else:
        targets = table.setup.tracks["taken"].of
        left = {power: targets[power] - table.count(power, "taken") for power in targets}
        noun, verb = ("fortress", "fortresses"), "take"
    least = min(left.values())
    names = table.names(power for power in left if left[power] == least)
    if least <= 0:
        return f"{names}, with nothing left to {verb}"
    return f"{names}, {words.count(least, *noun)} to {verb}"
