"""Maintenance: what each nation's units cost, and what goes when it cannot pay."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import waiting
from tracker.games.conquistador.economy.books import book, take_up_to
from tracker.games.conquistador.expeditions.units import SHIPS, in_no_area, in_words, lose, present
from tracker.games.conquistador.state import ARREARS, Arrears
from tracker.rules import printed_tables
from tracker.rules.fields import Each, Faction, Force, Given, Number, Units, usually
from tracker.rules.procedure import InputsWithCells, Outcome, procedure
from tracker.state.common import ADJUSTMENT
from tracker.state.table import Table, Term

KINDS_WITH_UPKEEP = (
    *("missionary", "caravel", "carrack", "galleon", "soldier", "colonist", "trading-post"),
    *("buccaneer", "buccaneer-caravel", "buccaneer-carrack", "slave"),
)


def priced_as(kind: str) -> str:
    """Return the kind of unit whose price and upkeep this kind shares (26.6, 29.8)."""
    if kind == "buccaneer":
        return "soldier"
    if kind == "slave":
        return "colonist"
    return kind.removeprefix("buccaneer-")


def units_to_maintain(table: Table, nation: str) -> Force:
    """Return the units that need upkeep. Ships in the Command of the Seas need none (28.6)."""
    return present({kind: table.count(nation, kind) for kind in KINDS_WITH_UPKEEP})


def graft_multiplier(table: Table, nation: str) -> int:
    """Return 2 in a turn of graft, which doubles prices and upkeep, or else 1 (SPI 6.41)."""
    return 2 if common.has_event(table, nation, "graft") else 1


def rate(table: Table, kind: str) -> int | None:
    """Return the upkeep of one unit, or None if it is not known."""
    return printed_tables.known(table, "units", priced_as(kind), "Upkeep")


def terms(table: Table, nation: str) -> list[Term]:
    """Break the nation's upkeep down by kind of unit, for the track Upkeep due."""
    found = []
    for kind, count in units_to_maintain(table, nation).items():
        each = rate(table, kind)
        if each is None:
            found.append((f"for {in_words({kind: count})} (rate not known)", 0))
        else:
            found.append((f"for {in_words({kind: count})}", count * each))
    if common.has_event(table, nation, "graft"):
        found.append(("graft", sum(ducats for _, ducats in found)))
    return found


def cost(table: Table, units: Force) -> int:
    """Return the units' upkeep before graft, asking for any rate that is not known."""
    return sum(
        count * int(printed_tables.need(table, "units", priced_as(kind), "Upkeep"))
        for kind, count in units.items()
        if count
    )


def is_last_turn(table: Table) -> bool:
    return table.turn >= table.rules.last_turn(table)


def pay(table: Table, nation: str, due: int, field: str, turn: int) -> int:
    """Take upkeep and return it. In the last turn a nation pays only what it has (SPI 6.84)."""
    if is_last_turn(table):
        due = min(due, table.count(nation, "treasury"))
    book(table, nation, "upkeep", -due, field, turn)
    return due


def owe_arrears(table: Table, nation: str, units: Force) -> None:
    ARREARS.set(table, nation, table.turn, to=Arrears(units, graft_multiplier(table, nation)))
    text = f"{table.name(nation)} has yet to pay turn {table.turn}'s upkeep for {in_words(units)}"
    table.owe(f"upkeep-{nation}-{table.turn}", text, "arrears", by=nation, turn=table.turn)


def disband(table: Table, nation: str, units: Force) -> None:
    """Remove units, starting with those in no area, since they yield nothing."""
    for kind, count in units.items():
        if count:
            spare = min(count, in_no_area(table, nation, kind))
            lose(table, nation, {kind: spare}, SHIPS)
            lose(table, nation, {kind: count - spare})


def collect_from(table: Table, nation: str) -> int:
    """Take a nation's upkeep, and return what it paid.

    Units become a to-do if their rate is not known, or if the nation must choose which to keep.
    """
    units = units_to_maintain(table, nation)
    paid_for = {kind: count for kind, count in units.items() if rate(table, kind) is not None}
    due = graft_multiplier(table, nation) * cost(table, paid_for) + ADJUSTMENT.get(
        table, nation, "due"
    )
    due = max(0, due)
    # A nation that cannot pay chooses what to give up. It has no choice about missionaries
    # (SPI 6.83), or in the last turn (SPI 6.84).
    if due > table.count(nation, "treasury") and not is_last_turn(table):
        paid_for = {"missionary": units.get("missionary", 0)}
        due = graft_multiplier(table, nation) * cost(table, paid_for)
    paid = take_up_to(table, nation, "upkeep", due)
    if any(paid_for.values()):
        table.show(f"{table.name(nation)} pays {paid} for {in_words(paid_for)}.")
    unpaid = {kind: count for kind, count in units.items() if kind not in paid_for}
    if unpaid:
        owe_arrears(table, nation, unpaid)
    return paid


def report_paid(table: Table, paid: dict[str, int]) -> None:
    is_short = any(ARREARS.get(table, nation, table.turn) for nation in table.factions)
    state = "only partly paid" if is_short else "paid"
    table.say(f"Upkeep is {state}: {common.per_nation(table, paid)}")


def collect(table: Table) -> None:
    """Take the upkeep of each nation that has not yet paid (SPI 6.81)."""
    paid = {nation: collect_from(table, nation) for nation in waiting(table, "upkeep")}
    common.mark_done(table, "upkeep", *paid)
    if any(paid.values()):
        report_paid(table, paid)


class CountsOrTotal(Units):
    """A field that takes counts of units, or a bare number as a total in ducats."""

    def parse(self, text: str, table: Table, given: Given) -> Force:
        if text.strip().isdecimal():
            return {"ducats": Number(self.label).parse(text, table, given)}
        force: Force = super().parse(text, table, given)
        return force

    def hint(self) -> str:
        return ""


ROW = CountsOrTotal(
    "",
    (*KINDS_WITH_UPKEEP, "ducats"),
    most=999,
    stop=True,
    letters=areas.LETTERS,
    usual=usually(None),
    help="A total in ducats, or the counts that differ: 3 colonists, 0 carracks, or c3 k0",
)


def is_for_one(table: Table, given: Given) -> bool:
    return "by" in given


class Upkeep(InputsWithCells):
    by: Annotated[
        str | None, Faction("Only for", help="Name a nation to choose the units that it gives up")
    ] = None
    rows: Annotated[
        dict[str, Force],
        Each(
            ROW,
            among=lambda table, given: [] if "by" in given else waiting(table, "upkeep"),
            fill=lambda table, nation: units_to_maintain(table, nation) or None,
        ),
    ]
    turn: Annotated[int, Number("Of turn", 1, 21, when=is_for_one, fill=common.this_turn)]
    disband: Annotated[
        Force,
        Units(
            "Gives up",
            KINDS_WITH_UPKEEP,
            letters=areas.LETTERS,
            usual=usually(None),
            when=is_for_one,
            stop=True,
            help="They go unpaid, and come off the board",
        ),
    ] = {}


def recount(table: Table, nation: str, counts: Force) -> None:
    """Set how many units of each kind the nation keeps, and remove the rest (SPI 6.81)."""
    for kind, count in counts.items():
        if not table.setup.has(nation, kind):
            raise Refusal(f"There is no {kind} in this game.", nation)
        given_up = max(0, table.count(nation, kind) - count)
        if kind == "missionary" and given_up:  # SPI 6.83
            table.warn("Missionaries must be paid, before all others.")
        disband(table, nation, {kind: given_up})
        table.set(nation, kind, count)


def pay_for_one(table: Table, nation: str, turn: int, given_up: Force) -> int:
    """Pay for the units that a nation keeps, and remove those that it gives up (SPI 6.81)."""
    who = table.name(nation)
    unpaid = ARREARS.get(table, nation, turn)
    adjustment = 0
    if (table.turn, table.step.id) == (turn, "maintenance") and nation in waiting(table, "upkeep"):
        unpaid = Arrears(units_to_maintain(table, nation), graft_multiplier(table, nation))
        adjustment = ADJUSTMENT.get(table, nation, "due")
        common.mark_done(table, "upkeep", nation)
    if unpaid is None:
        raise Refusal(f"{who} has no upkeep to pay for turn {turn}.", "turn")
    if any(count > unpaid.units.get(kind, 0) for kind, count in given_up.items()):
        raise Refusal(f"{who} has only {in_words(dict(unpaid.units))} to pay for.", "disband")
    if given_up.get("missionary"):  # SPI 6.83
        table.warn("Missionaries must be paid, before all others.")
    kept = {kind: count - given_up.get(kind, 0) for kind, count in unpaid.units.items()}
    due = max(0, unpaid.graft * cost(table, kept) + adjustment)
    table.show(f"Keeping {in_words(kept)} costs {due}.")
    paid = pay(table, nation, due, "disband", turn)
    disband(table, nation, given_up)
    ARREARS.set(table, nation, turn, to=None)
    table.settle(f"upkeep-{nation}-{turn}")
    gone = f", and gives up {in_words(given_up)}" if any(given_up.values()) else ""
    table.say(f"{who} pays {paid} in upkeep{gone}")
    return paid


# SPI 6.8
@procedure("Pay upkeep", synonyms=("arrears",), queue=common.yet_to("upkeep"))
def upkeep(table: Table, given: Upkeep) -> Outcome:
    """For every nation that has not paid, or for one. Units that go unpaid are removed."""
    if given.by:
        return {"paid": {given.by: pay_for_one(table, given.by, given.turn, given.disband)}}
    nations = waiting(table, "upkeep")
    common.do_once(table, "upkeep", f"Turn {table.turn}'s upkeep")
    paid = {}
    for nation in nations:
        row = dict(given.rows.get(nation, {}))
        due = row.pop("ducats", None)
        recount(table, nation, row)
        if due is None:
            units = units_to_maintain(table, nation)
            due = graft_multiplier(table, nation) * cost(table, units)
            table.show(f"{table.name(nation)} pays {due} for {in_words(units)}.")
        paid[nation] = pay(table, nation, due, nation, table.turn)
    report_paid(table, paid)
    return {"paid": paid}
