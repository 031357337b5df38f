"""Conversion, Protestant rebellion and the Catholic League."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import MaybeBy, Rolls, full_game
from tracker.games.virgin_queen.state import LEAGUE_FORMED
from tracker.rules import dice, pools
from tracker.rules.fields import Dice, Faction, Given, Number, YesNo
from tracker.rules.odds import Odds, binomial, percent, tally
from tracker.rules.pools import Pool, pool
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

CONVERSION_DICE = 5  # for each action: RB 18.2 and 18.3

# RB 20.10: what the Protestant must hold in France
LEAGUE_KEYS = 3  # for the League to form with no roll
LEAGUE_SPACES = 6  # for a roll
LEAGUE_TOTAL = 12  # of those spaces and the die


class Conversion(Inputs):
    by: MaybeBy = None
    rolls: Rolls = None
    spaces: Annotated[
        int, Number("Protestant spaces", -40, 40, stop=True, help="The change, as in 2 or -3")
    ] = 0
    actions: Annotated[int, Number("Actions", 1, 4, help="5 dice each, rolled together")] = 1
    extra: Annotated[int, Number("Extra dice", -4, 20)] = 0
    calm: Annotated[bool, YesNo("Turn a 6 into a 5", asked=True)] = False

    @property
    def size(self) -> int:
        return CONVERSION_DICE * self.actions + self.extra


def converts(face: int) -> int:
    return int(face >= 4)


def conversion_odds(table: Table, given: Conversion) -> Odds:
    converting_faces = sum(map(converts, dice.D6))
    weights = binomial(given.size, converting_faces, 6 - converting_faces)
    worlds = ((weight, (None, conversions)) for conversions, weight in enumerate(weights))
    odds = tally(worlds, (), "conversions")
    chance_of_a_one = 1 - (5 / 6) ** given.size
    odds.notes.append(f"A 1 comes up {percent(chance_of_a_one)} of the time.")
    return odds


@procedure("Sermon or suppression", offered=full_game, odds=conversion_odds)
def conversion(table: Table, given: Conversion) -> Outcome:
    """A 4 or 5 is a minor conversion and a 6 a major one. Any 1 causes one unrest."""
    # RB 18.5
    faces = dice.take(table, "rolls", given.rolls, given.size, dice.D6, "5 an action")
    by_app = given.rolls is None
    conversions = sum(map(converts, faces))
    details = {"measure": "hits", "shown": faces, "by_app": by_app}
    dice.record(table, given.by, given.size, conversions, converts, dice.D6, **details)
    table.show(f"Rolled {' '.join(map(str, faces))}")

    major = faces.count(6)
    unrest = 1 if 1 in faces else 0
    if unrest and major:
        table.offer("calm", "Turning a 6 into a 5 cancels the unrest.", "no")
        if given.calm:
            major -= 1
            unrest = 0
    minor = conversions - major

    if conversions and by_app:
        table.offer("spaces", "By how much do the Protestant spaces change?")
    table.add("protestant", "spaces", given.spaces)
    and_unrest = ", and 1 unrest" if unrest else ""
    table.say(f"Conversions: {major} major, {minor} minor{and_unrest}")
    return {"major": major, "minor": minor, "unrest": unrest}


def gains_key(table: Table, given: Given) -> bool:
    return bool(given.get("keys") or given.get("dutch_keys"))


class Revolt(Inputs):
    dice: Annotated[
        int,
        Number("How many dice", 1, 20, help="1 for each CP, and 1 more in a Protestant home space"),
    ]
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Dice")] = None
    keys: Annotated[int, Number("Keys gained", high=5, stop=True)] = 0
    dutch_keys: Annotated[int, Number("Dutch keys gained", high=3, stop=True)] = 0
    from_: Annotated[str | None, Faction("From", stop=True, when=gains_key)] = None
    attacker_hits: Annotated[int | None, pools.hits("Or hits")] = None

    def pool(self) -> Pool:
        return pool((self.dice, "as given"))


@procedure("Protestant rebellion", offered=full_game, odds=lambda table, given: given.pool().odds())
def rebellion(table: Table, given: Revolt) -> Outcome:
    """Counts the hits, and moves any keys that the rebellion takes. It costs 2 to 5 CP."""
    # RB 18.4 and 18.5
    hits = pools.throw(table, given, "attacker", given.pool(), "protestant").hits
    table.add("protestant", "keys", given.keys)
    table.add("protestant", "dutch-keys", given.dutch_keys)
    keys = given.keys + given.dutch_keys
    if given.from_ == "protestant":
        raise Refusal("The Protestant cannot take keys from itself.", "from")
    if given.from_:
        table.drop(given.from_, "keys", keys)
    taken = f", and {words.count(keys, 'key')} taken" if keys else ""
    table.say(f"Rebellion: {words.count(hits, 'hit')}{taken}")
    return {"hits": hits}


def needs_roll(table: Table, given: Given) -> bool:
    keys: int = given.get("keys", 0)
    spaces: int = given.get("spaces", 0)
    return keys < LEAGUE_KEYS and spaces >= LEAGUE_SPACES


class League(Inputs):
    keys: Annotated[int, Number("Keys in France", high=10, help="Held by the Protestant")]
    spaces: Annotated[
        int, Number("French home spaces", high=60, stop=True, help="Held by the Protestant")
    ] = 0
    die: Annotated[list[int] | None, Dice("Die", stop=True, when=needs_roll)] = None


@procedure("Catholic League", offered=full_game, odds=EveryRoll())
def league(table: Table, given: League) -> Outcome:
    """The winter check of turns 3 to 6."""
    forms = given.keys >= LEAGUE_KEYS
    if needs_roll(table, given.as_dict()):
        die = dice.pips(table, "die", given.die, 1, None)
        table.show(f"{die} + {given.spaces} spaces, against {LEAGUE_TOTAL}")
        forms = die + given.spaces >= LEAGUE_TOTAL
    LEAGUE_FORMED.set(table, to=forms)
    table.say(f"The Catholic League {'forms' if forms else 'does not form'}")
    return {"result": "forms" if forms else "no league"}
