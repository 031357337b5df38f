"""Betrothals and weddings."""

from collections.abc import Sequence
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.court import Total, from_queue, queued, roll_for_row
from tracker.games.virgin_queen.powers import Rolls, full_game
from tracker.games.virgin_queen.state import BETROTHED, Betrothal
from tracker.rules.fields import Faction, Given, Number, Numbers, Text, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

FESTIVITIES = 2
VALOIS_ROYALS = 5


def involves_france(table: Table, given: Given) -> bool:
    return "france" in (given.get("by"), given.get("with_"))


def match_modifier(
    grooms_power: str | None, brides_power: str | None, ratings: Sequence[int], festivities: bool
) -> int:
    """RB 21.1: both ratings, or only the higher where one power has both royals."""
    if len(ratings) != 2:
        raise Refusal(f"A wedding has two eligibility ratings, not {len(ratings)}.", "ratings")
    within_one_power = grooms_power is not None and grooms_power == brides_power
    modifier = max(ratings) if within_one_power else sum(ratings)
    if festivities:
        modifier += FESTIVITIES
    return modifier


def couple_name(table: Table, match: Betrothal) -> str:
    return match.names or table.names((match.by, match.with_))


def couples(table: Table, given: Given) -> dict[str, str]:
    return {number: couple_name(table, match) for number, match in BETROTHED.all(table).items()}


class Betroth(Inputs):
    by: Annotated[str, Faction("Groom's power")]
    with_: Annotated[str, Faction("Bride's power")]
    ratings: Annotated[list[int], Numbers("Eligibility", high=9, help="Both ratings, as in 3,2")]
    names: Annotated[str, Text("Names", 60, stop=True, help="Optional")] = ""
    festivities: Annotated[bool, YesNo("Festivities", when=involves_france, help="+2")] = False


@procedure("Betrothal", offered=full_game)
def betroth(table: Table, given: Betroth) -> None:
    """Queues a pair for the marriage phase."""
    # RB 9.1
    modifier = match_modifier(given.by, given.with_, given.ratings, given.festivities)
    ratings = given.ratings[0], given.ratings[1]
    match = Betrothal(given.by, given.with_, ratings, given.names, given.festivities, table.turn)
    BETROTHED.add(table, value=match)
    table.say(f"Betrothed: {couple_name(table, match)}, at {modifier:+}")


class Wedding(Inputs):
    which: Annotated[str, from_queue("Couple", couples)] = ""
    by: Annotated[
        str | None, Faction("Groom's power", fill=queued(BETROTHED, lambda match: match.by))
    ] = None
    with_: Annotated[
        str | None, Faction("Bride's power", fill=queued(BETROTHED, lambda match: match.with_))
    ] = None
    ratings: Annotated[
        list[int],
        Numbers(
            "Eligibility",
            high=9,
            fill=queued(BETROTHED, lambda match: match.ratings),
            help="Both, as in 3,2",
        ),
    ]
    rolls: Rolls = None
    valois: Annotated[
        int,
        Number("Valois VP", high=2, stop=True, when=involves_france, help="1 a Valois who marries"),
    ] = 0
    festivities: Annotated[
        bool,
        YesNo(
            "Festivities",
            fill=queued(BETROTHED, lambda match: match.festivities),
            help="French: +2",
        ),
    ] = False
    total: Total = None


@procedure("Wedding", offered=full_game, odds=EveryRoll("rolls", 2, ignore=("total",)))
def wedding(table: Table, given: Wedding) -> Outcome:
    """Rolls for a betrothed pair, and gives each power the VP and card markers."""
    # RB 21.1
    modifier = match_modifier(given.by, given.with_, given.ratings, given.festivities)
    row = roll_for_row(table, given, modifier, "wedding")
    result = table.cell("wedding", row, "Result")
    vp = table.figure("wedding", row, "VP")
    match = BETROTHED.all(table).get(given.which)
    since = match.turn if match else None

    involved = [power for power in dict.fromkeys((given.by, given.with_)) if power]
    for power in involved:
        points.grant(table, power, "weddings", vp, since=since)
        table.add(power, "cards", table.figure("wedding", row, "Cards"))
    points.grant(table, "france", "valois", given.valois, since=since)  # RB 25.2
    if given.valois and points.gained(table, "france", "valois") > VALOIS_ROYALS:
        table.warn(f"There are only {VALOIS_ROYALS} Valois royals.")

    if match:
        BETROTHED.set(table, number=given.which, to=None)
        table.settle(f"wedding-{given.which}")
        table.say(f"Wedding of {couple_name(table, match)}: {result}")
    else:
        table.say(f"Wedding: {result}")
    return {"result": result, "vp": vp}


def owe_weddings(table: Table) -> None:
    for number, names in couples(table, {}).items():
        table.owe(f"wedding-{number}", f"The wedding of {names}", "wedding", which=number)
