"""The templates, played by keys. The values are model-labelled."""

import pytest

from data import loader
from tests.support.driving import Hands

pytestmark = pytest.mark.usefixtures("templates")


@pytest.mark.parametrize("name", loader.templates())
def test_a_template_is_printed_by_name_and_has_no_mistake(cli, home, name):
    (home / "t.toml").write_text(cli(f"games template {name[:4]}").out, encoding="utf-8")
    ran = cli("games check t.toml")
    assert (ran.out, ran.err) == (f"No mistakes. It adds {name}.\n", "")
    assert name in cli("games").out.splitlines()[-1]


def test_the_ember_crown_to_a_rising(start, snapshot):
    game = start("ember-crown")
    hands = Hands(game.campaign)
    hands.type(" p ")
    snapshot(hands, "own-impulses")
    keys = hands.type("bfc<enter>3l1<enter>2<enter>5612<enter>611<enter>")
    assert keys == 19
    assert (game["rebels", "troops"], game["crown", "troops"]) == (4, 6)
    hands.type("<escape>2+<up><up>2-")  # two towns change hands
    hands.type("<down><down><down>5+pNN")  # unrest goes to 7
    assert game.shown["winner"] == ["rebels"]
    assert "Rebels win: the realm rises" in hands.screen


def test_seven_rivers_to_its_last_age(start, snapshot):
    game = start("seven-rivers")
    hands = Hands(game.campaign)
    hands.type(" 2+ <enter>e<enter>3c1<enter>2<enter>51111<enter>61<enter><enter><enter>")
    hands.type("61")
    snapshot(hands, "own-rounds")
    hands.type("11<enter>1<enter><escape>+")
    assert (game["clay", "armies"], game["elm", "armies"], game["clay", "lands"]) == (5, 2, 3)
    snapshot(hands, "own-nations")
    hands.type("N" * (8 + 10 + 10))
    assert game.shown["winner"] == ["clay", "gorse"]
    assert "the highest score, 18" in hands.screen


def test_frost_ridge_held_to_the_end(start, snapshot):
    game = start("frost-ridge")
    hands = Hands(game.campaign)
    keys = hands.type("  <enter>13<enter>4<enter>w<enter>5")
    snapshot(hands, "own-ratio")
    keys += hands.type("<enter>")
    assert (keys, game["blue", "strength"]) == (2 + 10, 22)
    hands.type("<escape>NN<enter>4<enter>")
    assert game["table", "weather"] == "fog"
    hands.type("N" * (4 + 5 + 5 + 4 + 4))
    assert (game.shown["winner"], game["blue", "strength"]) == (["blue"], 22 + 2 * 4)


def test_the_tracks_screen_has_the_tables_sheet_and_a_breakdown(start):
    hands = Hands(start("ember-crown").campaign)
    hands.type("gcv")
    hands.type("t<up>")
    assert "+10  for towns (5 × 2)" in hands.screen
    hands.type("<tab>+")
    assert "Unrest" in hands.screen
    assert hands.app.play.campaign.view.value("table", "unrest") == 3
    hands.type("<tab>")
    assert "the realm rises" in hands.screen


def crowd(count):
    """So many nations for two players. The last has no track at all."""
    ids = [f"n{number}" for number in range(count)]
    factions = ", ".join(f'{{ id = "{each}", name = "Nation {each}" }}' for each in ids)
    return f"""id = "crowd"
name = "Crowd"
turns = 2
players = 2
factions = [{factions}]
seats = [{{ id = "x", name = "Ex", players = 2, factions = {ids[:9]} }},
         {{ id = "y", name = "Wye", players = 2, factions = {ids[9:]} }}]
victory.by_seat = true
tracks = [{{ id = "vp", name = "VP", start = 3, factions = {ids[:-1]} }}]
stages = [{{ id = "act", name = "Act", goes = "in-turn" }}]"""


def test_seventeen_nations_fit_the_screens(put, start, cli, snapshot):
    put(crowd(17))
    game = start("crowd")
    assert max(map(len, cli("show 'game 1'").out.splitlines())) < 80
    hands = Hands(game.campaign, size=(140, 40))
    assert "Nation n16" in hands.screen
    assert "b battle" not in hands.screen
    hands.type(" +S")
    snapshot(hands, "own-crowd")
    assert "Ex 28 · Wye 21" in hands.screen
