"""Awards of VP: each turn's for the Virgin Queen, Paris and Central Europe, and any by hand."""

from collections.abc import Callable
from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.combat import foreign_wars
from tracker.games.virgin_queen.powers import NOBODY, acting, full_game
from tracker.games.virgin_queen.royals import mary
from tracker.games.virgin_queen.state import FOREIGN_WAR, LAST_AWARDS, QUEEN_INELIGIBLE, TurnAwards
from tracker.games.virgin_queen.world import colonies, suez
from tracker.rules import once
from tracker.rules.fields import Choice, Faction, Given, Lookup, Number, Options, Text, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

MOST_QUEEN_VP = 5  # RB 21.2
LAST_QUEEN_TURN = 5
FIRST_DOUBLE_PARIS_TURN = 5  # RB 25.3
ONLY_FOR = {
    "virgin-queen": "england",
    "mary": "england",
    "suez": "ottoman",
    "central-europe": "holy-roman",
}


def record_this_turns(table: Table, kind: str, what: str) -> None:
    """Put this turn's awards of one step on record, or refuse them if they are there already."""
    once.record(table, kind, what, table.turn)
    table.settle(f"{kind}-{table.turn}")


def queen_may_score(table: Table) -> bool:
    """Say whether Elizabeth is still eligible, and short of her 5 VP (RB 21.2)."""
    if QUEEN_INELIGIBLE.get(table):
        return False
    return points.gained(table, "england", "virgin-queen") < MOST_QUEEN_VP


class Queen(Inputs):
    unmarried: Annotated[
        bool,
        YesNo(
            "Still unmarried", stop=True, fill=lambda table, given: True, help="And still eligible"
        ),
    ]


@procedure("Virgin Queen", offered=full_game)
def virgin_queen(table: Table, given: Queen) -> None:
    """England's 1 VP a turn, through turn 5, while Elizabeth is unmarried and eligible."""
    # RB 21.2
    record_this_turns(table, "queen", "The award for the Virgin Queen")
    if not given.unmarried:
        QUEEN_INELIGIBLE.set(table, to=True)
        table.say("Elizabeth earns no more VP as the Virgin Queen")
        return
    if table.turn > LAST_QUEEN_TURN or not queen_may_score(table):
        table.warn("That award has run out: it ends with turn 5, or when Elizabeth marries.")
    points.grant_once(table, "england", "virgin-queen", 1)
    table.say("England scores 1 for the Virgin Queen")


def owe_queen(table: Table) -> None:
    is_awarded = once.has_happened(table, points.award_key("virgin-queen", "england"), table.turn)
    if not is_awarded and not table.did("virgin-queen"):
        table.owe(f"queen-{table.turn}", f"Turn {table.turn}'s Virgin Queen VP", "virgin-queen")


def as_last_time(read: Callable[[TurnAwards], object], at_first: object) -> Lookup[object]:
    """Fill a field with its answer of the turn before, or with `at_first` if there is none."""

    def fill(table: Table, given: Given) -> object:
        last = LAST_AWARDS.get(table)
        return at_first if last is None else read(last)

    return fill


def paris_may_double(table: Table, given: Given) -> bool:
    return table.turn >= FIRST_DOUBLE_PARIS_TURN and given.get("paris") != NOBODY


class Awards(Inputs):
    paris: Annotated[
        str,
        Faction(
            "Paris",
            ("france", "spain", "protestant", NOBODY),
            stop=True,
            fill=as_last_time(lambda last: last.paris, at_first="france"),
            help="Who holds it free of unrest",
        ),
    ]
    double: Annotated[
        bool,
        YesNo(
            "Worth 2",
            stop=True,
            when=paris_may_double,
            fill=as_last_time(lambda last: last.double, at_first=None),
            help="France: Charles IX or Henry III rules. Spain: Guise in it. Protestant: Navarre",
        ),
    ] = False
    central_europe: Annotated[
        bool,
        YesNo(
            "Central Europe",
            stop=True,
            fill=as_last_time(lambda last: last.central_europe, at_first=False),
            help="The Holy Roman holds Prague, Vienna and Buda, all free of unrest",
        ),
    ]


@procedure("Paris and Central Europe", offered=full_game)
def awards(table: Table, given: Awards) -> None:
    """The two awards of each victory phase. The form remembers last turn's answers."""
    # RB 25.3
    LAST_AWARDS.set(table, to=TurnAwards(given.paris, given.double, given.central_europe))
    record_this_turns(table, "awards", "The scoring of Paris and Central Europe")
    if given.paris == NOBODY:
        table.say("Nobody scores Paris")
    else:
        vp = 2 if given.double else 1
        points.grant_once(table, given.paris, "paris", vp, "paris")
        table.say(f"{table.name(given.paris)} scores {vp} for Paris")
    if given.central_europe:
        points.grant_once(table, "holy-roman", "central-europe", 1, "central-europe")
        table.say("The Holy Roman scores 1 for Central Europe")


def owe_awards(table: Table) -> None:
    if not once.has_happened(table, "awards", table.turn) and not table.did("awards"):
        table.owe(f"awards-{table.turn}", f"Turn {table.turn}'s Paris and Central Europe", "awards")


# Any award, by hand


def sources(table: Table, given: Given) -> Options:
    return table.row_names("bonuses")


def source_now(table: Table, source: str) -> str:
    """Count a circumnavigation after the game's first as its second (RB 16.6)."""
    if source == "circumnavigation" and points.has_scored(table, source):
        return "second-voyage"
    return source


def usual_vp(table: Table, given: Given) -> int | None:
    if "for_" not in given:
        return None
    vp = table.cell("bonuses", source_now(table, given["for_"]), "VP")
    return vp if isinstance(vp, int) else None


def needs_name(table: Table, given: Given) -> bool:
    return given.get("for_") == "other"


class Award(Inputs):
    by: Annotated[str, Faction("Power", fill=acting)]
    for_: Annotated[str, Choice("For", sources, "source of VP")]
    vp: Annotated[int, Number("VP", -20, 20, fill=usual_vp)]
    name: Annotated[str, Text("Name", 40, stop=True, when=needs_name)] = ""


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


@procedure("Award VP")
def award(table: Table, given: Award) -> None:
    """Adds VP to a power's ledger under their name, or with a negative number takes them off."""
    usual = usual_vp(table, given.as_dict())
    is_earned = usual is not None and usual * given.vp > 0
    source = source_now(table, given.for_) if is_earned else given.for_
    name = given.name or points.bonus_name(table, source)
    table.say(f"{table.name(given.by)} {given.vp:+} VP: {name}")
    if not is_earned:
        points.grant(table, given.by, source, given.vp, given.name)
        if given.vp:  # an award that is taken off may be made again
            once.forget(table, points.award_key(source, given.by), table.turn)
        return
    owner = ONLY_FOR.get(source, given.by)
    if given.by != owner:
        raise Refusal(f"The award for {name} goes only to {table.name(owner)}.", "by")
    points.grant_once(table, given.by, source, given.vp, "for")
    finish_the_deed(table, given.by, source)
