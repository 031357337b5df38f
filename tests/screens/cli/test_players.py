"""`tracker players`, and the wins under `tracker list`."""

import json
import shutil

import pytest

from tests.support import paths
from tracker.campaigns.collection import Campaigns

OLD = paths.FIXTURES / "format-1"
TABLE = {"red": "Anna", "blue": "Ben"}


@pytest.fixture
def players(cli):
    return lambda: {each["name"]: each for each in cli("players --json").json}


@pytest.fixture
def scores(cli, players):
    """Plays and wins by name, once the tally under the list is seen to agree."""

    def scores():
        found = {name: (each["plays"], each["wins"]) for name, each in players().items()}
        winners = [f"{name}: {wins}" for name, (_, wins) in found.items() if wins]
        tally = [line for line in cli("list").out.splitlines() if "Wins by player" in line]
        assert tally == ([" · ".join(["Wins by player", *winners])] if winners else [])
        return found

    return scores


def test_with_nobody_it_says_how_to_name_one(cli, start):
    assert cli("players --json").json == []
    start("conquest", "end winner=red")
    assert "player seat=SEAT name=NAME" in cli("players").out
    assert "Wins by faction · Red in Conquest" in cli("list").out


def test_plays_wins_rate_factions_and_time(cli, start, wall, players):
    game = start("maria", "next", people={"austria": "Anna", "prussia": "Ben"})

    wall.wait(minutes=30)
    game.do("end winner=prussia")
    start("conquest", "end winner=red", people=TABLE)
    start("conquest", "end winner=red", people=TABLE)
    start("conquistador", people={"holland": "Ben", "england": "Cleo"})
    assert cli("players").out.splitlines() == [
        "Player  Plays  Wins  Rate  Under way      Time  Factions",
        "Anna        3     2   67%          0       30m  Red, Austria",
        "Ben         3     1   33%          1       30m  Blue, Prussia, Saxony, Pragmatic, Holland",
        "Cleo        0     0     –          1        0s  England",
    ]
    ben = players()["Ben"]
    assert (ben["win_rate"], ben["seconds"]) == (1 / 3, 1800)
    assert players()["Cleo"]["win_rate"] is None
    maria = next(each for each in ben["games"] if each["name"] == "Maria")
    wins = {each["name"]: each["wins"] for each in maria["factions"]}
    assert (maria["wins"], wins) == (1, {"Prussia": 1, "Saxony": 0, "Pragmatic": 0})


def test_own_time_is_that_of_the_factions_that_were_to_act(start, wall, players):
    game = start("maria", people={"austria": "Anna", "prussia": "Ben", "france": "Cleo"})
    while game.table.active != ["austria"]:
        game.do("next")
    wall.wait(minutes=7)
    game.do("note thought long")
    times = {name: (each["seconds"], each["own_seconds"]) for name, each in players().items()}
    assert times == {"Anna": (420, 420), "Ben": (420, 0), "Cleo": (420, 0)}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["ben", "Ben", "BEN"], "Ben"),
        (["ben", "ben", "Ben"], "ben"),
        (["Anna  Maria", "anna\u00a0maria", " Anna Maria "], "Anna Maria"),
        (["Jose", "Jose\u0301", "JOSÉ"], "José"),
        (["Søren", "soren"], "Søren"),
        (["O’Neill", "o'neill"], "O’Neill"),
        (["Weiß", "WEISS"], "Weiß"),
        (["İpek", "ipek"], "İpek"),
        (["Ｋｅｎ", "Ken", "Ken"], "Ken"),
    ],
)
def test_one_friend_is_one_player(start, scores, typed, shown):
    for name in typed:
        start("conquest", "end winner=red", people={"red": name})
    assert scores() == {shown: (len(typed), len(typed))}


@pytest.mark.parametrize(
    "names", [("Ben", "Ben K"), ("Al B", "Alb"), ("ハル", "バル"), ("🙂", "🙃")]
)
def test_two_friends_stay_two(start, scores, names):
    start("conquest", "end winner=red", people=dict(zip(TABLE, names, strict=True)))
    assert scores() == {names[0]: (1, 1), names[1]: (1, 0)}


def test_a_shared_win_is_a_win_for_each(start, scores, players):
    start("conquest", "end winner=red,blue", people=TABLE | {"green": "Cleo"})
    assert scores() == {"Anna": (1, 1), "Ben": (1, 1), "Cleo": (1, 0)}
    assert [each["shared_wins"] for each in players().values()] == [1, 1, 0]


def test_one_person_in_two_seats_plays_and_wins_once(start, scores, players):
    start("conquest", "end winner=red,blue", people={"red": "Anna", "blue": "anna"})
    assert scores() == {"Anna": (1, 1)}
    assert (players()["Anna"]["shared_wins"], players()["Anna"]["factions"]) == (0, ["Red", "Blue"])


def test_a_draw_is_a_play_and_no_win(start, scores, players):
    people = {"austria": "Anna", "france": "Ben"}
    game = start("maria", scenario="introductory", players=2, people=people)
    game.do("france taken =9", "end")  # RB 24: one target of two
    assert game.shown["finished"]
    assert scores() == {"Anna": (1, 0), "Ben": (1, 0)}
    assert players()["Ben"]["draws"] == 1


def test_an_ending_that_is_undone_no_longer_counts(start, scores):
    game = start("conquest", "end winner=red", people=TABLE)
    assert scores()["Anna"] == (1, 1)
    game.do("undo")
    assert scores()["Anna"] == (0, 0)


def test_a_copy_an_import_and_a_branch_count_once(cli, campaigns, start, scores, players):
    game = start("conquest", "note one", "end winner=red", people=TABLE)
    campaigns.copy("game 1", "copy")
    cli("export copy out.json")
    cli("import out.json")
    campaigns.branch(game.campaign, 1, "left open")
    what_if = campaigns.branch(game.campaign, 1, "what if")
    what_if.do("note longer")
    what_if.do("end winner=blue")
    assert scores() == {"Anna": (1, 1), "Ben": (1, 0)}
    assert players()["Anna"]["unfinished"] == 0
    assert "Red in Conquest of the Empire II: 1\n" in cli("list").out
    campaigns.delete("game 1")
    assert scores() == {"Ben": (1, 1), "Anna": (1, 0)}  # the copy with most entries


def test_a_game_that_was_finished_on_another_machine_counts(campaigns, start, scores):
    start("conquest", "note one", "note two", "note three", people=TABLE)
    campaigns.branch(campaigns.open("game 1"), 1, "away").do("end winner=blue")
    assert scores() == {"Ben": (1, 1), "Anna": (1, 0)}


def test_games_that_began_alike_count_apart(start, scores):
    for _ in range(2):
        start("conquest", "end winner=red", people=TABLE, seed=1)
    assert scores()["Anna"] == (2, 2)


def test_copies_from_release_1_count_once_even_after_an_upgrade(cli, campaigns, players):
    campaigns.store.folder.mkdir(parents=True)
    for name in ("one", "two", "three"):
        shutil.copy(OLD / "conquest.json", campaigns.store.path(name))
    other = json.loads((OLD / "conquest.json").read_bytes())
    other["entries"][0]["time"] = "2001-01-01T00:00:00Z"
    campaigns.store.path("other").write_text(json.dumps(other))
    for name in ("one", "two", "other"):
        assert cli("do", name, "player seat=red name=Zoe", "end winner=red").status == 0
    assert (players()["Zoe"]["plays"], players()["Zoe"]["wins"]) == (2, 2)
    assert not any(each["unfinished"] for each in players().values())


def test_a_damaged_file_is_named_and_the_rest_count(cli, start, scores):
    start("conquest", "end winner=red", people=TABLE)
    start("conquest", "end winner=blue", people=TABLE).campaign.path.write_bytes(b"{")
    assert scores() == {"Anna": (1, 1), "Ben": (1, 0)}
    assert cli("players").err == "tracker: Not counted, since its file does not open: game 2\n"


def test_a_demo_does_not_count(scores):
    demo = Campaigns.demo("conquest")
    demo.do("player seat=red name=Anna")
    demo.do("end winner=red")
    assert scores() == {}


def test_a_users_own_game_counts_without_its_game_file(cli, players):
    cli("import", OLD / "salt-road.json", "g")
    faction = cli("show g --json").json["order"][0]
    cli("do g", f"player seat={faction} name=Zoe", f"end winner={faction}")
    (game,) = players()["Zoe"]["games"]
    assert (game["plays"], game["wins"]) == (1, 1)
    assert "Salt Road" in game["name"]
