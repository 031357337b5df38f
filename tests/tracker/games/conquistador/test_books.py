"""A recorded game of 21 turns, checked against books kept here from the rules."""

import re
from collections import Counter, defaultdict

from tests.support import paths
from tracker.games.conquistador.economy import books

RECORDED = paths.RECORDED / "conquistador" / "four-nations.txt"
PRICES = {"caravel": 4, "carrack": 8, "soldier": 4, "colonist": 0, "bound": 2}
UPKEEP = {"caravel": 1, "carrack": 2, "soldier": 1, "colonist": 2, "bound": 0}
LEVELS = [1] * 5 + [2] * 5 + [3] * 5 + [4] * 6  # made up, as the soldier's upkeep is


class Books:
    def __init__(self):
        self.ducats = Counter(england=290, france=240, holland=190, denmark=200)
        self.units, self.settled, self.turn, self.graft = defaultdict(Counter), Counter(), 1, set()

    def enter(self, line):
        verb, given = line.split()[0], dict(re.findall(r"(\S+)=(\S+)", line))
        by = given.get("by")
        if verb == "council":
            self.ducats[by] += int(given["taxes"]) + 20 * (given["event"] == "middle-class")
            self.ducats[by] -= min(50, self.ducats[by]) * (given["event"] == "costly-war")
            self.graft |= {by} if given["event"] == "graft" else set()
        elif verb == "buy":
            for kind, count in re.findall(r"(\w+):(\d+)", given["units"]):
                self.ducats[by] -= PRICES[kind] * int(count) * (1 + (by in self.graft))
                self.units[by][kind] += int(count)
        elif verb == "sheet":
            self.settled[by] = int(given["has"].removeprefix("colonists:"))
        elif verb == "pay":
            self.ducats[by] -= int(given["ducats"])
            self.ducats[given["to"]] += int(given["ducats"])
        elif verb == "smuggling":
            self.ducats["holland"] += 5 * max(0, int(given["die"]) + 2 - max(0, 7 - self.turn))
        elif verb == "income":
            level = LEVELS[self.turn - 1]
            for nation in list(self.ducats):
                self.ducats[nation] += min(20, self.settled[nation]) * level * 2 + level
                self.ducats[nation] -= 2 * level * bool(self.settled[nation])
                self.ducats["holland"] += 2 * level * bool(self.settled[nation])
        elif line == "next turn":
            for nation, units in self.units.items():
                due = sum(UPKEEP[kind] * count for kind, count in units.items())
                self.ducats[nation] -= due * (1 + (nation in self.graft))
            self.turn, self.graft = self.turn + 1, set()


def test_the_books_balance_for_21_turns(start):
    game, own = start("conquistador"), Books()
    for line in RECORDED.read_text().splitlines():
        if not line.startswith("#"):
            game.do(line)
            own.enter(line)
            assert {nation: game[nation, "treasury"] for nation in own.ducats} == own.ducats, line
    every = [list(books.statements(game.table, nation)) for nation in own.ducats]
    for statements, ducats in zip(every, own.ducats.values(), strict=True):
        assert [x.turn for x in statements] == list(range(1, 22))
        assert statements[0].opening + sum(sum(x.lines.values()) for x in statements) == ducats
    assert sum(x.lines.get("transfers", 0) for statements in every for x in statements) == 0
    assert (game.shown["finished"], game.shown["owed"]) == (True, {})
