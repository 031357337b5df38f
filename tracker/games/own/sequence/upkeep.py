"""The changes that a step of a user's game makes by itself."""

from collections.abc import Sequence

from data.rule_parts import Upkeep
from tracker.games.own import figures
from tracker.rules import tracks
from tracker.state.setup import TABLE, Step
from tracker.state.table import Table, in_a_sentence, within_limits


def apply(table: Table, step: Step, factions: Sequence[str]) -> None:
    """Do a step's upkeep in the order written, so that each change can use those before it."""
    for upkeep in step.described.upkeep:
        if upkeep.track not in table.setup.tracks:
            continue
        track = table.setup.track(upkeep.track)
        concerned = [each for each in factions if each in (upkeep.factions or factions)]
        if track.table:
            holders = [TABLE] if concerned else []
        else:
            holders = [each for each in concerned if table.setup.has(each, track.id)]
        given = {holder: given_value(table, holder, upkeep, concerned) for holder in holders}
        changes = {holder: change(table, holder, upkeep, given[holder]) for holder in holders}
        tell(table, track.id, {holder: said for holder, said in changes.items() if said})
        tracks.recompute(table)


def given_value(table: Table, holder: str, upkeep: Upkeep, concerned: Sequence[str]) -> int | str:
    """Work out the value that an upkeep sets, or the amount that it adds or takes."""
    [(way, given)] = upkeep.changes.items()
    if way == "set" and table.setup.track(upkeep.track).choices:
        return given
    amount = figures.number(table, holder, given, concerned) if isinstance(given, str) else given
    return -amount if way == "take" else amount


def change(table: Table, holder: str, upkeep: Upkeep, given: int | str) -> str:
    """Change a track as far as its limits allow. Return the change in words, if there is one."""
    track = table.setup.track(upkeep.track)
    is_set = upkeep.set is not None
    wanted = given if is_set else tracks.moved_value(table, holder, track.id, int(given))
    before = table.value(holder, track.id)
    value = within_limits(track, holder, wanted) if isinstance(wanted, int) else wanted
    table.set(holder, track.id, value)

    if track.secret:  # nothing that is said may rest on its value
        return f"to {given}" if is_set else f"{given:+}"
    if is_set or track.choices:
        return "" if value == before else f"to {value}"
    if (short := int(value) - int(wanted)) > 0:
        table.warn(f"{table.label(holder, track.id)} is {short} short.")
    moved = int(value) - int(before or 0)
    return f"{moved:+}" if moved else ""


def tell(table: Table, key: str, changes: dict[str, str]) -> None:
    """Log the changes, as in "Coins: North +3, South +4" or "North coins +3"."""
    different = set(changes.values())
    name = table.setup.track(key).name
    if len(changes) == 1:
        [(holder, said)] = changes.items()
        table.say(f"{table.label(holder, key)} {said}")
    elif len(changes) == len(table.factions) and len(different) == 1:
        table.say(f"Everyone's {in_a_sentence(table.setup.track(key))} {different.pop()}")
    elif changes:
        each = ", ".join(f"{table.name(holder)} {said}" for holder, said in changes.items())
        table.say(f"{name}: {each}")
