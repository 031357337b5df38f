"""Bonus VP by name. An award that stands for a happening records that happening too: RB 25.2."""

from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.virgin_queen import points, turn_awards
from tracker.games.virgin_queen.combat import foreign_wars
from tracker.games.virgin_queen.diplomacy import allies
from tracker.games.virgin_queen.powers import NOBODY, acting, full_game
from tracker.games.virgin_queen.royals import mary
from tracker.games.virgin_queen.state import BETROTHED, FOREIGN_WAR, SPONSORED
from tracker.games.virgin_queen.turn_awards import PARIS, QUEEN
from tracker.games.virgin_queen.world import colonies, suez
from tracker.rules import once
from tracker.rules.fields import Choice, Faction, Given, Lookup, Number, Options, Text, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

ONLY_FOR = {
    QUEEN: ("england",),
    PARIS: turn_awards.PARIS_POWERS,
    "mary": ("england",),
    "valois": ("france",),
    "suez": ("ottoman",),
    "cyprus": ("ottoman",),
    "fortresses": ("ottoman",),
    "central-europe": ("holy-roman",),
    "foreign-war": ("ottoman", "holy-roman"),
}
MOST_VP = {QUEEN: turn_awards.MOST_QUEEN_VP, "valois": 5}  # in a game: RB 21.2 and 25.2
NOT_IN_TUTORIAL = (QUEEN, PARIS, "central-europe")


def sources(table: Table, given: Given) -> Options:
    left_out = () if full_game(table) else NOT_IN_TUTORIAL
    return {key: name for key, name in table.row_names("bonuses").items() if key not in left_out}


def source_now(table: Table, source: str) -> str:
    """Count a circumnavigation after the game's first as its second (RB 16.6)."""
    if source == "circumnavigation" and points.has_scored(table, source):
        return "second-voyage"
    return source


def is_for(source: str) -> Lookup[bool]:
    return lambda table, given: given.get("for_") == source


def likely_power(table: Table, given: Given) -> str | None:
    source = given.get("for_", "")
    if source == PARIS:  # it has an input of its own
        return None
    owners = ONLY_FOR.get(source, ())
    return owners[0] if len(owners) == 1 else acting(table, given)


def power_is_needed(table: Table, given: Given) -> bool:
    return given.get("for_") != PARIS and likely_power(table, given) is None


def usual_vp(table: Table, given: Given) -> int | None:
    if "for_" not in given:
        return None
    vp = table.cell("bonuses", source_now(table, given["for_"]), "VP")
    return vp if isinstance(vp, int) else None


class Award(Inputs):
    for_: Annotated[str, Choice("For", sources, "source of VP")]
    by: Annotated[
        str | None,
        Faction("Power", fill=likely_power, stop_if=power_is_needed, asked_if=is_for(PARIS)),
    ] = None
    vp: Annotated[int, Number("VP", -20, 20, fill=usual_vp, asked_if=is_for(PARIS))]
    name: Annotated[str, Text("Name", 40, stop=True, when=is_for("other"))] = ""
    unmarried: Annotated[
        bool,
        YesNo(
            "Still unmarried",
            stop=True,
            when=is_for(QUEEN),
            fill=lambda table, given: True,
            help="And still eligible",
        ),
    ] = True
    paris: Annotated[
        str,
        Faction(
            "Paris",
            (*turn_awards.PARIS_POWERS, NOBODY),
            when=is_for(PARIS),
            fill=turn_awards.likely_paris,
            stop_if=turn_awards.paris_is_unknown,
            help="Who holds it free of unrest",
        ),
    ] = NOBODY
    double: Annotated[
        bool,
        YesNo(
            "Worth 2",
            when=turn_awards.paris_may_double,
            fill=turn_awards.likely_double,
            stop_if=turn_awards.double_is_unknown,
            help="France: Charles IX or Henry III rules. Spain: Guise in it. Protestant: Navarre",
        ),
    ] = False
    central_europe: Annotated[
        bool,
        YesNo(
            "Central Europe",
            when=is_for(PARIS),
            fill=turn_awards.likely_central_europe,
            stop_if=turn_awards.central_europe_is_unknown,
            help="The Holy Roman holds Prague, Vienna and Buda, all free of unrest",
        ),
    ] = False


def is_taken_off(table: Table, power: str, given: Award) -> bool:
    """Whether the VP undo an earlier award, by going against its usual sign or against itself."""
    usual = usual_vp(table, given.as_dict()) or points.gained(table, power, given.for_)
    return usual * given.vp < 0 or not given.vp


def check_power(table: Table, power: str, source: str, vp: int) -> None:
    name = points.bonus_name(table, source)
    owners = ONLY_FOR.get(source, table.factions)
    if power not in owners:
        allowed = words.series(map(table.name, owners), "or")
        raise Refusal(f"The award for {name} goes only to {allowed}.", "by")
    most = MOST_VP.get(source)
    if most and points.gained(table, power, source) + vp > most:
        raise Refusal(f"{table.name(power)} can have only {most} VP for {name}.", "for")


def roll_that_pays(table: Table, power: str, source: str) -> str | None:
    """Name the command for a roll that is still to do, and will pay these VP itself."""
    if source in ("weddings", "valois"):
        couples = BETROTHED.all(table).values()
        return "wedding" if any(power in (each.by, each.with_) for each in couples) else None
    sponsored = [each.kind for each in SPONSORED.all(table).values() if each.by == power]
    awaited = ["scientists" if kind == "scientist" else "artists" for kind in sponsored]
    return "patronage" if source in awaited else None


def finish_the_deed(table: Table, power: str, source: str) -> None:
    """Record the happening behind an award that also has a procedure of its own."""
    match source:
        case "mary" if mary.status(table) != "executed":
            mary.execute(table)
        case "suez":
            suez.build(table)
        case "foreign-war" if FOREIGN_WAR.is_set(table, power):
            foreign_wars.end(table, power)
        case "virginia-dare":
            colonies.settle_roll(table, power)
        case "assassination":
            table.set(power, "assassinations", 1)


def earn(table: Table, power: str, given: Award) -> None:
    source = source_now(table, given.for_)
    check_power(table, power, source, given.vp)
    if command := roll_that_pays(table, power, source):
        raise Refusal(f"{table.name(power)}'s roll is still to do, and pays this: use {command}.")
    name = given.name or points.bonus_name(table, source)
    table.say(f"{table.name(power)} {points.in_words(given.vp)} for {name}")
    points.grant_by_hand(table, power, source, given.vp, given.name)
    finish_the_deed(table, power, source)


def take_off(table: Table, power: str, given: Award) -> None:
    """Take back an award, which may then be made again."""
    name = given.name or points.bonus_name(table, given.for_)
    table.say(f"{table.name(power)} {points.in_words(given.vp)} for {name}")
    points.add_bonus(table, power, name, given.vp)
    if given.vp:
        points.forget(table, power, given.for_)
        once.forget(table, turn_awards.STEP_KEYS.get(given.for_, ""), table.turn)


@procedure(
    "Award VP",
    synonyms=("awards", QUEEN),
    implies={"awards": {"for": PARIS}, QUEEN: {"for": QUEEN}},
    queue=turn_awards.still_due,
)
def award(table: Table, given: Award) -> None:
    """Adds VP under their name, or with a negative number takes them off. Paris is scored
    together with Central Europe, and both follow from the keys."""
    power = given.by
    if given.for_ == PARIS and given.vp > 0:
        if power:
            check_power(table, power, PARIS, given.vp)
        vp = max(given.vp, turn_awards.DOUBLE_PARIS if given.double else 1)
        turn_awards.score_turn(table, given.paris, vp, given.central_europe)
    elif power is None:
        raise Question("Say which power the VP are for.", "by")
    elif given.for_ == "ally":
        table.say(f"{table.name(power)} {points.in_words(given.vp)} for its activated ally")
        allies.score_by_hand(table, power, given.vp)
    elif is_taken_off(table, power, given):
        take_off(table, power, given)
    elif given.for_ != QUEEN:
        earn(table, power, given)
    elif given.unmarried:
        turn_awards.record_queen(table)
        earn(table, power, given)
    else:
        turn_awards.end_queen(table)
