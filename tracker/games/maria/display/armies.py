"""The armies as one viewer knows them: from its own sheets, and from what battles have shown."""

from collections.abc import Collection, Sequence

from tracker.games.maria import powers
from tracker.games.maria.combat import sightings
from tracker.games.maria.powers import MAJORS, General, advanced
from tracker.games.maria.state import AWAY, FACE_DOWN, Sighting
from tracker.games.maria.troops import strengths
from tracker.games.maria.troops.armies import sheet_total
from tracker.rules.game import Listing
from tracker.state.table import Table

Line = tuple[str, str]

TRANSFERS = "Stacked generals may have traded troops since."  # RB 6
RECRUITS = "A + may have had new troops."  # RB 13


def all_armies(table: Table) -> Listing:
    """List every power's generals. Those that battles have shown come first, then one's own."""
    acting = next(iter(table.active), table.factions[0])
    enemies_first = sorted(table.factions, key=lambda power: powers.allied(table, power, acting))
    seen = from_battles(table, enemies_first)
    others = [power for power in table.factions if not guessed_generals(table, power)]
    others.sort(key=lambda power: power not in table.own)
    lines = [*seen.lines, *(army_line(table, power) for power in others)]
    return Listing("Armies, as last seen in battle" if seen.lines else "Armies", lines)


def own_armies(table: Table, visible: Collection[str]) -> list[Line]:
    """List the army sheets that this viewer keeps here. A minor power's total is public."""
    own = [power for power in MAJORS if power in visible]
    return [army_line(table, power) for power in own if powers.keeps_sheet(table, power)]


def from_battles(table: Table, shown: Sequence[str]) -> Listing:
    """List what battles have shown of these powers: first their troops, then their cards."""
    troops = [(table.name(power), seen_troops(table, power)) for power in shown]
    cards = [(table.name(power), spent_cards(table, power)) for power in shown]
    lines = [(name, text) for name, text in (*troops, *cards) if text]
    return Listing("Last seen in battle", lines + caution(table, shown))


# From the army sheets


def is_readable(table: Table, power: str) -> bool:
    return all(table.can_read(power, each.id) for each in powers.present_generals(table, power))


def army_line(table: Table, power: str) -> Line:
    parts = [describe(table, general) for general in powers.generals_of(table, power)]
    total = table.count(power, "troops")
    if is_readable(table, power) and (on_sheet := sheet_total(table, power)) != total:
        parts.append(f"! adds up to {on_sheet} of {total}")
    return table.name(power), ", ".join(parts)


def describe(table: Table, general: General) -> str:
    """Name a general, with his troops if the viewer may know them, and where he is."""
    text = general.name
    if table.can_read(general.power, general.id) and not powers.is_removed(table, general.id):
        text += f" {table.count(general.power, general.id)}"
    elif total := strengths.lone_troops(table, general):
        text += f" {total}"
    where = whereabouts(table, general)
    return f"{text} ({where})" if where else text


def whereabouts(table: Table, general: General) -> str:
    facing = "face down" if FACE_DOWN.get(table, general.id) else ""
    return AWAY.get(table, general.id) or facing


# From battles


def guessed_generals(table: Table, power: str) -> dict[General, Sighting]:
    """Find a power's sightings, unless the viewer knows its troops for certain."""
    seen = sightings.of_power(table, power)
    if not seen or is_readable(table, power):
        return {}
    has_one_general = len(powers.present_generals(table, power)) == 1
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
    unseen = [each for each in powers.generals_of(table, power) if each not in seen]
    present = [each for each in unseen if not powers.is_removed(table, each.id)]
    parts.append(describe_rest(table, power, seen, present))
    parts += [f"{each.name} {where}" for each in unseen if (where := whereabouts(table, each))]
    return ", ".join(filter(None, parts))


def describe_rest(
    table: Table, power: str, seen: dict[General, Sighting], unseen: list[General]
) -> str:
    """Say how many of the public total no sighting accounts for, and who may have them."""
    rest = table.count(power, "troops") - sum(each.troops for each in seen.values())
    fewest = len(unseen) if advanced(table) else 0  # RB 14: some generals take no part
    if rest < fewest:
        return "but troops have moved since"
    if not unseen:
        return f"{rest} more among them" if rest else ""
    names = unseen[0].name if len(unseen) == 1 else f"{len(unseen)} others"
    limit = "up to " if any(each.may_have_more for each in seen.values()) else ""
    return f"{limit}{rest} left for {names}"


def spent_cards(table: Table, power: str) -> str:
    parts = []
    for suit, by_turn in sightings.spent(table, power).items():
        total = sum(by_turn.values())
        latest = max(by_turn)
        share = "" if by_turn[latest] == total else f"{by_turn[latest]} in "
        parts.append(f"{total} in {suit} ({share}turn {latest})")
    return f"has spent {', '.join(parts)}" if parts else ""


def caution(table: Table, shown: Sequence[str]) -> list[Line]:
    """Say why a general's troops may no longer be as they were seen."""
    seen = [each for power in shown for each in guessed_generals(table, power).values()]
    if any(each.may_have_more for each in seen):
        return [("", TRANSFERS), ("", RECRUITS)]
    return [("", TRANSFERS)] if seen else []
