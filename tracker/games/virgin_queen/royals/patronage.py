"""The patronage of artists and scientists: RB 22.1 and 22.2."""

from typing import Annotated, get_args

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.cards.deck import names_cards
from tracker.games.virgin_queen.powers import By, Rolls, count_use, full_game, seatless
from tracker.games.virgin_queen.royals import science
from tracker.games.virgin_queen.royals.queues import Total, from_queue, queued, roll_for_row
from tracker.games.virgin_queen.state import (
    ISABELLAS_PATRON,
    MARKERS_TAKEN,
    PRAGUE_LOST,
    SCIENCE_BONUSES_TAKEN,
    SPONSORED,
    Calling,
    Protege,
)
from tracker.rules.fields import Choice, Faction, Given, Lookup, Number, Text, YesNo, answer_is
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state.table import Table

CALLINGS = get_args(Calling)
LEAST_CP = 2  # each CP above it adds 1 to the roll
MODIFIERS = {"prague": 2, "observatory": 2, "isabella": 1}
BEST_MARKER = 3
FAILURES = {"removed": "fails, and leaves the game", "returns": "fails, and returns to the pool"}
SCIENCE_BONUSES = len(get_args(science.BonusId))

# The markers that a set-up leaves out, each with its calling and VP: SB pp. 9, 11 and 12.
ELEGY = {"Elegy for Suleiman": ("artist", 1)}
OUT_OF_TOURNAMENT = ELEGY | {"Carnival and Lent": ("painter", 2)}
OUT_WITHOUT = {
    "holy-roman": {"Vertumnus": ("artist", 1), "Planetary Motion": ("scientist", 2)},
    "ottoman": ELEGY | {"Suleimaniye": ("architect", 3), "Mirror of Countries": ("scientist", 1)},
}

is_scientist = answer_is("kind", "scientist")


def open_scenario(table: Table) -> None:
    out = dict(OUT_OF_TOURNAMENT) if table.setup.scenario.id == "tournament" else {}
    for power in seatless(table):
        out |= OUT_WITHOUT[power]
    for calling, vp in out.values():
        MARKERS_TAKEN.add(table, calling, vp, amount=1)


def lasting_modifiers(table: Table, power: str | None, kind: str | None) -> set[str]:
    """List the modifiers that a patron has from the Observatory and from Isabella."""
    found = set()
    if kind == "scientist" and science.has_bonus(table, power, "observatory"):
        found.add("observatory")
    if power is not None and ISABELLAS_PATRON.get(table) == power:
        found.add("isabella")
    return found


def patron_has(modifier: str) -> Lookup[object]:
    """Fill a field with yes if the patron is known to have this modifier."""

    def fill(table: Table, given: Given) -> object:
        return modifier in lasting_modifiers(table, given.get("by"), given.get("kind")) or None

    return fill


def modifiers_now(table: Table, given: Given) -> int | None:
    """Add up the modifiers, which a wedding or death may have changed since (SB p. 31)."""
    protege = SPONSORED.all(table).get(given.get("which", ""))
    lasting = lasting_modifiers(table, given.get("by"), given.get("kind"))
    if protege is None:
        return sum(MODIFIERS[each] for each in lasting) or None
    bonus = protege.bonus + sum(MODIFIERS[each] for each in lasting - set(protege.includes))
    if "prague" in protege.includes and PRAGUE_LOST.get(table):
        bonus -= MODIFIERS["prague"]
    return bonus


class Sponsor(Inputs):
    by: By
    kind: Annotated[
        Calling, Choice("Kind", CALLINGS, "kind", help="Choose artist for any other kind of art")
    ]
    rating: Annotated[int, Number("Rating", 1, 9, help="As printed on his counter")]
    cp: Annotated[int, Number("CP spent", LEAST_CP, 4)]
    name: Annotated[
        str, Text("Name", 40, stop_if=lambda table, given: names_cards(table), help="Optional")
    ] = ""
    prague: Annotated[
        bool, YesNo("Prague's +2", help="From the Holy Roman's Home card, under Rudolf II")
    ] = False
    observatory: Annotated[
        bool, YesNo("Observatory", when=is_scientist, fill=patron_has("observatory"), help="+2")
    ] = False
    isabella: Annotated[
        bool, YesNo("Isabella's +1", fill=patron_has("isabella"), help="The bonus for her wedding")
    ] = False


def protege_name(table: Table, protege: Protege) -> str:
    return protege.name or f"{table.name(protege.by)}'s {protege.kind}"


@procedure("Sponsor an artist or scientist", offered=full_game)
def sponsor(table: Table, given: Sponsor) -> None:
    """Records an artist or scientist, who will roll in the Patronage Phase."""
    includes = tuple(each for each in MODIFIERS if getattr(given, each))
    bonus = given.cp - LEAST_CP + sum(MODIFIERS[each] for each in includes)
    if given.prague and PRAGUE_LOST.get(table):
        table.warn("Prague's +2 was lost with Rudolf's wedding or death, and will not count.")
    if given.by in seatless(table):  # SB p. 12
        table.warn(f"{table.name(given.by)} has no player of its own, and may not be a patron.")
    if given.kind == "scientist":
        count_use(table, given.by, "scientists", "scientist")
    else:
        count_use(table, given.by, "artists", "artist")
    protege = Protege(given.by, given.kind, given.rating, given.name, bonus, table.turn, includes)
    SPONSORED.add(table, value=protege)
    who = given.name or f"{'an' if given.kind[0] == 'a' else 'a'} {given.kind}"
    table.say(f"{table.name(given.by)} sponsors {who}, who will roll at {given.rating + bonus:+}")


def is_science_step(table: Table) -> bool:
    return table.step.id == "patronage.scientists"


def waiting(table: Table, is_science: bool) -> dict[str, str]:
    """Name the sponsored scientists, or else the artists, by their numbers in the queue.

    They roll in this order: the highest rated first, and equals in impulse order.
    """
    sponsored = SPONSORED.all(table)
    in_order = sorted(sponsored, key=lambda number: table.factions.index(sponsored[number].by))
    by_rating = sorted(in_order, key=lambda number: -sponsored[number].rating)
    return {
        number: protege_name(table, sponsored[number])
        for number in by_rating
        if (sponsored[number].kind == "scientist") == is_science
    }


def proteges(table: Table, given: Given) -> dict[str, str]:
    """Name everyone who is sponsored, with those who roll in this step first."""
    is_science = is_science_step(table)
    return waiting(table, is_science) | waiting(table, not is_science)


def bonuses_open(table: Table, given: Given) -> dict[str, str]:
    return science.open_to(table, given.get("by"))


class Patronage(Inputs):
    which: Annotated[str, from_queue("Who", proteges)] = ""
    by: Annotated[
        str | None, Faction("Patron", fill=queued(SPONSORED, lambda protege: protege.by))
    ] = None
    kind: Annotated[
        Calling,
        Choice("Kind", CALLINGS, "kind", fill=queued(SPONSORED, lambda protege: protege.kind)),
    ]
    rating: Annotated[
        int, Number("Rating", 1, 9, fill=queued(SPONSORED, lambda protege: protege.rating))
    ]
    rolls: Rolls = None
    bonus: Annotated[int, Number("Modifiers", -9, 20, fill=modifiers_now)] = 0
    total: Total = None
    vp: Annotated[
        int | None,
        Number("Or just the VP", high=BEST_MARKER, help="If the markers left on your board differ"),
    ] = None
    take: Annotated[str, Choice("Takes", ("vp", "bonus"), asked=True)] = "vp"
    science: Annotated[
        str, Choice("Science bonus", bonuses_open, "free bonus of use to this power", asked=True)
    ] = ""


def bonus_is_left(table: Table, power: str | None) -> bool:
    return (
        bool(science.open_to(table, power)) and SCIENCE_BONUSES_TAKEN.get(table) < SCIENCE_BONUSES
    )


def prize(table: Table, given: Patronage, row: str) -> tuple[int, bool]:
    """Work out the VP that a row earns, and whether a science bonus comes with them."""
    if given.kind != "scientist":
        return table.figure("patronage", row, "Artist"), False
    vp = table.figure("patronage", row, "Scientist")
    best_row = list(table.printed("patronage").rows)[-1]
    if row == best_row:
        return vp, True
    if vp and given.vp is None and best_marker(table, "scientist", vp) is None:
        return vp, bonus_is_left(table, given.by)  # RB 22.2: then he must take a bonus
    if vp:
        table.offer("take", f"{vp} VP, or {vp - 1} VP and a science bonus?", "vp")
        if given.take == "bonus":
            return vp - 1, True
    return vp, False


def best_marker(table: Table, calling: Calling, most_vp: int) -> tuple[str, int] | None:
    """Find the calling and VP of the best marker that is left and fits this calling."""
    fitting = (calling,) if calling == "scientist" else (calling, "artist")
    for vp in range(min(most_vp, BEST_MARKER), 0, -1):
        for marker in fitting:
            if MARKERS_TAKEN.get(table, marker, vp) < table.figure("markers", vp, marker):
                return marker, vp
    return None


def take_marker(table: Table, calling: Calling, most_vp: int) -> int:
    """Take the best marker that fits, and return its VP, or 0 if none is left."""
    best = best_marker(table, calling, most_vp)
    if best is None:
        return 0
    marker, vp = best
    MARKERS_TAKEN.add(table, marker, vp, amount=1)
    return vp


def take_science_bonus(table: Table, given: Patronage) -> None:
    SCIENCE_BONUSES_TAKEN.add(table, amount=1)
    if SCIENCE_BONUSES_TAKEN.get(table) > SCIENCE_BONUSES:
        table.warn(f"All {SCIENCE_BONUSES} science bonuses are taken.")
    if given.by is None:
        return
    table.offer("science", "Which science bonus?")
    if not given.science:
        table.show("A bonus counts in later rolls once it is named.")
        return
    science.give(table, given.by, given.science)
    if given.science == "observatory":
        table.show("This scientist returns to the pool.")


def result_of(fate: int | str, rating: int, vp: int, gets_bonus: bool) -> int | str:
    if fate == "succeeds" and not vp and not gets_bonus:
        return "returns"  # RB 22.1: there was nothing left to claim
    if fate == "succeeds":
        return f"{vp} VP and a bonus" if gets_bonus else f"{vp} VP"
    if fate == "at risk":
        return "removed" if rating == 1 else "returns"
    return fate


@procedure(
    "Patronage",
    offered=full_game,
    odds=EveryRoll("rolls", 2, ignore=("total", "vp")),
    queue=lambda table: waiting(table, is_science_step(table)),
)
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
    points.grant(table, given.by, source, vp)

    result = result_of(table.cell("patronage", row, "Fate"), given.rating, vp, gets_bonus)
    if protege:
        SPONSORED.set(table, number=given.which, to=None)
        table.settle(f"patronage-{given.which}")
    whose = f"{table.name(given.by)}'s" if given.by else "The"
    who = f"{whose} {given.kind} {protege.name if protege else ''}".strip()
    table.say(f"{who} {FAILURES.get(str(result), f'earns {result}')}")
    if gets_bonus:
        take_science_bonus(table, given)
    elif given.science:
        table.warn("This roll earns no science bonus.")
    return {"result": result, "vp": vp, "bonus": gets_bonus}


def owe_rolls(table: Table) -> None:
    """Add a to-do for each artist, or each scientist, who has not rolled as their step ends."""
    for number, name in waiting(table, is_science_step(table)).items():
        table.owe(f"patronage-{number}", f"The roll for {name}", "patronage", which=number)
