"""Each game's panels, and the charts that are kept up as entries are made."""

import random
from contextlib import suppress
from unittest.mock import patch

import pytest

from tests.support.randomplay import random_command
from tracker.catalog import opening
from tracker.errors import Refusal
from tracker.rules.game import Panel
from tracker.state import paths
from tracker.views import history
from tracker.views.panels import panels
from tracker.views.timeline import Timeline


def shown(campaign):
    return {panel.name: panel for panel in panels(campaign)}


def test_maria_has_armies_and_markers(start):
    game = start("maria", "france pool -2", "france battle +1")
    found = shown(game.campaign)
    assert list(found)[:2] == ["Armies", "Victory markers"]
    assert found["Armies"].lines[2][1] == "Friedrich, Schwerin, Leopold, Dessauer (off-map)"
    assert found["Victory markers"].lines[0] == ("France", "2 on fortresses, 1 in battle boxes")


def test_maria_charts_the_pools_only_once_the_game_is_over(start):
    game = start("maria", "goto 4")
    assert "Pool" not in shown(game.campaign)
    game.do("end winner=austria")
    assert "Pool" in shown(game.campaign)


def test_a_seat_has_its_own_secrets_first(start):
    game = start("maria", "austria karl =6", "prussia friedrich =7", "private by=austria text=Hold")
    game.campaign.sit("austria")
    secrets, armies, *_ = shown(game.campaign).values()
    assert secrets.lines == [("Austria", "Winter points 0"), ("Austria", "Hold")]
    assert armies.lines[0][1].startswith("Karl 6, Traun, ")
    assert dict(armies.lines)["Prussia"].startswith("Friedrich, ")


@pytest.mark.parametrize("role", [{}, {"seat": "prussia"}, {"watch": True}], ids=str)
def test_panels_do_not_depend_on_anothers_secrets(start, role):
    seen = []
    for troops, plan in ((7, "Attack"), (3, "Defend")):
        game = start("maria", f"austria karl ={troops}", f"private by=austria text={plan}")
        game.campaign.sit(**role)
        seen.append(shown(game.campaign))
    assert seen[0] == seen[1]


def test_virgin_queen_has_the_court_influence_and_vp(start):
    game = start(
        "virgin-queen",
        "betroth by=spain with=france ratings=3,2 names=Carlos and Margot",
        "france influence venice +1",
        "england influence venice +3",
        "holy-roman preference =catholic",
    )
    found = shown(game.campaign)
    assert "VP by turn" not in found
    assert found["Betrothed and sponsored"].lines == [("Betrothed", "Carlos and Margot")]
    assert dict(found["Influence"].lines)["Venice"] == "England 3, Ottoman 2, France 1"
    game.do("next turn", "award by=spain for=other vp=2 name=Luck")
    _, then, now = shown(game.campaign)["VP by turn"].rows[1]
    assert (then + 2, now) == (game["spain", "vp"], game["spain", "vp"])
    game.campaign.sit("holy-roman")
    assert next(iter(shown(game.campaign).values())).lines == [
        ("Holy Roman", "Preference catholic")
    ]


def test_conquest_has_provinces_the_seasons_end_and_cards(start):
    game = start(
        "conquest",
        "province name=italia vp=15,10,5",
        "red tokens italia +1",
        "blue tokens italia +2",
        "red chaos +2",
        "green chaos +4",
        "order players=red,blue,green,yellow",
        "card by=blue cost=5 kind=lasting name=Training",
        players=4,
    )
    found = shown(game.campaign)
    assert found["Influence by province"].lines == [("Italia", "Blue 2 (15 VP), Red 1 (10 VP)")]
    assert found["If the season ended now"].rows == [
        ("Red", 5, 10, -5),
        ("Blue", 10, 15, 0),
        ("Green", 0, 0, 0),  # it has the most chaos, but no VP to lose
        ("Yellow", 0, 0, 0),
    ]
    assert dict(found["Cards held"].lines)["Blue"].startswith("Training")


def test_conquistador_has_the_statement_areas_towns_and_leaders(start):
    game = start(
        "conquistador",
        "money by=england for=taxes ducats=25",
        "england area-colonists bahamas =1",
        "england area-soldiers bahamas =2",
        "capture by=france town=havana",
    )
    found = shown(game.campaign)
    statement = found["Statement"]
    england = statement.columns.index("England")
    figures = {row[0]: row[england] for row in statement.rows}
    assert figures["Closing"] == figures["Opening"] + 25 == game["england", "treasury"]
    assert found["Areas"].lines == [
        ("Caribbean: nobody controls it", ""),
        ("England", "Bahamas (natives 3): 1 colonist, 2 soldiers, port"),
        ("France", "Cuba: port, holds Havana"),
    ]
    game.do("goto 3")
    assert ("Holland", "Hudson, explorer to turn 3") in shown(game.campaign)["Leaders"].lines


def test_a_users_game_charts_the_track_that_wins(start, cli, config):
    folder = config / "games"
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text(cli("games template").out)
    game = start("salt-road")
    faction = game.table.factions[0]
    game.do(f"{faction} fame =4")
    first = next(iter(shown(game.campaign).values()))
    assert (first.name, first.lines[faction][-1]) == ("Fame", (1, 4))


def test_a_panel_is_worked_out_only_when_it_is_asked_for(start):
    campaign = start("maria").campaign
    first = campaign.rules.panels(campaign.view)[0]
    with patch.object(campaign.rules, "panels", lambda table: [first, Panel(pytest.fail)]):
        assert next(panels(campaign)).name == "Armies"


@pytest.mark.parametrize("game_id", opening.game_ids())
def test_a_chart_agrees_with_the_table_as_it_stood(start, game_id):
    campaign = start(game_id).campaign
    rng = random.Random(game_id)
    faction = campaign.view.factions[0]
    track = campaign.setup.main_track(faction)
    for _ in range(80):
        target = rng.randint(1, campaign.ledger.length + 1)
        change = f"{faction} {track} {rng.choice('+-')}1"
        rewinds = ["undo", "undo 2", "redo", f"void {target}", f"revise {target}"]
        with suppress(Refusal):
            campaign.do(rng.choice([change, random_command(campaign.view, rng)] * 3 + rewinds))
        if rng.random() < 0.4:
            continue
        chart = history.chart(campaign, track)
        timeline = Timeline(campaign, 0)
        stood = []
        for at in range(chart.length + 1):
            timeline.go_to(at)
            stood.append((timeline.table.count(faction, track), timeline.table.state[paths.TURN]))
        both = chart.lines[faction], chart.turns
        traced = [tuple(history.value_at(each, at) for each in both) for at in range(len(stood))]
        assert traced == stood
