"""Maintenance: what each nation's units cost, and what goes when it cannot pay."""

from typing import Annotated, Any

from tracker.errors import Refusal
from tracker.games.conquistador import areas, common
from tracker.games.conquistador.books import book, take_up_to
from tracker.games.conquistador.common import By, waiting
from tracker.rules import printed_tables
from tracker.rules.fields import Each, Force, Given, Number, Units
from tracker.rules.procedure import Outcome, Reading, procedure
from tracker.state import paths
from tracker.state.table import Table, Term
from tracker.words import listed

ARREARS = "arrears/"  # arrears/NATION/TURN: the units still to pay for, and the graft then
SHORTFALL = "shortfall/"  # by nation: what the last upkeep still takes from late income
KEPT = (
    *("missionary", "caravel", "carrack", "galleon", "soldier", "colonist", "trading-post"),
    *("buccaneer", "buccaneer-caravel", "buccaneer-carrack", "slave"),
)


def regular(kind: str) -> str:
    """The kind whose price and upkeep this one shares."""
    return {"buccaneer": "soldier", "slave": "colonist"}.get(kind, kind.removeprefix("buccaneer-"))


def kept(table: Table, nation: str) -> Force:
    return {kind: count for kind in KEPT if (count := table.count(nation, kind))}


def graft(table: Table, nation: str) -> int:
    return 2 if common.has_event(table, nation, "graft") else 1


def rate(table: Table, kind: str) -> int | None:
    return printed_tables.known(table, "units", regular(kind), "Upkeep")


def terms(table: Table, nation: str) -> list[Term]:
    found = []
    for kind, count in kept(table, nation).items():
        each = rate(table, kind)
        found.append(
            (f"for {count} {kind}{' (rate not known)' * (each is None)}", count * (each or 0))
        )
    return found + [("graft", sum(n for _, n in found))] * (graft(table, nation) - 1)


def cost(table: Table, units: Force) -> int:
    return sum(
        n * int(printed_tables.need(table, "units", regular(k), "Upkeep"))
        for k, n in units.items()
        if n
    )


def is_last_turn(table: Table) -> bool:
    return table.turn >= table.rules.last_turn(table)


def collect(table: Table) -> None:
    """Pays what can be paid. What needs a choice, or a rate that is not known, is left owed."""
    paid = {}
    for nation in waiting(table, "upkeep"):
        units, times = kept(table, nation), graft(table, nation)
        priced = {kind: n for kind, n in units.items() if rate(table, kind) is not None}
        due = times * cost(table, priced) + table.get(paths.adjustment(nation, "due"), 0)
        if due > table.count(nation, "treasury") and not is_last_turn(table):
            priced = {"missionary": units.get("missionary", 0)}
            due = times * cost(table, priced)
        paid[nation] = take_up_to(table, nation, "upkeep", max(0, due))
        table.put(SHORTFALL + nation, (is_last_turn(table) and max(0, due) - paid[nation]) or None)
        table.show(f"{table.name(nation)} pays {paid[nation]} for {listed(priced)}.")
        if unpaid := {kind: n for kind, n in units.items() if kind not in priced}:
            table.put(f"{ARREARS}{nation}/{table.turn}", {"units": unpaid, "times": times})
            text = f"{table.name(nation)}'s upkeep of turn {table.turn}: {listed(unpaid)}"
            table.owe(f"upkeep-{nation}-{table.turn}", text, "arrears", by=nation, turn=table.turn)
    common.mark_done(table, "upkeep", *paid)
    if any(paid.values()):
        table.say(f"Upkeep: {common.per_nation(table, list(paid), paid.get)}")


def collect_shortfall(table: Table) -> None:
    for nation, due in table.under(SHORTFALL).items():
        if paid := take_up_to(table, nation, "upkeep", due):
            table.put(SHORTFALL + nation, due - paid or None)
            table.say(f"{table.name(nation)} pays {paid} of its last upkeep")


class Row(Units):
    """A force, or a bare number for a total in ducats."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if text.strip().isdecimal():
            return {"ducats": Number(self.label).parse(text, table, given)}
        return super().parse(text, table, given)

    def hint(self) -> str:
        return ""


ROW = Row(
    "",
    (*KEPT, "ducats"),
    most=999,
    stop=True,
    letters=areas.LETTERS,
    help="A total in ducats, or the counts that differ: c3 colonists, k0 carracks, v1 caravels",
)


class Upkeep(Reading):
    rows: Annotated[
        dict[str, Force],
        Each(ROW, lambda table, _: waiting(table, "upkeep"), lambda t, n: kept(t, n) or None),
    ]


@procedure("Pay upkeep")
def upkeep(table: Table, given: Upkeep) -> Outcome:
    """A row for each nation that has not paid. Units left off a row's count are removed."""
    paid = {}
    for nation in waiting(table, "upkeep"):
        row = dict(given.rows.get(nation, {}))
        total = row.pop("ducats", None)
        for kind, count in row.items():
            if not table.setup.has(nation, kind):
                raise Refusal(f"There is no {kind} in this game.", nation)
            if kind == "missionary" and count < table.count(nation, kind):
                table.warn("Missionaries must be paid, before all others.")
            areas.lose(table, nation, {kind: max(0, table.count(nation, kind) - count)})
            table.set(nation, kind, count)
        if total is None:
            total = graft(table, nation) * cost(table, kept(table, nation))
            table.show(f"{table.name(nation)} {total}: {listed(kept(table, nation))}")
        if is_last_turn(table):
            table.put(SHORTFALL + nation, max(0, total - table.count(nation, "treasury")) or None)
            total = min(total, table.count(nation, "treasury"))
        book(table, nation, "upkeep", -total, nation)
        paid[nation] = total
    common.mark_done(table, "upkeep", *paid)
    table.say(f"Upkeep: {common.per_nation(table, list(paid), paid.get) or 'all have paid'}")
    return {"paid": paid}


def oldest(table: Table, given: Given) -> int | None:
    return min(map(int, table.under(f"{ARREARS}{given.get('by')}/")), default=None)


class Arrears(Reading):
    by: By
    turn: Annotated[int, Number("Of turn", 1, 21, fill=oldest)]
    disband: Annotated[
        Force, Units("Gives up", KEPT, letters=areas.LETTERS, stop=True, help="They go unpaid")
    ] = {}


@procedure("Settle owed upkeep", offered=lambda table: bool(table.under(ARREARS)))
def arrears(table: Table, given: Arrears) -> None:
    """Pays for the units that a nation keeps, and removes those that it gives up."""
    path = f"{ARREARS}{given.by}/{given.turn}"
    if not (owed := table.get(path)):
        raise Refusal(f"{table.name(given.by)} owes no upkeep for turn {given.turn}.", "turn")
    for kind, count in given.disband.items():
        if count > owed["units"].get(kind, 0):
            raise Refusal(f"Only {listed(owed['units'])} went unpaid.", "disband")
    units = {kind: n - given.disband.get(kind, 0) for kind, n in owed["units"].items()}
    due = owed["times"] * cost(table, units)
    table.show(f"Keeping {listed(units)} costs {due}.")
    if table.finished:
        due = min(due, table.count(given.by, "treasury"))
    book(table, given.by, "upkeep", -due, "disband", given.turn)
    areas.lose(table, given.by, given.disband)
    table.put(path, None)
    table.settle(f"upkeep-{given.by}-{given.turn}")
    table.say(f"{table.name(given.by)} pays {due} in upkeep, and gives up {listed(given.disband)}")
