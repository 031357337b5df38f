"""The events that cost units: plague, and the three that anger the natives (SPI 6.41)."""

from math import ceil

from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.expeditions import attrition, losses, units
from tracker.games.conquistador.natives import relations, uprisings
from tracker.rules.battles.losses import in_order
from tracker.rules.fields import Force
from tracker.state.table import Table

ENDS_ALLIANCES = ("resentful-natives", "oppressive-policy", "carib-rampage")  # 23.9
PROVOKES = ("oppressive-policy", "carib-rampage")  # the natives may be attacked at once, 18.3.1
SMALL_SETTLEMENT = 2  # the most colonists in a settlement that resentful natives destroy


def has_colonists_but_no_sheets(table: Table, nation: str) -> bool:
    return not units.keeps_sheets(table, nation) and table.count(nation, "colonist") > 0


def areas_at_risk(table: Table, nation: str, event: str) -> list[str]:
    """Return the nation's areas that the event could strike, the highest native level first."""
    if event == "carib-rampage":
        found = [area for area in areas.occupied(table, nation) if area in areas.CARIBBEAN]
    else:
        found = list(areas.sheet_of(table, nation, "colonists"))
    with_natives = [area for area in found if relations.known_level(table, area) != 0]
    return sorted(with_natives, key=lambda area: -(relations.known_level(table, area) or 0))


def needs_areas(table: Table, nation: str, event: str) -> bool:
    """Check whether the players must say in which areas the event strikes."""
    if event not in ENDS_ALLIANCES:
        return False
    return has_colonists_but_no_sheets(table, nation) or bool(areas_at_risk(table, nation, event))


def likely_areas(table: Table, nation: str, event: str) -> list[str]:
    found = areas_at_risk(table, nation, event)
    if event == "oppressive-policy":
        return found
    if event == "resentful-natives":
        found = [area for area in found if may_have_small_settlement(table, nation, area)]
    return found[:1]


def settlements(table: Table, nation: str, area: str) -> int:
    """Estimate the nation's settlements in an area from its stacks at the last attrition."""
    stacks = max(1, len(attrition.stacks(table, nation, area)))
    return min(stacks, has(table, nation, "colonists", area))


def may_have_small_settlement(table: Table, nation: str, area: str) -> bool:
    is_small = has(table, nation, "colonists", area) <= SMALL_SETTLEMENT
    return is_small or settlements(table, nation, area) > 1


def anger_natives(table: Table, nation: str, event: str, where: list[str]) -> None:
    if needs_areas(table, nation, event):
        likely = ",".join(likely_areas(table, nation, event))
        table.offer("where", "In which areas? The natives there stop being its allies.", likely)
        if not where and likely:
            table.warn("No area is named, so nothing is lost yet.")
    for area in where:
        table.set(nation, f"area-allies:{area}", 0)
        if event in PROVOKES:
            relations.allow_attack(table, nation, area, table.turn)
        if event == "oppressive-policy":  # SPI 17.36
            uprisings.owe_losses(table, nation, area, has(table, nation, "troops", area))
    if where and event != "oppressive-policy":
        text = f"{table.name(nation)}'s loss to the natives of {areas.name(table, where[0])}"
        losses.owe(table, event, text, nation, where[0], usual_loss(table, nation, event, where[0]))


def usual_loss(table: Table, nation: str, event: str, area: str) -> Force:
    there = units.at(table, nation, area)
    if event == "resentful-natives":
        found = in_order(there, ("colonist",), SMALL_SETTLEMENT)
    else:
        found = in_order(there, ("colonist", "soldier", "buccaneer"), 1)
    return found or {"colonist": 1}


def spread_plague(table: Table, nation: str) -> None:
    """Add a to-do for a lost colonist or soldier in half the settlements, rounded up."""
    text = f"{table.name(nation)}'s plague"
    if has_colonists_but_no_sheets(table, nation):
        which = f"{text}: one in half its settlements"
        losses.owe(table, "plague", which, nation, None, {"colonist": 1})
        return
    settled = areas.sheet_of(table, nation, "colonists")
    struck = ceil(sum(settlements(table, nation, area) for area in settled) / 2)
    for number in range(1, struck + 1):
        which = f"{text}: a colonist or soldier, in settlement {number} of {struck}"
        losses.owe(table, f"plague-{number}", which, nation, None, {"colonist": 1})
