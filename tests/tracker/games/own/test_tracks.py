"""Seats, tracks of the table, limits by faction and sums. The values are model-labelled."""

import pytest

from tracker.errors import Refusal
from tracker.rules import tracks

pytestmark = pytest.mark.usefixtures("templates")


@pytest.mark.parametrize(("players", "dunes_seat"), [(3, "west"), (4, "island")])
def test_all_seven_nations_play_with_fewer_players(start, players, dunes_seat):
    table = start("seven-rivers", players=players).table
    assert len(table.factions) == 7
    assert len({table.seat(each) for each in table.factions}) == players
    assert (table.seat("dune"), table.seat("gorse")) == (dunes_seat, "west")


def test_a_seat_reads_the_secrets_of_all_its_factions(put, small, cli):
    seats = """players = [2, 3]
seats = [{ id = "one", name = "One", players = [2], factions = ["a", "c"] },
         { id = "two", name = "Two", players = [2], factions = ["b"] }]"""
    path = put(small('[[tracks]]\nid = "plot"\nname = "Plot"\nsecret = true\nstart = 2', seats))
    assert cli("games check", path).out.startswith("No mistakes. ")
    for players, known in ((2, [2, None, 2]), (3, [2, None, None])):
        cli(f"new mine g{players} --players {players}")
        shown = cli(f"show g{players} --json --seat a").json["tracks"]
        assert [shown[each]["plot"] for each in "abc"] == known


def test_a_track_of_the_table_belongs_to_no_faction(start, cli):
    game = start("ember-crown", "table unrest +3")
    assert game.shown["table"] == {"unrest": 5}
    assert "unrest" not in game.shown["tracks"]["crown"]
    assert "Unrest: 5" in cli("show 'game 1'").out
    with pytest.raises(Refusal, match="Unrest cannot go above 8"):
        game.do("table unrest +4")
    with pytest.raises(Refusal, match="no Crown track"):
        game.do("crown unrest +1")
    game.do("table unrest +1", "void 1")
    assert game["table", "unrest"] == 3


def test_the_report_has_the_tables_track_and_graphs_only_the_score(start, cli, home):
    start("ember-crown", "table unrest +3")
    assert cli("export 'game 1' r.html").status == 0
    report = (home / "r.html").read_text(encoding="utf-8")
    assert "Unrest: 5" in report
    assert report.count("<figcaption>") == 1
    assert "<figcaption>Unrest" not in report


def test_a_faction_of_1_0_may_still_be_called_table(put, small, start):
    put(small().replace('id = "c"', 'id = "table"').replace("c = 5", "table = 5"))
    game = start("mine", "table gold +1")
    assert (game["table", "gold"], game.shown["table"]) == (6, {})


def test_each_faction_has_its_own_limit(start):
    game = start("seven-rivers", "dune armies =12")
    with pytest.raises(Refusal, match="Clay armies cannot go above 6"):
        game.do("clay armies =7")


def test_a_faction_that_a_limit_leaves_out_has_the_usual_one(mine):
    game = mine('[[tracks]]\nid = "mood"\nname = "Mood"\nmin = { a = -2 }\nmax = { a = 1 }')
    game.do("a mood -2", "b mood +50")
    for command, message in (("a mood -1", "below -2"), ("c mood -1", "below 0")):
        with pytest.raises(Refusal, match=message):
            game.do(command)


def test_a_sum_follows_its_tracks_and_shows_its_terms(start):
    game = start("ember-crown", "guilds towns +1", "guilds glory +3")
    assert game["guilds", "vp"] == 4 * 2 + 3
    terms = tracks.breakdown(game.table, "guilds", "vp")
    assert terms == [("for towns (4 × 2)", 8), ("for glory", 3)]


def test_a_derived_track_can_be_corrected_by_hand(start):
    game = start("ember-crown", "guilds vp =9", "guilds towns +1")
    assert game["guilds", "vp"] == 11
    assert tracks.breakdown(game.table, "guilds", "vp")[-1] == ("corrected by hand", 3)


def test_a_look_up_uses_the_factions_own_column(start):
    game = start("ember-crown", "crown towns =6", "guilds towns =6", "rebels towns =6")
    assert [game[each, "draw"] for each in ("crown", "guilds", "rebels")] == [4, 5, 3]
    game.do("table unrest =7")  # two full threes, for the rebels alone
    assert [game[each, "draw"] for each in ("crown", "guilds", "rebels")] == [4, 5, 5]


def test_a_track_of_words_is_looked_up_by_its_word(start):
    game = start("frost-ridge")
    assert game["red", "convoy"] == 3
    game.do("forecast die=6")
    assert (game["table", "weather"], game["red", "convoy"]) == ("snow", 1)


def test_sums_may_rest_on_later_sums_and_stay_within_limits(mine):
    game = mine("""
[[tracks]]
id = "bank"
name = "Bank"
table = true
sum = ["wealth"]
[[tracks]]
id = "wealth"
name = "Wealth"
max = 12
sum = [{ track = "gold", times = 3 }, { amount = -10, name = "in debt" }]
""")
    assert [game[each, "wealth"] for each in "abc"] == [0, 11, 5]  # 9 - 10 stops at 0
    game.do("b gold +1")
    assert (game["b", "wealth"], game["table", "bank"]) == (12, 17)
    assert tracks.breakdown(game.table, "b", "wealth")[-1] == ("to stay within its limits", -2)


def test_a_revision_tells_of_the_tables_tracks(start):
    game = start("ember-crown", "table unrest +1", "next turn", "next turn")
    entry = game.do("revise 1 table unrest +2")
    assert game["table", "unrest"] == 2 + 2 + 1
    assert "Unrest is now 5" in " ".join([entry.text, *entry.working])
