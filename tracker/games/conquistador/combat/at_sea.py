"""The expeditions that fight a naval battle, and what their rows of the log lose in it."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

from tracker import words
from tracker.games.conquistador.economy import gold
from tracker.games.conquistador.expeditions import log_sheet, ships, units
from tracker.rules.fields import Force
from tracker.state.table import Table

NO_EXPEDITION = "none"  # the ships that fought are on no row of the log


def expeditions(table: Table, nation: str) -> dict[str, Force]:
    """Return the ships and cargo of each expedition that has ships to lose, by its number."""
    found = {}
    for number, one in log_sheet.of(table, nation).items():
        if afloat := ships.of_kinds(log_sheet.afloat(table, nation, one), ships.SHIPS):
            found[str(number)] = afloat | log_sheet.aboard(table, nation, one)
    return found


def names(table: Table, nation: str) -> dict[str, str]:
    rows = log_sheet.of(table, nation)
    return {key: units.place_name(table, rows[int(key)].to) for key in expeditions(table, nation)}


def likeliest(rows: dict[str, Force], force: Force) -> list[str]:
    """Pick the smallest expedition that has all of a force's ships, or else all of them."""
    fought = Counter(ships.of_kinds(force, ships.SHIPS))
    able = [key for key, row in rows.items() if fought <= Counter(row)]
    able.sort(key=lambda key: units.count_of(rows[key], *ships.SHIPS))
    return able[:1] or list(rows)


@dataclass
class Fleet:
    """The expeditions on one side of a battle, as they were before it."""

    nation: str
    rows: dict[str, Force]
    is_guess: bool
    load: int  # the gold that they are likely to carry

    @classmethod
    def find(cls, table: Table, nation: str, named: list[str], force: Force) -> Self:
        """Take the named expeditions, or else those that fit the force best."""
        rows = expeditions(table, nation)
        fought = {key: rows[key] for key in named or likeliest(rows, force) if key in rows}
        loads = log_sheet.gold_aboard(table, nation) if log_sheet.is_final_phase(table) else {}
        load = sum(loads.get(int(key), 0) for key in fought)
        return cls(nation, fought, len(rows) > 1 and not named, load)

    @property
    def force(self) -> Counter[str]:
        return sum(map(Counter, self.rows.values()), Counter[str]())

    def drowned_colonists(self, lost: Force) -> Force:
        """Count the colonists for whom the surviving ships have no room (SPI 8.31)."""
        left = self.force - Counter(lost)
        excess = units.count_of(left, *ships.PASSENGERS) - ships.room(left)
        return (
            {"colonist": min(excess, left["colonist"])} if excess > 0 and left["colonist"] else {}
        )

    def lose(self, table: Table, side: str, lost: Force, gold_lost: int | None) -> None:
        """Take a side's losses off its rows, and ask what gold went with them."""
        who = table.name(self.nation)
        if self.is_guess and any(lost.values()):
            question = f"Which of {who}'s expeditions fought?"
            table.offer(f"{side}-expedition", question, ",".join(self.rows))
            rows = log_sheet.of(table, self.nation)
            places = words.series(units.place_name(table, rows[int(x)].to) for x in self.rows)
            table.warn(f"{who}'s losses are taken from its ships for {places}. If not, correct it.")
        left = Counter(lost)
        for key, force in self.rows.items():
            one = log_sheet.of(table, self.nation)[int(key)]
            gone = left & Counter(force)
            left -= gone
            kept = {"ships": Counter(one.ships) - gone, "cargo": Counter(one.cargo) - gone}
            log_sheet.update(table, self.nation, int(key), **kept)
        if gold.sink(table, self.nation, lost, self.load, gold_lost, f"{side}-gold"):
            table.show("If a ship is taken as a prize, add its gold to the captor's Gold track.")
