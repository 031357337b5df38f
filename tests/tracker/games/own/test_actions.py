"""Actions in a user's game. The values are model-labelled, and worked out in the comments."""

from string import ascii_letters

import pytest

from data.format.actions import FREE_KEYS
from screens.pages.home.screen import HomeScreen
from screens.shell.keymap import bindings_of
from tests.support.driving import Hands
from tests.support.paths import GAME_FILES
from tracker.errors import Question, Refusal
from tracker.views import history, summary

UNTIL_ALL_PASS = """
[[stages]]
id = "act"
name = "Act"
goes = "until-all-pass"
also = ["act"]
upkeep = [{ track = "gold", take = 1 }]

[[stages]]
id = "rest"
name = "Rest"
"""


def action(keys):
    return f'[actions.act]\nname = "Act"\n{keys}\n'


def offered(game):
    return [offer.procedure.id for offer in summary.offers(game.table)]


@pytest.fixture
def war(put, start):
    put((GAME_FILES / "cold-war.toml").read_bytes())
    return start("cold-war", "east influence iran =2")


def test_a_coup_removes_the_rivals_influence_and_adds_the_rest(war):
    entry = war.do("coup country=iran ops=3 die=4")  # 4 + 3 - 2 * 2 = 3, of which 2 are removed
    assert entry.text == (
        "West stages a coup in Iran, with a strength of 3. East influence in Iran -2. "
        "West influence in Iran +1. West military operations +3. DEFCON -1"
    )
    assert entry.working == ("Die: 4", "Strength: 3")
    assert (war["west", "influence:iran"], war["east", "influence:iran"]) == (1, 0)
    assert war.table.active == ["east"]


def test_whoever_brings_on_the_war_loses(war):
    entry = war.do("table defcon =2", "coup country=iran ops=1 die=1")
    assert entry.text.endswith("East wins: West began a nuclear war")
    with pytest.raises(Refusal, match="The game is over"):
        war.do("space by=east die=1,1")


def test_a_refusal_is_in_the_files_words_and_blames_the_input(war):
    with pytest.raises(Refusal, match=r"^East has no influence in Saudi Arabia\.$") as refused:
        war.do("coup country=saudi ops=3")
    assert refused.value.field == "country"


def test_a_correction_plays_the_coup_again_with_the_same_die(war):
    war.do("coup country=iran ops=4")
    [die] = war.campaign.ledger.entry(2).rolls[0].shown
    war.do("revise 1 east influence iran =9")
    assert (war["east", "influence:iran"], war["west", "influence:iran"]) == (9 - die, 0)


def test_once_a_turn_is_for_each_faction_and_points_to_the_first_entry(war):
    war.do("space die=1,1")
    with pytest.raises(Refusal, match=r"This turn's Space race \(West\) .* in entry 2"):
        war.do("space die=1,1")
    assert offered(war) == ["place", "coup", "plant"]
    war.do("space by=east die=1,1", "next turn")
    assert war.do("space die=1,2").text == "Space race by West: Dice 3, Success no"


@pytest.mark.parametrize(
    ("per", "refused"),
    [('"table"', [1, 2, 3]), ('"good"', [1, 3]), ('["actor", "good"]', [3]), ('"actor"', [2, 3])],
)
def test_once_a_game_may_be_for_everyone_or_for_each_answer(mine, per, refused):
    inputs = 'inputs = [{ id = "good", name = "Good", choices = ["salt", "Fine silk"] }]'
    game = mine(action(f'{inputs}\nonce = "game"\nonce_per = {per}'))
    found = []
    for number, line in enumerate(["a good=salt", "b good=salt", "a good=fine", "a good=salt"]):
        try:
            game.do(f"act by={line}", "next")
        except Refusal:
            found.append(number)
    assert found == refused


def test_a_to_do_is_for_the_same_faction_and_is_settled_by_its_action(war):
    war.do("space die=0,2")
    assert [item.text for item in war.table.owed().values()] == ["Parade for West"]
    with pytest.raises(Refusal, match="3 dice are due"):
        war.do("parade tanks=yes crowd=56")
    war.do("parade tanks=yes crowd=561")
    assert (war["west", "vp"], war.table.owed()) == (2 + 2, {})
    hits = next(each for each in history.luck(war.campaign) if each.measure == "hits")
    assert (hits.score, hits.mean) == (2, 1)


def test_an_action_is_a_go_in_a_step_that_lasts_until_all_pass(mine):
    game = mine(UNTIL_ALL_PASS + action("ends_go = true"), "next", "next", "act", "next", "next")
    assert (game.table.step.id, game.table.active, game["c", "gold"]) == ("act", ["c"], 5 - 1)
    assert game.do("act by=a").warnings == ("The go stays with C.",)
    game.do("next")
    assert game.table.step.id == "rest"


def test_who_acts_is_asked_only_in_doubt(mine):
    with pytest.raises(Question, match="Act needs: Who"):
        mine(action("")).do("act")
    assert mine(action('factions = "b"')).do("act").text == "Act by B"
    assert mine(action("table = true")).do("act").text == "Act"
    game = mine(action(""))
    game.campaign.sit("c")
    assert game.do("act").text == "Act by C"


def test_inputs_have_limits_defaults_and_conditions(mine):
    game = mine(
        action("""inputs = [
          { id = "gift", name = "Gift", max = "gold", default = "gold / 2" },
          { id = "target", name = "To", faction = "others", when = "gift > 0" },
        ]
        effects = [
          { track = "gold", take = "gift" },
          { track = "gold", add = "gift", for = "target" },
        ]
        """)
    )
    assert game.do("act by=b target=a").text == "Act by B: Gift 3, To A. B gold -3. A gold +3"
    assert game.do("act by=b gift=0").text == "Act by B: Gift 0"
    with pytest.raises(Refusal, match="Gift can be at most 4, not 5"):
        game.do("act by=b gift=5 target=a")
    with pytest.raises(Refusal, match="To cannot be B"):
        game.do("act by=b target=b")


def test_a_formula_that_fails_in_play_loses_nothing(mine):
    game = mine(
        action('effects = [{ track = "gold", add = 1 }, { track = "gold", add = "6 / vp" }]')
    )
    with pytest.raises(Refusal, match="it divides by zero"):
        game.do("act by=a")
    assert (game["a", "gold"], game.campaign.ledger.length) == (3, 0)


def test_a_secret_action_shows_the_same_whatever_was_chosen(war):
    public = []
    for sent in (0, 3):
        entry = war.do(f"plant sent={sent}")
        public.append(entry.model_dump(exclude={"id", "time", "secret"}) | {"of": [*entry.secret]})
    assert public[0] == public[1]
    assert (entry.text, entry.secret["west"].text) == ("Plant spies by West", "West spies -3")


def test_a_seat_cannot_take_anothers_secret_action(war):
    war.campaign.sit("east")
    with pytest.raises(Refusal, match="a secret of West"):
        war.do("plant by=west sent=9")
    war.do("plant sent=1")  # though West has the go
    assert (war["east", "spies"], war["west", "spies"]) == (3, 4)


def test_the_free_keys_are_those_that_the_home_screen_leaves():
    used = {each.key for each in bindings_of(HomeScreen) if not each.action.startswith("shortcut")}
    assert set(FREE_KEYS) == set(ascii_letters) - used - {summary.PRIVATE_NOTE_KEY}


def test_a_coup_by_keys_shows_its_odds_first(war):
    hands = Hands(war.campaign)
    hands.type("kir<enter>3<enter>")
    assert "Strength 2.5" in hands.screen  # 0 to 5, each as likely
    hands.type("4<enter>")
    assert (hands.is_home, war["west", "influence:iran"]) == (True, 1)


def test_a_list_of_names_leaves_room_for_the_last_field(war):
    hands = Hands(war.campaign)
    hands.type("k")
    assert "▶ Country" in hands.screen
    assert "  Die " in hands.screen


def test_a_form_refuses_an_answer_where_it_is_typed(war):
    hands = Hands(war.campaign)
    hands.type("ksa<enter>")
    assert "East has no influence in Saudi Arabia." in hands.screen
    assert "▶ Country" in hands.screen


def test_a_to_do_opens_next(war):
    hands = Hands(war.campaign)
    hands.type("R00<enter>")
    hands.type("y<enter>665<enter>")
    assert (war["west", "vp"], war.table.owed()) == (2 + 3, {})


def test_a_search_finds_an_action_by_its_words(war):
    hands = Hands(war.campaign)
    hands.type("aputsch")
    assert "Coup" in hands.screen
    assert "Space race" not in hands.screen


def test_a_players_own_key_comes_before_an_actions(war, config):
    (config / "preferences.json").write_text('{"format": 1, "keys": {"log": "k"}}')
    hands = Hands(war.campaign)
    hands.type("k")
    assert hands.app.front.name_in_words == "Log"
