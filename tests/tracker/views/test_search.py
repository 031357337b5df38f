import pytest

from data import loader
from tracker import words
from tracker.catalog import standalone
from tracker.rules.game import rules_of
from tracker.rules.procedure import by_any_id
from tracker.views import reference
from tracker.views.search import NOT_NOW, Index

# What each word must find first: a form's command, or else the name of a track or a note.
FIRST = {
    "virgin-queen": {
        "siege": "assault",
        "besieging": "assault",
        "key": "key",
        "keys": "key",
        "rouen": "key name=rouen",
        "marry": "betroth",
        "married": "betroth",
        "spy": "intelligence",
        "spies": "intelligence",
        "gift": "deal",
        "loan": "deal",
        "preaching": "conversion",
        "murder": "assassination",
        "pirates": "piracy",
        "mercenaries": "Building units",
        "moving": "Moving",
        "papal bull": "excommunication",
        "venice": "influence minor=venice",
        "second circumnavigation": "award for=second-voyage",
    },
    "conquistador": {
        "post": "post",
        "trading posts": "post",
        "loans": "pay",
        "borrowing": "pay",
        "maintenance": "upkeep",
        "plunder": "loot",
        "exploring": "discover",
        "revolt": "uprising",
        "storm": "naval-attrition",
        "pirates": "buccaneers",
        "turn order": "initiative",
        "cape horn": "cape",
        "hex": "Positions on the map",
        "treasury": "Treasury",
        "mississippi": "discover what=mississippi",
    },
    "maria": {
        "siege": "fortress",
        "conquering": "fortress",
        "fight": "battle",
        "army": "muster",
        "emperor": "election",
        "treaties": "deal",
        "politics": "bid",
        "bidding": "bid",
        "unsupplied": "supply",
        "supply train": "train",
        "expeditionary corps": "off-map",
        "tactical cards": "Hand",
        "force march": "Moving",
        "subs": "subsidy",
        "koln": "fortress name=koln",
    },
    "conquest": {
        "attack": "land",
        "sea battle": "naval",
        "legions": "recruit",
        "galleys": "recruit",
        "bidding": "auction",
        "senate": "vote",
        "marching": "move",
        "ships": "sail",
        "tokens": "influence",
        "cities": "city",
        "money": "Talents",
        "caesar": "Units and leaders",
        "roads": "Roads",
        "resign": "drop-out",
        "egyptus": "influence province=egyptus",
    },
}


@pytest.mark.parametrize("game", FIRST)
def test_players_words_find_the_right_thing_first(game):
    table = standalone.bare_table(game)
    index = Index(table, rules_of(table).procedures)
    found = {word: index.find(word)[0] for word in FIRST[game]}
    assert {word: each.command or each.name for word, each in found.items()} == FIRST[game]


@pytest.mark.parametrize("game", FIRST)
def test_every_search_word_leads_somewhere_and_every_command_to_itself(game):
    table = standalone.bare_table(game)
    forms = rules_of(table).procedures
    known = loader.search_words(game)
    assert known.forms.keys() <= by_any_id(forms).keys()
    assert known.tracks.keys() <= {track.id for track in table.setup.game.tracks}
    index = Index(table, forms)
    assert [index.find(one.id)[0].procedure for one in forms] == list(forms)


@pytest.mark.parametrize(
    "forms", ["spy spies spying", "tax taxes taxed", "wedding weddings", "pass passes passing"]
)
def test_endings_make_no_difference(forms):
    assert len({words.stem(word) for word in forms.split()}) == 1


def test_a_form_that_does_not_apply_is_named_as_such(start):
    found = Index(start("conquistador").table).find("slave purchase")
    assert "Slave purchase or fort" in [each.name for each in found if each.kind == NOT_NOW]


def test_what_matches_nothing_finds_nothing(start):
    index = Index(start("maria").table)
    assert index.find("zeppelin") == index.find("?!") == []


@pytest.mark.parametrize(
    ("word", "first"),
    [("siege", "Assault"), ("key", "Keys"), ("loans", "Form: Deal between two powers")],
)
def test_the_reference_knows_the_same_words(start, word, first):
    table = start("virgin-queen").table
    assert reference.search(table, reference.articles(table), word)[0].name == first
