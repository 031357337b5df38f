"""A stack of generals: how it is typed, and what a defeat leaves of it."""

from collections.abc import Collection
from dataclasses import dataclass

from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED
from tracker.rules.armies import strengths
from tracker.rules.armies.generals import (
    ArmyRules,
    General,
    army_rules,
    generals,
    recruits_key,
)
from tracker.rules.fields import Force, Lookup, Options, Units
from tracker.state.table import Table

Army = dict[General, int]  # troops by general, the commander first


def power_of(table: Table, general_id: str) -> str:
    return generals(table)[general_id].power


def sizes(rules: ArmyRules) -> str:
    """Say how many generals a stack can have."""
    return {1: "one general", 2: "one or two generals"}.get(
        rules.stack, f"1 to {rules.stack} generals"
    )


def stack_field(rules: ArmyRules, label: str, kinds: Lookup[Options]) -> Units:
    names = rules.short_examples[: rules.stack]
    with_troops = " ".join(f"{name}{troops}" for name, troops in zip(names, (3, 1), strict=False))
    text = f"{sizes(rules).capitalize()}: {' '.join(names)}. "
    text += f"With no army sheet, add troops: {with_troops}"
    return Units(label, kinds, "general", rules.most, UNCOUNTED, owner=power_of, help=text)


def untyped_troops(table: Table, general: General, key: str) -> int:
    if table.keeps(general.power, general.id):
        return table.count(general.power, general.id)
    if total := strengths.lone_troops(table, general):
        return total
    raise Refusal(f"Put {general.name}'s troops after his name, as in {general.id}:5.", key)


def read_army(table: Table, force: Force, key: str) -> Army:
    """Read one side's generals, commander first, with troops as typed or from their sheet."""
    rules = army_rules(table)
    if not 1 <= len(force) <= rules.stack:
        raise Refusal(f"A stack has {sizes(rules)}, not {len(force)}.", key)
    known = generals(table)
    present = sorted((known[each] for each in force), key=lambda general: general.rank)
    if not all(rules.may_stack(present[0].power, each.power) for each in present):
        names = table.names(dict.fromkeys(general.power for general in present))
        raise Refusal(f"{names} do not co-operate, so their generals cannot stack.", key)
    army: Army = {}
    for general in present:
        troops = force[general.id]
        if troops == UNCOUNTED:
            troops = untyped_troops(table, general, key)
        if troops < 1:
            raise Refusal(f"{general.name} needs at least 1 troop to fight.", key)
        army[general] = troops
    return army


def commander(army: Army) -> General:
    return next(iter(army))


def describe(army: Army) -> str:
    return " + ".join(f"{general.name} {troops}" for general, troops in army.items())


def compare_with_sheets(table: Table, force: Force) -> None:
    """Warn if typed troops differ from the sheet, or if the sheet lacks new troops."""
    known = generals(table)
    typed = {known[key]: troops for key, troops in force.items() if troops != UNCOUNTED}
    strengths.check_typed(table, typed)
    for power in dict.fromkeys(known[key].power for key in force if known[key] not in typed):
        if table.is_owed(recruits_key(power)):
            table.warn(f"{table.name(power)}'s new troops are not on its army sheet yet.")


def disclose_sheets(table: Table, *forces: Force) -> None:
    """Make public the troops that are not typed, and so are read from army sheets."""
    known = generals(table)
    typed = [pair for force in forces for pair in force.items()]
    from_sheets = [known[key] for key, troops in typed if troops == UNCOUNTED]
    table.disclose(*((general.power, general.id) for general in from_sheets))


@dataclass(frozen=True)
class Defeat:
    left: Army
    lost: int
    retreat: int

    @property
    def removed(self) -> list[General]:
        return [general for general, troops in self.left.items() if not troops]


def take_losses(army: Army, losses: int) -> Army:
    """Take losses from the bottom of a stack up, and return the troops that are left.

    The commander's own power keeps a general for each troop that is left. An ally is not spared.
    """
    survivors = sum(army.values()) - losses
    left = dict(army)
    for place, general in reversed(list(enumerate(army))):
        is_spared = place < survivors and general.power == commander(army).power
        lost = min(losses, army[general] - 1 if is_spared else army[general])
        left[general] -= lost
        losses -= lost
    return left


def defeat(army: Army, deficit: int, stranded: Collection[General] = ()) -> Defeat:
    """Work out a defeat. The stranded generals cannot retreat all the way, and lose all troops."""
    left = take_losses(army, deficit) | dict.fromkeys(stranded, 0)
    survivors = sum(left.values())
    return Defeat(left, sum(army.values()) - survivors, deficit if survivors else 0)
