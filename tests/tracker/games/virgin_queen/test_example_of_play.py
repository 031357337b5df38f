"""The publisher's examples, entered as a table would, with each figure that they print."""

import re
from pathlib import Path

import pytest

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.cards.deck import CARDS
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.state import ACTIVATED, CARD_CP, INFORMANT, RULER, WAR

GAME = "virgin-queen"
# SB pp. 16-18: the number, name and CP of each card, with its kind if it is no plain event
BOOKS_CARDS = """
1 Grand Vizier, 5 home; 2 Ottoman Tribute, 5 home; 9 Fire Ships, 1 combat;
21 Foreign Volunteers, 5; 30 Ruler Falls Ill, 3; 79 Synod of Emden, 3; 83 Dutch Revolt, 2 mandatory;
3 Spanish Road, 5 home; 13 Reiters, 1 response; 40 Tilbury Speech, 1 combat;
43 Experienced Pilot, 1 response; 46 Spanish Fury, 4 response; 52 Foxe's Book of Martyrs, 2;
53 Grand Tour, 4; 94 God's Secret Agents, 3; 4 German Intervention, 2 mandatory;
19 Diplomatic Miscue, 3; 31 Treachery!, 5; 36 The Virgin Queen, 5 home; 81 Walsingham, 4 home;
96 Richard Topcliffe, 3; 7 Desperate Assault, 1 combat; 33 Gouvernante de France, 5 home;
76 Untimely Death, 2 mandatory; 80 The Black Queen, 5 home; 85 Murad III, 2 mandatory;
98 Sultana Safiye, 3; 16 Sultan's Harem, 5 response; 32 Calvinist Zeal, 5 home;
42 Catherine's Flying Squadron, 2 response; 84 Henry III, 2 mandatory; 91 Cipher Key, 2;
89 Mary Queen of Scots, 3 response; 45 Scurvy, 1 response; 48 Commissioned from Italy, 3;
49 Conquest of the Philippines, 4; 60 John Knox, 2
"""

BY_NAME = {"card": CARDS.place, "key": KEYS.holder, "ruler": RULER.get}
FACTS = {
    "active": lambda table: table.active[0],
    "baseline": lambda table: ACTIVATED.get(table, "holy-roman").baseline,
    "cp": CARD_CP.get,
    "england.piracy-vp": lambda table: points.gained(table, "england", "piracy"),
    "informants": lambda table: list(INFORMANT.all(table).values()).count("active"),
    "wars": lambda table: ",".join("-".join(pair) for pair in WAR.all(table)),
}


def figure(game, entry, name):
    """A result of the last command, a fact, one power's track, or every power's."""
    if entry and name in (entry.outcome or {}):
        return entry.outcome[name]
    if name == "totals":
        return ",".join(re.findall(r" = (\d+)", " ".join(entry.working)))
    if name in FACTS:
        return FACTS[name](game.table)
    kind, _, subject = name.partition(".")
    if kind in BY_NAME:
        return BY_NAME[kind](game.table, subject)
    if "." in name:
        return game[tuple(name.split("."))]
    return ",".join(str(game[power, name]) for power in game.table.factions)


def test_the_37_cards_of_the_example(start):
    table = start(GAME, scenario="tournament", players=5).table
    listed = re.findall(r"(\d+) ([^,]+), (\d) ?(\w*)", BOOKS_CARDS)
    assert len(listed) == 37
    for card, name, cp, kind in listed:
        found = CARDS.name(table, card), CARDS.cp(table, card), CARDS.kind(table, card)
        assert found == (name, int(cp), kind or "event")
        assert CARDS.is_in_play(table, card)
        assert CARDS.place(table, card) == "deck"


@pytest.mark.parametrize(
    ("file", "cards"), [("example-of-play.txt", "unnamed"), ("example-by-name.txt", "named")]
)
def test_the_scenario_books_example(start, file, cards):
    game = start(GAME, scenario="tournament", players=5, options={"hands": "yes", "cards": cards})
    lines = Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines()
    entry = None
    for number, line in enumerate(lines, 1):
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
