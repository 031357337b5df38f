"""Saxony's changes of side (RB 19.3)."""

from typing import Annotated

from tracker import words
from tracker.errors import at_field
from tracker.games.maria import markers
from tracker.games.maria.powers import MAJORS, advanced, majors, saxon_side
from tracker.games.maria.state import MARKED, SAXONY_SPACES
from tracker.rules.fields import Choice, Each, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import SEAT
from tracker.state.table import Table

SIDES = {"prussian": "Prussia's ally", "neutral": "neutral", "austrian": "Austria's ally"}
CONSEQUENCES = {
    "prussian": "It acts in Prussia's stage.",
    "neutral": "Saxon pieces go to their set-up cities, foreign pieces in Saxony go home, and "
    "markers on Saxon fortresses go back to their pools. It acts in Austria's stage.",
    "austrian": "Pieces and markers stay, but a stacked Saxon general moves to the nearest empty "
    "city. A removed general may be recruited back at once. It draws 2, in Austria's stage.",
}

Shift = Annotated[
    str | None, Choice("Saxony is now", SIDES, "side", asked=True, help="After Austria's shift")
]


def lift_markers(table: Table, lifted: dict[str, int]) -> None:
    """Sends the markers on Saxon fortresses to their pools: those given, or else those noted."""
    for power in MAJORS:
        count = lifted.get(power, markers.known_in(table, "saxony", power))
        with at_field(power if power in lifted else None):
            table.add(power, "fortresses", -count)
        if count:
            table.show(f"{table.name(power)} takes {count} back from Saxon fortresses")
    MARKED.clear(table, "saxony")


def change_side(table: Table, side: str, lifted: dict[str, int] | None = None) -> None:
    table.settle("saxony")
    if side == "neutral":
        lift_markers(table, lifted or {})
    if side == saxon_side(table):
        return
    table.set("saxony", "side", side)
    played_with = "prussia" if side == "prussian" else "austria"
    SEAT.set(table, "saxony", to=table.seat(played_with))
    table.set("saxony", "capital", "held")  # whoever had taken Dresden is an enemy no longer
    table.say(f"Saxony is now {SIDES[side]}")
    table.warn(CONSEQUENCES[side])


def offer_shift(table: Table, loser: str, vp: int, answer: str | None) -> None:
    """Austria may move Saxony right by each VP that Prussia (or with two players, France) loses."""
    is_french_loss = loser == "france" and table.setup.players == 2  # RB 24
    if loser != "prussia" and not is_french_loss:
        return
    if saxon_side(table) == "austrian":
        return
    spaces = vp
    if table.settle("saxony"):  # an earlier shift is still unanswered
        spaces += SAXONY_SPACES.get(table) or 0
    SAXONY_SPACES.set(table, to=spaces if answer is None else None)
    text = f"Austria may move Saxony {words.count(spaces, 'space')} right"
    if is_french_loss:
        text += ", if this was on the Bohemia map"
    table.show(f"{text}.")
    table.offer("saxony", f"{text}. Where does that leave it?", saxon_side(table))
    if answer is None:
        table.owe("saxony", text, "saxony-side")
    else:
        change_side(table, answer)


def powers_that_lift(table: Table, given: Given) -> list[str]:
    return majors(table, given) if given.get("side") == "neutral" else []


class Side(Inputs):
    side: Annotated[
        str,
        Choice("Saxony is", SIDES, "side", stop=True, fill=lambda table, given: saxon_side(table)),
    ]
    lifted: Annotated[
        dict[str, int],
        Each(
            Number("markers", high=13, help="On Saxon fortresses, going back to the pool"),
            powers_that_lift,
            lambda table, power: markers.known_in(table, "saxony", power) or None,
        ),
    ]


@procedure("Saxony's side", offered=advanced)
def saxony_side(table: Table, given: Side) -> None:
    """Records where Saxony's marker now stands, and hands the power to the right player."""
    if given.side == saxon_side(table):
        table.say(f"Saxony stays {SIDES[given.side]}")
    change_side(table, given.side, given.lifted)
