"""Whatever is played and corrected, a nation's units are those it gained less those it lost."""

import random
from collections import Counter

import pytest

from tracker.games.conquistador.expeditions import units

NATIONS = ("england", "france")
KINDS = ("colonist", "soldier")
SHIPS = ("caravel", "carrack", "seas-caravel", "seas-carrack")
AREAS = ("maritime", "east-coast", "bahamas")
PLACES = (*AREAS, "ships")
STOCK = 25  # of each kind in each place, which is more than play can use up


class Tally:
    """What each entry in force did to the counts and to the sheets, by the test's own reckoning."""

    def __init__(self):
        self.entries = {}
        self.earlier = []

    def record(self, number, change):
        self.earlier.append(dict(self.entries))
        self.entries[number] = change

    def undo(self):
        self.entries = self.earlier.pop()

    def __getitem__(self, key):
        return sum(change[key] for change in self.entries.values() if change)


def random_ship_entry(rng):
    nation, rival = rng.sample(NATIONS, 2)
    kind, count = rng.choice(("caravel", "carrack")), rng.randint(1, 2)
    force = f"{kind}:{count}"
    battle = f"naval by={rival} against={nation} attacker=k1 defender=k2v2 die=1"
    command, signs = rng.choice(
        [
            (f"buy by={nation} units={force}", {kind: 1}),
            (f"prizes by={nation} ships={force}", {kind: 1}),
            (f"seas by={nation} build={force}", {f"seas-{kind}": 1}),
            (f"seas by={nation} move={force}", {kind: -1, f"seas-{kind}": 1}),
            (f"{battle} defender-loses={force}", {kind: -1}),
            (f"{battle} seas=yes defender-loses={force}", {f"seas-{kind}": -1}),
            (f"naval-attrition by={nation} bounds=9 die=6 loses={force}", {kind: -1}),
            (f"treasure-fleet by={nation} strength=24 die=6 loses={force}", {kind: -1}),
        ]
    )
    return command, Counter({(nation, ship, None): sign * count for ship, sign in signs.items()})


def random_entry(rng):
    """A command, and its changes by (nation, kind, place). The place None is the whole count."""
    if rng.random() < 1 / 3:
        return random_ship_entry(rng)
    nation, kind, count = rng.choice(NATIONS), rng.choice(KINDS), rng.randint(1, 2)
    area, other = rng.sample(AREAS, 2)
    start, end = rng.sample(PLACES, 2)
    force = f"{kind}:{count}"
    battle = f"land against={nation} defender=s4 column=1-1 die=1 defender-loses={force}"
    march = f"move by={nation} units={force}"
    command, signs = rng.choice(
        [
            (f"buy by={nation} units={force}", {None: 1}),
            (f"{march} from={start} to={end}", {start: -1, end: 1}),
            (f"{march} from={area} to={other}", {area: -1, other: 1}),
            (f"landing {nation}={area} {nation}-units={force}", {area: 1}),
            (f"{battle} area={area}", {None: -1, area: -1}),
            (battle, {None: -1}),
            (f"naval-attrition by={nation} bounds=9 die=6 loses={force}", {None: -1}),
            (
                f"attrition by={nation} area={area} level=5 die=5 loses={force}",
                {None: -1, area: -1},
            ),
        ]
    )
    return command, Counter({(nation, kind, place): sign * count for place, sign in signs.items()})


def stocked(start):
    game = start("conquistador", players=3)  # Holland brings the Command of the Seas
    for nation in NATIONS:
        game.do(*(f"{nation} {kind} ={STOCK * len(PLACES)}" for kind in KINDS))
        game.do(*(f"{nation} {ship} ={STOCK}" for ship in SHIPS))
        game.do(*(f"sheet by={nation} area={area} has=c{STOCK}s{STOCK}" for area in AREAS))
    return game


def check(game, tally):
    table = game.table
    for nation in NATIONS:
        for ship in SHIPS:
            assert table.count(nation, ship) == STOCK + tally[nation, ship, None]
        for kind in KINDS:
            assert table.count(nation, kind) == STOCK * len(PLACES) + tally[nation, kind, None]
            expected = {area: STOCK + tally[nation, kind, area] for area in AREAS}
            assert units.by_area(table, nation, kind) == expected
            everywhere = sum(units.count_at(table, nation, kind, x) for x in (*PLACES, "europe"))
            fallen = units.lost_somewhere(table, nation, kind)
            assert everywhere - fallen == table.count(nation, kind)


@pytest.mark.parametrize("seed", range(3))
def test_units_are_conserved_through_play_and_corrections(start, seed):
    game = stocked(start)
    rng = random.Random(seed)
    tally = Tally()
    for _ in range(90):
        command, change = random_entry(rng)
        in_force = [
            number for number, each in tally.entries.items() if each and isinstance(number, int)
        ]
        verb = rng.choice(["do"] * 6 + ["void", "amend", "revise", "undo"]) if in_force else "do"
        if verb == "do":
            tally.record(game.do(command).id, change)
        elif verb == "undo":
            game.do("undo")
            tally.undo()
        else:
            number = rng.choice(in_force)
            entry = game.do(f"void {number}" if verb == "void" else f"{verb} {number} {command}")
            tally.record(number, change if verb == "revise" else None)
            if verb == "amend":  # an amendment stands until it is undone
                tally.entries[f"amendment {entry.id}"] = change
        check(game, tally)

    # Putting the sheets right for the losses that had no area then costs nobody a unit more.
    for nation in NATIONS:
        for kind in KINDS:
            fallen = units.lost_somewhere(game.table, nation, kind)
            left = STOCK + tally[nation, kind, "maritime"] - fallen
            game.do(f"sheet by={nation} area=maritime has={kind}s:{left}")
            assert game[nation, kind] == STOCK * len(PLACES) + tally[nation, kind, None]
