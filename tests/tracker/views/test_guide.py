"""What leads a player through a game: each step's procedures, the groups and the set-up."""

import pytest

from data import loader
from tests.support.games import WITH_PYTHON
from tracker.campaigns.collection import Campaigns
from tracker.catalog.opening import rules_for
from tracker.errors import Refusal
from tracker.forms.new_campaign import NewCampaignForm
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules.general import GENERAL, procedures
from tracker.rules.procedure import by_any_id
from tracker.views import guide, summary

GAMES = loader.built_in_ids()


def procedure_ids(game):
    return [one.id for one in rules_for(game).procedures]


@pytest.mark.parametrize("game", GAMES)
def test_steps_name_only_procedures_that_exist(game):
    game = loader.built_in(game)
    steps = [step for stage in game.stages for step in (stage, *stage.steps)]
    named = {key for step in steps for key in (step.procedure, *step.also) if key}
    assert named <= set(by_any_id(rules_for(game).procedures))


def test_a_step_gives_its_own_procedure_first(start):
    game = start("maria", "next to france.supply")
    assert [one.id for one in summary.step_procedures(game.table)] == ["supply", "hussars"]


def test_a_step_leaves_out_what_is_not_on_offer(start):
    without = start("conquistador", "next to naval.hemispheric")
    with_it = start("conquistador", "next to naval.hemispheric", options={"slave-trade": "on"})
    assert "slave-sale" not in [one.id for one in summary.step_procedures(without.table)]
    assert "slave-sale" in [one.id for one in summary.step_procedures(with_it.table)]


@pytest.mark.parametrize("game", WITH_PYTHON)
def test_every_procedure_is_in_exactly_one_group(game):
    game = loader.built_in(game)
    grouped = [key for group in game.groups for key in group.procedures]
    assert sorted(grouped) == sorted(procedure_ids(game))


@pytest.mark.parametrize("game", GAMES)
def test_the_list_has_each_procedure_on_offer_once(game):
    table = Campaigns.demo(game).view
    groups = guide.grouped_procedures(table)
    listed = [one.id for group in groups for one in group.procedures]
    assert sorted(listed) == sorted(procedures(table))
    if usual := summary.step_procedures(table):
        assert [x.id for x in groups[0].procedures] == [x.id for x in usual]


@pytest.mark.parametrize("game", WITH_PYTHON)
def test_every_set_up_has_a_short_checklist(start, game):
    described = loader.built_in(game)
    known = {*by_any_id(rules_for(described).procedures), *(one.id for one in GENERAL), None}
    assert {task.procedure for task in described.checklist} <= known
    for scenario in described.scenarios:
        for players in scenario.players:
            table = start(game, scenario=scenario.id, players=players).table
            names = [task.name for task in guide.checklist(table)]
            assert 2 <= len(set(names)) == len(names) <= 6


def stops_of(campaigns, game):
    form = NewCampaignForm(campaigns)
    form.write(game)
    stops = []
    while not form.enter():
        stops.append(form.key)
    return [key.removeprefix("option ") for key in stops if key.startswith("option ")]


def test_enter_stops_at_the_options_that_cannot_be_changed_later(campaigns):
    assert stops_of(campaigns, "virgin-queen") == ["cards", "hands"]
    assert stops_of(campaigns, "conquistador") == ["map"]  # the slave trade is seldom wanted
    assert stops_of(campaigns, "conquest") == ["seasons", "chaos-floor"]
    assert stops_of(campaigns, "maria") == []


def test_an_option_that_can_wait_is_changed_in_play(start, campaigns):
    game = start("conquest", "place by=red province=italia,italia", "red city italia =1")
    assert game["red", "taxes"] == 20
    game.do("option name=city-tax to=province")
    assert game["red", "taxes"] == 10
    assert summary.summary(campaigns.open("game 1"))["options"]["city-tax"] == "province"
    game.do("undo")
    assert game["red", "taxes"] == 20
    with pytest.raises(Refusal, match="no option"):
        game.do("option name=chaos-floor to=none")


@pytest.mark.parametrize(
    ("game", "procedure", "texts", "field"),
    [
        ("maria", "annex", {"markers": "2", "austrian": "12", "until": "3"}, "austrian"),
        ("maria", "saxony-side", {"side": "neutral", "prussia": "9"}, "prussia"),
        ("conquistador", "alliance", {"by": "england", "area": "brazil"}, "missionaries"),
    ],
)
def test_the_cursor_stops_on_the_field_that_a_refusal_is_about(
    start, game, procedure, texts, field
):
    campaign = start(game).campaign
    form = ProcedureForm(procedures(campaign.view)[procedure], campaign, texts)
    form.key = form.fields_in_view()[-1].key
    assert not form.enter()
    assert (form.key, bool(form.alarm)) == (field, True)
