"""Registers, decks and relations in a game file. Expected values are worked out from the file."""

import pytest

from data import loader
from tests.support.paths import GAME_FILES
from tracker.errors import Question, Refusal
from tracker.rules.name_checks import in_use
from tracker.views import summary

pytestmark = pytest.mark.usefixtures("templates")
TWO_CROWNS = (GAME_FILES / "two-crowns.toml").read_text(encoding="utf-8")


def counts(game, track):
    return [game[faction, track] for faction in game.table.factions]


def town(game, key):
    return game.shown["named"]["towns"][key]


def place(game, card, deck="cards"):
    return game.shown["decks"][deck][card]["place"]


def page(game, key):
    groups = in_use(game.table)[key].groups(game.table)
    return {heading: {line.name.strip(): line.about for line in lines} for heading, lines in groups}


@pytest.fixture
def changed(put, start):
    """Start the game with some of its file's text replaced."""

    def changed(old, new, *commands):
        assert old in TWO_CROWNS
        put(TWO_CROWNS.replace(old, new), "two-crowns.toml")
        return start("two-crowns", *commands)

    return changed


# Registers


def test_counts_start_from_the_names_unless_the_track_starts_higher(start):
    game = start("two-crowns")
    assert counts(game, "cities") == [1, 1, 1]
    assert counts(game, "villages") == [3, 1, 0]
    assert counts(game, "vp") == [5, 3, 2]
    assert next(iter(page(game, "towns"))) == "North: cities 1, villages 3 (2 not named)"
    assert counts(start("two-crowns", scenario="late"), "cities") == [0, 2, 0]
    assert town(start("two-crowns", players=2), "eyot")["holder"] == "none"


def test_holders_and_marks_move_the_track_that_counts_a_name(start):
    game = start("two-crowns")
    assert game.do("towns name=corve to=north").text == "North takes Corve from South"
    assert counts(game, "cities") == [2, 0, 1]
    game.do("towns name=corve unrest=yes", 'towns name="st dunn" to=isles unrest=no')
    assert (counts(game, "cities"), counts(game, "villages")) == ([1, 0, 1], [3, 1, 1])
    assert town(game, "corve") == {
        "name": "Corve",
        "size": 3,
        "port": 1,
        "holder": "north",
        "confirmed": True,
        "unrest": True,
    }
    with pytest.raises(Question, match="listed so already"):
        game.do("towns name=corve unrest=yes")


def test_a_change_with_no_name_moves_the_counts_and_can_be_labelled_later(start):
    game = start("two-crowns", "towns size=1 to=south from=north")
    assert counts(game, "villages") == [2, 2, 0]
    assert [town(game, key)["confirmed"] for key in ("bruck", "aldby")] == [False, True]
    with pytest.raises(Question, match="Who held Brück"):
        game.do("towns name=bruck to=isles")
    game.do("towns name=bruck to=isles from=south")
    assert counts(game, "villages") == [2, 1, 1]


def test_an_effect_does_not_guess_who_held_a_name(start):
    game = start("two-crowns", "south cities -1")
    with pytest.raises(Refusal, match="Who holds Corve is in doubt"):
        game.do("cards card=1")
    game.do("verify name=corve holder=none", "cards card=1")
    assert counts(game, "cities") == [1, 0, 1]


def test_a_new_name_is_asked_about_once_and_remembered(start):
    game = start("two-crowns")
    with pytest.raises(Question, match="Size"):
        game.do("towns name=Garth to=south")
    game.do("towns name=Garth size=5 port=yes to=south from=none")
    later = start("two-crowns", "towns name=garth to=isles from=none", "cards card=2 by=isles")
    assert counts(later, "cities") == [1, 1, 2]
    assert later["isles", "gold"] == 7 + 3 * 2  # for Eyot and Garth


OBJECTIVES = """
[registers.objectives]
name = "Objectives"
singular = "objective"
facts = { order = "number", of = "faction" }
usual_holder = "none"
counted = [
  { track = "vp", when = "holder = of and order = 1" },
  { track = "gold", when = "holder = of" },
]
"""


def test_a_file_need_list_no_names(mine, start):
    game = mine(OBJECTIVES, "objectives name=Berlin order=1 of=b to=b")
    game.do("objectives order=2 of=b to=b", "objectives name=berlin to=a")
    assert (counts(game, "vp"), counts(game, "gold")) == ([0, 0, 0], [3, 8, 5])
    assert start("mine", "objectives name=berlin to=b")["b", "vp"] == 1


def test_a_learnt_name_can_be_corrected_or_forgotten_without_loss(mine, start, campaigns):
    forts = '[[tracks]]\nid = "forts"\nname = "Forts"\nrows = "objectives"\n'
    game = mine(OBJECTIVES + forts, "objectives name=Berln order=1 of=b to=b", "a forts berln +2")
    game.do("rename name=berln to=Berlin")
    assert game.table.by_row("a", "forts") == {"berlin": 2}
    assert start("mine", "objectives name=berlin to=b")["b", "vp"] == 1
    with pytest.raises(Refusal, match="A forts in Berlin is 2"):
        game.do("rename name=berlin forget=yes")
    game.do("a forts berlin -2", "rename name=berlin forget=yes")
    assert campaigns.store.settings.cells("mine") == {}


def test_a_correction_carries_through_later_changes_of_a_name(start):
    game = start("two-crowns", "towns name=corve to=north", "towns name=corve unrest=yes")
    game.do("revise 1 towns name=corve to=isles")
    assert (town(game, "corve")["holder"], counts(game, "cities")) == ("isles", [1, 0, 1])


# Decks


def test_an_event_applies_its_effects_and_another_use_does_not(start):
    game = start("two-crowns", "cards card=1 as=gold")
    assert (game["north", "gold"], place(game, "1")) == (9, "discards")
    assert not town(game, "corve")["unrest"]
    game = start("two-crowns", "cards card=revolt")
    assert (game["north", "gold"], place(game, "1")) == (7, "removed")
    assert town(game, "corve")["unrest"]
    with pytest.raises(Refusal, match="removed from the game, since entry 1"):
        game.do("cards card=1")


def test_an_event_can_come_with_another_use_and_bring_a_card_in(start):
    game = start("two-crowns", "cards card=2")
    assert [place(game, card) for card in "246"] == ["discards", "later", "later"]
    game.do("cards card=5 as=gold", "next turn")
    assert [place(game, card) for card in "246"] == ["deck"] * 3
    assert game["north", "gold"] == 9


def test_a_discard_that_is_played_again_asks_about_a_reshuffle(start):
    game = start("two-crowns", "cards card=2", "cards card=1 as=gold")
    with pytest.raises(Question, match="reshuffled since"):
        game.do("cards card=2")
    with pytest.raises(Refusal, match="in the discard pile"):
        game.do("cards card=2 reshuffle=no")
    game.do("cards card=2 reshuffle=yes")
    assert place(game, "1") == "deck"


def test_a_deck_can_be_reshuffled_each_turn(changed):
    game = changed('"when-empty"', '"each-turn"', "cards card=5", "cards card=6", "cards card=1")
    game.do("next turn")
    assert [place(game, card) for card in "61"] == ["deck", "removed"]


def test_a_mandatory_card_is_an_event_and_leads_to_a_form(start):
    game = start("two-crowns")
    assert list(page(game, "cards")["Mandatory events still to come"]) == ["3 Insult"]
    with pytest.raises(Refusal, match="mandatory"):
        game.do("cards card=3 as=gold")
    game.do("cards card=3")
    [to_do] = game.table.owed().values()
    assert (to_do.procedure, to_do.inputs) == ("battle", {"by": "north"})
    assert game.shown["relations"]["treaty"]["isles"]["north"] == "war"


def test_a_card_on_the_table_is_in_force(start):
    game = start("two-crowns", "next turn", "cards card=4")
    assert "In play: Royal Charter" in summary.notes(game.table)
    assert town(game, "fenny")["holder"] == "north"


def test_a_card_that_is_not_listed_can_be_played_only_where_the_file_allows(start):
    game = start("two-crowns", "cards card=44 points=2 as=gold")
    assert (game["north", "gold"], game.shown["decks"]["cards"]["44"]["name"]) == (9, "Card 44")
    assert start("two-crowns", "cards card=44 as=gold")["north", "gold"] == 9
    with pytest.raises(Refusal, match="no card"):
        game.do("fate card=44")
    with pytest.raises(Refusal, match="no card"):
        game.do("cards card=0 points=1")


@pytest.mark.parametrize("sisters", [("comet", "eclipse"), ("eclipse", "comet")])
def test_a_card_knows_whether_its_sister_has_come(start, sisters):
    game = start("two-crowns", f"fate card={sisters[0]}")
    assert game["north", "gold"] == 5
    game.do(f"fate card={sisters[1]}")
    assert game["north", "gold"] == 4


def test_the_chance_of_the_next_card_is_exact_and_cards_come_round_in_order(start, cli):
    odds = cli("odds two-crowns fate --json").json["outcomes"]
    assert odds == {"Comet": 1 / 5, "Eclipse": 1 / 5, "Quiet year": 3 / 5}
    game = start("two-crowns", "fate card=eclipse", "fate card=quiet")
    coming = page(game, "fate")["May still come"]
    assert coming["Comet"] == "next: 1 in 3"
    assert coming["Quiet year × 2"].startswith("next: 2 in 3")
    game.do("fate card=quiet", "fate card=comet", "fate card=quiet")
    for name in ("Eclipse", "Quiet year", "Quiet year", "Comet"):
        assert list(page(game, "fate")["May still come"]) == [name]
        game.do(f'fate card="{name}"')


def test_a_turned_deck_can_be_reshuffled_when_it_runs_out(changed):
    turned = [f"fate card={name}" for name in ("comet", "eclipse", "quiet", "quiet", "quiet")]
    game = changed('"under"', '"when-empty"', *turned)
    assert game.shown["decks"]["fate"]["comet"]["chance"] == 1 / 5


def test_formulas_count_what_is_left(changed):
    game = changed("4 if played(fate, 'Eclipse') else 5", "left(fate) + played(fate, 'quiet year')")
    game.do("fate card=quiet", "fate card=eclipse", "fate card=quiet", "fate card=comet")
    assert game["north", "gold"] == 1 + 2


def test_removing_one_copy_of_a_card_leaves_the_others_playable(start):
    game = start("two-crowns", *["fate card=quiet"] * 3)
    game.do("revise 1 fate card=comet")
    assert list(page(game, "fate")["May still come"]) == ["Eclipse", "Quiet year"]


def test_a_card_can_end_the_go(changed):
    game = changed("\nuses =", "\nends_go = \"use != 'siege'\"\nuses =", "cards card=1 as=siege")
    assert game.table.active == ["north"]
    game.do("cards card=2")
    assert game.table.active == ["south"]


def test_moving_on_without_turning_a_card_brings_a_warning(start):
    game = start("two-crowns", "next turn", "next to omens")
    assert "no card has been turned up" in game.do("next").warnings[0]
    assert not game.do("next to omens", "fate card=comet", "next").warnings


# In actions


def test_a_card_leads_to_an_action_with_its_points(start):
    game = start("two-crowns", "cards card=2 as=siege")
    [to_do] = game.table.owed().values()
    assert to_do.inputs == {"points": "3", "by": "north"}
    game.do("siege points=3 town=eyot die=4")  # 4 + 3 beats twice its size of 3
    assert (counts(game, "cities"), game.table.owed()) == ([2, 1, 0], {})
    assert game.shown["relations"]["treaty"]["north"]["isles"] == "war"


def test_an_action_learns_a_new_name_and_asks_who_held_it(start, cli):
    game = start("two-crowns")
    siege = "siege points=1 town=Garth town-size=1 town-port=no"
    with pytest.raises(Question, match="Who held Garth"):
        game.do(f"{siege} die=2")
    odds = cli(f"odds two-crowns {siege} town-from=south --json").json
    assert odds["outcomes"]["Falls: yes"] == 5 / 6
    game.do(f"{siege} town-from=south die=2", "siege points=0 town=fenny die=1")
    assert (counts(game, "villages"), town(game, "garth")["holder"]) == ([4, 0, 0], "north")


# Relations


def test_a_relation_is_the_same_both_ways_and_starts_by_scenario(start):
    game = start("two-crowns", "treaty by=isles with=south,north to=alliance")
    assert game.shown["relations"]["treaty"]["south"] == {"north": "war", "isles": "alliance"}
    assert summary.notes(game.table)[:2] == ["War: North – South", "Alliance: North – Isles"]
    assert summary.reports(game.table)[0].rows[2] == ["Isles", "", "North and South"]
    with pytest.raises(Refusal, match="on record already"):
        game.do("treaty by=south with=north to=war")
    assert summary.notes(start("two-crowns", scenario="late").table) == ["Alliance: South – Isles"]


def test_only_what_expires_ends_with_the_turn(start):
    game = start("two-crowns", "treaty by=isles with=south to=alliance", "next turn")
    assert summary.notes(game.table) == ["War: North – South"]


@pytest.mark.parametrize(("enemy", "warnings"), [("south", 0), ("isles", 1)])
def test_a_battle_without_a_war_brings_a_warning(start, enemy, warnings):
    entry = start("two-crowns").do(f"battle by=north against={enemy} attacker=1 defender=1")
    assert sum("a battle needs war" in each for each in entry.warnings) == warnings


def test_a_formula_reads_a_relation(changed):
    at_war = "points * (relation(treaty, actor, north) = 'war')"
    game = changed('add = "points", when', f'add = "{at_war}", when')
    game.do("cards card=1 by=south as=gold", "cards card=2 by=isles as=gold")
    assert counts(game, "gold") == [7, 9, 7]


# Mistakes: what is right, a slip for it, and all that is then said, on that line.

SLIPS = [
    ("Aldby = { size = 4 }", "Aldby = { sise = 4 }", "Did you mean size"),
    ("Aldby = { size = 4 }", 'Aldby = { size = "big" }', "a whole number"),
    ("Aldby = { size = 4 }", "Aldby = { size = 4, port = 1 }", "true or false"),
    ("Fenny = { size = 1 }", "Fenny = { size = 1 }\nFENNY = { size = 1 }", "used twice"),
    ('port = "yes-no"', 'port = "bool"', '"yes-no"'),
    ('port = "yes-no"', 'port = "yes-no", to = "yes-no"', "means something else"),
    ('isles = "Eyot"', 'isles = "Eyott"', "Did you mean Eyot"),
    ('isles = "Eyot"', 'isle = "Eyot"', "Did you mean isles"),
    ('isles = "Eyot"', 'isles = "Corve"', "has a holder already"),
    ("start_in.late = { south", "start_in.lat = { south", "Did you mean late"),
    ('singular = "town"', 'usual_holder = "nort"', "Did you mean north"),
    ('{ track = "cities", when', '{ track = "vp", when', "worked out from others"),
    ("size >= 3 and not unrest", "size >= 3 and not unrst", "Did you mean unrest"),
    ("size >= 3 and not unrest", "size >= gold", 'not on "gold"'),
    ('when = "not unrest" },', '}, "cities",', "would count nothing"),
    ("number = 6", "number = 2", "used twice"),
    ("turn = 2\n", "turn = 20\n", "1 to 12"),
    ("turn = 2\n", 'turn = "left(fate)"\n', "cannot rest on"),
    ("facts = { points = 4 }", "facts = { point = 4 }", "Did you mean points"),
    ('reshuffle = "when-empty"', 'reshuffle = "under"', "turned = true"),
    ("turned = true", 'uses = "gold"\nturned = true', "only its event"),
    ("use = 'gold'", "use = 'glod'", "Did you mean gold"),
    ("played(fate, 'Comet')", "played(fate, 'Commet')", "Did you mean"),
    ('for = "north", set = "4 if played(fate, \'C', "set = \"4 if played(fate, 'C", '"for"'),
    ('name = "Corve", mark', 'name = "Korve", mark', "Did you mean Corve"),
    ('", mark = "unrest"', '", mark = "unrst"', "Did you mean unrest"),
    ('"Corve", mark = "unrest"', '"Corve"', 'it needs "name", and'),
    ('"towns", name = "Fenny"', '"town", name = "Fenny"', "Did you mean towns"),
    ('card = "Heir", to', 'card = "Hier", to', "Did you mean Heir"),
    (', to = "deck"', "", 'it needs "card" and "to"'),
    ('"isles", set = "war"', '"isles", set = "warr"', "Did you mean war"),
    ('with = "isles"', 'with = "isle"', "Did you mean isles"),
    ('[["north", "south"]]', '[["north", "north"]]', "two different factions"),
    ('[["north", "south"]]', '[["north", "south"], ["south", "north"]]', "paired twice"),
    ('expire = "alliance"', 'expire = "peace"', "go back to"),
    ('battles = "war"', 'battles = "wars"', "Did you mean war"),
    ('key = "w"', 'key = "m"', "key"),
    ('key = "w"', 'key = "ww"', "letter"),
    ("[battle]", '[registers.next]\nname = "Next"\n[battle]', "a command already"),
]


@pytest.mark.parametrize(("right", "slip", "said"), SLIPS)
def test_one_mistake_is_named_once_with_its_line(put, cli, right, slip, said):
    assert right in TWO_CROWNS
    line = TWO_CROWNS[: TWO_CROWNS.index(right)].count("\n") + 1 + ("FENNY" in slip)
    ran = cli("games check", put(TWO_CROWNS.replace(right, slip, 1), "two-crowns.toml"))
    [fault] = [each for each in (ran.out + ran.err).splitlines() if ", line " in each]
    assert f"line {line}:" in fault
    assert said in fault


def test_a_track_too_short_for_its_names_is_a_mistake(put, cli):
    text = TWO_CROWNS.replace('name = "Cities"', 'name = "Cities"\nmax = 1')
    ran = cli("games check", put(text, "two-crowns.toml"))
    assert "at the start, South cities cannot go above 1" in ran.out + ran.err


@pytest.mark.parametrize(
    ("written", "miswritten", "cause"),
    [
        ('suggested = { objective-of = "active"', 'suggested = { objective = "active"', "fact"),
        ('"Dohna", scenarios = ["standard"]', '"Dohna", scenarios = "wets"', "west"),
        ("'full' and france", "'full' and scenario = 'standrd' and france", "standard"),
    ],
)
def test_check_covers_suggestions_generals_and_effects_afterwards(
    put, cli, written, miswritten, cause
):
    ran = cli("games check", put(loader.template("friedrich").replace(written, miswritten)))
    assert cause in ran.err
    assert len([line for line in ran.err.splitlines() if ", line " in line]) == 1
