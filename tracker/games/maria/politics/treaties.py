"""The annexation of Silesia, and France's reduced objectives (RB 19.1, 19.2)."""

from typing import Annotated

from tracker.errors import Question, at_field
from tracker.games.maria import on_the_board
from tracker.games.maria.conquests import markers
from tracker.games.maria.conquests.lands import BOHEMIA, SILESIAN_FORTRESSES
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.games.maria.politics import saxony
from tracker.games.maria.powers import MAJORS, MINORS, advanced, saxon_side
from tracker.games.maria.state import IN_SILESIA, NEUTRAL_UNTIL, OBJECTIVES_REDUCED
from tracker.rules import once, printed_tables
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, InputsWithCells, procedure
from tracker.state.setup import Step
from tracker.state.table import Table


def lacks_in_silesia(table: Table) -> str:
    """Say what keeps Prussia from holding all Silesia, or nothing if it may hold it all."""
    if markers.most_in(table, "silesia", "prussia") >= SILESIAN_FORTRESSES:
        return ""
    others = [
        key
        for key in FORTRESSES.in_land(table, "silesia")
        if FORTRESSES.holder(table, key) not in ("prussia", None)
    ]
    return f"does not hold {FORTRESSES.listed(table, others)}" if others else "has too few there"


def prussian_in_austria(table: Table, given: Given) -> int:
    """Count Prussia's markers on fortresses, less those in Silesia, Bavaria and Saxony."""
    with_minors = sum(markers.known_in(table, minor, "prussia") for minor in MINORS)
    rest = table.count("prussia", "fortresses") - SILESIAN_FORTRESSES - with_minors
    return max(rest, markers.known_in(table, "austria", "prussia"))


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
    lack = lacks_in_silesia(table)
    if not lack and table.count("prussia", "fortresses") - given.markers < SILESIAN_FORTRESSES:
        lack = "has too few markers for that"
    if lack:
        table.warn(f"Prussia needs all 7 Silesian fortresses, and {lack}.")
    else:
        IN_SILESIA.set(table, to=dict.fromkeys(MAJORS, 0) | {"prussia": SILESIAN_FORTRESSES})
        FORTRESSES.give_all(table, "silesia", "prussia")
    table.say("Prussia annexes Silesia")
    with at_field("markers"):
        markers.set_aside(table, "prussia", given.markers)
    with at_field("austrian"):
        markers.send_home(table, "prussia", "austria", given.austrian)
    FORTRESSES.give_all(table, "prussia", "prussia")
    table.set("prussia", "silesia", 1)
    NEUTRAL_UNTIL.set(table, to=given.until)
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


def french_in_austria(table: Table) -> list[str]:
    named = FORTRESSES.in_land(table, "austria")
    return [key for key in named if FORTRESSES.on_record(table, key) == "france"]


def has_unnamed_french_markers(table: Table, given: Given) -> bool:
    """Whether France may have markers in Austria that the names do not account for."""
    named = FORTRESSES.confirmed_in(table, "austria", "france")
    return markers.most_in(table, "austria", "france") > len(named)


def french_in_core_austria(table: Table, given: Given) -> int | None:
    """Count France's markers in Austria on the Bohemia map, if the names settle it."""
    named = FORTRESSES.confirmed_in(table, "austria", "france")
    maps = [FORTRESSES.map(table, key) for key in named]
    if None in maps or has_unnamed_french_markers(table, given):
        return None
    return maps.count(BOHEMIA)


class Reduce(InputsWithCells):
    markers: Annotated[
        int | None,
        Number(
            "French markers",
            high=11,
            fill=french_in_core_austria,
            stop_if=has_unnamed_french_markers,
            help="In Austrian land on the Bohemia map",
        ),
    ] = None


# RB 19.2
@procedure("France reduces its objectives", offered=advanced)
def reduce(table: Table, given: Reduce) -> None:
    """Once a game, at the end of its stage, with no French general in Core-Austria."""
    is_reduced = OBJECTIVES_REDUCED.get(table)
    once.record(table, "reduction", "The reduction of France's objectives", already=is_reduced)
    OBJECTIVES_REDUCED.set(table, to=True)
    in_flanders = [
        key
        for key in french_in_austria(table)
        if printed_tables.need(table, FORTRESSES.id, key, "Map") != BOHEMIA
    ]
    lifted = french_in_core_austria(table, {}) if given.markers is None else given.markers
    if lifted is None:
        raise Question("How many markers has France in Austria, on the Bohemia map?", "markers")
    with at_field("markers"):
        markers.set_aside(table, "france", lifted, kept=in_flanders)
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
