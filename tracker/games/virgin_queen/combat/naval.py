"""A naval battle: its form, its odds, and what follows on the board. RB 16.2."""

from collections import Counter
from dataclasses import replace
from math import comb
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen.combat import card_dice
from tracker.games.virgin_queen.combat.fleets import (
    ARMADA_LEVEL,
    SHIPS,
    TWO_HIT_SHIPS,
    Fleet,
    Hits,
    fleet,
    naval_pool,
    naval_result,
    two_hit_ships,
)
from tracker.games.virgin_queen.combat.forces import (
    Sides,
    check_ships_owner,
    spared_side,
)
from tracker.games.virgin_queen.royals.science import has_bonus
from tracker.games.virgin_queen.state import MINOR_ALLY
from tracker.rules.battles import boards, pools
from tracker.rules.battles.losses import choose
from tracker.rules.battles.pools import SIDES, Pool, Thrown, Throws
from tracker.rules.fields import Choice, Force, Given, Number, Units, YesNo
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.board import Side
from tracker.state.table import Table

WATERS = ("mediterranean", "atlantic", "port")
MOST_SHIPS = 20
GALLEASSES = "12"


def navy(label: str) -> Units:
    return Units(
        label,
        (*SHIPS, "leader", "extra"),
        most=MOST_SHIPS,
        grows=("galley", "galleon", "race-built", "corsair"),
        letters=(("g", "galley"), ("n", "galleon")),
        needs=(*TWO_HIT_SHIPS, "corsair"),
        piece="ship",
        help="3 race-built, or for short r3. The Armada's number is its strength",
    )


class Fleets(Inputs):
    attacker: Annotated[Force, navy("Attacker")]
    defender: Annotated[Force, navy("Defender")]
    where: Annotated[str, Choice("Where", WATERS)]
    helps: Annotated[str | None, card_dice.helps_field("naval")] = None

    def pools(self) -> tuple[Pool, Pool]:
        if self.attacker.get("armada") and self.defender.get("armada"):
            raise Refusal("There is only one Armada.", "defender")
        attack = naval_pool(self.attacker, self.where, "attacker")
        defence = naval_pool(self.defender, self.where, "defender")
        return (
            replace(attack, ignored=(5,) * self.ignorable_fives("attacker")),
            replace(defence, ignored=(5,) * self.ignorable_fives("defender")),
        )

    def ignorable_fives(self, side: str) -> int:
        """Count the 5s of this side that the enemy's race-built galleons can ignore."""
        enemy = self.defender if side == "attacker" else self.attacker
        return enemy.get("race-built", 0) if self.where == "atlantic" else 0


def fives_field(label: str) -> Number:
    return Number(label, high=200, span=pools.UP_TO_THE_DICE, asked=True)


def has_galleasses(table: Table, given: Given) -> bool:
    return GALLEASSES in [*given.get("attacker_cards", ()), *given.get("defender_cards", ())]


def has_venice(table: Table, given: Given) -> bool:
    """Whether Venice is allied to the side that has the Galleasses, and that side has galleys."""
    is_attackers = GALLEASSES in given.get("attacker_cards", ())
    power = given.get("by" if is_attackers else "against")
    force = given.get("attacker" if is_attackers else "defender", {})
    return power is not None and MINOR_ALLY.get(table, "venice") == power and "galley" in force


class Naval(Sides, Throws, Fleets):
    attacker_fives: Annotated[int | None, fives_field("Attacker's 5s")] = None
    defender_fives: Annotated[int | None, fives_field("Defender's 5s")] = None
    attacker_losses: Annotated[Force, Units("Attacker gives up", TWO_HIT_SHIPS, asked=True)] = {}
    defender_losses: Annotated[Force, Units("Defender gives up", TWO_HIT_SHIPS, asked=True)] = {}
    attacker_cards: Annotated[list[str], card_dice.cards_field("naval", "attacker")] = []
    defender_cards: Annotated[list[str], card_dice.cards_field("naval", "defender")] = []
    venetian: Annotated[
        bool,
        YesNo("Venetian galleys fight", when=has_galleasses, fill=has_venice, help="+2 dice"),
    ] = False

    def circumstances(self, side: str) -> list[str | None]:
        """List what may make a card of this side's give more dice."""
        is_attacker = side == "attacker"
        enemy = self.defender if is_attacker else self.attacker
        found = {
            "enemy-in-port": is_attacker and self.where == "port",
            "enemy-armada": bool(enemy.get("armada")),
            "venetian": self.venetian,
        }
        return [self.by if is_attacker else self.against, *filter(found.get, found)]

    def pools_with_cards(self, table: Table) -> tuple[Pool, Pool]:
        attack, defence = self.pools()
        for_attacker, for_defender = map(self.circumstances, SIDES)
        return (
            card_dice.with_cards(table, attack, self.attacker_cards, for_attacker),
            card_dice.with_cards(table, defence, self.defender_cards, for_defender),
        )

    def fives(self, side: str) -> int | None:
        return self.attacker_fives if side == "attacker" else self.defender_fives


def known_fives(dice: Pool, typed_fives: int | None) -> tuple[int, int]:
    """Count the hits already rolled whose faces are known, and the 5s among them."""
    if dice.fallen is None:
        return 0, 0
    if dice.fallen.counted is None:
        return dice.fallen.hits, dice.fallen.faces.count(5)
    if typed_fives is None or typed_fives > dice.fallen.hits:
        return 0, 0
    return dice.fallen.hits, typed_fives


def hit_weights(table: Table, given: Naval, side: str, pool: Pool) -> dict[Hits, int]:
    """Weigh each number of hits and of ignored 5s. A hit is as likely to be a 5 as a 6."""
    dice = pool.so_far(table, side)
    ignorable_fives = given.ignorable_fives(side)
    if not ignorable_fives:
        return {Hits(hits, hits): weight for hits, weight in enumerate(dice.weights())}
    weights: dict[Hits, int] = Counter()
    known_hits, fives_down = known_fives(dice, given.fives(side))
    for hits, weight in enumerate(dice.weights()):
        unknown = hits - known_hits
        weight_of_one_order = weight * 2 ** (dice.size - unknown)  # scaled, to stay whole
        for fives in range(unknown + 1):
            effective = hits - min(fives_down + fives, ignorable_fives)
            weights[Hits(hits, effective)] += weight_of_one_order * comb(unknown, fives)
    return weights


def naval_odds(table: Table, given: Naval) -> Odds:
    attack, defence = given.pools_with_cards(table)
    attacker = fleet(table, given.attacker)
    defender = fleet(table, given.defender)
    spared = spared_side(attack.size, defence.size)
    attack_weights = hit_weights(table, given, "attacker", attack)
    defence_weights = hit_weights(table, given, "defender", defence)
    results: dict[tuple[str, Fleet, Fleet], int] = Counter()
    for scored, attack_weight in attack_weights.items():
        for taken, defence_weight in defence_weights.items():
            result = naval_result(attacker, defender, spared, scored, taken)
            results[result] += attack_weight * defence_weight
    worlds = (
        (weight, (winner, attacker_loses.size, defender_loses.size))
        for (winner, attacker_loses, defender_loses), weight in results.items()
    )
    return tally(worlds, SIDES, "attacker_loses", "defender_loses")


def ask_fives(table: Table, given: Naval, side: str, hits: int) -> int:
    """Ask how many hits were 5s, of a side that typed its hits and not its dice."""
    fives = given.fives(side)
    table.offer(f"{side}-fives", f"How many of the {side}'s hits were 5s?", "0")
    if fives is None:
        table.warn(f"Race-built galleons ignore 5s, but {side}-fives= was not given.")
        return 0
    if fives > hits:
        raise Refusal(f"{hits} hits cannot hold {fives} fives.", f"{side}-fives")
    return fives


def count_hits(table: Table, given: Naval, side: str, thrown: Thrown) -> Hits:
    """Count a side's hits, before and after race-built galleons ignore its 5s."""
    ignorable = given.ignorable_fives(side)
    if not ignorable or not thrown.hits:
        return Hits(thrown.hits, thrown.hits)
    if thrown.faces is None:
        fives = ask_fives(table, given, side, thrown.hits)
    else:
        fives = thrown.faces.count(5)
    ignored = min(ignorable, fives)
    roll = boards.current(table).side(side).roll
    if roll and thrown.faces is None:
        roll.harmless = list(range(ignored))
    if ignored:
        boards.note(table, f"Race-built galleons ignore {ignored} of the {side}'s 5s.")
    return Hits(thrown.hits, thrown.hits - ignored)


def ships_left(table: Table, given: Naval, side: str, lost: Fleet) -> Force:
    """Let the owner choose which two-hit ships are sunk, and return the ships that remain."""
    force = given.attacker if side == "attacker" else given.defender
    gone = dict(choose(table, given, side, two_hit_ships(force), TWO_HIT_SHIPS, lost.two_hit))
    gone["corsair"] = lost.corsairs
    gone["armada"] = ARMADA_LEVEL * gone.get("armada", 0)
    boards.lose(table, side, gone)
    left = {kind: count - gone.get(kind, 0) for kind, count in force.items() if kind in SHIPS}
    afloat = ", ".join(f"{kind} {count}" for kind, count in left.items() if count)
    table.show(f"The {side} has left: {afloat or 'nothing; any leader goes to the turn track'}.")
    remind_of_losses(table, boards.current(table).side(side), gone, left)
    return left


def remind_of_losses(table: Table, side: Side, gone: Force, left: Force) -> None:
    """Remind the owner what follows for the Armada and a Dry Dock (RB 16.2 step 10, 23.2)."""
    if gone["armada"] and left["armada"]:
        aboard = f"The Armada now holds {left['armada']} land units. Any more are lost."
        boards.remind(table, aboard)
    elif gone["armada"]:
        sunk = "The Armada is lost with all aboard, and may be rebuilt in a later turn."
        boards.remind(table, sunk)
    if any(gone.values()) and has_bonus(table, side.faction, "dry-dock"):
        boards.remind(table, f"Dry Dock: {side.name}'s own lost ships go back to its pool at once.")


@procedure("Naval battle", battle=True, odds=naval_odds)
def naval(table: Table, given: Naval) -> Outcome:
    """Two hits sink a galley or galleon or take an Armada level, and one sinks a corsair."""
    board = boards.draw_up(table, given.powers, (given.attacker, given.defender), SHIPS)
    check_ships_owner(table, given.by, given.attacker)
    check_ships_owner(table, given.against, given.defender)
    if has_galleasses(table, given.as_dict()) and given.where == "atlantic":
        table.warn("Galleasses fight only in the Mediterranean.")
    attack, defence = given.pools_with_cards(table)
    card_dice.use_in_battle(table, "naval", given.as_dict())
    attacker_throw, defender_throw = pools.contest(table, given, (attack, defence), given.powers)
    scored = count_hits(table, given, "attacker", attacker_throw)
    taken = count_hits(table, given, "defender", defender_throw)
    spared = spared_side(attack.size, defence.size)
    winner, attacker_loses, defender_loses = naval_result(
        fleet(table, given.attacker), fleet(table, given.defender), spared, scored, taken
    )
    board.verdict = f"{board.side(winner).subject} wins."
    attacker_left = ships_left(table, given, "attacker", attacker_loses)
    defender_left = ships_left(table, given, "defender", defender_loses)
    withdrawing = "attacker" if given.where == "port" or winner == "defender" else "defender"
    table.show(f"The {withdrawing} withdraws.")
    name = given.name(table, winner)
    table.say(f"Naval battle: {name} wins, hits {scored.rolled} to {taken.rolled}")
    for side, left in zip(board.sides, (attacker_left, defender_left), strict=True):
        if not any(left.values()):
            table.say(f"{side.subject} is sunk")
            board.orders.append(f"{side.subject} is sunk, and any leader goes to the turn track.")
        elif side.role == withdrawing:
            table.say(f"{side.subject} withdraws")
            board.orders.append(f"{side.subject} withdraws.")
    boards.say_losses(table)
    return {
        "winner": winner,
        "attacker_dice": attack.size,
        "attacker_left": attacker_left,
        "attacker_loses": attacker_loses.size,
        "defender_dice": defence.size,
        "defender_left": defender_left,
        "defender_loses": defender_loses.size,
    }
