"""Land and naval battles: their odds, and what comes of them."""

from collections.abc import Sequence
from typing import Annotated

from tracker import words
from tracker.errors import Question
from tracker.games.conquest.combat.battle_inputs import Battle, Land, Naval, Sides
from tracker.games.conquest.combat.dice import Army, Die
from tracker.games.conquest.combat.fighting import battle_die, fight
from tracker.games.conquest.combat.sides import Side, sides_of
from tracker.games.conquest.season import cards, players, rounds
from tracker.rules.battles import boards
from tracker.rules.battles.pools import SIDES
from tracker.rules.battles.round_odds import RoundBegun, forecast
from tracker.rules.battles.rounds import (
    OPPONENT,
    Position,
    SideOrRole,
    fallen_in,
    from_round,
    latest_of,
    role_of,
    winner_by_retreat,
)
from tracker.rules.fields import Given
from tracker.rules.odds import Odds
from tracker.rules.procedure import Outcome, procedure
from tracker.state.board import Board, Roll
from tracker.state.table import Table

DEFEAT_CHAOS = 2


def hit_chances(army: Army, die: Die, roll: Roll | None) -> Sequence[float]:
    if roll is None:
        return army.chances(die)
    if roll.counted is not None:
        return [0.0] * roll.counted + [1.0]
    return army.chances(die, [str(face) for face in roll.faces])


def round_begun(table: Table, position: Position[Army]) -> RoundBegun | None:
    """Work out both sides' chances in the next round, if some of its dice are thrown."""
    rolls = fallen_in(table, position.rounds_fought + 1)
    if not rolls:
        return None
    die = battle_die(table)
    return (
        hit_chances(position.attacker, die, rolls.get("attacker")),
        hit_chances(position.defender, die, rolls.get("defender")),
    )


def battle_odds(table: Table, given: Battle) -> Odds:
    """Work out the odds of a fight to the end, from the last complete round."""
    latest = latest_of(fight(table, given, sides_of(table, given)))
    rounds_left = given.most_rounds - latest.rounds_fought
    begun = round_begun(table, latest)
    die = battle_die(table)
    attack = latest.attacker.hits_by_losses(die)
    defence = latest.defender.hits_by_losses(die)
    odds = forecast(attack, defence, rounds_left, begun)
    return odds if begun else from_round(odds, latest.rounds_fought)


def faction_on(given: Sides, side: str) -> str | None:
    return given.by if side == "attacker" else given.against


def name_of(table: Table, given: Sides, side: str) -> str:
    faction = faction_on(given, side)
    return table.name(faction) if faction else f"the {side}"


def lose(table: Table, given: Sides, loser: str) -> None:
    """Give the loser its chaos. Its allies take none."""
    faction = faction_on(given, loser)
    if faction:
        table.add(faction, "chaos", DEFEAT_CHAOS)
    elif not table.standalone:
        key = "by" if loser == "attacker" else "against"
        raise Question(f"Who is the {loser}? The loser gains {DEFEAT_CHAOS} chaos.", key)


def conclude(
    table: Table,
    given: Sides,
    title: str,
    winner: str,
    retreats: bool = False,
    sides: Sequence[Side] = (),
) -> None:
    names = {side: name_of(table, given, side) for side in SIDES}
    for side in sides:
        if allies := [ally.faction for ally in side.allies if ally.faction]:
            names[side.name] += f" (with {table.names(allies)})"
    if winner == "draw":
        table.say(f"{title}: {names['attacker']} and {names['defender']} draw")
    else:
        loser = OPPONENT[winner]
        lose(table, given, loser)
        ending = ", who retreats" if retreats else ""
        table.say(f"{title}: {names[winner]} beats {names[loser]}{ending}")
    show_ending(boards.current(table), winner, retreats)
    if isinstance(given, Land):
        send_leaders_off(boards.current(table), sides)
    rounds.use_action(table, given.by)


def show_ending(board: Board, winner: str, retreats: bool) -> None:
    if winner == "draw":
        board.verdict = "It is a draw."
        return
    board.verdict = f"{board.side(winner).subject} wins."
    loser = board.side(OPPONENT[winner]).subject
    has_allies = bool(board.side(OPPONENT[winner]).allies)
    if retreats:
        board.winner = winner
        with_allies = " with its allies" if has_allies else ""
        board.orders.append(f"{loser} retreats{with_allies}.")
    not_allies = ", and its allies none" if has_allies else ""
    board.orders.append(f"{loser} gains {DEFEAT_CHAOS} chaos{not_allies}.")


def send_leaders_off(board: Board, sides: Sequence[Side]) -> None:
    """Tell leaders who have no units left to retreat, since they are never captured."""
    for side in sides:
        has_units = any(any(each.left.values()) for each in side.contingents)
        if side.force.get("leader") and not has_units:
            whose = board.side(side.name).subject
            board.orders.append(f"{whose}'s side has only leaders left, who retreat.")


def resolve(table: Table, given: Battle, title: str) -> Outcome:
    players.warn_if_allies(table, given.by, given.against, "attack each other")
    for ally in given.allies:
        if not given.allied.get(ally):
            table.warn(f"{table.name(ally)} brings no units, and so takes no part.")
    sides = sides_of(table, given)
    attacking, defending = sides
    positions = list(fight(table, given, sides))
    first = positions[0]
    last = positions[-1]
    winner = last.winner
    retreats = False
    if winner is None and isinstance(given, Land):
        winner = winner_by_retreat(table, given.retreat)
        retreats = winner is not None
    if winner:
        for card in (*attacking.training, *defending.training):
            cards.spend(table, card)
        conclude(table, given, title, winner, retreats, sides)
    else:
        table.narration.goes_on = True
        table.say(f"{title}: it goes on after {words.count(last.rounds_fought, 'round')}")
    outcome: dict[str, object] = {
        "winner": winner,
        "rounds": last.rounds_fought,
        "attacker_dice": first.attacker.dice,
        "attacker_left": attacking.named.left,
        "defender_dice": first.defender.dice,
        "defender_left": defending.named.left,
    }
    if allies := [*attacking.allies, *defending.allies]:
        outcome["allies_left"] = {ally.faction: ally.left for ally in allies}
    return outcome


@procedure("Land battle", battle=True, odds=battle_odds)
def land(table: Table, given: Land) -> Outcome:
    """Each side rolls 3 dice, and 1 more for a leader, a training card or the defender's own
    city. A die hits if the roller has a unit of that kind. The loser gains 2 chaos."""
    return resolve(table, given, "Land battle")


@procedure("Naval battle", battle=True, odds=battle_odds)
def naval(table: Table, given: Naval) -> Outcome:
    """Each side rolls a die for each galley and training card. There are three rounds, and no
    retreat. The loser gains 2 chaos."""
    return resolve(table, given, "Naval battle")


def results(table: Table, given: Given) -> list[str]:
    return [given.get("by", "attacker"), given.get("against", "defender"), "draw"]


class Reported(Sides):
    winner: Annotated[str, SideOrRole("Winner", results, "choice")]


@procedure("Just the result", battle=True)
def fought(table: Table, given: Reported) -> Outcome:
    """Record only who won a battle that you fought without the tracker. The loser gains 2 chaos."""
    board = boards.draw_up(table, (given.by, given.against), ({}, {}), ())
    players.warn_if_allies(table, given.by, given.against, "attack each other")
    winner = role_of(board, given.winner)
    conclude(table, given, "Battle", winner)
    return {"winner": winner}
