"""Moving the political markers, and what their boxes do (RB 17.5)."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria import on_the_board, powers
from tracker.games.maria.conquests import markers
from tracker.games.maria.politics import boxes, saxony
from tracker.games.maria.politics.boxes import TRACKS, Box
from tracker.games.maria.state import ANNOUNCED, MARKER
from tracker.games.maria.troops import corps
from tracker.rules.fields import Choice, Faction, Given, Options
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


def apply_announced(table: Table) -> None:
    """Move each marker by the sum of the shifts that were announced for it."""
    announced = ANNOUNCED.all(table)
    ANNOUNCED.clear(table)
    for track, shift in announced.items():
        goal = boxes.destination(table, track, shift)
        if goal is None:
            MARKER.set(table, track, to=None)
            moved = f"Move the {TRACKS[track]} marker {boxes.in_words(shift)}"
            text = f"{moved}, and record what its new box does."
            if boxes.layout(table, track):
                text = f"{moved}, and say where it now stands."
                table.follow_up(
                    "place-markers", "Where do the markers stand?", "place-markers", "step"
                )
            on_the_board.remind(table, f"marker-{track}", text)
        else:
            move(table, track, goal)


def move(table: Table, track: str, goal: int) -> None:
    start = boxes.place(table, track)
    layout = boxes.layout(table, track)
    table.say(f"The {TRACKS[track]} marker is now {boxes.describe(table, track, goal)}")
    MARKER.set(table, track, to=goal)
    if track == "saxony":
        saxony.follow_marker(table)
        return
    for power in table.factions:
        if start is None:
            take_up_effects(table, power, list(layout.values()))
        else:
            change_effects(table, power, layout[start], layout[goal])
    for power in layout[goal].powers_with("VP"):
        markers.give_box(table, "italy", power)
    if track == "italy":
        check_star(table, start, goal)


def change_effects(table: Table, power: str, left: Box, reached: Box) -> None:
    """Swap the old box's effects for the new box's, keeping any change made by hand."""
    table.nudge(power, "income", reached.income(power) - left.income(power))
    if (power in left.powers_with("corps")) != (power in reached.powers_with("corps")):
        corps.follow_markers(table, power)


def take_up_effects(table: Table, power: str, track: list[Box]) -> None:
    """Set a power's income and corps from the boxes, when a marker's last place is unknown."""
    if any(box.income(power) for box in track):
        income = sum(box.income(power) for box in boxes.marked_boxes(table).values())
        table.nudge(power, "income", income - table.count(power, "income"))
    if any(power in box.powers_with("corps") for box in track):
        corps.follow_markers(table, power)


def check_star(table: Table, start: int | None, goal: int) -> None:
    """Return Italy's victory marker if the track's marker stops on the star, and only then."""
    is_held = table.count("france", "italy") or table.count("austria", "italy")
    is_won_here = boxes.layout(table, "italy")[goal].powers_with("VP")
    has_passed_star = start is not None and start * goal < 0
    if goal == 0:
        markers.give_box(table, "italy", "none")
    elif has_passed_star and is_held and not is_won_here:
        table.warn(
            "The Italy marker passed its star without stopping, so the Italy box stays filled. "
            "If your table empties it, type: italy holder=none"
        )


def forget_unfollowed(table: Table) -> None:
    """Forget the marker of each track that is not copied, as its shifts go unrecorded."""
    for track in TRACKS:
        if not boxes.layout(table, track):
            MARKER.set(table, track, to=None)


def entered(table: Table) -> list[str]:
    return [track for track in TRACKS if boxes.layout(table, track)]


def place_key(at: int) -> str:
    if at == 0:
        return "star"
    return f"r{at}" if at > 0 else f"l{-at}"


def place_field(track: str) -> Choice:
    def places(table: Table, given: Given) -> Options:
        return {
            place_key(at): boxes.describe(table, track, at) for at in boxes.layout(table, track)
        }

    def present_place(table: Table, given: Given) -> str | None:
        at = boxes.place(table, track)
        return None if at is None else place_key(at)

    return Choice(
        TRACKS[track],
        places,
        "box",
        stop=True,
        moves_on=True,
        fill=present_place,
        when=lambda table, given: track in entered(table),
        help="Counted from the star: l2 is 2 to its left, and r1 is 1 to its right",
    )


class Places(Inputs):
    saxony: Annotated[str, place_field("saxony")] = ""
    russia: Annotated[str, place_field("russia")] = ""
    italy: Annotated[str, place_field("italy")] = ""
    holder: Annotated[
        str,
        Faction(
            "Italy box",
            ("france", "austria", "none"),
            stop_if=lambda table, given: not entered(table),
        ),
    ] = ""


# RB 16, 17.5
@procedure("Political markers, or the Italy box", offered=powers.advanced, synonyms=("italy",))
def place_markers(table: Table, given: Places) -> None:
    """Say where the markers stand on the political tracks, or who has the Italy box."""
    typed = given.as_dict()
    goals = {
        track: at
        for track in TRACKS
        for at in boxes.layout(table, track)
        if place_key(at) == typed[track] and at != boxes.place(table, track)
    }
    if not goals and not given.holder:
        raise Refusal("The markers stand there already.")
    for track, goal in goals.items():
        move(table, track, goal)
    if given.holder:
        markers.give_box(table, "italy", given.holder)
        holder = "Nobody" if given.holder == "none" else table.name(given.holder)
        table.say(f"{holder} has the Italy box")
