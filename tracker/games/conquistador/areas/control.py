"""Keeping each nation's count of areas in step with the ledger and with the players' own word."""

from tracker import words
from tracker.games.conquistador.areas import areas, claims
from tracker.games.conquistador.common import NOBODY
from tracker.games.conquistador.state import (
    ANSWERED_BY_COUNT,
    CONTROLLED_BY,
    CONTROLLED_BY_LEDGER,
    UNCONTROLLED,
)
from tracker.state.table import Table

POINTS_PER_AREA = 150  # SPI 20.0
BY_LEDGER = "ledger"  # in place of a nation: control follows from the ledger again
QUESTION = "control-"  # the prefix of the to-dos that the end of the game waits for


def is_set_by_hand(table: Table, area: str) -> bool:
    return CONTROLLED_BY.is_set(table, area) or UNCONTROLLED.get(table, area)


def holder(table: Table, area: str) -> str | None:
    """Return the nation whose score counts the area."""
    return CONTROLLED_BY.get(table, area) or CONTROLLED_BY_LEDGER.get(table, area)


def held_by(table: Table, nation: str) -> list[str]:
    holders = CONTROLLED_BY_LEDGER.all(table) | CONTROLLED_BY.all(table)
    return [area for area, each in holders.items() if each == nation]


def unnamed(table: Table, nation: str) -> int:
    """Count the areas that the players added to the nation's track, or (below 0) took off it."""
    return table.count(nation, "areas") - len(held_by(table, nation))


def verdicts(table: Table) -> dict[str, claims.Verdict]:
    """Judge each area that has settlers or allies, unless the players have said who controls it."""
    found = (
        areas.whole_area(area)
        for nation in table.factions
        for column in ("colonists", "slaves", "allies")
        for area in areas.sheet_of(table, nation, column)
    )
    return {
        area: claims.verdict(table, area)
        for area in sorted({*found, *CONTROLLED_BY_LEDGER.all(table)})
        if not is_set_by_hand(table, area)
    }


def move_count(table: Table, area: str, nation: str | None) -> None:
    """Move an area from its holder's count to a nation's, unless the players have done so."""
    before = holder(table, area)
    if before == nation:
        return
    if before and unnamed(table, before) >= 0:
        table.drop(before, "areas", 1)
    if nation is None:
        return
    verdict = claims.verdict(table, area)
    has_claim = nation in (verdict.holder, *verdict.candidates)
    if not has_claim or unnamed(table, nation) <= 0:
        table.nudge(nation, "areas", 1)


def follow_ledger(table: Table) -> None:
    for area, verdict in verdicts(table).items():
        before = holder(table, area)
        if verdict.holder == before:
            continue
        move_count(table, area, verdict.holder)
        CONTROLLED_BY_LEDGER.set(table, area, to=verdict.holder)
        title = areas.whole_name(table, area)
        if verdict.holder:
            table.say(f"{table.name(verdict.holder)} now controls {title}")
        elif before and before in verdict.candidates:
            table.say(f"{table.name(before)}'s control of {title} is now in doubt")
        elif before:
            table.say(f"{table.name(before)} no longer controls {title}")


def set_by_hand(table: Table, area: str, by: str) -> None:
    """Give an area to a nation or to NOBODY, or leave it to the ledger again."""
    title = areas.whole_name(table, area)
    nation = None if by in (NOBODY, BY_LEDGER) else by
    move_count(table, area, nation)
    CONTROLLED_BY.set(table, area, to=nation)
    CONTROLLED_BY_LEDGER.set(table, area, to=None)
    UNCONTROLLED.set(table, area, to=by == NOBODY)
    if nation is None:
        said = "Nobody controls {}" if by == NOBODY else "Control of {} follows the ledger"
        table.say(said.format(title))
        return
    table.say(f"{table.name(nation)} controls {title}")
    if needs := unmet(table, area, nation):
        table.warn(f"By the ledger it still needs {words.series(needs)}.")


def unmet(table: Table, area: str, nation: str) -> list[str]:
    """List what the ledger shows a nation to lack. It shows nothing of an area with no units."""
    parts = areas.parts_of(area)
    is_kept = any(part in areas.occupied(table, each) for each in table.factions for part in parts)
    if not is_kept or claims.sole_fur_trader(table, area) == nation:
        return []
    return claims.claim_of(table, nation, area).needs


def set_count(table: Table, nation: str, count: int) -> None:
    """Set a nation's count of areas by hand, which answers for each that it may control now."""
    in_doubt = [area for area, each in verdicts(table).items() if nation in each.candidates]
    ANSWERED_BY_COUNT.set(table, nation, to=tuple(in_doubt) or None)
    table.set(nation, "areas", count)


def in_doubt(table: Table) -> dict[str, list[str]]:
    """Return the areas that someone may control, with those who may, where nobody has said."""
    judged = verdicts(table)
    found: dict[str, list[str]] = {}
    for nation in table.order:
        possible = [area for area, each in judged.items() if nation in each.candidates]
        if len(possible) <= unnamed(table, nation):
            continue
        for area in possible:
            if area not in (ANSWERED_BY_COUNT.get(table, nation) or ()):
                found.setdefault(area, []).append(nation)
    return found


def describe_doubt(table: Table, area: str, nations: list[str]) -> str:
    return " ".join(
        f"{table.name(nation)} does {claims.conditions(table, area, nation)}." for nation in nations
    )


def ask(table: Table, doubts: dict[str, list[str]]) -> None:
    """Keep a to-do for each of these areas, and for no other."""
    for key in table.owed_keys(QUESTION):
        if key.removeprefix(QUESTION) not in doubts:
            table.settle(key)
    for area, nations in doubts.items():
        question = f"Who controls {areas.whole_name(table, area)}?"
        text = f"{question} {describe_doubt(table, area, nations)}"
        table.owe_later(QUESTION + area, text, "control", area=area)
