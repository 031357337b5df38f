"""Saxony's changes of side."""

from typing import Annotated

from tracker import words
from tracker.games.maria import markers
from tracker.games.maria.powers import MAJORS, advanced, majors, saxon_side
from tracker.rules.fields import Choice, Each, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state import paths
from tracker.state.table import Table

OWED_SPACES = "saxony-spaces"  # how many the owed shift has come to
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


def change_side(table: Table, side: str, lifted: dict[str, int] | None = None) -> None:
    """`lifted` are the markers on Saxon fortresses, if not those that the tracker has noted."""
    table.settle("saxony")
    if side == "neutral":
        noted = {power: markers.known_in(table, "saxony", power) for power in MAJORS}
        for power, count in (noted | (lifted or {})).items():
            table.add(power, "fortresses", -count)
            if count:
                table.show(f"{table.name(power)} takes {count} back from Saxon fortresses")
        table.clear(f"{markers.MARKED}saxony/")
    if side == saxon_side(table):
        return
    table.set("saxony", "side", side)
    table.put(paths.SEAT + "saxony", table.seat("prussia" if side == "prussian" else "austria"))
    table.set("saxony", "capital", "held")  # whoever had taken Dresden is an enemy no longer
    table.say(f"Saxony is now {SIDES[side]}")
    table.warn(CONSEQUENCES[side])


def offer_shift(table: Table, loser: str, vp: int, answer: str | None) -> None:
    """Austria may move Saxony right by each VP that Prussia (or with two players, France) loses."""
    in_bohemia = loser == "france" and table.setup.players == 2
    if saxon_side(table) == "austrian" or not (loser == "prussia" or in_bohemia):
        return
    if table.settle("saxony"):
        vp += table.get(OWED_SPACES, 0)
    table.put(OWED_SPACES, vp if answer is None else None)
    text = f"Austria may move Saxony {words.count(vp, 'space')} right"
    text += ", if this was on the Bohemia map" * in_bohemia
    table.show(f"{text}.")
    table.offer("saxony", f"{text}. Where does that leave it?", saxon_side(table))
    if answer is None:
        table.owe("saxony", text, "saxony-side")
    else:
        change_side(table, answer)


class Side(Inputs):
    side: Annotated[
        str, Choice("Saxony is", SIDES, "side", stop=True, fill=lambda t, _: saxon_side(t))
    ]
    lifted: Annotated[
        dict[str, int],
        Each(
            Number("markers", high=13, help="On Saxon fortresses, going back to the pool"),
            lambda table, given: majors(table, given) if given.get("side") == "neutral" else [],
            lambda table, power: markers.known_in(table, "saxony", power) or None,
        ),
    ]


@procedure("Saxony's side", offered=advanced)
def saxony_side(table: Table, given: Side) -> None:
    """Records where Saxony's marker now stands, and hands the power to the right player."""
    if given.side == saxon_side(table):
        table.say(f"Saxony stays {SIDES[given.side]}")
    change_side(table, given.side, given.lifted)
