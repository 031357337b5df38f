"""The Catholic League: RB 20.10."""

from math import ceil
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.keys import counts, naming
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.powers import full_game, owe_again
from tracker.games.virgin_queen.state import LEAGUE_FORMED, LEAGUE_TURN
from tracker.rules import dice, once
from tracker.rules.fields import Choice, Dice, Given, Number, answer_is
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

KEYS_TO_FORM = 3  # Protestant keys in France that form the League with no roll
SPACES = 6  # Protestant spaces in France that call for a roll
TOTAL = 12  # what those spaces and the die must reach

FEWEST_REGULARS = 4  # that Spain gets in Reims
CHECK = "league"  # the key under which a skipped check is owed

is_check = answer_is("part", "check")
is_forces = answer_is("part", "forces")


def keys_in_france(table: Table, given: Given) -> int | None:
    """Count the Protestant's keys in France, if all its keys are known by name."""
    if any(KEYS.unnamed_in(table, "protestant", track) for track in ("keys", "unrest")):
        return None
    in_france = naming.keys_in(table, "france")
    return len([key for key in in_france if KEYS.holder(table, key) == "protestant"])


def spaces_matter(table: Table, given: Given) -> bool:
    keys: int = given.get("keys", 0)
    return keys < KEYS_TO_FORM


def needs_roll(table: Table, given: Given) -> bool:
    spaces: int = given.get("spaces", 0)
    return spaces_matter(table, given) and spaces >= SPACES


class League(Inputs):
    part: Annotated[
        str,
        Choice("Record the", ("check", "forces"), asked=True, fill=lambda table, given: "check"),
    ]
    keys: Annotated[
        int,
        Number(
            "Keys in France",
            high=10,
            when=is_check,
            fill=keys_in_france,
            help="Held by the Protestant, even in unrest",
        ),
    ]
    spaces: Annotated[
        int,
        Number(
            "French home spaces",
            high=60,
            when=is_check,
            stop_if=spaces_matter,
            help="Held by the Protestant, keys too",
        ),
    ] = 0
    die: Annotated[list[int] | None, Dice("Die", stop=True, when=needs_roll)] = None
    regulars: Annotated[
        int, Number("French regulars", high=60, when=is_forces, help="On the whole map")
    ]
    mercenaries: Annotated[
        int, Number("French mercenaries", high=60, stop=True, when=is_forces)
    ] = 0
    flipped: Annotated[
        int,
        Number(
            "Protestant spaces lost",
            high=3,
            stop=True,
            when=is_forces,
            help="Of the 3 that turn Catholic",
        ),
    ] = 0


def form(table: Table) -> None:
    """Form the League, which puts Spain at war with France and the Protestant."""
    LEAGUE_FORMED.set(table, to=True)
    LEAGUE_TURN.set(table, to=table.turn)
    for key in table.owed_keys(CHECK):
        table.settle(key)
    table.show(
        "Spain takes Reims and 2 other unfortified spaces that are French, and not Huguenot, homes."
        " They turn Catholic. Guise and a fortress go to Reims."
    )
    if len(table.setup.seats) > 2:  # SB p. 12: with two players, one runs both
        wars.begin_war(table, "spain", "france")
    wars.begin_war(table, "spain", "protestant")
    table.follow_up("league-forces", "The League's forces", "league-forces")


def check(table: Table, given: League) -> Outcome:
    once.record(table, "league", "The Catholic League", already=LEAGUE_FORMED.get(table))
    forms = given.keys >= KEYS_TO_FORM
    if needs_roll(table, given.as_dict()):
        die = dice.pips(table, "die", given.die, 1, None)
        table.show(f"{die} + {given.spaces} spaces, against {TOTAL}")
        forms = die + given.spaces >= TOTAL
    table.say(f"The Catholic League {'forms' if forms else 'does not form'}")
    if table.step.id != "winter.league":  # in its own step, it answers no earlier turn's check
        table.settle(CHECK)
    if forms:
        form(table)
    return {"result": "forms" if forms else "no league"}


def troops(regulars: int, mercenaries: int) -> str:
    hired = words.count(mercenaries, "mercenary", "mercenaries")
    return f"{words.count(regulars, 'regular')} and {hired}"


def place_forces(table: Table, given: League) -> Outcome:
    """Move a third of France's army to Reims, as Spain's (steps 2 and 3)."""
    if not table.standalone and not LEAGUE_FORMED.get(table):
        raise Refusal("The Catholic League has not formed.")
    once.record(table, "league-forces", "The placing of the League's forces")
    regulars = ceil(given.regulars / 3)
    mercenaries = ceil(given.mercenaries / 3)
    spanish_regulars = max(regulars, FEWEST_REGULARS)
    counts.move_spaces(table, "france", -given.flipped)
    table.change_pieces("france", "regular", -regulars)
    table.change_pieces("france", "mercenary", -mercenaries)
    table.change_pieces("spain", "regular", spanish_regulars)
    table.change_pieces("spain", "mercenary", mercenaries)
    table.say(f"France removes {troops(regulars, mercenaries)}")
    table.say(f"Spain puts {troops(spanish_regulars, mercenaries)} in Reims")
    return {"regulars": regulars, "mercenaries": mercenaries, "spanish_regulars": spanish_regulars}


@procedure(
    "Catholic League",
    offered=full_game,
    odds=EveryRoll(),
    synonyms=("league-forces",),
    implies={"league-forces": {"part": "forces"}},
)
def league(table: Table, given: League) -> Outcome:
    """The winter check of turns 3 to 6. If the League forms, Spain takes Reims and 2 more
    spaces, with Guise, a fortress and a third of France's army."""
    return check(table, given) if given.part == "check" else place_forces(table, given)


def owe_check(table: Table) -> None:
    if not table.did("league") and not LEAGUE_FORMED.get(table):
        owe_again(table, CHECK, f"Turn {table.turn}'s check for the Catholic League", "league")


def advice(table: Table) -> list[str]:
    if not wars.league_formed_last_winter(table):
        return []
    if table.step.id == "draw.deck":
        return ["The Catholic League's cards join the deck too."]
    if table.step.id == "diplomacy.negotiation":
        return ["The League bars Spain's deals with France and the Protestant this turn."]
    return []
