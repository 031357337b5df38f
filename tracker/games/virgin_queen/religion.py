"""Conversion, Protestant rebellion and the Catholic League."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import MaybeBy, Rolls, full_game
from tracker.rules import dice, pools
from tracker.rules.fields import Dice, Faction, Given, Number, YesNo
from tracker.rules.odds import Odds, binomial, percent, tally
from tracker.rules.pools import Pool, pool
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

LEAGUE = "catholic-league"
CONVERSION_DICE = 5
LEAGUE_KEYS, LEAGUE_SPACES, LEAGUE_TOTAL = 3, 6, 12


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
    hit = sum(map(converts, dice.D6))
    weights = enumerate(binomial(given.size, hit, 6 - hit))
    odds = tally(((weight, (None, n)) for n, weight in weights), (), "conversions")
    odds.notes.append(f"A 1 comes up {percent(1 - (5 / 6) ** given.size)} of the time.")
    return odds


@procedure("Sermon or suppression", offered=full_game, odds=conversion_odds)
def conversion(table: Table, given: Conversion) -> Outcome:
    """A 4 or 5 is a minor conversion and a 6 a major one. Any 1 causes one unrest."""
    faces = dice.take(table, "rolls", given.rolls, given.size, dice.D6, "5 an action")
    major, hits, unrest = faces.count(6), sum(map(converts, faces)), 1 in faces
    more = {"measure": "hits", "shown": faces, "by_app": given.rolls is None}
    dice.record(table, given.by, given.size, hits, converts, dice.D6, **more)
    table.show(f"Rolled {' '.join(map(str, faces))}")
    if unrest and major:
        table.offer("calm", "Turning a 6 into a 5 cancels the unrest.", "no")
        major, unrest = major - given.calm, not given.calm
    if hits and given.rolls is None:
        table.offer("spaces", "By how much do the Protestant spaces change?")
    table.add("protestant", "spaces", given.spaces)
    table.say(f"Conversions: {major} major, {hits - major} minor{', and 1 unrest' * unrest}")
    return {"major": major, "minor": hits - major, "unrest": int(unrest)}


def gains_key(table: Table, given: Given) -> bool:
    return bool(given.get("keys") or given.get("dutch_keys"))


class Revolt(Inputs):
    dice: Annotated[
        int, Number("How many dice", 1, 20, help="By your rulebook. Our sources give no formula")
    ]
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Dice")] = None
    keys: Annotated[int, Number("Keys gained", high=5, stop=True)] = 0
    dutch_keys: Annotated[int, Number("Dutch keys gained", high=3, stop=True)] = 0
    from_: Annotated[str | None, Faction("From", stop=True, when=gains_key)] = None
    attacker_hits: Annotated[int | None, pools.hits("Or hits")] = None

    def pool(self) -> Pool:
        return pool((self.dice, "as given"))


@procedure("Protestant rebellion", offered=full_game, odds=lambda _, given: given.pool().odds())
def rebellion(table: Table, given: Revolt) -> Outcome:
    """Counts the hits, and moves any keys that the rebellion takes. It costs 2 to 5 CP."""
    hits = pools.throw(table, given, "attacker", given.pool(), "protestant").hits
    table.add("protestant", "keys", given.keys)
    table.add("protestant", "dutch-keys", given.dutch_keys)
    keys = given.keys + given.dutch_keys
    if given.from_ == "protestant":
        raise Refusal("The Protestant cannot take keys from itself.", "from")
    if given.from_:
        table.drop(given.from_, "keys", keys)
    taken = f", and {words.count(keys, 'key')} taken" * bool(keys)
    table.say(f"Rebellion: {words.count(hits, 'hit')}{taken}")
    return {"hits": hits}


def needs_roll(table: Table, given: Given) -> bool:
    return bool(given.get("keys", 0) < LEAGUE_KEYS and given.get("spaces", 0) >= LEAGUE_SPACES)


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
    table.put(LEAGUE, forms or None)
    table.say(f"The Catholic League {'forms' if forms else 'does not form'}")
    return {"result": "forms" if forms else "no league"}
