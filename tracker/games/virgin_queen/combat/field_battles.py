"""Field battles: RB 14."""

from typing import Annotated

from tracker.games.virgin_queen.combat import card_dice, foreign_wars
from tracker.games.virgin_queen.combat.forces import dice_if, leader_and_extra, spared_side
from tracker.games.virgin_queen.combat.land import (
    LOSSES,
    TROOPS,
    Armies,
    Fight,
    Result,
    size,
    take_captives,
    take_losses,
    warn_of_no_captives,
)
from tracker.games.virgin_queen.powers import acting
from tracker.games.virgin_queen.state import FOREIGN_WAR
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import SIDES, Pool, pool
from tracker.rules.fields import Force, Given, YesNo
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Outcome, procedure
from tracker.state.table import Table


def may_be_foreign(table: Table, given: Given) -> bool:
    return acting(table, given) in FOREIGN_WAR.all(table)


class FieldArmies(Armies):
    """The inputs before the dice, which ask a power in a foreign war if this battle is in it."""

    abroad: Annotated[bool, YesNo("In its foreign war", stop=True, when=may_be_foreign)] = False
    helps: Annotated[str | None, card_dice.helps_field("field")] = None


class Field(Fight, FieldArmies):
    foreign: Annotated[bool, YesNo("Foreign war", help="The defender gets no extra die")] = False
    attacker_cards: Annotated[list[str], card_dice.cards_field("field", "attacker")] = []
    defender_cards: Annotated[list[str], card_dice.cards_field("field", "defender")] = []

    @property
    def is_foreign(self) -> bool:
        return self.foreign or self.abroad


def field_pools(attacker: Force, defender: Force, is_foreign_war: bool) -> tuple[Pool, Pool]:
    attack = pool((size(attacker), "for units"), *leader_and_extra(attacker))
    defence = pool(
        (size(defender), "for units"),
        *leader_and_extra(defender),
        dice_if(not is_foreign_war, 1, "defending"),  # RB 23.7
    )
    return attack, defence


def pools_with_cards(table: Table, given: Field) -> tuple[Pool, Pool]:
    attack, defence = field_pools(given.attacker, given.defender, given.is_foreign)
    return (
        card_dice.with_cards(table, attack, given.attacker_cards, [given.by]),
        card_dice.with_cards(table, defence, given.defender_cards, [given.against]),
    )


def field_result(
    units: tuple[int, int], spared: str, attacker_hits: int, defender_hits: int
) -> Result:
    """Work out the winner and the losses. If both would be wiped out, `spared` keeps a unit."""
    attackers, defenders = units
    attacker_loses = min(defender_hits, attackers)
    defender_loses = min(attacker_hits, defenders)
    if attacker_loses == attackers and defender_loses == defenders:
        if spared == "attacker":
            attacker_loses -= 1
        else:
            defender_loses -= 1
    winner = "attacker" if attacker_hits > defender_hits else "defender"
    return Result(winner, attacker_loses, defender_loses)


def field_odds(table: Table, given: Field) -> Odds:
    attack, defence = pools_with_cards(table, given)
    units = given.units
    spared = spared_side(attack.size, defence.size)
    worlds = (
        (weight, field_result(units, spared, attacker_hits, defender_hits))
        for weight, attacker_hits, defender_hits in pools.pairs_so_far(table, attack, defence)
    )
    return tally(worlds, SIDES, *LOSSES)


@procedure("Field battle", battle=True, odds=field_odds)
def field(table: Table, given: Field) -> Outcome:
    """A die a unit and for each point of the best leader, and one more for the defender."""
    if given.is_foreign:
        given = given.changed(against=None)
    board = boards.draw_up(table, given.powers, (given.attacker, given.defender), TROOPS)
    attack, defence = pools_with_cards(table, given)
    card_dice.use_in_battle(table, "field", given.as_dict())
    scored, taken = pools.contest(table, given, (attack, defence), given.powers)
    spared = spared_side(attack.size, defence.size)
    result = field_result(given.units, spared, scored.hits, taken.hits)
    winner = result.verdict
    board.verdict = f"{board.side(winner).subject} wins."
    table.say(f"Field battle: {given.name(table, winner)} wins, hits {scored.hits} to {taken.hits}")
    losses = result.attacker_loses, result.defender_loses
    wiped_out = None
    for side, units, lost in zip(SIDES, given.units, losses, strict=True):
        subject = board.side(side).subject
        if lost == units:
            wiped_out = side
            table.show(f"The {side} is wiped out, and any leaders are captured.")
            table.say(f"{subject} is wiped out")
            board.orders.append(f"{subject} is wiped out, and any leaders are captured.")
        elif side != winner and not given.is_foreign:
            table.show(f"The {side} retreats.")
            table.say(f"{subject} retreats")
            board.orders.append(f"{subject} retreats.")
    if given.is_foreign:
        foreign_wars.note_battle(table, given.by, size(given.defender) - result.defender_loses)
    if wiped_out and not given.is_foreign:
        take_captives(table, given, wiped_out)
    else:
        warn_of_no_captives(table, given)
    return {"winner": winner} | take_losses(table, given, (attack, defence), result)
