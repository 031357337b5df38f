"""Which units a side loses, and whose they are.

The rules that we have do not say how allies share losses. The cheapest go first, and of one kind
the named player's before its allies'. Each player may choose others.
"""

from collections.abc import Sequence

from tracker import words
from tracker.errors import Refusal
from tracker.forces.writing import counted
from tracker.games.conquest.combat.dice import SYMBOLS, Army
from tracker.games.conquest.combat.sides import Contingent, Side, pooled
from tracker.rules.battles import boards, losses
from tracker.rules.battles.rounds import for_round
from tracker.rules.fields import Force
from tracker.state.board import Unit
from tracker.state.table import Table


def size(force: Force | None) -> int:
    return sum((force or {}).values())


def cheapest_shares(contingents: Sequence[Contingent], count: int) -> list[Force]:
    """Share `count` losses among a side's players, taking the cheapest units first."""
    shares: list[Force] = [{} for _ in contingents]
    still_due = count
    for kind in SYMBOLS:
        for contingent, share in zip(contingents, shares, strict=True):
            if lost := min(contingent.left.get(kind, 0), still_due):
                share[kind] = lost
                still_due -= lost
    return shares


def name_of(table: Table, contingent: Contingent) -> str:
    return table.name(contingent.faction or "")


def offer_shares(table: Table, side: Side, due: int, number: int, must_ask: bool) -> None:
    """Let each player in turn choose its share of the losses that are still to be taken."""
    names = table.setup.game.unit_names
    for at, contingent in enumerate(side.contingents):
        usual = cheapest_shares(side.contingents[at:], due)[0]
        held = [kind for kind in SYMBOLS if contingent.left.get(kind)]
        if due and held:
            name = name_of(table, contingent)
            others = [name_of(table, each) for each in side.contingents[at + 1 :]]
            text = f"{name} must lose {words.count(due, 'unit')}. Choose which."
            if others:
                rest = f"The rest falls on {words.series(others)}."
                text = f"This side loses {words.count(due, 'unit')}. Type {name}'s share. {rest}"
            answer = boards.in_words(table, usual) or counted(0, held[0], names)
            boards.current(table).loss_choices[contingent.losses_key] = text, answer
            if must_ask and usual:
                table.offer(contingent.losses_key, text, answer)
        due = max(0, due - size(for_round(contingent.losses, number) or usual))


def chosen_shares(table: Table, side: Side, due: int, number: int) -> list[Force]:
    """Share the losses as the players chose. Those who made no choice lose the rest."""
    choices = [for_round(each.losses, number) for each in side.contingents]
    undecided = []
    last_key = side.named.losses_key
    for contingent, choice in zip(side.contingents, choices, strict=True):
        if not choice:
            undecided.append(contingent)
            continue
        last_key = contingent.losses_key
        for kind, count in choice.items():
            held = contingent.left.get(kind, 0)
            if count > held:
                name = name_of(table, contingent)
                has = counted(held, kind, table.setup.game.unit_names)
                raise Refusal(f"{name} has only {has} to lose.", last_key)
    rest = iter(cheapest_shares(undecided, max(0, due - sum(map(size, choices)))))
    shares = [choice or next(rest) for choice in choices]
    total = sum(map(size, shares))
    if total != due:
        raise Refusal(f"The {side.name}'s side must lose {due} in all, not {total}.", last_key)
    return shares


def take_losses(
    table: Table, side: Side, army: Army, hits: int, number: int, may_ask: bool
) -> Army:
    """Take a unit from the side for each hit, and return the army that is left.

    A form asks unprompted only if the cheapest is an ally's unit, or the last of its kind.
    """
    due = min(hits, army.size)
    cheapest = army.cheapest(due)
    shares = cheapest_shares(side.contingents, due)
    show_losses(table, side, shares)  # what the board shows until the choice is whole
    loses_a_kind = any(army.force[kind] == count for kind, count in cheapest.items())
    is_shared = bool(side.allies) and bool(for_round(side.named.losses, number))
    falls_on_an_ally = any(shares[1:]) or is_shared
    may_choose = may_ask and 0 < due < army.size
    must_ask = may_choose and (loses_a_kind or falls_on_an_ally)
    if side.allies:
        if may_choose:
            offer_shares(table, side, due, number, must_ask)
        if may_choose and not must_ask:
            name = name_of(table, side.named)
            note = f"{name}'s losses come before its allies', unless you choose losses."
            boards.current(table).notes.append(note)
        shares = chosen_shares(table, side, due, number)
    else:
        key = side.named.losses_key
        if may_choose and sum(map(bool, army.units)) > 1:
            boards.current(table).loss_choices[key] = losses.question(table, side.name, cheapest)
        if must_ask:
            losses.offer(table, key, side.name, cheapest)
        shares = [for_round(side.named.losses, number) or cheapest]
        losses.check(table, key, side.name, shares[0], army.force, due)
    show_losses(table, side, shares)
    for contingent, share in zip(side.contingents, shares, strict=True):
        contingent.left = {kind: n - share.get(kind, 0) for kind, n in contingent.left.items()}
        for kind, count in share.items():
            table.change_pieces(contingent.faction or f"The {side.name}", kind, -count)
        if side.allies and size(share):
            table.show(f"{name_of(table, contingent)} loses {boards.in_words(table, share)}.")
    return army.without(pooled(shares))


# On the board


def allys_kind(ally: Contingent, kind: str) -> str:
    return f"{ally.faction}:{kind}"


def show_allies(table: Table, side: Side) -> None:
    shown = boards.current(table).side(side.name)
    for ally in side.allies:
        for kind, count in ally.force.items():
            name = f"{name_of(table, ally)} {kind}"
            shown.units.append(Unit(allys_kind(ally, kind), name, count, kind in SYMBOLS))
    if side.allies:
        shown.title += f" with {words.series(name_of(table, ally) for ally in side.allies)}"


def show_losses(table: Table, side: Side, shares: Sequence[Force]) -> None:
    shown = boards.current(table).side(side.name)
    own, *allied = shares
    lost = dict(own)
    for ally, share in zip(side.allies, allied, strict=True):
        lost |= {allys_kind(ally, kind): count for kind, count in share.items()}
        shown.allies[name_of(table, ally)] = boards.in_words(table, share)
    boards.lose(table, side.name, lost)
    shown.lost = boards.in_words(table, own)


def show_all_losses(table: Table, side: Side) -> None:
    """Mark the losses of all rounds at once, when the app has rolled the whole battle."""
    for unit in boards.current(table).side(side.name).units:
        unit.lost_earlier = 0
    shares = [
        {kind: each.force[kind] - left for kind, left in each.left.items()}
        for each in side.contingents
    ]
    show_losses(table, side, shares)
