"""Planning expeditions in secret, and outfitting them as they sail (SPI 5.1 A3, 6.6, 6.71)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas, settlements
from tracker.games.conquistador.economy import purchases
from tracker.games.conquistador.expeditions import leaders, log_sheet, ships, units
from tracker.games.conquistador.expeditions.typed_rows import Rows
from tracker.games.conquistador.expeditions.units import EUROPE, SHIPS
from tracker.games.conquistador.state import EXPEDITIONS, PLANNED, USUAL_BOUNDS, Expedition
from tracker.rules.fields import Force, Given, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.sealed import NONE, SealedChoice
from tracker.state.table import Table

LONGEST_PLAN = 800
PRICED = ("carrack", "caravel", "soldier", "bound")
ROWS_HELP = (
    "As in k2s1b8 maritime: k carracks, v caravels, s soldiers, c colonists, b bounds, and the "
    "area. Name no ships to send all. Put ; between two, or type none. You may add a leader, "
    "charter, or from and an area"
)


class Plans(SealedChoice):
    """The plans. Expeditions show as they sail, and a plan in free text as the turn ends."""

    def set_sail(self, table: Table) -> None:
        """Turn up the planned expeditions, and outfit them."""
        planners = [nation for nation in table.order if PLANNED.is_set(table, nation)]
        for nation in planners:
            rows = PLANNED.get(table, nation) or ()
            self._take_up(table, nation)
            outfit(table, nation, rows)
        if planners and not self.face_down(table):
            for nation in self.answered(table):
                self._remove(table, nation)

    def briefing(self, table: Table, faction: str, typed: Given) -> list[str]:
        rows = typed.get("expeditions")
        return [
            describe_means(table, faction),
            f"That is {read_back(table, faction, rows)}." if rows else price_list(table, faction),
            f"Areas: {', '.join(areas.names(table, {}).values())}.",
        ]

    def turn_up(self, table: Table) -> None:
        self.set_sail(table)
        super().turn_up(table)

    def _remove(self, table: Table, faction: str) -> None:
        super()._remove(table, faction)
        PLANNED.set(table, faction, to=None)


PLANS = Plans(
    "plan",
    "plan",
    step="council.planning",
    among=lambda table: table.order,
    opens_when_full=lambda table: table.option("plans") == "all-in",
)


def is_expected(table: Table) -> bool:
    """Check for expeditions still to plan, in turn 1 or at a table that has kept them before."""
    is_usual = table.turn == 1 or USUAL_BOUNDS.has_any(table)
    return is_usual and not table.own.isdisjoint(PLANS.missing(table))


def spare(table: Table, nation: str) -> Counter[str]:
    """Count the ships, bounds and units in no area that no expedition has taken."""
    owned = Counter(ships.fleet(table, nation))
    owned.update(galleon=table.count(nation, "galleon"), bound=table.count(nation, "bounds"))
    owned.update({kind: units.in_no_area(table, nation, kind) for kind in ("colonist", "soldier")})
    return owned - log_sheet.needs(log_sheet.of(table, nation).values())


def completed(table: Table, nation: str, rows: Sequence[Expedition]) -> list[Expedition]:
    """Fill in what rows leave out: the colonists who fit, and the port of any buccaneers."""
    colonists = table.count(nation, "available") + spare(table, nation)["colonist"]
    colonists -= log_sheet.needs(one for one in rows if one.start == EUROPE)["colonist"]
    ports = list(units.by_area(table, nation, "buccaneer"))
    found = []
    for one in rows:
        if one.start == EUROPE and one.cargo.get("buccaneer") and ports:
            one = replace(one, start=ports[0])
        if one.start == EUROPE and one.to != EUROPE and "colonist" not in one.cargo:
            room = ships.room(dict(one.ships)) - one.cargo.get("soldier", 0)
            sent = max(0, min(room, colonists))
            colonists -= sent
            one = replace(one, cargo={"colonist": sent, **one.cargo})
        found.append(one)
    return found


def to_buy(table: Table, nation: str, rows: Sequence[Expedition]) -> Force:
    """Return what the rows need beyond what the nation has. Only Europe sells cargo (SPI 6.61)."""
    wanted = log_sheet.needs(one if one.start == EUROPE else replace(one, cargo={}) for one in rows)
    del wanted["buccaneer"]
    return dict(wanted - spare(table, nation))


def describe_means(table: Table, nation: str) -> str:
    """Say what a nation has to plan with. All of it is public."""
    owned = spare(table, nation)
    colonists = table.count(nation, "available") + owned.pop("colonist", 0)
    parts = [
        words.count(table.count(nation, "treasury"), "ducat"),
        f"{units.in_words_or_no(colonists, 'colonist')} to send",
    ]
    if owned:
        parts.append(units.in_words(dict(owned)))
    if charters := table.count(nation, "charters"):
        parts.append(words.count(charters, "charter"))
    parts += leaders.captains(table, nation).values()
    return f"{table.name(nation)} has {words.series(parts)}."


def price_list(table: Table, nation: str) -> str:
    cost = {kind: purchases.price(table, nation, {kind: 1}) for kind in PRICED}
    return (
        f"A carrack costs {cost['carrack']} and holds {ships.room({'carrack': 1})}, "
        f"a caravel {cost['caravel']} and holds {ships.room({'caravel': 1})}, "
        f"and a soldier {cost['soldier']}. A bound costs {cost['bound']}: "
        "buy enough for the way out and any way home."
    )


def read_back(table: Table, nation: str, planned: Sequence[Expedition]) -> str:
    """Write a plan in words, with its cost and any colonists for whom it has no room."""
    rows = completed(table, nation, planned)
    bought = to_buy(table, nation, rows)
    notes = [words.count(purchases.price(table, nation, bought), "ducat")]
    if (left := table.count(nation, "available") - bought.get("colonist", 0)) > 0:
        notes.append(f"{words.count(left, 'colonist')} left behind")
    return f"{'; '.join(log_sheet.describe(table, one) for one in rows)} ({', '.join(notes)})"


def embark(table: Table, nation: str, one: Expedition) -> Force:
    """Put an expedition's cargo aboard, and return as much of it as there was."""
    taken = log_sheet.needs(log_sheet.of(table, nation).values())
    cargo = {}
    for kind, count in units.present(dict(one.cargo)).items():
        waiting = max(0, units.count_at(table, nation, kind, SHIPS) - taken[kind])
        boarding = min(max(0, count - waiting), units.count_at(table, nation, kind, one.start))
        units.move(table, nation, {kind: boarding}, one.start, SHIPS)
        cargo[kind] = min(count, waiting + boarding)
        if cargo[kind] < count:
            had = units.in_words_or_no(cargo[kind], kind)
            table.warn(f"{table.name(nation)} has {had} in {units.place_name(table, one.start)}.")
    return cargo


def with_right_to_land(table: Table, nation: str, one: Expedition) -> Expedition:
    """Give a free explorer, or else a charter, to settlers who sail for a new area (16.2.2)."""
    others = log_sheet.of(table, nation).values()
    busy = [other.leader for other in others]
    charters = table.count(nation, "charters") - sum(other.charters for other in others)
    if one.leader and one.leader in busy:
        table.warn(f"{leaders.find(table, one.leader).name} already leads another expedition.")
    if one.charters > charters:
        table.warn(f"{table.name(nation)} has {units.in_words_or_no(max(0, charters), 'charter')}.")
    is_new = one.to != EUROPE and settlements.has_port(table, nation, one.to) is False
    if (
        one.leader
        or one.charters
        or not (is_new and units.count_of(dict(one.cargo), *ships.PASSENGERS))
    ):
        return one
    free = [each for each in leaders.serving(table, nation, "explorer") if each not in busy]
    if free:
        return replace(one, leader=free[0])
    return replace(one, charters=1) if charters > 0 else one


def outfit(table: Table, nation: str, rows: Sequence[Expedition]) -> None:
    """Buy what a nation's expeditions lack, load them, and put them on its log sheet."""
    who = table.name(nation)
    rows = completed(table, nation, rows)
    bought = to_buy(table, nation, rows)
    if purchases.price(table, nation, bought) > table.count(nation, "treasury"):
        table.warn(f"{who} can no longer pay for its expeditions, so none sails. Plan them again.")
        return
    if bought:
        purchases.purchase(table, nation, bought, "expeditions")
    for planned in rows:
        one = replace(planned, cargo=embark(table, nation, planned))
        one = with_right_to_land(table, nation, one)
        ships.check_room(table, nation, dict(one.cargo), dict(one.ships))
        if "galleon" in one.ships and len(one.ships) > 1:  # SPI 7.14
            table.warn("A galleon fleet may not sail with other ships.")
        EXPEDITIONS.set(table, nation, to=(*log_sheet.of(table, nation).values(), one))
        table.say(f"{who} sends {log_sheet.describe(table, one)}")


class Plan(Inputs):
    by: Annotated[str, PLANS.by("Nation")]
    expeditions: Annotated[
        list[Expedition] | None,
        Rows("Expeditions", LONGEST_PLAN, secret=True, unseen=True, stop=True, help=ROWS_HELP),
    ] = None
    text: Annotated[
        str, Text("Or in free text", LONGEST_PLAN, secret=True, unseen=True, asked=True)
    ] = ""


@procedure("Plan expeditions")
def plan(table: Table, given: Plan) -> None:
    """Expeditions stay secret until Planning ends. Then the tracker buys what they lack, and adds
    this turn's colonists where there is room (c0 for none)."""
    nation = given.by
    if given.expeditions is None and not given.text:
        raise Question("Type the expeditions, or none.", "expeditions")
    if given.expeditions and given.text:
        raise Refusal("Give expeditions or a plan in free text, and not both.", "text")
    rows = completed(table, nation, given.expeditions or ())
    cost = purchases.price(table, nation, to_buy(table, nation, rows))
    if cost > table.count(nation, "treasury"):  # SPI 6.25
        raise Refusal(f"{table.name(nation)} cannot pay for all of that.", "expeditions")
    if rows and PLANS.is_past(table):
        table.warn("That is late: expeditions are planned in Planning.")
        table.narration.reveals.append(nation)
        outfit(table, nation, rows)
        return
    PLANNED.set(table, nation, to=tuple(given.expeditions or ()) or None)
    if not given.text:
        common.mark_done(table, "buy", nation)
    PLANS.answer(table, nation, read_back(table, nation, rows) if rows else given.text or NONE)
