"""Assaults: RB 15.1."""

from typing import Annotated

from tracker.errors import Question, at_field
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.combat import card_dice
from tracker.games.virgin_queen.combat.forces import (
    dice_if,
    enemy_in_doubt,
    leader_and_extra,
    warn_of_extra_alone,
)
from tracker.games.virgin_queen.combat.land import (
    LOSSES,
    TROOPS,
    Armies,
    Fight,
    Result,
    army,
    size,
    take_captives,
    take_losses,
    warn_of_no_captives,
)
from tracker.games.virgin_queen.keys import counts, naming
from tracker.games.virgin_queen.keys.changes import HeldBy, WasInUnrest, hand_over
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.powers import NOBODY, MaybeBy, full_game, only_enemy
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import RULER
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Faction, Force, others
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Outcome, procedure
from tracker.state.board import Prospect
from tracker.state.table import Table

SIEGES = {
    "taken": Prospect("Fort taken", "attacker"),
    "holds": Prospect("Siege goes on", None),
    "broken": Prospect("Siege broken", "defender"),
}


def fort_owner() -> Faction:
    return Faction("Against", others, fill=only_enemy, stop_if=enemy_in_doubt)


class Siege(Armies):
    """The inputs before the dice. The fort's owner is one, because its Ravelin adds a die."""

    defender: Annotated[Force, army("Defender", needs=())]
    by: MaybeBy = None
    against: Annotated[str | None, fort_owner()] = None
    helps: Annotated[str | None, card_dice.helps_field("assault")] = None


class Assault(Fight, Siege):
    against: Annotated[str | None, fort_owner()] = None
    key: Annotated[
        str | None,
        naming.Fort(
            "The fort", naming.forts, "key", asked=True, help="A key's name, or k for any key"
        ),
    ] = None
    from_: HeldBy = None
    was_unrest: WasInUnrest = None
    attacker_cards: Annotated[list[str], card_dice.cards_field("assault", "attacker")] = []
    defender_cards: Annotated[list[str], card_dice.cards_field("assault", "defender")] = []


def assault_pools(table: Table, given: Assault) -> tuple[Pool, Pool]:
    """Count each side's dice (RB 15.1 steps 3 and 4).

    Cavalry rolls none. If the fort has any defender, the attacker rolls one for every two units.
    """
    attacker, defender = given.attacker, given.defender
    infantry = attacker.get("infantry", 0)
    storming = (infantry + 1) // 2 if size(defender) else infantry
    attack = pool((storming, f"for {infantry} infantry"), *leader_and_extra(attacker))
    defence = pool(
        (defender.get("infantry", 0), "for infantry"),
        *leader_and_extra(defender),
        (1, "defending"),
        dice_if(has_bonus(table, given.against, "ravelin"), 1, "Ravelin"),
    )
    attack = card_dice.with_cards(table, attack, given.attacker_cards, [given.by])
    defence = card_dice.with_cards(table, defence, given.defender_cards, [given.against])
    return attack, card_dice.against_cards(table, defence, given.attacker_cards)


def assault_result(
    units: tuple[int, int], attacker_hits: int, defender_hits: int, by_treachery: bool = False
) -> Result:
    """Work out the losses, and whether the fort falls or the siege goes on (steps 8 to 10)."""
    attackers, defenders = units
    attackers_left = max(0, attackers - defender_hits)
    defenders_left = max(0, defenders - attacker_hits)
    if by_treachery and attackers_left > defenders_left:  # SB p. 30
        return Result("taken", attackers - attackers_left, defenders)
    if attacker_hits and attackers_left and not defenders_left:
        siege = "taken"
    elif attackers_left > defenders_left:
        siege = "holds"
    else:
        siege = "broken"  # RB 15.3
    return Result(siege, attackers - attackers_left, defenders - defenders_left)


def assault_odds(table: Table, given: Assault) -> Odds:
    attack, defence = assault_pools(table, given)
    units = given.units
    by_treachery = card_dice.wins_by_numbers(given.attacker_cards)
    worlds = (
        (weight, assault_result(units, attacker_hits, defender_hits, by_treachery))
        for weight, attacker_hits, defender_hits in pools.pairs_so_far(table, attack, defence)
    )
    return tally(worlds, tuple(SIEGES), *LOSSES)


def take_named_key(table: Table, taker: str, key: str, given: Assault) -> str:
    """Hand over a key. A defender whom the record has as its holder needs no question."""
    is_defenders = KEYS.on_record(table, key).holder == given.against
    held_by = given.from_ or (given.against if is_defenders else None)
    with at_field("key"):
        return hand_over(table, key, taker, held_by, given.was_unrest)


def take_unnamed_key(table: Table, taker: str, given: Assault) -> str:
    loser = None if given.key == "independent" else given.against
    if loser is None and given.key != "independent":
        table.warn("Nobody was named as losing the key.")
    counts.take_unnamed(table, loser, taker, given.key == "dutch-key", given.was_unrest)
    return f"a key from {table.name(loser)}" if loser else "a key"


def take_cyprus(table: Table, taker: str) -> str:
    """Pay the Ottoman's VP for Cyprus, whose marker Selim II's card places (RB 25.2)."""
    if taker != "ottoman" or points.has_scored(table, "cyprus"):
        return "Cyprus"
    if RULER.get(table, "ottoman") == "suleiman":
        table.show("Cyprus has no VP marker before Selim II.")
        return "Cyprus"
    points.grant_once(table, taker, "cyprus", 1)
    table.show("The Ottoman scores 1 VP for the Cyprus marker.")
    return "the fortress with the Cyprus marker"


def take_fort(table: Table, given: Assault) -> str:
    """Ask what the captured fort was, apply what follows, and name it for the log."""
    if table.standalone:
        return "the fort"
    if given.by is None:
        if given.key and given.key not in naming.FORTS:
            raise Question("Say who takes it.", "by")
        return "the fort"
    table.offer("key", "Was it a key? Name it, or type k.", "fortress")
    if given.key in (None, "fortress", "cyprus") and not full_game(table):
        table.show("Each fortress that the Ottoman holds is worth 1 VP: record that as an award.")
    if given.key is None or given.key == "fortress":
        return "the fort"
    if given.key == "cyprus":
        return take_cyprus(table, given.by)
    if given.key in naming.FORTS:
        return take_unnamed_key(table, given.by, given)
    return take_named_key(table, given.by, given.key, given)


def target(table: Table, given: Assault) -> str:
    if given.key and given.key not in naming.FORTS:
        return KEYS.name(table, given.key)
    return f"{table.name(given.against)}'s fort" if given.against else "the fort"


def is_independent(table: Table, key: str | None) -> bool:
    """Whether the fort is a key of no major power, whose garrison is then no power's either."""
    if key is None or key in naming.FORTS:
        return key == "independent"
    return KEYS.is_confirmed(table, key) and KEYS.holder(table, key) == NOBODY


@procedure("Assault", battle=True, odds=assault_odds)
def assault(table: Table, given: Assault) -> Outcome:
    """An empty fort is infantry:0. A Ravelin that is on record adds its die."""
    if is_independent(table, given.key) and "against" in (table.narration.filled or ()):
        given = given.changed(against=None)
    board = boards.draw_up(table, given.powers, (given.attacker, given.defender), TROOPS)
    board.prospects = SIEGES
    besieger = board.attacker.subject
    warn_of_extra_alone(table, "defender", given.defender)
    dice = assault_pools(table, given)
    card_dice.use_in_battle(table, "assault", given.as_dict())
    scored, taken = pools.contest(table, given, dice, given.powers)
    by_treachery = card_dice.wins_by_numbers(given.attacker_cards)
    result = assault_result(given.units, scored.hits, taken.hits, by_treachery)
    siege = result.verdict
    if siege == "taken":
        taken_fort = take_fort(table, given)
        table.say(f"{besieger} takes {taken_fort} by assault")
        board.verdict = f"{besieger} takes {taken_fort}."
        spoils = "Besieged leaders are captured, and ships in port go to the turn track."
        boards.remind(table, spoils)
        take_captives(table, given, "defender")
    elif siege == "holds":
        table.say(f"{besieger} fails to take {target(table, given)}, and the siege goes on")
        board.verdict = "The assault fails, and the siege goes on."
    else:
        table.say(f"{besieger} fails to take {target(table, given)}, and the siege is broken")
        board.verdict = "The siege is broken."
        if result.attacker_loses == size(given.attacker):
            table.show("The attacker's leaders are displaced.")
            board.orders.append(f"{besieger}'s leaders are displaced.")
        else:
            table.show("The attacker retreats.")
            table.say(f"{besieger} retreats")
            board.orders.append(f"{besieger} retreats.")
    if siege != "taken":
        warn_of_no_captives(table, given)
    winner = "attacker" if siege == "taken" else "defender"
    return {"winner": winner, "siege": siege} | take_losses(table, given, dice, result)
