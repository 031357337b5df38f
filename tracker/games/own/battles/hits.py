"""A user's battle with dice: the hits that both sides score, and what those remove."""

from tracker import words
from tracker.errors import Refusal
from tracker.games.own.battles import highest
from tracker.games.own.battles.armies import Army
from tracker.rules.battles import boards, losses, pools
from tracker.rules.battles.pools import Throws
from tracker.rules.fields import Force
from tracker.rules.procedure import Inputs
from tracker.state.table import Table


def throw(table: Table, given: Throws, attacker: Army, defender: Army) -> tuple[int, int]:
    """Throw both sides' dice, and return the hits that each scores."""
    if attacker.rules.highest:
        return highest.contest(table, given, attacker, defender)
    factions = attacker.faction, defender.faction
    attack, defence = pools.contest(table, given, (attacker.pool, defender.pool), factions)
    return attack.hits, defence.hits


def take(table: Table, given: Inputs, army: Army, hits: int, may_ask: bool = True) -> Army:
    """Return what is left of an army: as its owner chooses, or else by the usual order."""
    rules = army.rules
    if not any(army.force.get(kind) for kind in rules.two_hits):
        count = min(hits, army.size)
        lost = losses.choose(table, given, army.side, army.units, rules.kinds, count, may_ask)
        return army.without(lost)

    left = army.after(hits)
    usual = left.lost_since(army)
    show(table, army, left)  # until the choice is whole
    if may_ask and usual and left.size and sum(map(bool, army.units.values())) > 1:
        text = f"The {army.side} chooses what to lose for {words.count(hits, 'hit')}."
        table.offer(f"{army.side}-losses", text, boards.in_words(table, usual))
    chosen = getattr(given, f"{army.side}_losses")
    if chosen and chosen != usual:
        left = as_chosen(table, army, min(hits, army.endurance), chosen)
        show(table, army, left)
    return left


def as_chosen(table: Table, army: Army, hits: int, chosen: Force) -> Army:
    """Remove the chosen units. Any hits left over must fit on units that take two."""
    key = f"{army.side}-losses"
    losses.check(table, key, army.side, chosen, army.units, sum(chosen.values()))
    left = army.without(chosen)
    used = army.endurance - left.endurance
    room = sum(left.intact.values())
    if not army.rules.spread_hits:
        room = 0 if any(left.damaged.values()) else min(room, 1)
    if not used <= hits <= used + room:
        due = words.count(hits, "hit")
        raise Refusal(f"The {army.side} must take {due}, and those losses make {used}.", key)
    return left.with_first_hits(hits - used)


def show(table: Table, before: Army, left: Army) -> None:
    boards.lose(table, left.side, left.lost_since(before))
    for unit in boards.current(table).side(left.side).units:
        unit.damaged = left.damaged.get(unit.kind, 0)


def note_damage(table: Table, army: Army) -> None:
    if said := boards.in_words(table, army.damaged):
        side = boards.current(table).side(army.side)
        boards.note(table, f"{words.clause(side.subject, 'keep')} {said} with one hit of two")
