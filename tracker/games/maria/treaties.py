"""Agreements: the annexation of Silesia, France's reduced objectives, and players' own deals."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria import markers, saxony
from tracker.games.maria.powers import MINORS, NEUTRAL_UNTIL, advanced, saxon_side
from tracker.rules.fields import Choice, Faction, Given, Number, Options, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

REDUCED = "objectives-reduced"
DEAL = "deal/"
SILESIAN_FORTRESSES = 7


def beyond_silesia(table: Table, given: Given) -> int:
    with_minors = sum(markers.marked(table, minor, "prussia") for minor in MINORS)
    return max(0, table.count("prussia", "fortresses") - SILESIAN_FORTRESSES - with_minors)


def austrian_in_prussia(table: Table, given: Given) -> int:
    return markers.known_in(table, "prussia", "austria")


class Annex(Inputs):
    markers: Annotated[int, Number("Prussian in Austria", high=13, fill=beyond_silesia, stop=True)]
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
            help="Its stage after next; the aid ends it sooner",
        ),
    ]


@procedure("Prussia annexes Silesia", offered=advanced)
def annex(table: Table, given: Annex) -> None:
    """Austria accepts the peace that Prussia, holding all Silesia, offers as its stage ends."""
    if table.count("prussia", "silesia"):
        raise Refusal("Silesia is already annexed.")
    if table.count("prussia", "fortresses") - given.markers < SILESIAN_FORTRESSES:
        table.warn("Prussia needs all 7 Silesian fortresses, and has too few markers for that.")
    table.say("Prussia annexes Silesia")
    markers.set_aside(table, "prussia", given.markers)
    table.add("austria", "fortresses", -given.austrian)
    table.clear(f"{markers.MARKED}prussia/")
    table.set("prussia", "silesia", 1)
    table.put(NEUTRAL_UNTIL, given.until)
    table.show(
        "Foreign pieces in Prussia or Poland, and Prussian pieces abroad, go home.",
        "Prussia places its second train free.",
        f"Prussia is neutral until its stage in turn {given.until} begins.",
    )
    if saxon_side(table) == "prussian":
        saxony.change_side(table, "neutral")


class Reduce(Inputs):
    markers: Annotated[
        int, Number("French markers", high=11, help="In Austrian land on the Bohemia map")
    ]


@procedure("France reduces its objectives", offered=advanced)
def reduce(table: Table, given: Reduce) -> None:
    """Once a game, at the end of its stage, with no French general in Core-Austria."""
    if table.get(REDUCED):
        table.warn("France may reduce its objectives only once.")
    table.put(REDUCED, True)
    markers.set_aside(table, "france", given.markers)
    table.say("France reduces its objectives")


def with_markers_aside(table: Table, given: Given) -> list[str]:
    return [power for power in table.factions if table.count(power, "aside")]


class Return(Inputs):
    by: Annotated[
        str,
        Faction(
            "Power",
            with_markers_aside,
            fill=lambda t, g: max(with_markers_aside(t, g), default=None),
        ),
    ]


@procedure("Return set-aside markers", offered=lambda table: bool(with_markers_aside(table, {})))
def return_markers(table: Table, given: Return) -> None:
    """For when a Prussian piece leaves Prussia, or France conquers on the Bohemia map again."""
    table.set(given.by, "aside", 0)
    table.say(f"{table.name(given.by)}'s set-aside markers go back to its pool")


class Deal(Inputs):
    text: Annotated[str, Text("Terms", 500)]
    until: Annotated[int, Number("Last turn", 1, 12, stop=True, fill=lambda t, _: t.turn)]


@procedure("Make a deal")
def deal(table: Table, given: Deal) -> None:
    """Records an open, binding deal. The tracker shows it, and calls it when it runs out."""
    if given.until < table.turn:
        raise Refusal(f"Turn {given.until} is already over.", "until")
    table.append(DEAL, given.as_dict())
    table.say(f"Deal through turn {given.until}: {given.text}")


def deals(table: Table, given: Given) -> Options:
    return {key: terms["text"] for key, terms in table.under(DEAL).items()}


class CancelDeal(Inputs):
    deal: Annotated[str, Choice("Deal", deals, "deal")]


@procedure("Cancel a deal", offered=lambda table: bool(table.under(DEAL)))
def cancel_deal(table: Table, given: CancelDeal) -> None:
    """Ends a deal early, by agreement."""
    table.say(f"Deal cancelled: {table.get(DEAL + given.deal)['text']}")
    table.put(DEAL + given.deal, None)


def call_deals(table: Table) -> None:
    for key, terms in table.under(DEAL).items():
        if terms["until"] < table.turn:
            table.put(DEAL + key, None)
            table.warn(f"This deal has run out: {terms['text']}")
