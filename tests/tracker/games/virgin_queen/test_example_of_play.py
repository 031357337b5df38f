"""The publisher's examples, entered as a table would, with each figure that they print."""

from pathlib import Path

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.state import ACTIVATED, INFORMANT, WAR

GAME = "virgin-queen"
EXAMPLE = Path(__file__).with_name("example-of-play.txt")

FACTS = {
    "active": lambda table: table.active[0],
    "baseline": lambda table: ACTIVATED.get(table, "holy-roman").baseline,
    "england.piracy-vp": lambda table: points.gained(table, "england", "piracy"),
    "informants": lambda table: list(INFORMANT.all(table).values()).count("active"),
    "wars": lambda table: ",".join("-".join(pair) for pair in WAR.all(table)),
}


def figure(game, entry, name):
    """A result of the last command, a fact, one power's track, or every power's."""
    if entry and name in (entry.outcome or {}):
        return entry.outcome[name]
    if name == "totals":
        return ",".join(line.rpartition(" ")[2] for line in entry.working if " = " in line)
    if name in FACTS:
        return FACTS[name](game.table)
    if "." in name:
        return game[tuple(name.split("."))]
    return ",".join(str(game[power, name]) for power in game.table.factions)


def test_the_scenario_books_example(start):
    game = start(GAME, scenario="tournament", players=5, options={"hands": "yes"})
    entry = None
    for number, line in enumerate(EXAMPLE.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith(("#=", "#~")):
            expected = dict(pair.split("=") for pair in line.split()[1:])
            found = {name: str(figure(game, entry, name)) for name in expected}
            assert found == expected, f"line {number}"
        elif line and not line.startswith("#"):
            command, _, warning = line.partition("  # warns: ")
            entry = game.do(command)
            said = " ".join(entry.warnings)
            assert warning in said if warning else not said, f"line {number}"
    assert not game.table.owed()


def test_the_rulebooks_huguenot_lent(start):
    entry = start(GAME).do("conversion named=lent rolls=1,1,2,3,4,5,6 calm=no")
    assert entry.outcome == {"major": 2, "minor": 2, "unrest": 1}


def test_the_rulebooks_rebellion_at_lyon(start):
    game = start(GAME)
    entry = game.do("rebellion cp=3 in=france units=1 home=no attacker-rolls=1,2,5")
    assert entry.outcome == {"hits": 1, "result": "succeeds", "spaces": 3, "regulars": 1}
    assert WAR.get(game.table, "france", "protestant")
