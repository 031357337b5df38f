"""The VP that come each turn: the Virgin Queen (RB 21.2), Paris and Central Europe (25.3)."""

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.cards.deck import names_cards
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.powers import NOBODY
from tracker.games.virgin_queen.royals import roster
from tracker.games.virgin_queen.state import (
    BETROTHED,
    LAST_AWARDS,
    QUEEN_INELIGIBLE,
    ROYALS_NAMED,
    RULER,
    TurnAwards,
)
from tracker.rules import once
from tracker.rules.fields import Given
from tracker.state.table import Table

QUEEN = "virgin-queen"
MOST_QUEEN_VP = 5
LAST_QUEEN_TURN = 5

PARIS = "paris"
PARIS_POWERS = ("france", "spain", "protestant")
DOUBLE_PARIS = 2
FIRST_DOUBLE_PARIS_TURN = 5
DOUBLING_RULERS = ("charles", "henry")
CENTRAL_EUROPE = ("prague", "vienna", "buda")

STEP_KEYS = {QUEEN: "queen", PARIS: "awards"}  # under which each is on record, and is a to-do
STEP_COMMANDS = {QUEEN: "virgin-queen", PARIS: "awards"}
TO_DO_NAMES = {QUEEN: "Virgin Queen VP", PARIS: "Paris and Central Europe"}


def is_scored(table: Table, source: str) -> bool:
    """Whether this turn's award is on record. A stored campaign may only have ticked its step."""
    is_recorded = once.has_happened(table, STEP_KEYS[source], table.turn)
    return is_recorded or (table.had_done(STEP_COMMANDS[source]) and not table.has_moved)


def record(table: Table, source: str, what: str) -> None:
    """Put this turn's award on record, or refuse it if it is there already."""
    once.record(table, STEP_KEYS[source], what, table.turn, already=is_scored(table, source))
    table.settle(f"{STEP_KEYS[source]}-{table.turn}")


def owe(table: Table, source: str) -> None:
    if not is_scored(table, source):
        text = f"Turn {table.turn}'s {TO_DO_NAMES[source]}"
        table.owe(f"{STEP_KEYS[source]}-{table.turn}", text, STEP_COMMANDS[source])


def still_due(table: Table) -> list[str]:
    """List this step's award until it is made, whatever other VP are awarded in the step."""
    due = (source for source, command in STEP_COMMANDS.items() if command == table.step.procedure)
    return [source for source in due if not is_scored(table, source)]


# The Virgin Queen


def queen_may_score(table: Table) -> bool:
    """Say whether Elizabeth is still eligible, and short of her 5 VP."""
    if QUEEN_INELIGIBLE.get(table):
        return False
    return points.gained(table, "england", QUEEN) < MOST_QUEEN_VP


def record_queen(table: Table) -> None:
    record(table, QUEEN, "The award for the Virgin Queen")
    if table.turn > LAST_QUEEN_TURN or not queen_may_score(table):
        table.warn("That award has run out: it ends with turn 5, or when Elizabeth marries.")


def end_queen(table: Table) -> None:
    record(table, QUEEN, "The award for the Virgin Queen")
    QUEEN_INELIGIBLE.set(table, to=True)
    table.say("Elizabeth earns no more VP as the Virgin Queen")


# Paris and Central Europe. What the keys do not tell is suggested as it was last turn.


def last_answers(table: Table) -> TurnAwards:
    return LAST_AWARDS.get(table) or TurnAwards("france", double=False, central_europe=False)


def known_paris(table: Table) -> str | None:
    """Name the power that scores Paris, or NOBODY. None means that the keys do not tell."""
    holder = KEYS.holder(table, PARIS)
    if holder is None:
        return None
    return holder if holder in PARIS_POWERS and not KEYS.is_in_unrest(table, PARIS) else NOBODY


def likely_paris(table: Table, given: Given) -> str:
    return given.get("by") or known_paris(table) or last_answers(table).paris


def paris_is_unknown(table: Table, given: Given) -> bool:
    return "by" not in given and known_paris(table) is None


def paris_may_double(table: Table, given: Given) -> bool:
    return table.turn >= FIRST_DOUBLE_PARIS_TURN and given.get("paris", NOBODY) != NOBODY


def double_is_unknown(table: Table, given: Given) -> bool:
    """Only France's 2 VP can be told, from its ruler. The board shows where leaders are."""
    return given["paris"] != "france" or not RULER.is_set(table, "france")


def likely_double(table: Table, given: Given) -> bool:
    if double_is_unknown(table, given):
        last = last_answers(table)
        return last.double and last.paris == given["paris"]
    return RULER.get(table, "france") in DOUBLING_RULERS


def known_central_europe(table: Table) -> bool | None:
    """Say whether Central Europe is still to be paid, or None if the keys do not tell."""
    if once.has_happened(table, points.award_key("central-europe", "holy-roman"), table.turn):
        return False
    confirmed = [key for key in CENTRAL_EUROPE if KEYS.is_confirmed(table, key)]
    for key in confirmed:
        if KEYS.holder(table, key) != "holy-roman" or KEYS.is_in_unrest(table, key):
            return False
    return True if len(confirmed) == len(CENTRAL_EUROPE) else None


def central_europe_is_unknown(table: Table, given: Given) -> bool:
    return known_central_europe(table) is None


def likely_central_europe(table: Table, given: Given) -> bool:
    known = known_central_europe(table)
    return last_answers(table).central_europe if known is None else known


def score_turn(table: Table, paris: str, vp: int, central_europe: bool) -> None:
    record(table, PARIS, "The scoring of Paris and Central Europe")
    LAST_AWARDS.set(table, to=TurnAwards(paris, vp == DOUBLE_PARIS, central_europe))
    if paris == NOBODY:
        table.say("Nobody scores Paris")
    else:
        points.grant_once(table, paris, PARIS, vp, "paris")
        table.say(f"{table.name(paris)} {points.in_words(vp)} for Paris")
    if central_europe:
        points.grant_once(table, "holy-roman", "central-europe", 1, "central-europe")
        table.say(f"The Holy Roman {points.in_words(1)} for Central Europe")


# Scoring with no question asked


def queen_is_known_unwed(table: Table) -> bool:
    """Whether royals or cards go by name, and Elizabeth is beyond doubt still free to wed."""
    keeps_names = ROYALS_NAMED.get(table) or names_cards(table)
    is_followed = keeps_names and not roster.is_in_doubt(table, "elizabeth")
    may_be_bride = any(couple.with_ == "england" for couple in BETROTHED.all(table).values())
    return is_followed and not may_be_bride and "elizabeth" in roster.pool(table)


def score_if_known(table: Table) -> bool:
    """Make this step's award if the record tells all about it. Return True if it did."""
    due = still_due(table)
    if QUEEN in due and queen_may_score(table) and queen_is_known_unwed(table):
        record_queen(table)
        points.grant_once(table, "england", QUEEN, 1)
        table.say(f"England {points.in_words(1)} for the Virgin Queen")
        return True
    if PARIS not in due:
        return False
    paris = known_paris(table)
    central_europe = known_central_europe(table)
    if paris is None or central_europe is None:
        return False
    given = {"paris": paris}
    may_double = paris_may_double(table, given)
    if may_double and double_is_unknown(table, given):
        return False
    vp = DOUBLE_PARIS if may_double and likely_double(table, given) else 1
    score_turn(table, paris, vp, central_europe)
    return True
