"""A recorded game of 21 turns, with control and the score worked out here from its board."""

import re
from collections import Counter
from typing import NamedTuple

from tests.support import paths

RECORDED = paths.RECORDED / "conquistador" / "areas.txt"
NATIONS = ("england", "france")
LEVELS = [1] * 5 + [2] * 5 + [3] * 5 + [4] * 6  # made up, as the soldier's upkeep is
PART_OF = {"newfoundland": "maritime", "bahamas": "caribbean", "puerto-rico": "caribbean"}
DOUBLED = ("bahamas", "puerto-rico")
GREAT_LAKES_FURS = 4  # 24.1


class Hex(NamedTuple):
    nation: str
    area: str
    is_coast: bool
    colonists: int
    soldiers: int


def controls(nation, hexes):
    """Apply the five conditions of SPI 19.1. Every area that is settled here has a coast."""
    own = [each for each in hexes if each.nation == nation]
    colonists = sum(each.colonists for each in own)
    ports = {each.nation for each in hexes if each.is_coast and each.colonists}
    return (
        colonists >= 0.5 * sum(each.colonists for each in hexes)
        and sum(each.soldiers for each in own) >= 0.75 * sum(each.soldiers for each in hexes)
        and ports == {nation}
        and colonists >= 3
        and len([each for each in own if each.colonists]) >= 2
    )


class Board:
    def __init__(self):
        self.ducats = Counter(england=290, france=240)
        self.hexes = []
        self.posts = Counter()  # in the Great Lakes, whose natives are all the owner's allies
        self.turn = 1

    def enter(self, line):
        given = dict(re.findall(r"(\S+)=(\S+)", line))
        if line.startswith("#@"):
            self.place(*line.split()[1:])
        elif line.startswith("council"):
            self.ducats[given["by"]] += int(given["taxes"])
        elif line.startswith("post"):
            self.posts[given["by"]] += 1
        elif line == "next turn":
            self.close_turn()

    def place(self, nation, area, *stacks):
        self.hexes = [each for each in self.hexes if (each.nation, each.area) != (nation, area)]
        for stack in stacks:
            terrain, colonists, soldiers = re.fullmatch(r"(\w+):(\d+)\+?(\d*)", stack).groups()
            is_coast = terrain == "coast"
            self.hexes.append(Hex(nation, area, is_coast, int(colonists), int(soldiers or 0)))

    def close_turn(self):
        level = LEVELS[self.turn - 1]
        for each in self.hexes:
            drawn = min(5, each.colonists) * level  # SPI 14.21
            self.ducats[each.nation] += 2 * drawn if each.area in DOUBLED else drawn
            self.ducats[each.nation] -= 2 * each.colonists + each.soldiers
        for nation in NATIONS:
            self.ducats[nation] += level  # the open fisheries, 25.3
            self.ducats[nation] += self.posts[nation] * (GREAT_LAKES_FURS * level - 1)
        self.turn += 1

    def areas(self, nation):
        by_area = {}
        for each in self.hexes:
            by_area.setdefault(PART_OF.get(each.area, each.area), []).append(each)
        by_area.pop("caribbean", None)  # Spain still holds its towns there, 20
        settled = [area for area, hexes in by_area.items() if controls(nation, hexes)]
        return len(settled) + self.posts[nation]  # 24.10

    def score(self, nation):
        return 2 * self.ducats[nation] + 150 * self.areas(nation) + 15  # SPI 20.0, and 19


def test_control_and_the_score_are_right_at_every_turn(start):
    game = start("conquistador", players=2)
    board = Board()
    counts = []
    for line in RECORDED.read_text().splitlines():
        board.enter(line)
        if not line.startswith("#"):
            game.do(line)
        if line == "next turn":
            counts.append(tuple(map(board.areas, NATIONS)))
            for nation in NATIONS:
                found = game[nation, "areas"], game[nation, "score"]
                assert found == (board.areas(nation), board.score(nation)), (board.turn, nation)
    assert len(counts) == 21
    assert len(set(counts)) > 5  # areas are won and lost along the way
    assert game.shown["winner"] == [max(NATIONS, key=board.score)]
    assert game.shown["winner"] != [max(NATIONS, key=board.ducats.get)]  # control decided it
