"""Saxony's changes of side (RB 19.3)."""

from typing import Annotated

from tracker import words
from tracker.errors import at_field
from tracker.games.maria import on_the_board
from tracker.games.maria.conquests import markers
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.games.maria.politics import boxes, subsidies
from tracker.games.maria.powers import MAJORS, advanced, majors, saxon_side
from tracker.games.maria.state import MARKER, SAXONY_SPACES
from tracker.rules.asking import ask
from tracker.rules.fields import Choice, Each, Given, Number, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import SEAT
from tracker.state.table import Table

SIDES = {"prussian": "Prussia's ally", "neutral": "neutral", "austrian": "Austria's ally"}
CONSEQUENCES = {
    "prussian": "Saxony acts in Prussia's stage.",
    "neutral": "Saxon pieces go to their set-up cities, foreign pieces in Saxony go home, and "
    "markers there go to their pools.",
    "austrian": "Saxon pieces stay, but a stacked general goes to the nearest empty city. "
    "A removed one may be recruited back at once.",
}

Shift = Annotated[
    str | None, Choice("Saxony is now", SIDES, "side", asked=True, help="After Austria's shift")
]


def lift_markers(table: Table, lifted: dict[str, int]) -> None:
    """Return the markers on Saxon fortresses to their pools: as typed, or else as counted."""
    for power in MAJORS:
        count = lifted.get(power, markers.known_in(table, "saxony", power))
        with at_field(power if power in lifted else None):
            markers.send_home(table, "saxony", power, count)
    FORTRESSES.give_all(table, "saxony", "saxony")


def change_side(table: Table, side: str, lifted: dict[str, int] | None = None) -> None:
    table.settle("saxony")
    if side == "neutral":
        lift_markers(table, lifted or {})
    if side == saxon_side(table):
        return
    in_dresden = FORTRESSES.on_record(table, "dresden")
    table.set("saxony", "side", side)
    match_marker(table, side)
    played_with = "prussia" if side == "prussian" else "austria"
    SEAT.set(table, "saxony", to=table.seat(played_with))
    if in_dresden and in_dresden != "saxony":  # the marker stays, as a friend's or an enemy's
        FORTRESSES.give(table, "dresden", in_dresden)
    table.say(f"Saxony is now {SIDES[side]}")
    on_the_board.remind(table, "saxony", CONSEQUENCES[side])
    subsidies.end_broken_contracts(table, "saxony")


def match_marker(table: Table, side: str) -> None:
    """Move the marker to match a side that was set by hand. If several boxes fit, forget it."""
    fitting = [at for at, box in boxes.layout(table, "saxony").items() if box.side == side]
    if MARKER.get(table, "saxony") not in fitting:
        MARKER.set(table, "saxony", to=fitting[0] if len(fitting) == 1 else None)


def follow_marker(table: Table) -> None:
    """Put Saxony on the side of the box that its marker has stopped in."""
    side = boxes.marked_boxes(table)["saxony"].side
    if side != saxon_side(table):
        change_side(table, side)


def leave_prussia(table: Table) -> None:
    """Make Saxony neutral after the annexation, with its marker in the box marked S (RB 19.1)."""
    for at, box in boxes.layout(table, "saxony").items():
        if box.text == boxes.S_BOX:
            MARKER.set(table, "saxony", to=at)
    change_side(table, "neutral")


def offer_shift(table: Table, loser: str, vp: int, answer: str | None) -> None:
    """Let Austria move Saxony right by each VP that Prussia loses (RB 19.3).

    With two players, France's losses count too (RB 24).
    """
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
    goal = boxes.destination(table, "saxony", spaces)
    if goal is not None:
        offer_known_shift(table, spaces, goal, text, answer)
        return
    MARKER.set(table, "saxony", to=None)
    table.offer("saxony", f"{text}. Where does that leave it?", saxon_side(table))
    if answer is None:
        table.owe_later("saxony", text, "saxony-side")
    else:
        change_side(table, answer)


def orders_after_shift(table: Table) -> list[str]:
    """List what players do on the board, now that Saxony has changed sides."""
    side = saxon_side(table)
    return [f"Move the Saxony marker: Saxony is now {SIDES[side]}.", CONSEQUENCES[side]]


def offer_known_shift(table: Table, spaces: int, goal: int, text: str, answer: str | None) -> None:
    """Ask only whether Austria wants the shift, since the copied track shows where it ends."""
    side = boxes.layout(table, "saxony")[goal].side
    leaves_it_open = answer is None or answer == side == saxon_side(table)
    if leaves_it_open:
        SAXONY_SPACES.set(table, to=spaces)
        ask(table, "austria", "saxony", f"{text}. It would then be {SIDES[side]}", "saxony-side")
    elif answer:
        if answer == side:
            MARKER.set(table, "saxony", to=goal)
        change_side(table, answer)


def offered_goal(table: Table) -> int | None:
    """Find where the marker would go, if Austria has a shift still to decide on."""
    if not table.is_owed("saxony"):
        return None
    return boxes.destination(table, "saxony", SAXONY_SPACES.get(table) or 0)


def answer_shift(table: Table, moves: bool) -> None:
    """Take or decline the shift that the lost victory points of Austria's enemy allow."""
    goal = offered_goal(table)
    table.settle("saxony")
    SAXONY_SPACES.set(table, to=None)
    if goal is None or not moves:
        table.say("Austria leaves the Saxony marker where it is")
        return
    MARKER.set(table, "saxony", to=goal)
    table.say(f"The Saxony marker is now {boxes.describe(table, 'saxony', goal)}")
    follow_marker(table)


def usual_side(table: Table, given: Given) -> str | None:
    return saxon_side(table) if offered_goal(table) is None else None


def powers_that_lift(table: Table, given: Given) -> list[str]:
    return majors(table, given) if given.get("side") == "neutral" else []


class Side(Inputs):
    side: Annotated[
        str,
        Choice(
            "Saxony is",
            SIDES,
            "side",
            fill=usual_side,
            stop_if=lambda table, given: offered_goal(table) is None,
        ),
    ] = ""
    moves: Annotated[
        bool,
        YesNo(
            "Austria moves it",
            stop=True,
            fill=lambda table, given: True,
            when=lambda table, given: "side" not in given,
        ),
    ] = False
    lifted: Annotated[
        dict[str, int],
        Each(
            Number("markers", high=13, help="On Saxon fortresses, going back to the pool"),
            powers_that_lift,
            lambda table, power: markers.known_in(table, "saxony", power) or None,
        ),
    ]


@procedure("Saxony's side", offered=advanced, synonyms=("shift-saxony",))
def saxony_side(table: Table, given: Side) -> None:
    """Record Saxony's new side, or whether Austria moves its marker after a Prussian loss."""
    if not given.side:
        answer_shift(table, given.moves)
        return
    if given.side == saxon_side(table):
        table.say(f"Saxony stays {SIDES[given.side]}")
    change_side(table, given.side, given.lifted)
