"""Giving a campaign its game's corrected file."""

import random
import shutil
from contextlib import suppress

import pytest

from data import loader
from tests.support import paths
from tests.support.driving import Hands
from tests.support.randomplay import random_command
from tracker.errors import Refusal
from tracker.updates import update
from tracker.views import log

GAME = """format = 3
id = "alps"
name = "The Alps"
turns = 5
players = [2]
factions = [{ id = "north", name = "North" }, { id = "south", name = "South" }]
options = [{ id = "snow", name = "Snow", choices = ["light", "deep"] }]
tracks = [
  { id = "vp", name = "VP", home = true, sum = [{ track = "gold", times = 2 }] },
  { id = "gold", name = "Gold", home = true, start = 3 },
  { id = "spies", name = "Spies", secret = true, start = 1 },
  { id = "sky", name = "Sky", table = true, choices = ["clear", "fog"] },
  { id = "spare", name = "Spare" },
]
stages = [
  { id = "march", name = "March" },
  { id = "tax", name = "Tax", upkeep = [{ track = "gold", add = 1 }] },
  { id = "rest", name = "Rest", turns = 4 },
]

[tables.toll]
name = "Toll"
dice = 1
editable = true
columns = ["gold"]
rows = { "1-3" = [1], "4-6" = ["?"] }
"""
FAME = (
    '  { id = "spare"',
    '  { id = "fame", name = "Fame", home = true, start = 2 },\n  { id = "spare"',
)
RICHER = ("start = 3", "start = 5")
TRIPLE = ("times = 2", "times = 3")
NAME = "'game 1'"


@pytest.fixture
def write(config):
    def write(*changes, text=GAME, name="alps.toml"):
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (config / "games").mkdir(parents=True, exist_ok=True)
        (config / "games" / name).write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def game(write, start):
    """On turn 2, North has 3 + 4 + 1 gold and South 3 + 1."""
    write()
    return start("alps", "north gold +4", "north spies +6", "next turn")


@pytest.fixture
def correct(game, write):
    def correct(*changes):
        write(*changes)
        planned = update.plan(game.campaign)
        update.save(game.campaign, planned)
        return planned

    return correct


def test_it_says_what_changed_keeps_each_entry_and_can_be_taken_back(game, write, cli, campaigns):
    before = game.campaign.path.read_bytes()
    write(RICHER, TRIPLE, FAME)
    said = cli(f"games update {NAME}").out
    assert 'In track "Gold", start was 3, and is now 5.' in said
    assert 'The track "Fame" is new.' in said
    assert "North gold goes from 8 to 10." in said
    assert "North VP goes from 16 to 30." in said
    after = campaigns.open("game 1")
    assert after.ledger.document.lines[:-1] == game.campaign.ledger.document.lines
    assert log.line(after, 4).text == "The game was updated from alps.toml, with 3 changes"
    assert "Nothing has changed" in cli(f"games update {NAME}").out
    assert cli(said.partition("To take it back: tracker ")[2]).status == 0
    assert after.path.read_bytes() == before


def test_undo_redo_and_corrections_reach_back_over_it(game, correct, campaigns):
    game.do("south gold +10", "undo")
    correct(RICHER, TRIPLE, FAME)
    game.do("redo")
    assert (game["south", "gold"], game["south", "vp"]) == (16, 48)
    game.do("undo 4")
    assert [game["north", track] for track in ("gold", "vp", "fame")] == [5, 15, 2]
    game.do("redo 3", "north fame +1", "revise 1 north gold +1")
    assert [game["north", track] for track in ("gold", "vp", "fame")] == [7, 21, 3]
    assert campaigns.open("game 1").ledger.state == game.campaign.ledger.state


def test_a_corrected_rule_leaves_what_was_recorded_and_holds_from_now_on(game, correct):
    feast = '  { id = "feast", name = "Feast" },\n  { id = "rest"'
    correct(("add = 1", "add = 5"), ('  { id = "rest"', feast))
    assert game["south", "gold"] == 4
    game.do("next", "next")
    assert (game["south", "gold"], game.table.step.name) == (9, "Feast")
    game.do("revise 1 north gold +1")
    assert (game["north", "gold"], game["south", "gold"]) == (3 + 1 + 1 + 5, 9)


def test_a_track_that_was_set_by_hand_does_not_follow_its_start(game, correct):
    game.do("north gold =20")
    assert any("North gold stays at 20" in line for line in correct(RICHER).today)
    assert (game["north", "gold"], game["south", "gold"]) == (20, 6)


def test_a_branch_from_before_it_has_the_corrected_game(game, correct, campaigns):
    correct(RICHER, FAME)
    table = campaigns.branch(game.campaign, 1, "other").view
    assert (table.count("north", "gold"), table.count("north", "fame")) == (9, 2)


def test_what_was_never_used_may_go(game, correct):
    correct(
        ('  { id = "spare", name = "Spare" },\n', ""),
        ('  { id = "rest", name = "Rest", turns = 4 },\n', ""),
        ('"fog"', '"mist"'),
        ('"deep"', '"heavy"'),
        ('"4-6"', '"4+"'),
    )
    game.do("table sky =mist", "undo 4")
    assert "spare" not in game.table.setup.tracks


@pytest.mark.parametrize(
    ("played", "change", "cause"),
    [
        ([], ("south", "west"), 'the faction "South"'),
        ([], ("players = [2]", "players = [1]"), "is for 1 players, not 2"),
        (
            [],
            (
                "turns = 5\nplayers = [2]",
                'scenarios = [{ id = "long", name = "Long", last_turn = 5, players = [2] }]',
            ),
            'the scenario "Standard"',
        ),
        ([], ('"spies"', '"agents"'), 'the track "Spies", which has a value'),
        (["north spare +1", "undo"], ('"spare"', '"extra"'), 'the track "Spare"'),
        (["table sky =fog", "table sky =clear"], ('"fog"', '"mist"'), '"fog" from the track "Sky"'),
        ([], ('"march"', '"move"'), 'the step "March", where play stands'),
        (["next", "next"], ('"tax"', '"levy"'), 'the step "Tax", where entries were made'),
        ([], ('"light"', '"thin"'), '"light", which was chosen for the option "Snow"'),
        (["option name=snow to=deep"], ('"deep"', '"heavy"'), '"deep" from option snow'),
        (["cells table=toll row=4-6 values=2"], ('"4-6"', '"4+"'), 'row "4-6" of table "Toll"'),
        ([], ("start = 3", "start = 3, max = 6"), "North gold would be outside its limits"),
        ([], ("start = 3", "strat = 3"), "alps.toml, line 10"),
        ([], ("turns = 5", "turns = = 5"), "it is not TOML"),
        ([], ('id = "alps"', 'id = "andes"'), 'has id = "alps"'),
    ],
)
def test_it_refuses_with_the_cause(game, write, cli, played, change, cause):
    game.do("note A pause", *played)
    before = game.campaign.path.read_bytes()
    write(change)
    ran = cli(f"games update {NAME}")
    assert ran.status != 0
    assert cause in ran.err
    assert game.campaign.path.read_bytes() == before


def test_a_secret_becomes_public_only_when_that_is_meant(game, write, cli, campaigns):
    write(("secret = true, ", ""))
    ran = cli(f"games update {NAME}")
    assert "Everyone will see Spies" in ran.err
    assert "7" not in ran.out + ran.err
    assert "Spies is no longer secret." in cli(f"games update {NAME} --reveal").out
    south = campaigns.open("game 1")
    south.sit("south")
    assert south.view.count("north", "spies") == 7


def test_a_track_made_secret_and_a_secrets_new_start_tell_nothing(game, correct, campaigns):
    game.do("north spare +77")
    planned = correct(("start = 1", "start = 2"), ('"Spare"', '"Spare", secret = true'))
    assert not any(character.isdigit() for character in " ".join(planned.today))
    south, north = campaigns.open("game 1"), campaigns.open("game 1")
    south.sit("south")
    north.sit("north")
    assert not south.view.can_read("north", "spare")
    assert log.line(south, 4).changes == []
    assert (north.view.count("north", "spare"), north.view.count("north", "spies")) == (77, 8)


def test_a_seat_cannot_update_and_is_told_of_one(game, correct, seat):
    hands = seat("south")
    hands.type("aupdate")
    assert "corrected file" not in hands.screen
    with pytest.raises(Refusal, match="Only the shared screen"):
        update.plan(hands.app.play.campaign)
    correct(FAME)
    hands.poll()
    assert "The game was updated from alps.toml" in hands.screen
    assert "Fame" in hands.screen


def test_the_app_previews_and_asks(game, write, campaigns):
    hands = Hands(game.campaign)
    hands.type("aupdate<enter>")
    assert "Nothing to update" in hands.screen
    write(RICHER)
    hands.type("<enter>")
    assert "North gold goes from 8 to 10." in hands.screen
    hands.type("<escape>")
    assert game["north", "gold"] == 8
    hands.type("aupdate<enter>")
    campaigns.open("game 1").do("north gold +1")
    hands.poll()
    assert "North gold goes from 9 to 11." in hands.screen
    hands.type("y")
    assert "To take it back: tracker restore" in hands.screen
    assert game["north", "gold"] == 11


def test_a_screen_whose_cursor_is_on_a_dropped_track_goes_on(game, correct, seat):
    hands = seat("south")
    hands.call(lambda: hands.app.open_page("tracks", ("south", "spare")))
    correct(('  { id = "spare", name = "Spare" },\n', ""))
    hands.poll()
    assert hands.is_home
    hands.type("t")
    assert "Gold" in hands.screen
    assert "Spare" not in hands.screen


def test_a_preview_that_another_terminal_overtook_is_not_saved(game, write, campaigns):
    write(RICHER)
    planned = update.plan(game.campaign)
    campaigns.open("game 1").do("north gold +1")
    with pytest.raises(Refusal, match="another terminal"):
        update.save(game.campaign, planned)
    assert game["north", "gold"] == 9


def test_corrected_house_rules_reach_a_built_in_game(write, start, cli, campaigns):
    rules = 'extends = "conquest"\n[options]\nseasons = "5"\n[tables.prices]\ncatapult = [20]\n'
    write(text=rules, name="house.toml")
    start("conquest", "next")
    write(("20", "25"), ('"5"', '"4"'), text=rules, name="house.toml")
    said = cli(f"games update {NAME}").out
    assert "was 20, and is now 25" in said
    assert 'This campaign keeps "5"' in said
    table = campaigns.open("game 1").view
    assert table.cell("prices", "catapult", table.printed("prices").columns[0]) == 25


@pytest.mark.parametrize(
    "stored", ["format-1/salt-road.json", "format-2/corrected/data/campaigns/ember-crown.json"]
)
def test_a_campaign_of_an_earlier_release(campaigns, config, stored):
    path = paths.FIXTURES / stored
    shutil.copytree(paths.FIXTURES / stored.partition("/")[0] / "config", config)
    old = campaigns.open(campaigns.bring_in(str(path), "old"))
    assert update.plan(old).changes == []
    before = dict(old.ledger.state)
    with (config / "games" / f"{path.stem}.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[tracks]]\nid = "luck"\nname = "Luck"\nstart = 2\n')
    update.save(old, update.plan(old))
    luck = {f"track/{faction}/luck": 2 for faction in old.setup.factions}
    assert campaigns.open("old").ledger.state == before | luck
    old.do(f"undo {len(old.ledger.done)}")
    assert old.ledger.state == old.ledger.document.header.opening | luck


CROWNS = (paths.ROOT / "tests/support/game_files/two-crowns.toml").read_text(encoding="utf-8")
GENERALS = (paths.ROOT / "tests/support/generals.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "played", "change", "cause"),
    [
        (CROWNS, "towns name=Eyot to=north", ("Eyot", "Eye"), 'name "Eyot" of register "Towns"'),
        (CROWNS, "towns name=Eyot unrest=yes", ("unrest", "riot"), 'mark "unrest"'),
        (CROWNS, "fate card=Comet", ("Comet", "Meteor"), 'card "Comet" of deck "Omens"'),
        (CROWNS, "treaty by=north with=isles to=alliance", ("alliance", "pact"), '"alliance"'),
        (CROWNS, "treaty by=north with=isles to=war", ("treaty", "terms"), '"War and peace"'),
        (GENERALS, "muster by=france troops=7,5,8", ("Soubise", "Broglie"), '"Soubise"'),
    ],
    ids=["name", "mark", "card", "choice", "relation", "general"],
)
def test_a_named_thing_may_go_only_until_it_is_used(write, start, text, played, change, cause):
    write(text=text)
    game = start("two-crowns" if text is CROWNS else "generals", "goto 2")
    write(change, text=text)
    assert update.plan(game.campaign).changes
    game.do(played)
    with pytest.raises(Refusal, match=f"drops the .*{cause}") as refusal:
        update.plan(game.campaign)
    assert str(refusal.value).count("It drops") == 1


def test_counts_follow_a_corrected_register(write, start):
    """Aldby was really the Isles' at the start, and Brück is a city. South has taken both."""
    write(text=CROWNS)
    game = start("two-crowns", "towns name=Aldby to=south", "towns name=Brück to=south")
    holders = ('["Aldby", "Brück"]', '"Brück"'), ('isles = "Eyot"', 'isles = ["Eyot", "Aldby"]')
    write(*holders, ('"Brück" = { size = 1', '"Brück" = { size = 3'), text=CROWNS)
    update.save(game.campaign, update.plan(game.campaign))
    assert [game[each, "cities"] for each in ("north", "south", "isles")] == [0, 3, 1]
    game.do("undo 2")
    assert [game[each, "cities"] for each in ("north", "south", "isles")] == [1, 1, 2]


def test_a_new_action_can_be_taken(game, write):
    write(text=GAME + '[actions.mine]\nname = "Mine"\neffects = [{ track = "gold", add = 2 }]\n')
    planned = update.plan(game.campaign)
    assert planned.changes == ['The action "Mine" is new.']
    update.save(game.campaign, planned)
    game.do("mine by=south")
    assert game["south", "gold"] == 6


@pytest.mark.parametrize("name", loader.templates())
def test_an_unchanged_file_changes_nothing(write, start, name):
    write(text=loader.template(name))
    assert update.plan(start(name, "next").campaign).changes == []


@pytest.mark.parametrize("game_id", ["conquest", "virgin-queen"])
def test_house_rules_that_change_nothing_leave_an_old_campaign_as_it_is(write, campaigns, game_id):
    write(text=f'extends = "{game_id}"')
    stored = paths.FIXTURES / "format-2" / f"{game_id}.json"
    assert update.plan(campaigns.open(campaigns.bring_in(str(stored)))).changes == []


def test_random_play_can_be_undone_and_redone_across_updates(write, start, campaigns):
    text = loader.template("ember-crown")
    write(text=text)
    campaign = start("ember-crown").campaign
    rng = random.Random(1)
    for amount in (1, 2, 3):
        for _ in range(40):
            entry = rng.randint(1, campaign.length + 1)
            command = random_command(campaign.view, rng)
            rewinds = ["undo", "redo", f"revise {entry}", f"insert {entry} crown glory +1"]
            with suppress(Refusal):
                campaign.do(rng.choice([*[command] * 8, *rewinds]))
        total = (
            f'[[tracks]]\nid = "all"\nname = "All"\nsum = [{{ track = "glory", times = {amount} }}]'
        )
        write(text=f"{text}\n{total}")
        update.save(campaign, update.plan(campaign))
        state, count = dict(campaign.ledger.state), len(campaign.ledger.done)
        for way in ("undo", "redo"):
            for _ in range(count):
                campaign.do(way)
                view = campaign.view
                assert view.count("crown", "all") == amount * view.count("crown", "glory")
        assert campaigns.open("game 1").ledger.state == state


MARCH = '{ id = "march", name = "March" }'
STEPS = 'steps = [{ id = "move", name = "Move" }, { id = "fight", name = "Fight" }]'
TOGETHER = (MARCH, f'{{ id = "march", name = "March", {STEPS} }}')
IN_TURN = (MARCH, f'{{ id = "march", name = "March", goes = "in-turn", {STEPS} }}')


@pytest.mark.parametrize(
    ("old", "new", "steps"),
    [
        ([TOGETHER], IN_TURN, ["march-1.fight", "march-2.move"]),
        ([IN_TURN], TOGETHER, ["march.fight", "tax"]),
    ],
)
def test_a_stage_may_gain_or_lose_its_goes(write, start, campaigns, old, new, steps):
    write(*old)
    game = start("alps", "north gold +4", "next", "next turn", "next")
    write(new)
    update.save(game.campaign, update.plan(game.campaign))
    game.do("revise 1 north gold +1")
    assert (game.table.step.id, game["north", "gold"]) == (steps[0], 3 + 1 + 1)
    game.do("next")
    assert game.table.step.id == steps[1]
    game.do("undo 4")
    assert (game.table.turn, game.table.step.id) == (1, steps[0])
    assert campaigns.open("game 1").ledger.state == game.campaign.ledger.state


def test_play_stays_with_a_faction_that_can_take_the_corrected_stage(game, correct):
    correct(IN_TURN, ('goes = "in-turn"', 'goes = "in-turn", when = "gold < 5"'))
    assert (game.table.step.id, game.table.active) == ("march-2.move", ["south"])
