"""New troops for a power's public total, and the generals who come back with them."""

from dataclasses import replace

from tracker import words
from tracker.errors import Refusal
from tracker.rules.armies import new_troops
from tracker.rules.armies.generals import (
    AWAY,
    ArmyRules,
    army_rules,
    by_id,
    generals,
    generals_of,
    is_removed,
    keeps_sheet,
    set_troops,
    total_troops,
)
from tracker.rules.armies.sheets import require_numbers, secret_troops
from tracker.rules.fields import Choice, Force, Given, Units
from tracker.rules.procedure import Inputs
from tracker.state.table import Table


def removed_generals(table: Table, given: Given) -> dict[str, str]:
    own = generals_of(table, given.get("by", ""))
    return by_id(general for general in own if is_removed(table, general.id))


def only_general(table: Table, given: Given) -> list[str] | None:
    """Suggest a power's only general, since its new troops can go to nobody else."""
    own = generals_of(table, given.get("by", ""))
    return [own[0].id] if len(own) == 1 and given.get("troops") else None


class Gain(Inputs):
    by: str
    troops: int
    back: list[str] = []
    to: Force = {}


BACK = Choice(
    "Generals back",
    removed_generals,
    "removed general",
    many=True,
    fill=only_general,
    stop=True,
    when=lambda table, given: bool(removed_generals(table, given)),
    help="Each needs at least 1 of the new troops",
)


def shares_field(rules: ArmyRules) -> Units:
    text = "Names with shares. Left empty, it is asked next"
    field = secret_troops(rules, "To whom (secret)", text)
    return replace(field, when=lambda table, given: keeps_sheet(table, given.get("by", "")))


def check_shares(given: Gain, returning: list[str]) -> None:
    one_gets_none = bool(given.to) and any(not given.to.get(key) for key in returning)
    if len(returning) > given.troops or one_gets_none:
        raise Refusal("Each returning general needs at least 1 new troop.", "troops")
    require_numbers(given.to, "to")
    if given.to and sum(given.to.values()) != given.troops:
        raise Refusal(f"The shares must add up to the {given.troops} new troops.", "to")


def check_room(table: Table, power: str, absent: list[str]) -> None:
    """Refuse more troops than the generals can command. `absent` names removed ones."""
    room = army_rules(table).most * (len(generals_of(table, power)) - len(absent))
    if total_troops(table, power) > room:
        problem = f"{table.name(power)}'s generals can hold only {room} troops in all."
        remedy = f" Bring back {words.series(absent, 'or')} for more." if absent else ""
        raise Refusal(problem + remedy, "back" if absent else "troops")


def reinforce(table: Table, given: Gain) -> list[str]:
    """Add the new troops. Return the removed generals who get some, and so come back."""
    removed = removed_generals(table, {"by": given.by})
    returning = [key for key in removed if key in given.back or given.to.get(key)]
    check_shares(given, returning)
    table.add(given.by, army_rules(table).total, given.troops)
    if given.troops:
        check_room(table, given.by, [name for key, name in removed.items() if key not in returning])
        if not given.to and keeps_sheet(table, given.by):
            new_troops.owe(table, given.by, given.troops)
    for key in returning:
        AWAY.set(table, key, to=None)
        table.change_pieces(given.by, "general", 1)
        table.say(f"{removed[key]} returns")
    for key, troops in given.to.items():
        general = generals(table)[key]
        if key in removed:
            set_troops(table, general, 0)
        if table.keeps(given.by, key):
            new_troops.give(table, general, troops)
        else:
            new_troops.tell_share(table, general, troops)
    return returning
