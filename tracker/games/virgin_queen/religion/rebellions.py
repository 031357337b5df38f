"""Rebellions on the map: the Protestant's (RB 18.4 and 18.5), and Spain's in England (19.4)."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.combat.forces import dice_if
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.religion.conversion import AREAS
from tracker.games.virgin_queen.state import LAST_REBELLION
from tracker.rules import pools
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import Pool, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

RULED_BY = {"france": "france", "netherlands": "spain"}
REGULARS = {"france": "Huguenot regular", "netherlands": "Dutch regular"}
CP_A_REGULAR = 2
RESULTS = ("succeeds", "fails")

RISING_DICE = 5
RISING_SPACES = 4
RISING_REGULARS = 2


def result_of(hits: int, units: int) -> str:
    return "succeeds" if hits >= units else "fails"


def success_odds(dice_pool: Pool, units: int) -> Odds:
    worlds = (
        (weight, (result_of(hits, units), min(hits, units)))
        for hits, weight in enumerate(dice_pool.weights())
    )
    return tally(worlds, RESULTS, "units removed")


def throw_against(table: Table, given: "Revolt | Rising", by: str, owner: str) -> int:
    """Roll against the owner's units in the space, if it has any, and count the hits."""
    if not given.units:
        table.show("No unit resists, so there is no roll.")
        return 0
    table.show(given.pool().describe("Attacker"))
    hits = pools.throw(table, given, "attacker", given.pool(), by).hits
    table.change_pieces(owner, "unit", -min(hits, given.units))
    return hits


def say_failure(table: Table, what: str, hits: int, units: int) -> None:
    table.say(f"{what} fails, with {hits} of {words.count(units, 'unit')} removed")


# The Protestant's rebellions


def dice_are_worked_out(table: Table, given: Given) -> bool:
    """Say whether the tracker works out the dice from the CP and the space."""
    return "dice" not in given


def dice_are_given(table: Table, given: Given) -> bool:
    """Say whether the players gave the number of dice, so that the tracker only counts hits."""
    return "dice" in given


def is_resisted(table: Table, given: Given) -> bool:
    return bool(given.get("units"))


def has_roll(table: Table, given: Given) -> bool:
    return dice_are_given(table, given) or is_resisted(table, given)


def gains_key(table: Table, given: Given) -> bool:
    return bool(given.get("keys") or given.get("dutch_keys"))


def loser_is_unknown(table: Table, given: Given) -> bool:
    return "in_" not in given


def ruler_of_area(table: Table, given: Given) -> str | None:
    return RULED_BY.get(given.get("in_", ""))


class Revolt(Inputs):
    dice: Annotated[
        int | None, Number("How many dice", 0, 20, asked=True, help="To count hits, and no more")
    ] = None
    cp: Annotated[int, Number("CP spent", 2, 5, when=dice_are_worked_out)]
    in_: Annotated[
        str, Choice("Area", tuple(RULED_BY), "area", when=dice_are_worked_out, moves_on=True)
    ]
    units: Annotated[
        int,
        Number(
            "Catholic units",
            high=30,
            stop=True,
            when=dice_are_worked_out,
            help="The owner's regulars and ships in the space. Mercenaries do not count",
        ),
    ] = 0
    home: Annotated[
        bool, YesNo("Protestant home space", stop=True, when=is_resisted, help="+1 die")
    ] = False
    attacker_rolls: Annotated[list[int] | None, replace(pools.rolls("Dice"), when=has_roll)] = None
    keys: Annotated[int, Number("Keys gained", high=5, asked=True)] = 0
    dutch_keys: Annotated[int, Number("Dutch keys gained", high=3, asked=True)] = 0
    from_: Annotated[
        str | None, Faction("From", when=gains_key, fill=ruler_of_area, stop_if=loser_is_unknown)
    ] = None
    attacker_hits: Annotated[int | None, replace(pools.hits("Or hits"), when=has_roll)] = None

    def pool(self) -> Pool:
        if self.dice is not None:
            return pool((self.dice, "as given"))
        return pool((self.cp, "CP"), dice_if(self.home, 1, "home space"))


def revolt_odds(table: Table, given: Revolt) -> Odds:
    if given.dice is not None:
        return given.pool().odds()
    return success_odds(given.pool(), given.units)


def take_keys(table: Table, given: Revolt) -> str:
    """Move the keys that a rebellion took, and return the end of the log line."""
    if given.from_ == "protestant":
        raise Refusal("The Protestant cannot take keys from itself.", "from")
    table.add("protestant", "keys", given.keys)
    table.add("protestant", "dutch-keys", given.dutch_keys)
    keys = given.keys + given.dutch_keys
    if given.from_:
        table.drop(given.from_, "keys", keys)
    return f", and {words.count(keys, 'key')} taken" if keys else ""


def check_restrictions(table: Table, area: str) -> None:
    if area == "france" and wars.allied(table, "france", "protestant"):
        table.warn("The Protestant may not rebel in France while they are allies.")
    if table.step.id != "action":
        return
    if LAST_REBELLION.get(table, area) == (table.turn, table.go):
        table.warn(f"There has been a rebellion in {AREAS[area]} in this impulse already.")
    LAST_REBELLION.set(table, area, to=(table.turn, table.go))


def succeed(table: Table, given: Revolt) -> None:
    if given.in_ == "netherlands":
        table.offer("dutch-keys", "How many of Amsterdam, Antwerp and Brussels fall?", "0")
        if given.keys:
            table.warn("Keys in the Netherlands are Dutch keys, which are counted apart.")
    else:
        table.offer("keys", "How many of the spaces taken are keys?", "0")
        if given.dutch_keys:
            table.warn("A rebellion in France takes no Dutch key.")
    if given.keys + given.dutch_keys > given.cp:
        table.warn(f"It takes {given.cp} spaces at most.")
    regulars = words.count(given.cp // CP_A_REGULAR, REGULARS[given.in_])
    gains = f"up to {given.cp} spaces, {regulars}{take_keys(table, given)}"
    table.say(f"Rebellion in {AREAS[given.in_]} succeeds: {gains}")
    table.show("Other units and leaders are displaced. A waiting capital and leader may enter.")
    wars.begin_war(table, "protestant", RULED_BY[given.in_])


def count_hits_only(table: Table, given: Revolt) -> Outcome:
    hits = pools.throw(table, given, "attacker", given.pool(), "protestant").hits
    table.say(f"Rebellion: {words.count(hits, 'hit')}{take_keys(table, given)}")
    if given.from_ and given.from_ in RULED_BY.values():  # only a success takes a key
        wars.begin_war(table, "protestant", given.from_)
    return {"hits": hits}


@procedure("Protestant rebellion", offered=full_game, odds=revolt_odds)
def rebellion(table: Table, given: Revolt) -> Outcome:
    """It succeeds if no Catholic unit is left in the space. Each 5 or 6 removes one."""
    if given.dice is not None:
        return count_hits_only(table, given)
    check_restrictions(table, given.in_)
    hits = throw_against(table, given, "protestant", RULED_BY[given.in_])
    result = result_of(hits, given.units)
    if result == "succeeds":
        succeed(table, given)
        spaces = given.cp
    elif given.keys or given.dutch_keys:
        raise Refusal(
            "A rebellion that fails takes no key.", "keys" if given.keys else "dutch-keys"
        )
    else:
        say_failure(table, f"Rebellion in {AREAS[given.in_]}", hits, given.units)
        spaces = 0
    regulars = spaces // CP_A_REGULAR
    table.change_pieces("protestant", "regular", regulars)
    return {"hits": hits, "result": result, "spaces": spaces, "regulars": regulars}


# Spain's rising in England


class Rising(Inputs):
    units: Annotated[
        int,
        Number(
            "Protestant units",
            high=30,
            stop=True,
            help="England's regulars and ships in the space. Mercenaries do not count",
        ),
    ] = 0
    attacker_rolls: Annotated[list[int] | None, replace(pools.rolls("Dice"), when=has_roll)] = None
    keys: Annotated[int, Number("Keys gained", high=RISING_SPACES, asked=True)] = 0
    attacker_hits: Annotated[int | None, replace(pools.hits("Or hits"), when=has_roll)] = None

    def pool(self) -> Pool:
        return pool((RISING_DICE, "for the rising"))


@procedure(
    "Rising in England",
    offered=full_game,
    odds=lambda table, given: success_odds(given.pool(), given.units),
)
def rising(table: Table, given: Rising) -> Outcome:
    """Follows a Catholic Rebellion's margin of 3, in a Catholic space free of siege and unrest."""
    hits = throw_against(table, given, "spain", "england")
    result = result_of(hits, given.units)
    if result == "succeeds":
        table.offer("keys", "How many of the spaces taken are keys?", "0")
        table.add("spain", "keys", given.keys)
        table.drop("england", "keys", given.keys)
        table.change_pieces("spain", "regular", RISING_REGULARS)
        taken = f", and {words.count(given.keys, 'key')} taken" if given.keys else ""
        gains = f"up to {RISING_SPACES} spaces, {RISING_REGULARS} Spanish regulars{taken}"
        table.say(f"The rising in England succeeds: {gains}")
        wars.begin_war(table, "spain", "england")
    elif given.keys:
        raise Refusal("A rising that fails takes no key.", "keys")
    else:
        say_failure(table, "The rising in England", hits, given.units)
    return {"hits": hits, "result": result}
