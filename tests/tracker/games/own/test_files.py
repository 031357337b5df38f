"""Games and house rules that users write."""

import random
import re

import pytest
import tomlkit

from data import loader
from tests.support.driving import Hands
from tests.support.randomplay import random_command
from tracker.catalog import game_files
from tracker.errors import Refusal


def test_the_template_plays_by_keys_to_a_winner(put, template, campaigns, cli):
    assert cli("games check", put(template)).status == 0
    assert "The Salt Road" in cli("games").out
    hands = Hands()
    hands.type("nsalt<enter>" + "<enter>" * 5 + "<down><enter>n<enter>65")
    assert "A royal buyer]" in hands.screen
    hands.type("<enter>  <enter>n<enter>s<enter>2r1<enter>1<enter>5511<enter>61<enter><enter>")
    view = campaigns.open("The Salt Road").view
    assert [
        view.value(*x) for x in (("north", "coins"), ("north", "guards"), ("south", "guards"))
    ] == [11, 3, 3]
    hands.type("gnf10+ ")
    assert "North wins: the goal of 12" in hands.screen


def test_it_gets_odds_and_seats(put, template, cli):
    put(template)
    assert cli("odds salt-road market --json").json["outcomes"]["A royal buyer"] == 6 / 36
    fight = cli("odds salt-road battle attacker=guard:1 defender=guard:1 --json").json
    assert fight["outcomes"] == pytest.approx({"attacker": 4 / 27, "defender": 23 / 27})
    cli("new salt-road g")
    cli("do g 'north cache +3'")
    caches = [
        cli(f"show g --json --seat {f}").json["tracks"]["north"]["cache"]
        for f in ("north", "south")
    ]
    assert caches == [3, None]


def test_random_play_undoes_exactly(put, template, start):
    put(template)
    campaign, rng = start("salt-road").campaign, random.Random(1)
    opening = dict(campaign.ledger.state)
    hands = Hands(campaign)
    for _ in range(120):
        try:
            campaign.do(random_command(campaign.view, rng))
        except Refusal:
            continue
        hands.call(hands.app.redraw)
        assert len(hands.strips) == 24
    campaign.do(f"undo {len(campaign.ledger.done)}")
    assert campaign.ledger.state == opening


def test_a_campaign_outlives_its_file(put, template, cli):
    path = put(template)
    cli("new salt-road g")
    for change in (
        lambda: put(template.replace("coins", "shells")),
        lambda: put("nonsense"),
        path.unlink,
    ):
        change()
        assert cli("do g 'market by=south die=34'").status == 0
    assert cli("show g --json").json["tracks"]["south"]["coins"] == 6 + 3 * 3


def test_each_mistake_is_named_with_its_line(put, template, cli):
    wrong = {
        'color = "orange"': ('colour = "orange"', "Did you mean color"),
        "max = 12": ("max = 2", "above the track's max"),
        'procedure = "market"': ('procedure = "markte"', "Did you mean market"),
        '"5-9" =': ('"6-9" =', "should start at 5"),
        '"coins", "fame"]': ('"coin", "fame"]', "Did you mean coins"),
        ", coast = 8 }": (", south2 = 8 }", "no figure"),
        "turns = [3, 5]": ("turns = [3, 9]", "ends with turn 5"),
        'ties = "defender"': ("ties = 3", "battle.ties"),
    }
    for right, (typed, _) in wrong.items():
        template = template.replace(right, typed)
    ran = cli("games check", put(template))
    assert (ran.status, "9 mistakes" in ran.err) == (2, True)
    for typed, message in wrong.values():
        line = template[: template.index(typed.replace("max = 2", "start = 4"))].count("\n") + 1
        assert any(f"line {line}:" in told and message in told for told in ran.err.splitlines()), (
            ran.err
        )
    assert "games check" in cli("new salt-road g").err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('id = "x', "not TOML"),
        ("name = “x", "straight quotes"),
        ("", 'needs "factions"'),
        ('```toml\nextends = "maria"\n```', "Remove the lines that start with"),
        ('turns = "5"', "turns: it should be a whole number, without quotes"),
        ("[options]\nseasons = 5", "house rules must name their game"),
        ("format = 4", "upgrade"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ('extends = "mariah"', "Did you mean maria"),
        ('extends = "conquest"\noptions.season = 5', "Did you mean seasons"),
        (
            'extends = "conquest"\n[tables.prices]\ninfantry = ["cheap"]',
            "line 3: tables.prices.infantry",
        ),
        ('extends = "conquistador"\n[tables.land]\n"1" = ["A9"]', "one value for each"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused(put, cli, text, message):
    ran = cli("games check", put(text))
    assert (ran.status, message in ran.err) == (2, True), ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(put, template, cli, encoding):
    assert cli("games check", put(template.replace("\n", "\r\n").encode(encoding))).status == 0


def test_non_breaking_spaces_are_spaces_except_in_text(put, template, start):
    put(template.replace(" ", "\u00a0"))
    game = start("salt-road")
    assert game.table.setup.game.name == "The\u00a0Salt\u00a0Road"
    assert game["coast", "coins"] == 8


def test_nothing_in_a_file_is_run(put, template, home, start):
    code = "{__import__('os').mkdir('ran')} $(mkdir ran) [b]"
    put(template.replace("A fair price", code))
    assert code in start("salt-road").do("market die=34").text
    assert not (home / "ran").exists()


def test_house_rules_change_new_campaigns_only(put, start):
    old = start("conquest", "cells table=prices row=infantry values=6")
    put('extends = "conquest"\n[options]\nseasons = 5\n[tables.prices]\ninfantry = [10]')
    new = start("conquest")
    costs = [game.do("recruit by=red units=infantry:1").outcome["cost"] for game in (old, new)]
    assert (costs, new.shown["options"]["seasons"]) == ([6, 10], "5")
    assert start("conquest", options={"seasons": "4"}).shown["options"]["seasons"] == "4"


def test_a_broken_file_is_never_passed_over_in_silence(put, cli):
    put('extends = "maria"\noops')
    assert "Not used: mine.toml" in cli("new maria g").err
    assert "mine.toml" in cli("games").out
    assert "mine.toml" in cli("odds maria hand cards=1 need=1").err
    assert "mine.toml" in cli("resolve maria hand cards=1 need=1").out


def test_a_spoiled_setting_is_named_and_not_used(start, campaigns, cli):
    start("conquest", "province name=italia vp=15", "province name=asia vp=5")
    path = campaigns.store.settings.path
    path.write_text(path.read_text().replace('"15"', '"many"'))
    cli("new conquest g")
    assert "provinces/italia/VP" in cli("do g 'place by=red province=italia,asia'").err
    assert cli("show g --json").json["tracks"]["red"]["province-vp"] == 5


def test_where_the_lowest_score_wins_it_leads(put, template, start):
    put(template.replace("goal = 12", "lowest = true, goal = 0"))
    table = start("salt-road", "south fame =1", "north fame =5", "coast fame =3").table
    assert table.rules.leaders(table) == ["south"]
    assert table.rules.leader(table) == "South, with 1 of 0"


def test_a_word_processors_quotes_are_quotes(put, template, start):
    plain = template.replace("The Salt Road", "The “Salt” Road’s End")
    curly = re.sub(r'"([^"\n]*)"', r"“\1”", plain).replace("“orange”", "‘orange’")
    put(curly)
    game = start("salt-road").table.setup.game
    assert game.name == "The “Salt” Road’s End"
    assert game == game_files.read(put(plain)).game


@pytest.mark.parametrize("name", loader.templates())
def test_sorted_keys_keep_the_order_of_rolls_and_losses(put, name):
    def orders(text):
        game = game_files.read(put(text)).game
        rolls = {key: list(each.rows) for key, each in game.tables.items() if each.dice}
        return rolls, {key: battle.kinds for key, battle in game.all_battles.items()}

    text = loader.template(name)
    assert orders(tomlkit.dumps(tomlkit.parse(text).unwrap(), sort_keys=True)) == orders(text)


def test_headings_are_shortened_and_then_tracks_out_of_view_are_counted(mine):
    def home(count):
        track = '[[tracks]]\nid = "t{0}"\nname = "{0}-fortifications"\nhome = true\n'
        return Hands(mine("".join(map(track.format, range(count)))).campaign).screen

    assert "6-fortif." in home(7)
    assert "more track" not in home(7)
    assert re.search(r"10-f\. .*\n(.*\n)*.*8 more tracks →", home(20))


@pytest.mark.parametrize("word", ["locate", "verify", "rename", "insert", "agree", "withdraw"])
def test_an_older_file_keeps_an_id_that_has_since_become_a_command(mine, word):
    table = f'[tables.{word}]\nname = "Luck"\ndice = 1\ncolumns = ["vp"]\nrows = {{ "1-6" = [2] }}'
    game = mine(table, f"{word} by=a die=1", "a gold +1", f"revise 1 {word} by=b die=1")
    assert (game["a", "vp"], game["b", "vp"]) == (0, 2)
