"""A voyage in one naval phase: its bounds, its attrition column and its losses (SPI 9)."""

import re
from collections import Counter
from dataclasses import dataclass

from tracker import words
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.common import NO_EFFECT
from tracker.games.conquistador.economy import gold
from tracker.games.conquistador.expeditions import leaders, log_sheet, ships, units
from tracker.games.conquistador.state import BOUNDS_SAILED, LANDED_IN, USUAL_BOUNDS, Expedition
from tracker.rules import dice, once, printed_tables
from tracker.rules.fields import Force
from tracker.state.table import UNKNOWN, Table

CHART = "naval-attrition"
LAST_COLUMN = 9  # the "9+" column, SPI 9.3
KIND_OF_LETTER = {"C": "colonist", "S": "soldier"}
KNOWN_RESULTS = (NO_EFFECT, "C", "S")  # only the map explains the other results


@dataclass
class Voyage:
    """An expedition on the log sheet, or else all of a nation's ships that are on none."""

    nation: str
    number: int
    logged: Expedition | None = None

    @property
    def key(self) -> str:
        return self.nation if self.number == 1 else f"{self.nation}-{self.number}"

    def name(self, table: Table) -> str:
        who = table.name(self.nation)
        return f"{who} ({units.place_name(table, self.logged.to)})" if self.logged else who


def phase(table: Table) -> str:
    return "home" if log_sheet.is_final_phase(table) else "out"


def unlogged_bounds(table: Table, nation: str) -> int:
    logged = log_sheet.needs(log_sheet.of(table, nation).values())
    return table.count(nation, "bounds") - logged["bound"]


def voyages_of(table: Table, nation: str) -> list[Voyage]:
    """List a nation's voyages that have yet to roll. A galleon fleet never does (SPI 7.14)."""
    logged = log_sheet.of(table, nation)
    found = []
    for number, one in logged.items():
        sailed = one.sailed_home if log_sheet.is_final_phase(table) else one.sailed_out
        if sailed is None and ships.of_kinds(log_sheet.afloat(table, nation, one), ships.SHIPS):
            found.append(Voyage(nation, number, one))
    if not logged or unlogged_bounds(table, nation) > 0:
        found.append(Voyage(nation, len(logged) + 1))
    return found


def voyages(table: Table) -> list[Voyage]:
    """List the voyages of the nations that have ships, or of all if no ships are counted."""
    seafarers = [nation for nation in table.order if ships.fleet(table, nation)] or table.order
    return [each for nation in seafarers for each in voyages_of(table, nation)]


def warn_of_missed_rolls(table: Table) -> None:
    """Warn of expeditions that set out and have not rolled (SPI 9.11)."""
    missed = [each for each in voyages(table) if each.logged and not is_spared(table, each)]
    if log_sheet.is_final_phase(table):  # one with no bounds left has stayed in port
        missed = [
            each for each in missed if each.logged and log_sheet.returns_to_europe(each.logged)
        ]
    if missed:
        names = words.series(each.name(table) for each in missed)
        table.warn(f"No naval attrition is entered for {names}.")


def bounds_left(table: Table, voyage: Voyage) -> int | None:
    """Count the bounds that are bought and not yet sailed. None if no purchase is on record."""
    if voyage.logged:
        return log_sheet.bounds_left(voyage.logged)
    bought = unlogged_bounds(table, voyage.nation)
    return bought - BOUNDS_SAILED.get(table, voyage.nation) if bought > 0 else None


def usual_bounds(table: Table, voyage: Voyage) -> int | None:
    """Suggest what the last expedition on this route sailed, if this one has bounds for it."""
    one = voyage.logged
    usual = USUAL_BOUNDS.get(table, phase(table), one.start, one.to) if one else None
    return usual if one and usual and usual <= log_sheet.bounds_left(one) else None


def record_bounds(table: Table, voyage: Voyage, bounds: int) -> None:
    if voyage.logged is None:
        BOUNDS_SAILED.add(table, voyage.nation, amount=bounds)
        return
    log_sheet.update(table, voyage.nation, voyage.number, **{f"sailed_{phase(table)}": bounds})
    title = f"The naval attrition of {voyage.name(table)}"
    once.record(table, f"{CHART}/{phase(table)}/{voyage.key}", title, table.turn)
    if bounds:
        USUAL_BOUNDS.set(table, phase(table), voyage.logged.start, voyage.logged.to, to=bounds)


def read_losses(result: str) -> Force:
    """Read a result's colonists and soldiers as on the land table. Any other result is empty."""
    if not re.fullmatch(r"(?:[1-9]?[CS][\s,+]*)+\*?", result):
        return {}
    pieces = re.findall(r"([1-9]?)([CS])", result)
    return {KIND_OF_LETTER[letter]: int(count or 1) for count, letter in pieces}


def landed_in(table: Table, voyage: Voyage, kind: str) -> str | None:
    """Return where units landed in this naval phase, since they still roll (SPI 9.21)."""
    if log_sheet.is_final_phase(table):
        return None
    if voyage.logged:
        return voyage.logged.landed_in or None
    return LANDED_IN.get(table, voyage.nation, kind)


def at_risk(table: Table, voyage: Voyage, kind: str) -> int:
    """Count the units of a kind that can have been on the voyage in this phase (SPI 9.22)."""
    count = still_aboard(table, voyage, kind)
    if area := landed_in(table, voyage, kind):
        there = units.count_at(table, voyage.nation, kind, area)
        count += min(there, voyage.logged.ashore.get(kind, 0)) if voyage.logged else there
    return count


def still_aboard(table: Table, voyage: Voyage, kind: str) -> int:
    if voyage.logged and kind in units.COLUMN_OF:
        return log_sheet.aboard(table, voyage.nation, voyage.logged).get(kind, 0)
    return units.in_no_area(table, voyage.nation, kind)


def has_buccaneer_leader(table: Table, voyage: Voyage) -> bool:
    leader = voyage.logged.leader if voyage.logged else ""
    return leader in leaders.serving(table, voyage.nation, "buccaneer")


def usual_losses(table: Table, voyage: Voyage, result: str, is_beyond: bool) -> Force:
    usual = read_losses(result)
    if voyage.logged is None and not units.keeps_sheets(table, voyage.nation):
        return usual
    found = {kind: min(count, at_risk(table, voyage, kind)) for kind, count in usual.items()}
    if voyage.logged and (is_beyond or not has_buccaneer_leader(table, voyage)):  # 16.6.3
        short = usual.get("soldier", 0) - found.get("soldier", 0)
        found |= units.present({"buccaneer": min(short, at_risk(table, voyage, "buccaneer"))})
    return found


def take_losses(table: Table, voyage: Voyage, lost: Force) -> None:
    """Take losses from the units aboard, and then from those that landed (SPI 9.21)."""
    nation = voyage.nation
    one = voyage.logged
    lost_ashore = Counter[str]()
    for kind, count in lost.items():
        aboard = min(count, still_aboard(table, voyage, kind))
        lost_ashore[kind] = count - aboard
        units.lose(table, nation, {kind: aboard}, units.SHIPS)
        units.lose(table, nation, {kind: count - aboard}, landed_in(table, voyage, kind))
    if one is None:
        return
    log_sheet.update(
        table,
        nation,
        voyage.number,
        ships=Counter(one.ships) - Counter(lost),
        cargo=Counter(one.cargo) - Counter(lost),
        ashore=Counter(one.ashore) - lost_ashore,
    )


def look_up(table: Table, voyage: Voyage, column: int, die: int, may_ask: bool) -> str | None:
    """Return the result of a roll, or None if the chart lacks it."""
    place = common.mark_cell(table, CHART, die, common.column_for(table, CHART, column))
    cell = printed_tables.wish(table, *place) if may_ask else table.cell(*place)
    result = None if cell in (None, UNKNOWN) else str(cell)
    table.show(f"{table.name(voyage.nation)}: column {place[2]}, die {die}: {result or '?'}")
    return result


def throw(table: Table, nation: str, key: str, thrown: list[int] | None, twice: bool) -> list[int]:
    if not twice:
        return [dice.pips(table, key, thrown, 1, nation)]
    faces = dice.take(table, key, thrown, 2, dice.D6, "it rolls twice on 9+")
    dice.note_pips(table, nation, faces, by_app=not thrown)
    return faces


def losses_from(
    table: Table, voyage: Voyage, result: str | None, is_beyond: bool
) -> tuple[Force, str]:
    """Return what a result usually costs, and why the players should check that, if they should."""
    usual = usual_losses(table, voyage, result or "", is_beyond)
    if result not in KNOWN_RESULTS:
        return usual, "check the key on your map"
    is_short = voyage.logged is None and usual != read_losses(result)
    return usual, "no more of them sailed" if is_short else ""


def is_spared(table: Table, voyage: Voyage) -> bool:
    """Check for buccaneers alone under a leader, who roll only beyond their bounds (16.6.3)."""
    is_mixed = voyage.logged is None or set(voyage.logged.ships) - set(ships.BUCCANEER_SHIPS)
    return not is_mixed and has_buccaneer_leader(table, voyage)


def sail(
    table: Table,
    voyage: Voyage,
    bounds: int,
    thrown: list[int] | None,
    typed: Force,
    gold_lost: int | None,
    prefix: str,
) -> tuple[str | None, Force]:
    """Roll for a voyage, and take the typed losses or else the usual ones.

    Return the result, if it is known, and the losses. The form's keys begin with `prefix`.
    """
    who = voyage.name(table)
    left = bounds_left(table, voyage)
    is_beyond = left is not None and bounds > left
    record_bounds(table, voyage, bounds)
    if is_beyond:  # SPI 9.3
        table.say(f"{who} sails beyond the bounds that it bought, and rolls on 9+")
    elif is_spared(table, voyage):
        table.show(f"{who}: its Buccaneer Leader spares it the roll.")
        return NO_EFFECT, {}
    twice = is_beyond and bounds > LAST_COLUMN
    usual = Counter[str]()
    results = []
    doubt = ""
    for die in throw(table, voyage.nation, f"{prefix}die", thrown, twice):
        result = look_up(table, voyage, LAST_COLUMN if is_beyond else bounds, die, not typed)
        losses, why = losses_from(table, voyage, result, is_beyond)
        if result and why and not typed:
            table.warn(f"{result} is taken to cost {who} {units.in_words(losses)}: {why}.")
        usual.update(losses)
        results.append(result)
        doubt = doubt or why
    if doubt and not table.standalone:
        suggested = areas.write_units(usual) or "0"
        table.offer(f"{prefix}loses", f"Which units does {who} lose?", suggested)
    lost = units.present(typed or usual)
    if log_sheet.is_final_phase(table) or gold_lost is not None:
        load = log_sheet.gold_aboard(table, voyage.nation).get(voyage.number, 0)
        gold.sink(table, voyage.nation, lost, load, gold_lost, f"{prefix}gold")
    take_losses(table, voyage, lost)
    return None if None in results else " ".join(map(str, results)), lost
