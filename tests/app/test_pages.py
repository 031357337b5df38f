import random

import pytest

from screens import ink
from tests.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.rules.general import procedures


def test_the_campaign_list_renames_copies_bins_exports_and_imports(campaigns, home):
    hands = Hands()
    hands.type("nmaria<enter>One<enter>i<enter>2<enter>Ann<enter><enter><escape>y")
    campaign = campaigns.open("One")
    assert (campaign.setup.scenario.id, campaign.view.player("austria")) == ("introductory", "Ann")
    hands.type("r!<enter>c2<enter>ew<enter>dy")
    assert campaigns.names() == ["One!"]
    assert (home / "One!2.json").exists()
    hands.type("D<enter><enter>iOne!2.json<enter>")
    assert "already a campaign" in hands.screen
    hands.type("Three<enter>")
    assert sorted(campaigns.names()) == ["One!", "One!2", "Three"]


def test_a_refused_command_stays_to_be_mended(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type(":france hand +x<enter>")
    assert "whole number" in hands.screen
    hands.type("<backspace>3<enter>:fra<tab>tro<tab>-1<enter>")
    assert (game["france", "hand"], game["france", "troops"]) == (5, 25)


def test_escape_keeps_a_half_typed_form(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("bka8<enter>mo<escape>b2<enter><enter>")
    assert game["france", "troops"] == 24


def test_peeking_shows_one_players_secrets_until_home(start):
    game = start("maria", "prussia friedrich =7", "austria karl =6", "goto 1 prussia")
    hands = Hands(game.campaign)

    def row(name):
        return next(line for line in hands.screen.splitlines() if f"│ {name}" in line)

    hands.type("t<tab>")
    assert "••" in row("Friedrich")
    hands.type("v")
    assert "7" in row("Friedrich")
    hands.type("<down>" * 9)
    assert "••" in row("Karl")
    hands.type("<escape>t<tab>")
    assert "••" in row("Friedrich")


def test_a_battle_shows_sheet_troops_only_once_both_sides_are_entered(start):
    hands = Hands(start("maria", "prussia friedrich =7", "austria karl =6").campaign)
    hands.type("bfr<enter>ka")
    assert "Karl 6" not in hands.screen
    hands.type("<enter>")
    assert "Friedrich 7 against Karl 6" in hands.screen


def test_what_was_skipped_is_owed_until_settled(start):
    game = start("maria", "goto 4", "election-card", "next turn")
    hands = Hands(game.campaign)
    assert "Owed (o): The imperial election" in hands.screen
    hands.type("o<enter><enter>")
    assert (game["france", "emperor"], game.shown["owed"]) == (1, {})


def test_the_reference_is_searchable(start):
    hands = Hands(start("maria").campaign)
    hands.type("r/groningen<enter>")
    assert "Arenberg is supplied" in hands.screen


@pytest.mark.parametrize("text", ["[/", "[b", "[red]x[/]", "李é’\\", "{0}%s"])
def test_names_and_notes_show_as_typed(campaigns, text):
    campaigns.create("maria", text, people={"austria": text}).do("next")
    hands = Hands()
    for keys in (
        "",
        "<enter>",
        f"n{text}<enter>",
        "l",
        "<enter>",
        "<escape>u",
        "<escape>yd",
    ):
        hands.type(keys)
        assert text in hands.screen


@pytest.mark.parametrize("game", opening.game_ids())
def test_every_form_opens_and_every_sheet_draws(game):
    hands = Hands(Campaigns.demo(game))
    for one in procedures(hands.desk.campaign.view).values():
        if not one.instant:
            hands.desk.routes.procedure(one)
            assert one.name in hands.screen
            hands.type("<down>" * 12 + "<escape>")
    hands.type("t" + "<tab>" * 15 + "r" + "<down>" * 120)


@pytest.mark.parametrize("game", opening.game_ids())
def test_random_keys_never_break_a_page(game):
    desk, rng = Hands(Campaigns.demo(game)).desk, random.Random(game)
    named = "enter enter enter enter escape escape up down down left right tab backspace end"
    keys = [*"abcdefghilmnoprstuvxNU0123456+-=:/?  ", *named.split()]
    for _ in range(1500):
        key = rng.choice(keys)
        if key != "escape" or len(desk.pages) > 1 or desk.page.prompt:
            desk.press(key)
        width, height = rng.choice([(80, 24), (80, 24), (120, 40)])
        lines = desk.draw(width, height)
        assert len(lines) == height
        assert all(ink.length(line) == width for line in lines if line and line[0].text[:1] == "│")


def test_the_rest_of_a_picked_name_is_no_command(start):
    game = start("maria", "prussia hand -1")
    Hands(game.campaign).type("lffaustria")
    assert game.campaign.ledger.length == 1


def test_owed_items_are_settled_one_after_another(start):
    game = start(
        "conquistador", "cells table=resources values=1,2", "next turn", "next turn", players=2
    )
    hands = Hands(game.campaign)
    hands.type("o<enter><backspace>2<enter>")  # an emptied field stays where it is
    assert (game["england", "treasury"], "Turn 1's income" in hands.screen) == (292, True)
    hands.type("<enter><enter>")
    assert game["england", "treasury"] == 293


def test_a_seat_is_found_by_its_players_name(start):
    campaign = start("maria", people={"prussia": "Guest"}).campaign
    campaign.sit("guest")
    assert campaign.viewer.seat == "frederick"
