"""Routine entries, with their keys counted from the home screen."""

import re
from collections import Counter

import pytest

from tests.support.driving import Hands
from tracker.catalog import opening


def test_one_key_each_for_next_stage_change_undo_and_redo(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("  N--uuU")
    screen = hands.screen
    assert (game.table.step.id, game["prussia", "pool"]) == ("prussia.draw", 10)
    assert "[10 of 13]" in screen
    assert "space Prussia draws 3, Saxony 1" in screen


def test_a_fortress_takes_four_keys_and_moves_both_pools(start):
    game = start("maria", "goto 1 prussia.movement")
    assert Hands(game.campaign).type("fsi<enter>") == 4
    assert (game["prussia", "pool"], game["austria", "pool"]) == (10, 4)


def prompt_after(hands, keys):
    """Return the prompt that these keys open, and cancel it."""
    hands.type(keys)
    prompt = hands.screen.rpartition("─")[2]
    hands.type("<escape>")
    return prompt


def keys_before(name, prompt):
    """Read off the prompt the keys that it shows for a name, as a player would."""
    return re.findall(rf"(?<= )(\w) {re.escape(name)}(?: \(\w+\))?(?=  | ?$)", prompt, re.MULTILINE)


@pytest.mark.parametrize("game_id", opening.game_ids())
def test_any_track_of_any_faction_takes_8_keys_at_most(start, game_id):
    game = start(game_id)
    table, hands = game.table, Hands(game.campaign)
    for faction in table.factions:
        to_faction = "g" + keys_before(table.name(faction), prompt_after(hands, "g"))[0]
        tracks = prompt_after(hands, to_faction)
        passed = Counter()  # two tracks may have the same name
        for track in table.setup.tracks_of(faction):
            keys = to_faction + keys_before(track.name, tracks)[passed[track.name]]
            passed[track.name] += 1
            wanted = track.id
            if rows := table.rows(track.id):
                row, name = [*rows.items()][-1]
                keys += keys_before(name, prompt_after(hands, keys))[0]
                wanted = f"{track.id}:{row}"
            assert hands.type(keys + "12") + len("+") <= 8
            assert (hands.app.front.cell, hands.app.front.amount) == ((faction, wanted), "12")
            hands.type("<escape>")
            hands.home()


def test_a_number_first_gives_the_amount(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("gat12+<left>7=gsd")
    assert (game["austria", "troops"], game["austria", "hand"]) == (40, 7)
    hands.type("<escape>gsa=n")
    assert game["saxony", "side"] == "neutral"


def test_enter_opens_the_steps_procedure_and_runs_the_sequence_forward(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("<enter>")
    assert "Political bid" in hands.screen.splitlines()[1]
    hands.type("<escape>s<down><down><down><down><enter>")
    assert (game.table.step.id, game["france", "hand"]) == ("france.movement", 6)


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
