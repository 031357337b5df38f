"""A user's battle of dice with named faces. In each round one side rolls, and then they swap."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from data.format.battles import FLEE, HIT, Battle
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.battles import armies, by_rounds
from tracker.games.own.battles.armies import Army, Sides
from tracker.games.own.battles.by_rounds import Losses
from tracker.games.own.battles.face_odds import Forecast, dice_of
from tracker.rules import dice
from tracker.rules.battles import boards, losses, rounds
from tracker.rules.battles.pools import SIDES
from tracker.rules.battles.rounds import OPPONENT, Position
from tracker.rules.fields import MOST_ROUNDS, Dice, Force, Given, Rounds, Units, by_round, usually
from tracker.rules.odds import Odds
from tracker.rules.procedure import Inputs, Outcome, Procedure, procedure
from tracker.state.board import Die, Roll
from tracker.state.table import Table

ROLLS = "rolls"
LEAVING = "leaving"
Rolls = list[list[str] | None]


class FaceInputs(Sides):
    """The types of the inputs, in the form's order. Each battle adds the fields."""

    rolls: Rolls
    attacker_losses: Losses
    defender_losses: Losses
    leaving: Losses
    retreat: str


class ChosenLosses(Inputs):
    attacker_losses: Force | None
    defender_losses: Force | None


@dataclass
class Gone:
    """The units that are out of one side's army, by how they went."""

    lost: Counter[str] = field(default_factory=Counter)
    fled: Counter[str] = field(default_factory=Counter)
    left: Counter[str] = field(default_factory=Counter)


def roller_in(rules: Battle, number: int) -> str:
    return rules.first if number % 2 else OPPONENT[rules.first]


def lay(table: Table, army: Army, faces: Sequence[str]) -> Roll:
    """Show a roll on the board, as far as its faces are on their kinds' dice."""
    counts = dice_of(army)
    kinds = [kind for kind, count in counts.items() for _ in range(count)]
    why = " + ".join(f"{count} for {kind}" for kind, count in counts.items())
    roll = Roll(ROLLS, len(kinds), why, miss="")
    boards.lay(table, army.side, roll)
    for kind, face in zip(kinds, faces, strict=False):
        if face not in army.rules.faces[kind]:
            raise Refusal(f'The {kind} die has no "{face}". The order is {why}.', ROLLS)
        roll.dice.append(Die(face, face == HIT))
    if roll.due and len(counts) > 1:
        roll.next_up = kinds[len(roll.dice)]
    return roll


def throw(table: Table, army: Army, typed: list[str] | None) -> dict[str, list[str]]:
    """Throw an army's dice, and return each kind's faces."""
    roll = lay(table, army, typed or [])
    if not table.replay:  # which fits the dice kind by kind
        dice.check_typed(table, ROLLS, typed, roll.count, roll.why)
    counts = dice_of(army)
    thrown: dict[str, list[str]] = {}
    for kind, count in counts.items():
        start = sum(map(len, thrown.values()))
        end = None if len(thrown) == len(counts) - 1 else start + count
        own = None if typed is None else typed[start:end]
        die = army.rules.faces[kind]
        faces = thrown[kind] = dice.take(table, ROLLS, own, count, die, f"for {kind}")
        owner = army.rules.owners.get(kind, army.faction)
        more = {"measure": "hits", "shown": faces, "by_app": typed is None}
        dice.record(table, owner, count, faces.count(HIT), lambda face: face == HIT, die, **more)
        table.show(f"{army.side.capitalize()} rolls for {kind}: {', '.join(faces)}")
    lay(table, army, [face for faces in thrown.values() for face in faces])
    return thrown


def showing(thrown: Mapping[str, list[str]], face: str | None, army: Army) -> Force:
    """Count the units whose dice show a face."""
    counts = {
        kind: min(faces.count(face or ""), army.force[kind]) for kind, faces in thrown.items()
    }
    return {kind: count for kind, count in counts.items() if count}


def who_leaves(table: Table, free: Force, chosen: Force, may_ask: bool) -> Force:
    """Take a side's choice among the units whose dice let them leave."""
    said = boards.in_words(table, free)
    if free and may_ask:
        table.offer(LEAVING, f"Up to {said} may leave the battle. Leave it empty if all stay.", "")
    if any(count > free.get(kind, 0) for kind, count in chosen.items()):
        raise Refusal(f"This roll lets {said or 'no unit'} leave.", LEAVING)
    return chosen


def fight(
    table: Table, rules: Battle, given: FaceInputs, gone: Mapping[str, Gone]
) -> Iterator[Position[Army]]:
    """Yield the position at the start and after each round. With no dice typed, the app rolls."""
    armies.draw_up(table, rules, given)
    board = boards.current(table)
    rounds.name_who_may_retreat(board, given.retreat)
    now = dict(zip(SIDES, armies.read_armies(table, rules, given), strict=True))
    yield Position(now["attacker"], now["defender"], rounds_fought=0, winner=None)

    for number in range(1, (len(given.rolls) or MOST_ROUNDS) + 1):
        roller = now[roller_in(rules, number)]
        target = now[OPPONENT[roller.side]]
        is_last = number == len(given.rolls)
        rounds.begin_round(board, number)
        board.orders.clear()
        board.side(target.side).roll = None
        board.deciders |= dict.fromkeys((ROLLS, LEAVING), roller.faction)
        thrown = throw(table, roller, rounds.for_round(given.rolls, number))

        fled = showing(thrown, FLEE, roller)
        roller = go_off(table, roller, fled, "flee")
        hits = sum(faces.count(HIT) for faces in thrown.values())
        chosen = {
            name: rounds.for_round(getattr(given, name), number)
            for name in by_rounds.CHOSEN_BY_ROUND
        }
        if chosen[f"{roller.side}_losses"]:
            text = f"The {roller.side} rolls in round {number}, and so loses nothing in it."
            raise Refusal(text, f"{roller.side}-losses")
        count = min(hits, target.size)
        lost = losses.choose(
            table, ChosenLosses(**chosen), target.side, target.units, rules.kinds, count, is_last
        )
        target = target.without(lost)
        free = showing(thrown, rules.may_leave, roller)
        left = who_leaves(table, free, rounds.for_round(given.leaving, number) or {}, is_last)
        roller = go_off(table, roller, left, "leave")

        gone[target.side].lost.update(lost)
        gone[roller.side].fled.update(fled)
        gone[roller.side].left.update(left)
        now = {roller.side: roller, target.side: target}
        attacker, defender = now["attacker"], now["defender"]
        scores = (hits, 0) if roller is attacker else (0, hits)
        rounds.end_round(table, scores, (attacker.units, defender.units))
        winner = rounds.verdict(attacker.size, defender.size, MOST_ROUNDS - number)
        yield Position(attacker, defender, number, rules.ties if winner == "draw" else winner)
        if winner:
            rounds.refuse_more_rounds(table, number, len(given.rolls))
            return


def how_they_go(table: Table, units: Force, verb: str) -> str:
    """Say that units go, as in "1 militia flees". It is empty if there are none."""
    said = boards.in_words(table, units)
    return said and f"{said} {verb}{'s' if sum(units.values()) == 1 else ''}"


def go_off(table: Table, army: Army, units: Force, verb: str) -> Army:
    """Take units out of the battle that are not losses."""
    for unit in boards.current(table).side(army.side).units:
        unit.lost += units.get(unit.kind, 0)
        unit.withdrawn += units.get(unit.kind, 0)
    if said := how_they_go(table, units, verb):
        boards.remind(table, words.sentence(said))
    return army.without(units)


def settle(table: Table, army: Army, gone: Gone, by_app: bool) -> None:
    """Put the whole battle's losses and fled units on the tracks, and log them."""
    armies.take_off(table, army, gone.lost)
    armies.count_on_tracks(table, army, gone.fled, (army.rules.fled, 1))
    board = boards.current(table)
    side = board.side(army.side)
    if said := boards.in_words(table, gone.lost):
        table.say(f"{words.clause(side.subject, 'lose')} {said}")
    for units, verb in ((gone.fled, "flee"), (gone.left, "leave")):
        if said := how_they_go(table, units, verb):
            table.say(said)
            if by_app:
                board.orders.append(words.sentence(said))
    if by_app:  # no piece is off the board yet
        side.lost = boards.in_words(table, gone.lost)
        for unit in side.units:
            unit.lost += unit.lost_earlier
            unit.lost_earlier = 0


def resolve(table: Table, rules: Battle, given: FaceInputs, name: str) -> Outcome:
    gone = {side: Gone() for side in SIDES}
    *_, last = fight(table, rules, given, gone)
    if not given.rolls:
        boards.current(table).orders.clear()
    outcome = by_rounds.conclude(table, last, given.retreat, name)
    for army in (last.attacker, last.defender):
        settle(table, army, gone[army.side], by_app=not given.rolls)
        outcome[f"{army.side}_loses"] = gone[army.side].lost.total()
        outcome[f"{army.side}_fled"] = gone[army.side].fled.total()
    return outcome


def odds_of(table: Table, rules: Battle, given: FaceInputs) -> Odds:
    """Work out the odds from the last complete round, if nobody leaves or retreats."""
    latest = rounds.latest_of(fight(table, rules, given, {side: Gone() for side in SIDES}))
    number = latest.rounds_fought + 1
    roller = roller_in(rules, number)
    fallen = rounds.fallen_in(table, number).get(roller)
    forecast = Forecast(latest.attacker, latest.defender)
    odds = forecast.odds(SIDES.index(roller), fallen.faces if fallen else [])
    if not fallen:
        odds = rounds.from_round(odds, latest.rounds_fought)
    flight = ["Losses include units that flee."] if FLEE in rules.face_names else []
    return replace(odds, notes=[*odds.notes, *flight])


def dice_field(rules: Battle) -> Dice:
    """Make the field that takes each face as its word, or as an initial that it alone has."""
    names = rules.face_names
    initials = Counter(name[0] for name in names)
    letters = tuple((name[0], name) for name in names if initials[name[0]] == 1)
    rule = f"a die shows {words.series(names, 'or')}"
    text = "Type each die's face, or leave it empty and the tracker rolls"
    return Dice("Dice", names, letters, rule, stop=True, help=text)


def some_units(label: str, rules: Battle, *sides: str) -> Rounds:
    """Make a field that offers only the kinds which these sides have brought."""

    def brought(table: Table, given: Given) -> list[str]:
        forces = [given.get(side, {}) for side in sides]
        return [kind for kind in rules.kinds if any(kind in force for force in forces)]

    usual = None if len(sides) == 1 else usually(None)
    return by_round(Units(label, brought, usual=usual, asked=True))


def face_battle(key: str, rules: Battle) -> Procedure:
    name = armies.name_of(key, rules)
    retreat_field = replace(rounds.RETREAT, when=lambda table, given: rules.retreat)
    leaving_field = some_units("Units that leave", rules, *SIDES)
    leaving_field = replace(leaving_field, when=lambda table, given: bool(rules.may_leave))

    class Fight(FaceInputs):
        attacker: Annotated[Force, armies.dice_army("attacker", rules)]
        defender: Annotated[Force, armies.dice_army("defender", rules)]
        rolls: Annotated[Rolls, by_round(dice_field(rules))] = []
        attacker_losses: Annotated[Losses, some_units("Attacker gives up", rules, "attacker")] = []
        defender_losses: Annotated[Losses, some_units("Defender gives up", rules, "defender")] = []
        leaving: Annotated[Losses, leaving_field] = []
        retreat: Annotated[str, retreat_field] = rounds.NO_RETREAT

    @procedure(name, id=key, battle=True, odds=lambda table, given: odds_of(table, rules, given))
    def battle(table: Table, given: Fight) -> Outcome:
        return resolve(table, rules, given, name)

    text = f"The sides roll in turn, the {rules.first} first, until one is gone."
    return replace(battle, help=f"{text} Each hit removes a unit at once.")
