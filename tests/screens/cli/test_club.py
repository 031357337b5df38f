"""The club's record: head to head, dates, games left out, entered results and substitutes."""

import csv
import io
import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import pytest

from saves.club import ClubFile, Entrant
from screens.cli import main
from tests.support import paths
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal
from tracker.ledger import wall as wall_clock
from tracker.state.people import is_respelling
from tracker.views import clock
from tracker.views.club import changes, dates, results

TABLE = {"red": "Anna", "blue": "Ben"}
ADD = "players add Catan --date 2020-03-14 --player Anna --player Blue=Ben"


@pytest.fixture
def figures(cli):
    def figures(*fields, flags=""):
        found = cli(f"players --json {flags}").json
        return {each["name"]: tuple(each[field] for field in fields) for each in found}

    return figures


def test_head_to_head_counts_wins_and_places_by_game(cli, start):
    three = TABLE | {"green": "Cleo"}
    start("conquest", "end winner=red", people=three)
    start("conquest", "green vp +20", "blue vp +10", "red vp +5", "end", people=three)
    start("conquest", "end winner=red,blue", people=three)
    start("conquest", people=three)
    start("conquest", "end winner=red", people={"red": "Anna", "blue": "Cleo"})
    golf = "--player anna --player BEN --player Cleo --score anna=80 --score ben=90 --score cleo=70"
    cli(f"players add Golf {golf} --winner Cleo")
    found = cli("players versus ÁNNA ben --json").json
    assert found["games"] == [
        {
            "name": "Conquest of the Empire II",
            "plays": 3,
            "wins": [2, 1],
            "ahead": [1, 1],
            "level": 1,
        },
        {"name": "Golf", "plays": 1, "wins": [0, 0], "ahead": [1, 0], "level": 0},
    ]
    assert "In 4 games together, Anna finished ahead in 2 and Ben in 1." in (
        cli("players versus Anna Ben").out
    )
    assert "no game together" in cli("players versus Anna Ben --during 1999").out
    assert "Anna twice" in cli("players versus Anna anna").err
    assert cli("players versus Anna Zed").status == 2


@pytest.mark.parametrize(
    ("typed", "first", "last"),
    [
        ("2026", "2026-01-01", "2026-12-31"),
        *((x, "2024-02-01", "2024-02-29") for x in ("2024-02", "2/2024", "Feb 2024", "2024–2")),
        *(
            (x, "2026-03-14", "2026-03-14")
            for x in ("2026-03-14", "14.3.2026", "3/14/2026", "March 14th, 2026", "20260314")
        ),
        ("5/5/2026", "2026-05-05", "2026-05-05"),
        ("4 March 2026", "2026-03-04", "2026-03-04"),
        ("2025-2026", "2025-01-01", "2026-12-31"),
        ("from 2026-03 to 2026-06", "2026-03-01", "2026-06-30"),
        ("2026-03..", "2026-03-01", "9999-12-31"),
        ("since 2026", "2026-01-01", "9999-12-31"),
        ("until 2026", "0001-01-01", "2026-12-31"),
    ],
)
def test_dates_are_read_as_people_type_them(typed, first, last):
    assert dates.read_period(typed) == (date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("03/04/2026", "Type 2026-03-04 or 2026-04-03"),
        ("14/3/26", "Type one like"),
        ("2026-02-30", "no date"),
        ("2026 to 2025", "backwards"),
    ],
)
def test_a_date_in_doubt_is_refused(typed, said):
    with pytest.raises(Refusal, match=said):
        dates.read_period(typed)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its time zone so")
def test_a_range_goes_by_the_local_day_on_which_the_game_ended(start, figures, monkeypatch):
    def set_time(stamp):
        monkeypatch.setattr(wall_clock, "now", datetime.fromisoformat(stamp).timestamp)

    set_time("2026-02-01T12:00Z")
    game = start("conquest", "next", people=TABLE)
    start("conquest", "next", people=TABLE)
    set_time("2026-04-01T02:00Z")  # still March, five hours to the west
    game.do("end winner=red")
    set_time("2026-05-01T12:00Z")
    game.do("note a fine game", "red vp +1")
    try:
        with monkeypatch.context() as zone:
            zone.setenv("TZ", "EST5")
            time.tzset()
            for flags in ("--during 2026-03", "--from 2026-03-31 --to 2026-03-31", "--to 2026"):
                assert figures("plays", "unfinished", flags=flags)["Anna"] == (1, 0)
            assert figures(flags="--from 2026-04") == figures(flags="--to 2026-03-30") == {}
    finally:
        time.tzset()


def test_a_game_is_left_out_through_a_rename_and_put_back(cli, campaigns, start, figures):
    start("conquest", "end winner=red", people=TABLE)
    start("conquest", "end winner=blue", people=TABLE)
    campaigns.copy("game 1", "spare")
    assert "Only game 1 counts" in cli("players leave-out spare").err
    assert "with its copies: spare" in cli("players leave-out 'game 1'").out
    campaigns.rename("game 1", "teaching")
    assert figures("plays", "wins") == {"Ben": (1, 1), "Anna": (1, 0)}
    assert cli("list").out.count("(left out)") == 2
    assert "Anna: 1" not in cli("list").out
    for listed in ("list --json", "players games --json"):
        marks = {each["name"]: each["left_out"] for each in cli(listed).json}
        assert (marks["teaching"], marks["game 2"]) == (True, False)
    assert cli("players put-back teaching --json").json["left_out"] is False
    assert figures("plays", "wins") == {"Anna": (2, 1), "Ben": (2, 1)}


def test_a_result_is_added_corrected_left_out_and_removed(cli, start, figures):
    start("maria", "end winner=austria", people={"austria": "José"})
    added = cli(
        "players add MARIA --player austria=jose --player Ben --score ben=-2.5 --winner ben"
    )
    assert "New to the record: Ben." in added.out
    jose = next(each for each in cli("players --json").json if each["name"] == "José")
    assert [(each["name"], each["plays"]) for each in jose["games"]] == [("Maria", 2)]
    assert jose["factions"] == ["Austria"]
    corrected = cli("players correct r1 --player BEN --player Cleo --date 1.1.2020 --json").json
    assert corrected["ended"] == "2020-01-01"
    assert corrected["players"][0] == {"name": "BEN", "faction": None, "score": -2.5, "won": True}
    assert "Say who won" in cli("players correct R1 --player Cleo").err
    cli("players correct R1 --draw")
    assert figures("plays", "wins", "draws")["Cleo"] == (1, 0, 1)
    cli("players correct R1 --nobody")
    assert figures("plays", "wins", "draws")["Cleo"] == (1, 0, 0)
    cli("players leave-out r1")
    assert list(figures()) == ["José"]
    assert "Cleo" in cli("players remove R1").out
    assert cli(f"{ADD} --draw --json").json["name"] == "R2"
    assert cli("players remove R1").status == 2


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("", "Say who won"),
        ("--draw --winner Anna", "Say who won"),
        ("--winner Zed", "Zed"),
        ("--draw --player ANNA", "named twice"),
        ("--draw --player ' '", "is empty"),
        ("--draw --score Anna=1,200", "A score is a number"),
        ("--draw --date 2020-03", "more than one day"),
        ("--draw --date 9999-01-01", "still to come"),
        ("--draw --from 2020", "does not take --from"),
    ],
)
def test_a_bad_result_is_refused_and_not_stored(cli, campaigns, flags, said):
    assert said in cli(f"{ADD} {flags}").err
    assert not ClubFile(campaigns.store).path.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-30],
        lambda text: text.replace('"format": 1', '"format": 2'),
        lambda text: text.replace("2020-03-14", "03/04/2020"),
        lambda text: text.replace('"all_lose": false', '"all_lose": true'),
    ],
)
def test_a_damaged_file_is_reported_and_never_overwritten(cli, campaigns, start, damage):
    start("conquest", "end winner=red", people=TABLE)
    cli(f"{ADD} --winner Anna")
    path = ClubFile(campaigns.store).path
    damaged = damage(path.read_text())
    path.write_text(damaged)
    for line in ("players", f"{ADD} --draw", "players remove R1", "players leave-out 'game 1'"):
        ran = cli(line)
        assert (ran.status, "club.json cannot be used" in ran.err) == (2, True)
    assert "game 1" in cli("list").out
    assert "club.json" in cli("list").err
    assert path.read_text() == damaged


def test_results_added_at_once_are_all_kept(figures):
    result = results.make_result("Go", "2020-01-01", [Entrant(name="Anna")], ["Anna"])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: changes.save(Campaigns(), result), range(8)))
    assert figures("wins") == {"Anna": (8,)}


@pytest.mark.parametrize("is_from_release_1_1", [False, True])
def test_a_game_that_nobody_wins_is_a_loss(cli, config, start, figures, is_from_release_1_1):
    (config / "games").mkdir(parents=True)
    (config / "games" / "flood.toml").write_text(FLOOD)
    game = start("flood", "a water +3", people={"a": "Anna"})
    if is_from_release_1_1:
        stored = game.campaign.path.read_text()
        assert ',"all_lose":true' in stored
        game.campaign.path.write_text(stored.replace(',"all_lose":true', ""))
    assert figures("plays", "wins", "draws") == {"Anna": (1, 0, 0)}
    assert "Nobody wins: The flood" in cli("list").out


FLOOD = """
format = 2
id = "flood"
name = "Flood"
factions = [{ id = "a", name = "Alpha" }, { id = "b", name = "Beta" }]
tracks = [{ id = "water", name = "Water" }]
stages = [{ id = "play", name = "Play" }]
turns = 3

[[wins]]
name = "The flood"
when = { track = "water", at_least = 3 }
checked = "at-once"
nobody = true
"""


def at_austrias_go(start):
    game = start("maria", people={"austria": "Anna", "prussia": "Ben"})
    while game.table.active != ["austria"]:
        game.do("next")
    return game


def test_a_substitute_and_the_first_player_each_have_their_own_time(start, wall, figures):
    game = at_austrias_go(start)
    wall.wait(minutes=30)
    game.do("player seat=austria name=Dorra")
    wall.wait(minutes=5)
    game.do("end winner=austria", "player seat=austria name=Dora")
    assert figures("plays", "wins", "shared_wins", "seconds", "own_seconds") == {
        "Anna": (1, 1, 0, 1800, 1800),
        "Dora": (1, 1, 0, 300, 300),
        "Ben": (1, 0, 0, 2100, 0),
    }
    by_player = clock.Reading.of(game.campaign).reports()[0]
    assert [row[:2] for row in by_player.rows[:2]] == [["Anna", "30m"], ["Dora", "5m"]]


@pytest.mark.parametrize(
    ("commands", "played"),
    [
        (["player seat=austria name=Anne"], {"Anne": 600}),
        (["player seat=austria name=Anne change=substitute"], {"Anna": 600, "Anne": 0}),
        (["player seat=austria name=Dora change=correction"], {"Dora": 600}),
        (["player seat=austria name=Dora", "undo"], {"Anna": 600}),
        (["player seat=austria name=Dora", "player seat=austria name=Anna"], {"Anna": 600}),
        (["player seat=austria", "player seat=austria name=Dora"], {"Anna": 600, "Dora": 0}),
        (["player seat=austria"], {}),
        (["player seat=france name=Cleo"], {"Anna": 600, "Cleo": 0}),
        (["end winner=france", "player seat=austria name=Dora"], {"Dora": 600}),
    ],
)
def test_what_counts_as_a_substitution(start, wall, figures, commands, played):
    game = at_austrias_go(start)
    wall.wait(minutes=10)
    game.do(*commands)
    found = {name: own for name, (own,) in figures("own_seconds").items()}
    assert found == played | {"Ben": 0}


def test_a_name_that_is_changed_before_play_never_played(start, figures):
    start("conquest", "player seat=red name=Dora", "end winner=red", people=TABLE)
    assert figures("wins") == {"Dora": (1,), "Ben": (0,)}


def test_which_names_look_like_one():
    same = [("Ben", "Benjamin"), ("Ben", "Ben K."), ("Jhon", "John"), ("Cloe", "Chloe")]
    others = [("Dan", "Jan"), ("Ben K", "Ben S"), ("Tim", "Tom"), ("Anna", "Hanna")]
    assert [is_respelling(*pair) for pair in same + others] == [True] * 4 + [False] * 4


def test_a_faction_that_changes_seat_credits_who_ran_it_at_the_time(cli, start, wall):
    game = start("maria", people={"austria": "Anna", "prussia": "Ben"})
    while game.table.active != ["prussia", "saxony"]:
        game.do("next")
    wall.wait(minutes=20)
    game.do("note a long think", "saxony allegiance =austrian", "end winner=saxony")
    assert game.table.seat("saxony") == game.table.seat("austria")
    saxony = {
        player["name"]: (each["wins"], each["own_seconds"])
        for player in cli("players --json").json
        for each in player["games"][0]["factions"]
        if each["name"] == "Saxony"
    }
    assert saxony == {"Ben": (0, 600), "Anna": (1, 0)}


def exported(cli, name, flags=""):
    assert cli(f"export '{name}' out.csv --tracks --replace {flags}").status == 0
    raw = Path("out.csv").read_bytes()
    assert raw.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(raw.decode("utf-8-sig"))))


def test_tracks_by_turn_follow_corrections_and_undo(cli, start):
    game = start("conquistador")
    at_first = game.table.count("england", "vp")
    game.do("england vp +4", "next turn", "england vp +3", "next turn")
    game.do("england vp +50", "undo", "revise 1 england vp +6", "england vp +1")
    rows = [row for row in exported(cli, "game 1") if row["Faction"] == "England"]
    assert [(row["Turn"], row["When"], int(row["VP"])) for row in rows] == [
        ("0", "start", at_first),
        ("1", "end", at_first + 6),
        ("2", "end", at_first + 9),
        ("3", "now", at_first + 10),
    ]
    assert '3,"now","England",' in Path("out.csv").read_text(encoding="utf-8")
    assert "must end in .csv" in cli("export 'game 1' out.html --tracks").err


def test_tracks_by_turn_hold_only_the_secrets_that_are_asked_for(cli, start):
    start("maria", "austria karl =7", "prussia friedrich =6")
    assert not {"Karl", "Friedrich"} & exported(cli, "game 1")[0].keys()
    own = exported(cli, "game 1", "--seat austria")
    assert [row["Karl"] for row in own if row["Faction"] == "Austria"] == ["", "7"]
    assert "Friedrich" not in own[0]
    assert {"Karl", "Friedrich"} <= exported(cli, "game 1", "--reveal")[0].keys()


def test_tracks_by_turn_keep_text_as_text_and_numbers_as_numbers(cli, config, start):
    (config / "games").mkdir(parents=True)
    text = FLOOD.replace('"Alpha"', '"=1+1"').replace('"Water"', '"@Water", min = -9')
    (config / "games" / "flood.toml").write_text(text)
    start("flood", "a water -2")
    assert exported(cli, "game 1")[2] == {
        "Turn": "1",
        "When": "now",
        "Faction": "'=1+1",
        "'@Water": "-2",
    }


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_an_old_campaigns_last_rows_are_its_tracks_now(cli, release):
    cli("import", paths.FIXTURES / release / "maria.json", "old")
    shown = json.loads(cli("show old --json").out)["tracks"]
    last = {row["Faction"].lower(): row["Hand"] for row in exported(cli, "old")}
    assert last == {faction: str(tracks["hand"]) for faction, tracks in shown.items()}


def test_first_letters_complete_a_game_and_its_factions(cli):
    said = cli("players add fried --player rus=Bob --player +Fr=Cy --winner bob").out
    assert "Friedrich on" in said
    assert "Bob (Russia), Cy (Fr)" in said
    assert "could be Conquest of" in cli("players add conq --player Bob --draw").err


def test_a_script_must_say_whether_first_letters_are_a_new_name(cli, figures, monkeypatch):
    cli("players add Golf --player Dee --draw")
    assert "could be Dee, or a new player" in cli("players add Golf --player De --draw").err
    assert "could be Golf, or a new game" in cli("players add Go --player Dee --draw").err
    with monkeypatch.context() as terminal:
        answers = io.StringIO("n\ny\n")
        answers.isatty = lambda: True
        terminal.setattr("sys.stdin", answers)
        assert [main(["players", "add", "Golf", "--player=De", "--draw"]) for _ in "ny"] == [2, 0]
    cli("players add +Go --player +De --draw")
    cli("players add Go --player De --draw")
    assert figures("plays") == {"Dee": (2,), "De": (2,)}


def test_an_own_game_with_a_built_in_id_is_kept_apart_by_its_name(cli, config, start):
    start("friedrich", "end winner=austria", people={"austria": "Anna"})
    (config / "games").mkdir(parents=True, exist_ok=True)
    (config / "games" / "mine.toml").write_text(FLOOD.replace('"flood"', '"friedrich"'))
    for game in ("Friedrich", "flo"):
        cli(f"players add {game} --player Anna --draw")
    games = cli("players --json").json[0]["games"]
    assert {each["name"]: each["plays"] for each in games} == {"Friedrich": 2, "Flood": 1}
