"""Rebellions on the map: the Protestant's (RB 18.4 and 18.5), and Spain's in England (19.4)."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from tracker import words
from tracker.errors import Refusal, at_field
from tracker.games.virgin_queen.combat.forces import dice_if
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.keys import changes, counts, naming
from tracker.games.virgin_queen.keys.register import AREAS, CATHOLIC, KEYS, PROTESTANT
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.state import LAST_REBELLION, LASTING
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Faction, Given, Number, YesNo
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

RISING = "england-2"  # the key under which Spain's rising in England is owed
MOST_CP = 7  # by an event: the action takes 5 at most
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
    return dice_are_worked_out(table, given) and area_of(table, given) != "england"


def may_have_home_die(table: Table, given: Given) -> bool:
    return is_bought(table, given) and bool(given.get("units"))


def has_roll(table: Table, given: Given) -> bool:
    return "dice" in given or bool(given.get("units"))


def gains_key(table: Table, given: Given) -> bool:
    is_at_key = given.get("in_") not in (None, *SIDES_IN)
    return is_at_key or bool(given.get("key") or given.get("keys") or given.get("dutch_keys"))


def loser_is_unknown(table: Table, given: Given) -> bool:
    return ruler_of_area(table, given) is None


def area_of(table: Table, given: Given) -> str | None:
    """Find a rebellion's area, which a named key tells if only its dice were given."""
    named = given.get("key")
    place = given.get("in_") or (named[0] if named and isinstance(named, list) else None)
    return KEYS.area_named(table, place) if place else None


def ruler_of_area(table: Table, given: Given) -> str | None:
    sides = SIDES_IN.get(area_of(table, given) or "")
    return sides.ruler if sides else None


def england_if_rising(table: Table, given: Given) -> str | None:
    return "england" if table.is_owed(RISING) else None


class Revolt(Inputs):
    dice: Annotated[
        int | None, Number("How many dice", 0, 20, asked=True, help="To count hits, and no more")
    ] = None
    in_: Annotated[
        str,
        naming.AreaOrKey(
            "Area",
            tuple(SIDES_IN),
            "area",
            when=dice_are_worked_out,
            fill=england_if_rising,
            moves_on=True,
            help="Or the key where it begins. Other keys that it takes are asked for last",
        ),
    ]
    cp: Annotated[
        int, Number("CP spent", 2, MOST_CP, span="2 to 5, or 7 by Calvinist Zeal", when=is_bought)
    ]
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
    key: Annotated[
        list[str] | int,
        naming.AreaKeysOrCount("Keys taken", asked=True, help="Their names, or only how many"),
    ] = 0
    keys: Annotated[int, Number("Keys gained", high=5, asked=True)] = 0
    dutch_keys: Annotated[int, Number("Dutch keys gained", high=3, asked=True)] = 0
    from_: Annotated[
        str | None, Faction("From", when=gains_key, fill=ruler_of_area, stop_if=loser_is_unknown)
    ] = None
    was_unrest: changes.WasInUnrest = None
    attacker_hits: Annotated[int | None, replace(pools.hits("Or hits"), when=has_roll)] = None

    @property
    def named_keys(self) -> list[str]:
        return self.key if isinstance(self.key, list) else []

    @property
    def unnamed_keys(self) -> list[bool]:
        """List whether each key that was only counted is Dutch."""
        counted = self.key if isinstance(self.key, int) else 0
        in_this_area = [self.in_ == "netherlands"] * counted
        return in_this_area + [False] * self.keys + [True] * self.dutch_keys

    def in_its_area(self, table: Table) -> "Revolt":
        """Turn a key that was given as the place into its area, and the first key taken."""
        if self.in_ in (None, *SIDES_IN):
            return self
        keys = list(dict.fromkeys([self.in_, *self.named_keys]))
        others = max(0, self.key - 1) if isinstance(self.key, int) else 0
        area = KEYS.area_named(table, self.in_)
        counted = "dutch_keys" if area == "netherlands" else "keys"
        return self.changed(in_=area, key=keys, **{counted: getattr(self, counted) + others})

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
    given = given.in_its_area(table)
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


def take_named_key(table: Table, given: Revolt, key: str, rebel: str) -> str:
    """Hand the rebels a key, which must be their enemy's and of their own religion."""
    faith = PROTESTANT if rebel == "protestant" else CATHOLIC
    name = KEYS.name(table, key)
    if KEYS.religion_is_in_doubt(table, key):
        changes.set_religion(table, key, faith)
    elif KEYS.religion(table, key) != faith:
        table.warn(f"Only a {faith.title()} space can rebel, and {name} is not listed as one.")
    if given.from_ and KEYS.holder(table, key) not in (None, given.from_):
        table.warn(f"Only {table.name(given.from_)}'s spaces can rebel, and {name} is not one.")
    in_unrest = given.was_unrest
    if in_unrest and given.from_:  # of several keys, only so many can be
        in_unrest = KEYS.unnamed_in(table, given.from_, "unrest") > 0
    with at_field("key"):
        return changes.hand_over(table, key, rebel, given.from_, in_unrest)


def take_keys(table: Table, given: Revolt, rebel: str) -> str:
    """Move the keys that a rebellion took, and return the end of the log line."""
    if given.from_ == rebel:
        raise Refusal("The rebels cannot take keys from their own power.", "from")
    taken = [take_named_key(table, given, key, rebel) for key in given.named_keys]
    for is_dutch in given.unnamed_keys:
        counts.take_unnamed(table, given.from_, rebel, is_dutch, given.was_unrest, given.in_)
    if given.unnamed_keys:
        loser = f" from {table.name(given.from_)}" if given.from_ else ""
        taken.append(words.count(len(given.unnamed_keys), "key") + loser)
    return f", and takes {words.series(taken)}" if taken else ""


def check_restrictions(table: Table, area: str) -> None:
    if area == "france" and wars.allied(table, "france", "protestant"):
        table.warn("The Protestant may not rebel in France while they are allies.")
    if LASTING.is_set(table, table.turn, f"no-rebellion-{area}"):
        table.warn(f"An event bars rebellions in {AREAS[area]} for the rest of this turn.")
    if table.step.id != "action" or area == "england":
        return
    if LAST_REBELLION.get(table, area) == (table.turn, table.go):
        table.warn(f"There has been a rebellion in {AREAS[area]} in this impulse already.")
    LAST_REBELLION.set(table, area, to=(table.turn, table.go))


def succeed(table: Table, given: Revolt, area: Area, usual_keys: str) -> int:
    """Apply a rebellion's success, and return how many spaces it may take."""
    spaces = RISING_SPACES if given.in_ == "england" else given.cp
    if not given.keys and not given.dutch_keys:
        table.offer(
            "key", "Which of the spaces taken are keys? Name them, or count them.", usual_keys
        )
    if given.keys and given.in_ == "netherlands":
        table.warn("Keys in the Netherlands are Dutch keys, which are counted apart.")
    if given.dutch_keys and given.in_ != "netherlands":
        table.warn(f"A rebellion in {AREAS[given.in_]} takes no Dutch key.")
    if len(given.named_keys) + len(given.unnamed_keys) > spaces:
        table.warn(f"It takes {spaces} spaces at most.")
    regulars = words.count(spaces // SPACES_A_REGULAR, area.regular)
    keys = take_keys(table, given, area.rebel)
    rebels = f"{table.name(area.rebel)} rebels in {AREAS[given.in_]}"
    table.say(f"{rebels}{keys}: up to {spaces} spaces, and {regulars}")
    if area.rebel == "protestant":
        table.show("Other units and leaders are displaced. A waiting capital and leader may enter.")
    wars.begin_war(table, area.rebel, area.ruler)
    return spaces


def count_hits_only(table: Table, given: Revolt) -> Outcome:
    hits = pools.throw(table, given, "attacker", given.pool(), "protestant").hits
    keys = take_keys(table, given, "protestant")
    table.say(f"Protestant rolls {words.count(hits, 'hit')} in a rebellion{keys}")
    if given.from_ in ("france", "spain"):  # only a success takes a key
        wars.begin_war(table, "protestant", given.from_)
    return {"hits": hits}


@procedure("Rebellion", offered=full_game, odds=revolt_odds, synonyms=("rising",))
def rebellion(table: Table, given: Revolt) -> Outcome:
    """The Protestant's, or Spain's in England. Each 5 or 6 removes a unit, and all must go."""
    if given.dice is not None:
        return count_hits_only(table, given)
    first_key = "0" if given.in_ in SIDES_IN else given.in_
    given = given.in_its_area(table)
    area = SIDES_IN[given.in_]
    check_restrictions(table, given.in_)
    hits = throw_against(table, given, area)
    result = given.result(hits)
    spaces = 0
    if result == "succeeds":
        spaces = succeed(table, given, area, first_key)
    elif given.unnamed_keys:
        field = "key" if given.key else "keys" if given.keys else "dutch-keys"
        raise Refusal("A rebellion that fails takes no key.", field)
    else:
        units = words.count(given.units, "unit")
        place = KEYS.listed(table, given.named_keys) or AREAS[given.in_]
        rebellion_at = f"{table.name(area.rebel)}'s rebellion in {place}"
        table.say(f"{rebellion_at} fails, with {hits} of {table.name(area.ruler)}'s {units} lost")
    regulars = spaces // SPACES_A_REGULAR
    table.change_pieces(area.rebel, "regular", regulars)
    return {"hits": hits, "result": result, "spaces": spaces, "regulars": regulars}
