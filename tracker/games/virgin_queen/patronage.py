"""The patronage of artists and scientists: RB 22.1 and 22.2."""

from typing import Annotated, get_args

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.court import Total, from_queue, queued, roll_for_row
from tracker.games.virgin_queen.powers import By, Rolls, full_game, use_mark
from tracker.games.virgin_queen.state import (
    MARKERS_TAKEN,
    SCIENCE_BONUSES_TAKEN,
    SPONSORED,
    Calling,
    Protege,
)
from tracker.rules.fields import Choice, Faction, Given, Number, Text, YesNo
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

CALLINGS = get_args(Calling)
LEAST_CP = 2  # each CP above it adds 1 to the roll
PRAGUE = 2
OBSERVATORY = 2
ISABELLA = 1
BEST_MARKER = 3
SCIENCE_BONUSES = 9


def is_scientist(table: Table, given: Given) -> bool:
    return given.get("kind") == "scientist"


class Sponsor(Inputs):
    by: By
    kind: Annotated[
        Calling, Choice("Calling", CALLINGS, "calling", help="Artist is any other kind")
    ]
    rating: Annotated[int, Number("Rating", 1, 9)]
    cp: Annotated[int, Number("CP spent", LEAST_CP, 4)]
    name: Annotated[str, Text("Name", 40)] = ""
    prague: Annotated[bool, YesNo("Prague", help="+2")] = False
    observatory: Annotated[bool, YesNo("Observatory", when=is_scientist, help="+2")] = False
    isabella: Annotated[bool, YesNo("Isabella", help="+1")] = False


def protege_name(table: Table, protege: Protege) -> str:
    return protege.name or f"{table.name(protege.by)}'s {protege.kind}"


@procedure("Sponsor an artist or scientist", offered=full_game)
def sponsor(table: Table, given: Sponsor) -> None:
    """Queues one for the patronage phase, with the modifiers that apply now."""
    bonus = given.cp - LEAST_CP
    if given.prague:
        bonus += PRAGUE
    if given.observatory:
        bonus += OBSERVATORY
    if given.isabella:
        bonus += ISABELLA
    if given.kind == "scientist":
        use_mark(table, given.by, "scientists", "scientist")
    else:
        use_mark(table, given.by, "artists", "artist")
    protege = Protege(given.by, given.kind, given.rating, given.name, bonus, table.turn)
    SPONSORED.add(table, value=protege)
    table.say(f"Sponsored: {protege_name(table, protege)}, at {given.rating + bonus:+}")


def is_science_step(table: Table) -> bool:
    return table.step.id == "patronage.scientists"


def waiting(table: Table, science: bool) -> dict[str, str]:
    """The names of the scientists, or else of the artists, by number. The highest rated first."""
    sponsored = SPONSORED.all(table)
    by_rating = sorted(sponsored, key=lambda number: -sponsored[number].rating)
    return {
        number: protege_name(table, sponsored[number])
        for number in by_rating
        if (sponsored[number].kind == "scientist") == science
    }


def proteges(table: Table, given: Given) -> dict[str, str]:
    """All who are waiting, with this step's first."""
    science = is_science_step(table)
    return waiting(table, science) | waiting(table, not science)


class Patronage(Inputs):
    which: Annotated[str, from_queue("Who", proteges)] = ""
    by: Annotated[
        str | None, Faction("Patron", fill=queued(SPONSORED, lambda protege: protege.by))
    ] = None
    kind: Annotated[
        Calling,
        Choice(
            "Calling", CALLINGS, "calling", fill=queued(SPONSORED, lambda protege: protege.kind)
        ),
    ]
    rating: Annotated[
        int, Number("Rating", 1, 9, fill=queued(SPONSORED, lambda protege: protege.rating))
    ]
    rolls: Rolls = None
    bonus: Annotated[
        int, Number("Modifiers", -9, 20, fill=queued(SPONSORED, lambda protege: protege.bonus))
    ] = 0
    total: Total = None
    vp: Annotated[
        int | None, Number("Or just the VP", high=BEST_MARKER, help="If the markers differ")
    ] = None
    take: Annotated[str, Choice("Takes", ("vp", "bonus"), asked=True)] = "vp"


def prize(table: Table, given: Patronage, row: str) -> tuple[int, bool]:
    """The VP that a row earns, and whether a science bonus comes with them."""
    if given.kind != "scientist":
        return table.figure("patronage", row, "Artist"), False
    vp = table.figure("patronage", row, "Scientist")
    best_row = list(table.printed("patronage").rows)[-1]
    if row == best_row:
        return vp, True
    if vp:
        table.offer("take", f"{vp} VP, or {vp - 1} VP and a science bonus?", "vp")
        if given.take == "bonus":
            return vp - 1, True
    return vp, False


def take_marker(table: Table, calling: Calling, most_vp: int) -> int:
    """Takes the best marker left that fits. Returns its VP, or 0 if there is none."""
    fitting = (calling,) if calling == "scientist" else (calling, "artist")
    for vp in range(min(most_vp, BEST_MARKER), 0, -1):
        for marker in fitting:
            if MARKERS_TAKEN.get(table, marker, vp) < table.figure("markers", vp, marker):
                MARKERS_TAKEN.add(table, marker, vp, amount=1)
                return vp
    return 0


def take_science_bonus(table: Table) -> None:
    SCIENCE_BONUSES_TAKEN.add(table, amount=1)
    if SCIENCE_BONUSES_TAKEN.get(table) > SCIENCE_BONUSES:
        table.warn(f"All {SCIENCE_BONUSES} science bonuses are taken.")


def result_of(fate: int | str, rating: int, vp: int, gets_bonus: bool) -> int | str:
    if fate == "succeeds":
        return f"{vp} VP and a bonus" if gets_bonus else f"{vp} VP"
    if fate == "at risk":
        return "removed" if rating == 1 else "returns"
    return fate


@procedure("Patronage", offered=full_game, odds=EveryRoll("rolls", 2, ignore=("total", "vp")))
def patronage(table: Table, given: Patronage) -> Outcome:
    """Rolls for a sponsored artist or scientist, and awards the best marker that is left."""
    row = roll_for_row(table, given, given.rating + given.bonus, "patronage")
    earned, gets_bonus = prize(table, given, row)
    if given.vp is None:
        vp = take_marker(table, given.kind, earned)
        if vp < earned:
            table.show(f"No {earned} VP marker is left for a {given.kind}.")
    else:
        vp = given.vp
        take_marker(table, given.kind, vp)

    protege = SPONSORED.all(table).get(given.which)
    source = "scientists" if given.kind == "scientist" else "artists"
    points.grant(table, given.by, source, vp, since=protege.turn if protege else None)
    if gets_bonus:
        take_science_bonus(table)

    result = result_of(table.cell("patronage", row, "Fate"), given.rating, vp, gets_bonus)
    if protege:
        SPONSORED.set(table, number=given.which, to=None)
        table.settle(f"patronage-{given.which}")
        table.say(f"{protege_name(table, protege)}: {result}")
    else:
        table.say(f"The {given.kind}: {result}")
    return {"result": result, "vp": vp, "bonus": gets_bonus}


def owe_rolls(table: Table) -> None:
    """For those whose step this is."""
    for number, name in waiting(table, is_science_step(table)).items():
        table.owe(f"patronage-{number}", f"The roll for {name}", "patronage", which=number)
