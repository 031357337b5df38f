"""The armies as one viewer knows them: from its own sheets, and from what battles have shown."""

from collections.abc import Collection, Sequence

from tracker.rules.armies import sightings, strengths
from tracker.rules.armies.generals import (
    AWAY,
    General,
    Sighting,
    army_rules,
    generals_of,
    is_removed,
    keeps_sheet,
    present_generals,
    total_troops,
)
from tracker.rules.armies.sheets import sheet_total
from tracker.rules.duel.spent import spent_cards
from tracker.rules.game import Listing
from tracker.state.table import Table

Line = tuple[str, str]

TRANSFERS = "Stacked generals may have traded troops since."
RECRUITS = "A + may have had new troops."


def all_armies(table: Table) -> Listing:
    """List every power's generals. Those that battles have shown come first, then one's own."""
    acting = next(iter(table.active), table.factions[0])
    enemies_first = sorted(
        table.factions, key=lambda power: army_rules(table).allied(table, power, acting)
    )
    seen = from_battles(table, enemies_first)
    others = [power for power in table.factions if not guessed_generals(table, power)]
    others = [power for power in others if generals_of(table, power)]
    others.sort(key=lambda power: power not in table.own)
    lines = [*seen.lines, *(army_line(table, power) for power in others)]
    return Listing("Armies, as last seen in battle" if seen.lines else "Armies", lines)


def own_armies(table: Table, visible: Collection[str]) -> list[Line]:
    """List the army sheets that this viewer keeps here."""
    own = [power for power in army_rules(table).with_sheets(table) if power in visible]
    return [army_line(table, power) for power in own if keeps_sheet(table, power)]


def from_battles(table: Table, shown: Sequence[str]) -> Listing:
    """List what battles have shown of these powers: first their troops, then their cards."""
    if not army_rules(table).shows_sightings(table):
        shown = []
    troops = [(table.name(power), seen_troops(table, power)) for power in shown]
    cards = [(table.name(power), spent_cards(table, power)) for power in shown]
    lines = [(name, text) for name, text in (*troops, *cards) if text]
    return Listing("Last seen in battle", lines + caution(table, shown))


# From the army sheets


def is_readable(table: Table, power: str) -> bool:
    return all(table.can_read(power, each.id) for each in present_generals(table, power))


def army_line(table: Table, power: str) -> Line:
    has_one_general = len(present_generals(table, power)) == 1
    parts = [describe(table, general, has_one_general) for general in generals_of(table, power)]
    total = total_troops(table, power)
    if is_readable(table, power) and (on_sheet := sheet_total(table, power)) != total:
        parts.append(f"! adds up to {on_sheet} of {total}")
    return table.name(power), ", ".join(parts)


def describe(table: Table, general: General, may_be_alone: bool) -> str:
    """Name a general, with his troops if the viewer may know them, and where he is."""
    text = general.name
    if table.can_read(general.power, general.id) and not is_removed(table, general.id):
        text += f" {table.count(general.power, general.id)}"
    elif may_be_alone and (total := strengths.lone_troops(table, general)):
        text += f" {total}"
    where = whereabouts(table, general)
    return f"{text} ({where})" if where else text


def whereabouts(table: Table, general: General) -> str:
    return AWAY.get(table, general.id) or army_rules(table).condition(table, general)


# From battles


def guessed_generals(table: Table, power: str) -> dict[General, Sighting]:
    """Find a power's sightings, unless the viewer knows its troops for certain."""
    seen = sightings.of_power(table, power)
    if not seen or is_readable(table, power):
        return {}
    has_one_general = len(present_generals(table, power)) == 1
    return {} if has_one_general else seen


def seen_troops(table: Table, power: str) -> str:
    """Describe the generals who were seen, the rest, and any of those who are not face up."""
    seen = guessed_generals(table, power)
    if not seen:
        return ""
    parts = []
    for general, sighting in seen.items():
        more = "+" if sighting.may_have_more else ""
        about = "; ".join(filter(None, [f"turn {sighting.turn}", whereabouts(table, general)]))
        parts.append(f"{general.name} {sighting.troops}{more} ({about})")
    unseen = [each for each in generals_of(table, power) if each not in seen]
    present = [each for each in unseen if not is_removed(table, each.id)]
    parts.append(describe_rest(table, power, seen, present))
    parts += [f"{each.name} {where}" for each in unseen if (where := whereabouts(table, each))]
    return ", ".join(filter(None, parts))


def describe_rest(
    table: Table, power: str, seen: dict[General, Sighting], unseen: list[General]
) -> str:
    """Say how many of the public total no sighting accounts for, and who may have them."""
    rest = total_troops(table, power) - sum(each.troops for each in seen.values())
    fewest = len(unseen) if army_rules(table).are_all_in_play(table) else 0
    if rest < fewest:
        return "but troops have moved since"
    if not unseen:
        return f"{rest} more among them" if rest else ""
    names = unseen[0].name if len(unseen) == 1 else f"{len(unseen)} others"
    limit = "up to " if any(each.may_have_more for each in seen.values()) else ""
    return f"{limit}{rest} left for {names}"


def caution(table: Table, shown: Sequence[str]) -> list[Line]:
    """Say why a general's troops may no longer be as they were seen."""
    seen = [each for power in shown for each in guessed_generals(table, power).values()]
    if any(each.may_have_more for each in seen):
        return [("", TRANSFERS), ("", RECRUITS)]
    return [("", TRANSFERS)] if seen else []
