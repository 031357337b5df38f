"""Land and naval battles, round by round."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import Annotated, Any, ClassVar

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquest import rounds
from tracker.games.conquest.combat import NAVAL_ROUNDS, SYMBOLS, Army, Die, verdict
from tracker.games.conquest.forecast import forecast
from tracker.rules import dice, losses
from tracker.rules.fields import (
    MOST_ROUNDS,
    Choice,
    Dice,
    Faction,
    Force,
    Number,
    Units,
    by_round,
    others,
)
from tracker.rules.odds import Odds
from tracker.rules.pools import SIDES, Pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table
from tracker.words import listed

DEFEAT_CHAOS = 2
MOST_TRAINING = 10
TROOPS = SYMBOLS[:3]
LETTERS = (("c", "cavalry"), ("p", "catapult"))


def army(label: str) -> Units:
    kinds, letters = (*TROOPS, "leader", "city", "training"), (*LETTERS, ("y", "city"))
    text = "With any allies' units. 8c2p1l is a starting army"
    return Units(label, kinds, grows=TROOPS, letters=letters, help=text)


def navy(label: str) -> Units:
    text = "With any allies' galleys. 3t1 has a training card"
    return Units(label, ("galley", "training", "leader"), most=24, grows=("galley",), help=text)


def symbols(label: str) -> Dice:
    return Dice(
        label,
        (*SYMBOLS, "blank"),
        (("i", "infantry"), *LETTERS, ("g", "galley"), ("b", "blank")),
        "a die shows i, c, p, g or b",
        stop=True,
        help="One key a die, or empty for the app to roll",
    )


def choice(label: str) -> Units:
    return Units(label, TROOPS, letters=LETTERS, help="If not the cheapest")


Throws = list[list[str] | None]
Counts = list[int | None]


class Sides(Inputs):
    by: Annotated[str | None, Faction("Player", fill=rounds.acting)] = None
    against: Annotated[str | None, Faction("Against", others, stop=True)] = None


class Fought(Inputs):
    attacker_rolls: Annotated[Throws, by_round(symbols("Attacker's dice"))] = []
    defender_rolls: Annotated[Throws, by_round(symbols("Defender's dice"))] = []
    attacker_hits: Annotated[Counts, by_round(Number("Or attacker's hits", high=40))] = []
    defender_hits: Annotated[Counts, by_round(Number("Or defender's hits", high=40))] = []


class Armies(Sides):
    attacker: Annotated[Force, army("Attacker")]
    defender: Annotated[Force, army("Defender")]


class Fleets(Sides):
    attacker: Annotated[Force, navy("Attacker")]
    defender: Annotated[Force, navy("Defender")]


class Land(Fought, Armies):
    rounds: ClassVar[float] = inf
    attacker_losses: Annotated[list[Force | None], by_round(choice("Attacker gives up"))] = []
    defender_losses: Annotated[list[Force | None], by_round(choice("Defender gives up"))] = []
    retreat: Annotated[str, Choice("Retreat", ("no", "defender", "attacker"), asked=True)] = "no"


class Naval(Fought, Fleets):
    rounds: ClassVar[float] = NAVAL_ROUNDS


Battle = Land | Naval


@dataclass
class State:
    armies: tuple[Army, Army]
    fought: int
    winner: str | None


def battle_die(table: Table) -> Die:
    faces = [kind for kind in SYMBOLS for _ in range(table.figure("die", kind, "Faces"))]
    if len(faces) > 6:
        raise Refusal(f"The table of the battle die has {len(faces)} faces. Mend it with: cells")
    return Die((*faces, *["blank"] * (6 - len(faces))), table.option("matching") == "unit")


def muster(given: Battle, side: str) -> Army:
    force = getattr(given, side)
    if side == "attacker" and force.get("city"):
        raise Refusal("Only a defender gets a die for its city.", side)
    if force.get("training", 0) > MOST_TRAINING:
        raise Refusal(f"Training can give {MOST_TRAINING} dice at most.", side)
    found = Army.of(force, at_sea=isinstance(given, Naval))
    if not found.size:
        raise Refusal(f"The {side} needs at least one unit.", side)
    return found


def typed_rounds(given: Battle, side: str) -> int:
    return max(len(getattr(given, f"{side}_{what}")) for what in ("rolls", "hits"))


def of_round(given: Battle, side: str, what: str, at: int) -> Any:
    return next(iter(getattr(given, f"{side}_{what}", [])[at:]), None)


def throw(table: Table, given: Battle, side: str, own: Army, at: int) -> int:
    typed, hits = of_round(given, side, "rolls", at), of_round(given, side, "hits", at)
    die, why, faces = battle_die(table), Pool(own.sources).why, []
    if 0 < typed_rounds(given, side) <= at:
        raise Question(f"Round {at + 1} needs the {side}'s dice too.", f"{side}-rolls")
    if hits is None:
        faces = dice.take(table, f"{side}-rolls", typed, own.dice, die.faces, why)
        hits = own.hits(faces, die)
    elif typed is not None:
        raise Refusal(f"Give the {side}'s dice or its hits, not both.", f"{side}-hits")
    elif hits > own.dice:
        raise Refusal(f"{dice.count_dice(own.dice)} ({why}) cannot score {hits}.", f"{side}-hits")
    dice.note_throw(
        table,
        *dice.moments(list(enumerate(own.chances(die)))),
        faction=given.by if side == "attacker" else given.against,
        dice=own.dice,
        shown=faces,
        measure="hits",
        score=hits,
        by_app=bool(faces) and typed is None,
    )
    fell = f" rolls {' '.join(faces)}" * bool(faces)
    table.show(f"{side.capitalize()}{fell}: {words.count(hits, 'hit')}")
    return int(hits)


def suffer(table: Table, given: Battle, side: str, own: Army, hits: int, at: int) -> Army:
    """A form asks for the owner's choice only where the cheapest would be the last of a kind."""
    key, usual = f"{side}-losses", own.cheapest(hits)
    is_last = at + 1 == max(typed_rounds(given, each) for each in SIDES)
    if is_last and hits < own.size and any(own.force[kind] == n for kind, n in usual.items()):
        losses.offer(table, key, side, usual)
    chosen = of_round(given, side, "losses", at) or usual
    losses.check(key, side, chosen, own.force, sum(usual.values()))
    return own.without(chosen)


def fight(table: Table, given: Battle) -> Iterator[State]:
    """The battle as it opens, and after each round. With no dice typed, the app rolls them all."""
    armies = muster(given, "attacker"), muster(given, "defender")
    state, typed = State(armies, 0, None), max(typed_rounds(given, side) for side in SIDES)
    table.show(*(Pool(x.sources).describe(s.title()) for s, x in zip(SIDES, armies, strict=True)))
    yield state
    for at in range(typed or MOST_ROUNDS):
        if state.winner:
            if typed:
                raise Refusal(f"The battle ended in round {at}, but {typed} rounds are given.")
            return
        pairs = list(zip(SIDES, state.armies, strict=True))
        for side, own in pairs:
            if (faces := of_round(given, side, "rolls", at)) is not None:
                dice.check_typed(table, f"{side}-rolls", faces, own.dice, Pool(own.sources).why)
        hits = [throw(table, given, side, own, at) for side, own in pairs]
        ours, theirs = (suffer(table, given, *pairs[n], hits[1 - n], at) for n in (0, 1))
        table.show(f"Round {at + 1} leaves {listed(ours.force)} against {listed(theirs.force)}.")
        winner = verdict(ours.size, theirs.size, given.rounds - at - 1)
        yield (state := State((ours, theirs), at + 1, winner))


def battle_odds(table: Table, given: Battle) -> Odds:
    states = fight(table, given)
    state = next(states)
    with suppress(Refusal):
        for later in states:
            state = later
    odds = forecast(*state.armies, battle_die(table), given.rounds - state.fought)
    return replace(odds, notes=[f"From the end of round {state.fought}."] * bool(state.fought))


def lose(table: Table, given: Sides, loser: str) -> None:
    key = "by" if loser == "attacker" else "against"
    if faction := getattr(given, key):
        table.add(faction, "chaos", DEFEAT_CHAOS)
    elif not table.standalone:
        raise Question(f"Who is the {loser}? The loser takes {DEFEAT_CHAOS} chaos.", key)


def conclude(table: Table, given: Sides, kind: str, winner: str, how: str = "") -> None:
    names = {
        side: table.name(faction) if faction else f"the {side}"
        for side, faction in zip(SIDES, (given.by, given.against), strict=True)
    }
    if winner == "draw":
        table.say(f"{kind}: {' and '.join(names.values())} draw")
    else:
        loser = SIDES[winner == "attacker"]
        lose(table, given, loser)
        table.say(f"{kind}: {names[winner]} beats {names[loser]}{how}")
    rounds.use_action(table, given.by)


def resolve(table: Table, given: Battle, kind: str) -> Outcome:
    rounds.warn_if_allies(table, given.by, given.against, "attack each other")
    states = list(fight(table, given))
    winner, how = states[-1].winner, ""
    if winner is None and isinstance(given, Land):
        table.offer("retreat", "Does anyone retreat? The defender decides first.", "no")
        if given.retreat != "no":
            winner, how = SIDES[given.retreat == "attacker"], ", who retreats"
    if winner:
        conclude(table, given, kind, winner, how)
    else:
        table.narration.goes_on = True
        table.say(f"{kind}: it goes on after {words.count(states[-1].fought, 'round')}")
    outcome: dict[str, object] = {"winner": winner, "rounds": states[-1].fought}
    for side, first, last in zip(SIDES, states[0].armies, states[-1].armies, strict=True):
        left = {kind: n for kind, n in last.force.items() if kind in getattr(given, side)}
        outcome |= {f"{side}_dice": first.dice, f"{side}_left": left}
    return outcome


@procedure("Land battle", battle=True, odds=battle_odds)
def land(table: Table, given: Land) -> Outcome:
    """3 dice, and 1 each for a leader, the defender's own city and a training card. A symbol hits
    if the roller has that unit. The loser takes 2 chaos."""
    return resolve(table, given, "Land battle")


@procedure("Naval battle", battle=True, odds=battle_odds)
def naval(table: Table, given: Naval) -> Outcome:
    """A die a galley and a training card, for three rounds with no retreat."""
    return resolve(table, given, "Naval battle")


class Reported(Sides):
    winner: Annotated[str, Choice("Winner", (*SIDES, "draw"))]


@procedure("Just the result", battle=True)
def fought(table: Table, given: Reported) -> Outcome:
    """For a battle fought on the table: the loser takes 2 chaos, and play moves on."""
    rounds.warn_if_allies(table, given.by, given.against, "attack each other")
    conclude(table, given, "Battle", given.winner)
    return {"winner": given.winner}
