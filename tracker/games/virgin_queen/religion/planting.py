"""Planting an informant or a Jesuit, and placing a cipher key: RB 19.2."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import NOBODY, acting, full_game
from tracker.games.virgin_queen.religion import spains_card
from tracker.games.virgin_queen.religion.operatives import check_may_spy
from tracker.games.virgin_queen.state import CIPHER_KEY, INFORMANT, PLANTED
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo, answer_is, others
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

INFORMANTS_EACH = 2
MARKERS = {"informant": "Informant", "jesuit": "Jesuit", "cipher-key": "Cipher key"}

is_informant = answer_is("marker", "informant")
is_jesuit = answer_is("marker", "jesuit")


def goes_on_a_power(table: Table, given: Given) -> bool:
    return not is_jesuit(table, given)


def targets(table: Table, given: Given) -> list[str]:
    """List the powers that a marker can go on. A cipher key can also be taken back."""
    return others(table, given) if is_informant(table, given) else [*others(table, given), NOBODY]


def spied_on(table: Table, given: Given) -> list[str]:
    """List the powers on which the acting power has an active informant, who could be moved."""
    placed = INFORMANT.all(table, given["by"]) if "by" in given else {}
    return [target for target, condition in placed.items() if condition == "active"]


def is_planting(table: Table, given: Given) -> bool:
    return is_informant(table, given) and given.get("now") not in ("neutralised", "gone")


def has_none_spare(table: Table, given: Given) -> bool:
    return "by" in given and len(INFORMANT.all(table, given["by"])) >= INFORMANTS_EACH


class Operative(Inputs):
    marker: Annotated[str, Choice("Marker", MARKERS, "marker")]
    by: Annotated[str, Faction("Power", fill=acting, when=goes_on_a_power)]
    on: Annotated[str, Faction("Spies on", targets, when=goes_on_a_power)]
    now: Annotated[
        str,
        Choice(
            "He is",
            ("active", "neutralised", "gone"),
            when=is_informant,
            help="Change it if an event neutralises or removes him",
        ),
    ] = "active"
    from_: Annotated[
        str | None, Faction("Moved from", spied_on, when=is_planting, stop_if=has_none_spare)
    ] = None
    england: Annotated[
        int | None,
        Number(
            "Jesuits in England",
            high=spains_card.ALL_JESUITS,
            when=is_jesuit,
            help="Leave all three empty to plant one. Type a figure to correct it",
        ),
    ] = None
    waiting: Annotated[int | None, Number("On Spain's card", high=2, when=is_jesuit)] = None
    douai: Annotated[
        bool | None,
        YesNo(
            "English College, Douai", when=is_jesuit, help="Spain's card then fills to 2 Jesuits"
        ),
    ] = None


def plant_informant(table: Table, given: Operative) -> None:
    name = table.name(given.by)
    check_may_spy(table, given.by)
    if given.from_:
        INFORMANT.set(table, given.by, given.from_, to=None)
    if INFORMANT.is_set(table, given.by, given.on):
        table.warn(f"{name} had an informant there already.")
    elif len(INFORMANT.all(table, given.by)) >= INFORMANTS_EACH:
        raise Refusal(f"Both of {name}'s informants are out. Say which one moves.", "from")
    INFORMANT.set(table, given.by, given.on, to="active")
    if table.step.id == "action":
        PLANTED.set(table, given.by, given.on, to=(table.turn, table.go))
    table.say(f"{name} plants an informant on {table.name(given.on)}")


def lose_informant(table: Table, given: Operative) -> None:
    if not INFORMANT.is_set(table, given.by, given.on):
        raise Refusal(f"{table.name(given.by)} has no informant on {table.name(given.on)}.", "on")
    INFORMANT.set(table, given.by, given.on, to=None if given.now == "gone" else "neutralised")
    table.say(f"{table.name(given.by)}'s informant on {table.name(given.on)} is {given.now}")


def move_cipher_key(table: Table, owner: str, target: str) -> None:
    CIPHER_KEY.clear(table, owner)
    if target == NOBODY:
        table.say(f"{table.name(owner)} takes back its cipher key")
    else:
        CIPHER_KEY.set(table, owner, target, to=True)
        table.say(f"{table.name(owner)} has the cipher key of {table.name(target)}")


@procedure(
    "Informant, Jesuit or cipher key",
    offered=full_game,
    synonyms=("jesuit", "jesuits", "cipher-key"),
    implies={
        "informant": {"marker": "informant"},
        "jesuit": {"marker": "jesuit"},
        "jesuits": {"marker": "jesuit"},
        "cipher-key": {"marker": "cipher-key"},
    },
)
def informant(table: Table, given: Operative) -> None:
    """For 2 CP, plant an informant, who adds 2 dice to espionage from the next impulse, or one of
    Spain's Jesuits. The Cipher Key card says what that marker does."""
    figures = given.england, given.waiting, given.douai
    match given.marker:
        case "jesuit" if any(figure is not None for figure in figures):
            spains_card.count_jesuits(table, *figures)
        case "jesuit":
            spains_card.plant_jesuit(table)
        case "cipher-key":
            move_cipher_key(table, given.by, given.on)
        case _ if given.now == "active":
            plant_informant(table, given)
        case _:
            lose_informant(table, given)
