"""Rebellions on the map: the Protestant's (RB 18.4 and 18.5), and Spain's in England (19.4)."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.combat.forces import dice_if
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.religion.conversion import AREAS
from tracker.games.virgin_queen.state import LAST_REBELLION
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

RISING = "england-2"  # the key under which Spain's rising in England is owed
RISING_DICE = 5
RISING_SPACES = 4
SPACES_A_REGULAR = 2


class Area(NamedTuple):
    rebel: str
    ruler: str
    regular: str  # what the rebel's new units are called


SIDES_IN = {
    "france": Area("protestant", "france", "Huguenot regular"),
    "netherlands": Area("protestant", "spain", "Dutch regular"),
    "england": Area("spain", "england", "Spanish regular"),
}


def dice_are_worked_out(table: Table, given: Given) -> bool:
    """Say whether the tracker works out the dice from the CP and the space."""
    return "dice" not in given


def is_bought(table: Table, given: Given) -> bool:
    """Say whether CP give the dice, as they do in all but Spain's rising."""
    return dice_are_worked_out(table, given) and given.get("in_") != "england"


def may_have_home_die(table: Table, given: Given) -> bool:
    return is_bought(table, given) and bool(given.get("units"))


def has_roll(table: Table, given: Given) -> bool:
    return "dice" in given or bool(given.get("units"))


def gains_key(table: Table, given: Given) -> bool:
    return bool(given.get("keys") or given.get("dutch_keys"))


def loser_is_unknown(table: Table, given: Given) -> bool:
    return "in_" not in given


def ruler_of_area(table: Table, given: Given) -> str | None:
    return SIDES_IN[given["in_"]].ruler if "in_" in given else None


def england_if_rising(table: Table, given: Given) -> str | None:
    return "england" if table.is_owed(RISING) else None


class Revolt(Inputs):
    dice: Annotated[
        int | None, Number("How many dice", 0, 20, asked=True, help="To count hits, and no more")
    ] = None
    in_: Annotated[
        str,
        Choice(
            "Area",
            tuple(SIDES_IN),
            "area",
            when=dice_are_worked_out,
            fill=england_if_rising,
            moves_on=True,
        ),
    ]
    cp: Annotated[int, Number("CP spent", 2, 5, when=is_bought)]
    units: Annotated[
        int,
        Number(
            "Units there",
            high=30,
            stop=True,
            when=dice_are_worked_out,
            help="The owner's regulars and ships in the space. Mercenaries do not count",
        ),
    ] = 0
    home: Annotated[
        bool, YesNo("Protestant home space", stop=True, when=may_have_home_die, help="+1 die")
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
        if self.in_ == "england":
            return pool((RISING_DICE, "for the rising"))
        return pool((self.cp, "CP"), dice_if(self.home, 1, "home space"))

    def result(self, hits: int) -> str:
        return "succeeds" if hits >= self.units else "fails"


def revolt_odds(table: Table, given: Revolt) -> Odds:
    if given.dice is not None:
        return given.pool().odds()
    worlds = (
        (weight, (given.result(hits), min(hits, given.units)))
        for hits, weight in enumerate(given.pool().weights())
    )
    return tally(worlds, ("succeeds", "fails"), "units removed")


def throw_against(table: Table, given: Revolt, area: Area) -> int:
    """Roll against the ruler's units in the space, if it has any, and count the hits."""
    if not given.units:
        table.show("No unit resists, so there is no roll.")
        return 0
    table.show(given.pool().describe("Attacker"))
    hits = pools.throw(table, given, "attacker", given.pool(), area.rebel).hits
    table.change_pieces(area.ruler, "unit", -min(hits, given.units))
    return hits


def take_keys(table: Table, given: Revolt, rebel: str) -> str:
    """Move the keys that a rebellion took, and return the end of the log line."""
    if given.from_ == rebel:
        raise Refusal("The rebels cannot take keys from their own power.", "from")
    table.add(rebel, "keys", given.keys)
    table.add("protestant", "dutch-keys", given.dutch_keys)
    keys = given.keys + given.dutch_keys
    if given.from_:
        table.drop(given.from_, "keys", keys)
    return f", and {words.count(keys, 'key')} taken" if keys else ""


def check_restrictions(table: Table, area: str) -> None:
    if area == "france" and wars.allied(table, "france", "protestant"):
        table.warn("The Protestant may not rebel in France while they are allies.")
    if table.step.id != "action" or area == "england":
        return
    if LAST_REBELLION.get(table, area) == (table.turn, table.go):
        table.warn(f"There has been a rebellion in {AREAS[area]} in this impulse already.")
    LAST_REBELLION.set(table, area, to=(table.turn, table.go))


def succeed(table: Table, given: Revolt, area: Area) -> int:
    """Apply a rebellion's success, and return how many spaces it may take."""
    spaces = RISING_SPACES if given.in_ == "england" else given.cp
    if given.in_ == "netherlands":
        table.offer("dutch-keys", "How many of Amsterdam, Antwerp and Brussels fall?", "0")
        if given.keys:
            table.warn("Keys in the Netherlands are Dutch keys, which are counted apart.")
    else:
        table.offer("keys", "How many of the spaces taken are keys?", "0")
        if given.dutch_keys:
            table.warn(f"A rebellion in {AREAS[given.in_]} takes no Dutch key.")
    if given.keys + given.dutch_keys > spaces:
        table.warn(f"It takes {spaces} spaces at most.")
    regulars = words.count(spaces // SPACES_A_REGULAR, area.regular)
    gains = f"up to {spaces} spaces, {regulars}{take_keys(table, given, area.rebel)}"
    table.say(f"Rebellion in {AREAS[given.in_]} succeeds: {gains}")
    if area.rebel == "protestant":
        table.show("Other units and leaders are displaced. A waiting capital and leader may enter.")
    wars.begin_war(table, area.rebel, area.ruler)
    return spaces


def count_hits_only(table: Table, given: Revolt) -> Outcome:
    hits = pools.throw(table, given, "attacker", given.pool(), "protestant").hits
    table.say(f"Rebellion: {words.count(hits, 'hit')}{take_keys(table, given, 'protestant')}")
    if given.from_ in ("france", "spain"):  # only a success takes a key
        wars.begin_war(table, "protestant", given.from_)
    return {"hits": hits}


@procedure("Rebellion", offered=full_game, odds=revolt_odds, synonyms=("rising",))
def rebellion(table: Table, given: Revolt) -> Outcome:
    """The Protestant's, or Spain's in England. Each 5 or 6 removes a unit, and all must go."""
    if given.dice is not None:
        return count_hits_only(table, given)
    area = SIDES_IN[given.in_]
    check_restrictions(table, given.in_)
    hits = throw_against(table, given, area)
    result = given.result(hits)
    spaces = 0
    if result == "succeeds":
        spaces = succeed(table, given, area)
    elif given.keys or given.dutch_keys:
        field = "keys" if given.keys else "dutch-keys"
        raise Refusal("A rebellion that fails takes no key.", field)
    else:
        units = words.count(given.units, "unit")
        table.say(f"Rebellion in {AREAS[given.in_]} fails, with {hits} of {units} removed")
    regulars = spaces // SPACES_A_REGULAR
    table.change_pieces(area.rebel, "regular", regulars)
    return {"hits": hits, "result": result, "spaces": spaces, "regulars": regulars}
