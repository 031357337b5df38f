"""A recorded five-player game, checked line by line against books kept here from the rules."""

import re
from collections import Counter, defaultdict

from tests.support import paths

RECORDED = paths.RECORDED / "conquest" / "five-players.txt"
PLAYERS = ["red", "blue", "green", "yellow", "black"]
PRICES = {"infantry": 5, "cavalry": 10, "catapult": 15, "galley": 15, "general": 20}


class Books:
    def __init__(self):
        self.talents, self.chaos, self.vp = (
            Counter(dict.fromkeys(PLAYERS, 80)),
            Counter(),
            Counter(),
        )
        self.tokens, self.cities, self.values = defaultdict(Counter), set(), {}

    def enter(self, line):
        verb, given = line.split()[0], dict(re.findall(r"(\S+)=(\S+)", line))
        by, place = given.get("by"), given.get("province")
        self.talents[by] -= int(given.get("bid", 0)) + int(given.get("cost", 0))
        if verb == "province":
            self.values[given["name"]] = [*map(int, given["vp"].split(",")), 0, 0, 0, 0]
        elif verb == "place":
            for each in place.split(","):
                self.tokens[each][by] += 1
        elif verb == "influence":
            self.talents[by] -= 10
            self.tokens[place][by] += 1
        elif verb == "city":
            self.cities.add((by, place))
        elif verb == "recruit":
            units = re.findall(r"(\w+):(\d+)", given["units"])
            self.talents[by] -= sum(PRICES[kind] * int(n) for kind, n in units)
            self.chaos[by] += 2
        elif verb == "special-tax":
            self.talents[by] += int(given["talents"])
            self.chaos[by] += int(given["talents"]) // 5
        elif verb == "land":
            self.chaos[by if given["retreat"] == "attacker" else given["against"]] += 2
        elif line == "next turn":
            self.close_season()

    def close_season(self):
        for place, held in self.tokens.items():
            ranks = sorted(set(held.values()), reverse=True)
            for player, n in held.items():
                self.talents[player] += n * (10 if (player, place) in self.cities else 5)
                self.vp[player] += self.values[place][ranks.index(n)]
        for player, _ in self.cities:
            self.chaos[player] = max(0, self.chaos[player] - 3)
        for level, loss in zip(sorted(set(self.chaos.values()))[::-1], (10, 5), strict=False):
            for player in PLAYERS:
                self.vp[player] -= loss * (self.chaos[player] == level)


def test_every_talent_is_accounted_for(start):
    game, books = start("conquest", players=5), Books()
    for line in RECORDED.read_text().splitlines():
        if line and not line.startswith("#"):
            assert not game.do(line).warnings, line
            books.enter(line)
            for track in ("talents", "chaos", "vp"):
                kept = getattr(books, track)
                assert [game[p, track] for p in PLAYERS] == [kept[p] for p in PLAYERS], line
    assert game.shown["winner"] == [books.vp.most_common(1)[0][0]]
    assert game.shown["owed"] == {}
