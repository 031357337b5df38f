"""Routine entries, with their keys counted from the home screen."""

import pytest
from screens.desk import Desk

from screens.prompts import letters_for
from tests.driving import Hands, keys_of, run_app
from tracker.catalog import opening


def test_one_key_each_for_next_stage_change_undo_and_redo(start):
    game = start("maria")
    screen = run_app(Desk(game.campaign), "  N--uuU")
    assert (game.table.step.id, game["prussia", "pool"]) == ("prussia.draw", 10)
    assert "[10 of 13]" in screen
    assert "Space: Prussia draws 3, Saxony 1" in screen


def test_a_battle_of_five_cards_takes_22_keys_at_most(start):
    game = start("maria")
    keys = "bne2<enter>fr3sc1<enter>105374<enter><enter>"
    assert len(keys_of(keys)) <= 22
    assert "Neipperg beats Friedrich by 3, 1 VP" in run_app(Desk(game.campaign), keys)
    assert (game["prussia", "troops"], game["austria", "pool"]) == (19, 2)
    assert (game.shown["entries"], game.shown["owed"]) == (1, {})


def test_the_battle_form_follows_the_cards(start):
    hands = Hands(start("maria").campaign)
    hands.type("bne2<enter>fr3sc1<enter>")
    assert "Austria to play, 2 behind" in hands.screen
    hands.type("1053")
    assert "Austria to play at a level score" in hands.screen
    hands.type("7")
    assert "Neipperg beats Friedrich by 7" in hands.screen


def test_a_fortress_takes_four_keys_and_moves_both_pools(start):
    game = start("maria", "goto 1 prussia.movement")
    assert Hands(game.campaign).type("fsi<enter>") == 4
    assert (game["prussia", "pool"], game["austria", "pool"]) == (10, 4)


@pytest.mark.parametrize("game_id", opening.game_ids())
def test_any_track_of_any_faction_takes_8_keys_at_most(start, game_id):
    game = start(game_id)
    table, hands = game.table, Hands(game.campaign)

    def key_for(wanted, names):
        return next(letter for letter, key in letters_for(names).items() if key == wanted)

    for faction in table.factions:
        tracks = {track.id: track.name for track in table.setup.tracks_of(faction)}
        for track in tracks:
            keys = "g" + key_for(faction, {f: table.name(f) for f in table.factions})
            keys, key = keys + key_for(track, tracks), track
            if rows := table.rows(track):
                keys, key = keys + key_for([*rows][-1], rows), f"{track}:{[*rows][-1]}"
            assert hands.type(keys + "12") + len("+") <= 8
            assert f"{table.label(faction, key)}: 12" in hands.screen
            hands.type("<escape>")
            hands.desk.home()


def test_a_number_first_gives_the_amount(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("gat12+<left>7=gsd")
    assert (game["austria", "troops"], game["austria", "hand"]) == (40, 7)
    hands.type("<escape>gss=n")
    assert game["saxony", "side"] == "neutral"


def test_enter_opens_the_steps_procedure_and_runs_the_sequence_forward(start):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("<enter>")
    assert "Political bid" in hands.screen.splitlines()[1]
    hands.type("<escape>s<down><down><down><down><enter>")
    assert (game.table.step.id, game["france", "hand"]) == ("france.movement", 6)
