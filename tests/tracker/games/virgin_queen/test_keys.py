"""Keys by name. The set-ups are the scenario book's, and the other values are model-labelled."""

import pytest

from tests.conftest import Played
from tests.support import paths
from tests.support.driving import Hands
from tracker.errors import Question, Refusal
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.state import CAPTIVE
from tracker.rules.game import rules_of

GAME = "virgin-queen"
ACTION = "next to action"
STORM = "assault attacker=4 defender=0 attacker-hits=1 defender-hits=0"
REBEL = "rebellion cp=3 in=france units=0"


def counts(game, power):
    """A power's keys free of unrest, its keys in unrest, and its VP."""
    return game[power, "keys"], game[power, "unrest"], game[power, "vp"]


def listed(game, key):
    return game.shown["named"]["keys"][key]


def notes(game):
    return [getattr(note, "text", note) for note in rules_of(game.table).notes(game.table)]


@pytest.mark.parametrize(
    ("scenario", "players", "expected"),
    [
        *(("campaign", players, [6, 11, 4, 8, 4, 0]) for players in range(2, 7)),
        *(("tournament", players, [7, 12, 4, 6, 4, 2]) for players in range(2, 7)),
        ("tutorial", 2, [6, 8]),
    ],
)
def test_each_power_starts_with_a_name_for_every_key(start, scenario, players, expected):
    game = start(GAME, scenario=scenario, players=players)
    holders = [each["holder"] for each in game.shown["named"]["keys"].values()]
    assert [holders.count(power) for power in game.table.factions] == expected
    assert [game[power, "keys"] for power in game.table.factions] == expected


@pytest.mark.parametrize(
    ("scenario", "also"), [("campaign", {"rouen"}), ("tournament", {"amsterdam", "edinburgh"})]
)
def test_the_protestant_keys_of_each_set_up(start, scenario, also):
    keys = start(GAME, scenario=scenario).shown["named"]["keys"]
    always = {"london", "bristol", "york", "augsburg", "frankfurt", "la-rochelle"}
    assert {key for key in keys if keys[key]["protestant"]} == always | also


def test_a_named_key_moves_from_its_holder_and_undo_gives_it_back(start):
    game = start(GAME, ACTION)
    assert game.do("key name=calais to=england").text == "England takes Calais from France"
    assert (counts(game, "england"), counts(game, "france")) == ((5, 0, 8), (7, 0, 8))
    game.do("undo")
    assert (listed(game, "calais")["holder"], game["france", "keys"]) == ("france", 8)


@pytest.mark.parametrize(
    ("commands", "spaces"),
    [
        (["key name=rouen unrest=yes"], 17),
        (["key name=rouen unrest=yes", "key name=rouen unrest=no"], 18),
        (["key name=rouen unrest=yes", "key name=rouen religion=catholic"], 17),
        (["key name=lyon unrest=yes"], 18),
        (["key name=lyon religion=protestant"], 19),
        (["key name=lyon religion=protestant unrest=yes"], 18),
        (["key name=augsburg unrest=yes"], 18),  # outside the four areas
        (["protestant spaces +1", "key name=lyon unrest=yes was-religion=protestant"], 18),
    ],
)
def test_protestant_spaces_follow_a_keys_religion_and_unrest(start, commands, spaces):
    assert start(GAME, *commands)["protestant", "spaces"] == spaces  # RB 25.2


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("key name=madrid religion=protestant", "outside the areas"),
        ("key name=paris to=france", "stands so already"),
        ("key name=ma to=france", "Madrid"),
        ("key name=pariss to=spain", "new key"),
        ("key name=paris to=spain from=england", "listed under France"),
        ("key name=cyprus in=elsewhere to=ottoman", "a fortress"),
        (f"{REBEL} key=antwerp", "antwerp"),
        (f"{STORM} by=spain key=madrid", "already listed under Spain"),
    ],
)
def test_what_cannot_be_is_refused(start, command, reason):
    with pytest.raises(Refusal, match=reason):
        start(GAME, ACTION).do(command)


@pytest.mark.parametrize(
    "commands",
    [
        ["key name=rouen unrest=yes", f"{REBEL} key=rouen"],
        ["france unrest +1", f"{REBEL} key=rouen was-unrest=yes"],
        ["france unrest +1", f"{REBEL} keys=1 was-unrest=yes"],
        ["france unrest +1", f"{STORM} by=protestant against=france key=key was-unrest=yes"],
    ],
)
def test_a_key_in_unrest_changes_hands_in_unrest(start, commands):
    game = start(GAME, ACTION, *commands)
    assert (counts(game, "france"), counts(game, "protestant")) == ((7, 0, 8), (0, 1, 1))


def test_a_rebellion_asks_whether_the_unnamed_unrest_is_on_its_key(start):
    game = start(GAME, ACTION, "impulse to=protestant", "france unrest +1")
    with pytest.raises(Question, match="Was Rouen in unrest"):
        game.do(f"{REBEL} key=rouen")
    Hands(game.campaign).type("arebellion<enter>f3<enter><enter>1<enter>y<enter>")
    assert (counts(game, "france"), counts(game, "protestant")) == ((7, 0, 8), (0, 1, 1))


def test_a_rebellions_form_takes_keys_by_name(start):
    game = start(GAME, ACTION, "impulse to=protestant")
    Hands(game.campaign).type("arebellion<enter>f3<enter><enter>rou,la<enter>")
    assert (counts(game, "france"), counts(game, "protestant")) == ((6, 0, 7), (2, 0, 5))


def test_a_rebellion_takes_two_dutch_keys_by_name(start):
    turned = "conversion by=protestant in=netherlands rolls=66222 key=antwerp,brussels"
    game = start(GAME, ACTION, turned, "rebellion cp=2 in=netherlands key=antwerp,brussels")
    assert (game["spain", "keys"], game["protestant", "vp"]) == (9, 3 + 3 + 2)


@pytest.mark.parametrize("gain", ["key name=antwerp to=protestant", "protestant dutch-keys +1"])
def test_a_dutch_key_goes_into_unrest_and_out_by_hand(start, gain):
    game = start(GAME, gain, "protestant unrest +1")
    assert (game["protestant", "dutch-keys"], counts(game, "protestant")) == (0, (0, 1, 1))
    game.do("protestant unrest -1")
    assert (game["protestant", "dutch-keys"], counts(game, "protestant")) == (1, (0, 0, 4))


def test_the_rulebooks_unrest_in_paris(start):
    """RB 18.5: four spaces turn, and Paris takes the unrest."""
    game = start(GAME, ACTION, "impulse to=protestant", scenario="tournament")
    Hands(game.campaign).type("k<up>l1123456<enter><enter><enter>paris<enter>")
    assert (game["protestant", "spaces"], counts(game, "france")) == (33, (5, 1, 9))
    assert listed(game, "paris")["protestant"]
    assert "Paris (France)" in notes(game)


def test_converting_a_key_in_unrest_moves_no_count_of_spaces(start):
    game = start(GAME, "key name=rouen unrest=yes")
    game.do("conversion by=france rolls=44222 flipped=2 key=rouen")
    assert game["protestant", "spaces"] == 18 - 1 - 1


def test_a_conversion_says_who_turned_what(start):
    game = start(GAME)
    entry = game.do("conversion by=france rolls=44222 flipped=2")
    assert entry.text == "France suppresses heresy: 2 spaces turn Catholic, 18 → 16"
    with pytest.raises(Refusal, match="neither preach nor suppress"):
        game.do("conversion by=ottoman rolls=44222")


def test_an_unconfirmed_name_asks_who_held_it_and_can_label_the_change(start):
    game = start(GAME, "france keys -1", "england keys +1")
    with pytest.raises(Question, match="Who held Calais"):
        game.do("key name=calais to=england")
    game.do("key name=calais to=england from=england")
    assert (game["france", "keys"], game["england", "keys"]) == (7, 5)
    assert listed(game, "paris")["confirmed"]


def test_a_new_key_is_learnt_with_its_area(start):
    game = start(GAME, "key name=ragusa in=elsewhere from=none to=ottoman")
    game.do(f"{STORM} by=spain key=ragusa")
    assert (game["ottoman", "keys"], game["spain", "keys"]) == (6, 12)


def test_an_independent_key_comes_from_nobody(start):
    game = start(GAME, ACTION, f"{STORM} key=tunis")
    assert (game["ottoman", "keys"], game["spain", "keys"]) == (7, 11)


@pytest.mark.parametrize("key", ["tunis", "independent"])
def test_an_independent_garrison_is_not_the_enemys_loss(start, key):
    storm = "assault attacker=infantry:6 defender=infantry:1 attacker-hits=1 defender-hits=0"
    assert "Spain" not in start(GAME, ACTION).do(f"{storm} key={key}").text


def test_a_correction_takes_the_key_from_its_real_holder(start):
    game = start(GAME, ACTION, "key name=metz to=spain", f"{STORM} by=england key=metz")
    game.do("amend 2 key name=metz to=holy-roman")
    keys = [game[power, "keys"] for power in ("spain", "england", "france", "holy-roman")]
    assert keys == [11, 5, 7, 4]


@pytest.mark.parametrize(
    ("before", "ally", "holder", "frances"),
    [
        ([], "england", "england", (7, 0)),
        (["key name=edinburgh unrest=yes"], "england", "england", (7, 0)),
        (["key name=edinburgh to=spain"], "england", "spain", (7, 0)),  # Spain has no marker there
        (["key name=edinburgh to=protestant"], "england", "england", (7, 0)),  # RB 24.2 step 3
        (["key name=edinburgh to=protestant"], "none", "protestant", (7, 0)),
        ([], "none", "none", (7, 0)),
        (["france keys -1"], "england", "england", (6, 0)),
    ],
)
def test_a_minor_powers_key_follows_its_ally(start, before, ally, holder, frances):
    game = start(GAME, *before, f"minor-status minor=scotland ally={ally}")
    assert listed(game, "edinburgh")["holder"] == holder
    assert counts(game, "france")[:2] == frances


def test_the_page_says_why_france_has_7_keys(start):
    table = start(GAME, "key name=rouen unrest=yes").table
    [france] = [group for group in KEYS.groups(table) if group.heading.startswith("France")]
    assert france.heading == "France: 7 keys, for 8 VP, and 1 in unrest"
    assert [line.name for line in france.lines if "in unrest" in line.about] == ["Rouen"]


@pytest.mark.parametrize(("spaces", "faith"), [(8, "Catholic"), (51, "Protestant")])
def test_the_alarm_past_a_religious_victory_says_so(start, spaces, faith):
    game = start(GAME, ACTION, f"protestant spaces ={spaces}")
    assert f"! {spaces} Protestant spaces give a {faith} victory" in notes(game)


def test_an_assault_that_takes_a_key_and_a_captive_takes_22_keys(start):
    game = start(GAME, ACTION)
    keys = "ba6l1<enter>1l1<enter>5121<enter>123<enter><enter>n<enter>"
    assert Hands(game.campaign).type(keys) <= 22
    assert listed(game, "naples")["holder"] == "ottoman"
    assert CAPTIVE.all(game.table) == {"alva": "ottoman"}
    assert (game["ottoman", "vp"], game["spain", "vp"]) == (13, 16)


def test_a_key_is_handed_over_by_its_shortcut(start):
    game = start(GAME, ACTION)
    Hands(game.campaign).type("Kcal<enter>e<enter>")
    assert listed(game, "calais")["holder"] == "england"


def test_a_campaign_of_release_1_1_carries_on_with_names(cli, campaigns):
    assert cli("import", paths.FIXTURES / "format-2" / "virgin-queen.json").status == 0
    game = Played(campaigns.open(campaigns.names()[0]))
    spain, france = game["spain", "keys"], game["france", "keys"]
    with pytest.raises(Question, match="Who held Milan"):
        game.do("key name=milan to=france")
    game.do("key name=milan to=france from=spain")
    assert (game["spain", "keys"], game["france", "keys"]) == (spain - 1, france + 1)
    game.do("key name=milan to=spain")
    assert (game["spain", "keys"], game["france", "keys"]) == (spain, france)
