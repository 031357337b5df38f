"""The annexation of Silesia, and France's reduced objectives (RB 19.1, 19.2)."""

from typing import Annotated

from tracker.errors import at_field
from tracker.games.maria import on_the_board
from tracker.games.maria.conquests import markers
from tracker.games.maria.politics import electors, saxony
from tracker.games.maria.powers import MINORS, advanced, saxon_side
from tracker.games.maria.state import MARKED, NEUTRAL_UNTIL, OBJECTIVES_REDUCED
from tracker.rules import once
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.setup import Step
from tracker.state.table import Table

SILESIAN_FORTRESSES = 7  # RB 4


def prussian_in_austria(table: Table, given: Given) -> int:
    """Count Prussia's markers on fortresses, less those in Silesia, Bavaria and Saxony."""
    with_minors = sum(MARKED.get(table, minor, "prussia") for minor in MINORS)
    return max(0, table.count("prussia", "fortresses") - SILESIAN_FORTRESSES - with_minors)


def austrian_in_prussia(table: Table, given: Given) -> int:
    return markers.known_in(table, "prussia", "austria")


class Annex(Inputs):
    markers: Annotated[
        int, Number("Prussian in Austria", high=13, fill=prussian_in_austria, stop=True)
    ]
    austrian: Annotated[
        int, Number("Austrian in Prussia", high=8, fill=austrian_in_prussia, help="Victory markers")
    ] = 0
    until: Annotated[
        int,
        Number(
            "Neutral until turn",
            1,
            14,
            fill=lambda table, given: table.turn + 2,
            help="That of its stage after next",
        ),
    ]


# RB 19.1
@procedure("Prussia annexes Silesia", offered=advanced)
def annex(table: Table, given: Annex) -> None:
    """Austria accepts the peace that Prussia, holding all Silesia, offers as its stage ends."""
    is_annexed = bool(table.count("prussia", "silesia"))
    once.record(table, "annexation", "The annexation of Silesia", already=is_annexed)
    if table.count("prussia", "fortresses") - given.markers < SILESIAN_FORTRESSES:
        table.warn("Prussia needs all 7 Silesian fortresses, and has too few markers for that.")
    table.say("Prussia annexes Silesia")
    with at_field("markers"):
        markers.set_aside(table, "prussia", given.markers)
    with at_field("austrian"):
        table.add("austria", "fortresses", -given.austrian)
    MARKED.clear(table, "prussia")
    table.set("prussia", "silesia", 1)
    NEUTRAL_UNTIL.set(table, to=given.until)
    electors.lift_marker(table, "berlin", "austria")
    electors.lift_marker(table, "prag", "prussia")
    on_the_board.remind(
        table,
        "annexation",
        "Foreign pieces in Prussia or Poland, and Prussian pieces abroad, go to the nearest home "
        "city. Prussia places its second train on a major fortress.",
    )
    table.show(f"Prussia is neutral until its stage in turn {given.until} begins.")
    if saxon_side(table) == "prussian":
        saxony.leave_prussia(table)


def end_neutrality(table: Table, step: Step) -> None:
    """End Prussia's neutrality as its stage begins in the agreed turn (RB 19.1)."""
    until = NEUTRAL_UNTIL.get(table)
    if until is None:
        return
    if table.turn > until or (table.turn == until and step.stage == "prussia"):
        NEUTRAL_UNTIL.set(table, to=None)
        table.warn("Prussia is no longer neutral.")


class Reduce(Inputs):
    markers: Annotated[
        int, Number("French markers", high=11, help="In Austrian land on the Bohemia map")
    ]


# RB 19.2
@procedure("France reduces its objectives", offered=advanced)
def reduce(table: Table, given: Reduce) -> None:
    """Once a game, at the end of its stage, with no French general in Core-Austria."""
    is_reduced = OBJECTIVES_REDUCED.get(table)
    once.record(table, "reduction", "The reduction of France's objectives", already=is_reduced)
    OBJECTIVES_REDUCED.set(table, to=True)
    with at_field("markers"):
        markers.set_aside(table, "france", given.markers)
    electors.lift_marker(table, "prag", "france")
    table.say("France reduces its objectives")


def with_markers_aside(table: Table, given: Given) -> list[str]:
    return [power for power in table.factions if table.count(power, "aside")]


def likely_returner(table: Table, given: Given) -> str | None:
    """Suggest whose set-aside markers go back: Prussia's, if both powers have some."""
    aside = with_markers_aside(table, given)
    return "prussia" if "prussia" in aside else next(iter(aside), None)


class Return(Inputs):
    by: Annotated[str, Faction("Power", with_markers_aside, fill=likely_returner)]


# RB 19.1, 19.2
@procedure("Return set-aside markers", offered=lambda table: bool(with_markers_aside(table, {})))
def return_markers(table: Table, given: Return) -> None:
    """For when a Prussian piece leaves Prussia, or France conquers on the Bohemia map again."""
    table.set(given.by, "aside", 0)
    table.say(f"{table.name(given.by)}'s set-aside markers go back to its pool")
