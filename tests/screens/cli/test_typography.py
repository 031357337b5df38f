"""What a phone's keyboard makes of dashes, quotes and spaces."""

import pytest

from tracker.errors import Refusal


@pytest.mark.parametrize("dash", ["–", "—", "−", "‑", "\u00a0–\u00a0", "\u200e–"])
def test_any_dash_is_a_minus(start, dash):
    assert start("conquest", "red talents =50", f"red talents {dash}20")["red", "talents"] == 30


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("maria", "france hand -"),
        ("maria", "battle attacker=friedrich:3 defender=karl:-2"),
        ("maria", "goto -1"),
        ("virgin-queen", "field attacker=infantry:-4 defender=infantry:2"),
        ("conquest", "battle attacker=i2 defender=i2 attacker-hits=-/2 defender-hits=0/0"),
        ("conquest", "cells table=prices row=infantry values=-6"),
    ],
)
def test_a_command_with_dashes_does_what_one_with_hyphens_does(start, game, command):
    def result(line):
        try:
            return start(game).do(line).text
        except Refusal as refusal:
            return str(refusal)

    assert result(command.replace("-", "–")) == result(command)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("“Anna Maria”", "Anna Maria"),
        ("”Anna Maria”", "Anna Maria"),
        ("„Anna Maria“", "Anna Maria"),
        ('"Anna Maria”', "Anna Maria"),
        ("“a=b”", "a=b"),
        ("“Anna “Red” Maria”", "Anna “Red” Maria"),
        ('"“Anna”"', "“Anna”"),
        ("“Red” Anna", "“Red” Anna"),
        ("“Red” or “Blue”", "“Red” or “Blue”"),
        ("Anna–Maria\u00a0O’Neill", "Anna–Maria\u00a0O’Neill"),
    ],
)
def test_curly_quotes_around_a_value_go_and_its_own_characters_stay(start, typed, kept):
    game = start("conquest")
    entry = game.do(f"player name={typed}\u00a0seat=red")
    assert game.table.player("red") == kept
    assert start("conquest", entry.command).table.player("red") == kept


def test_a_note_keeps_its_characters(cli):
    cli("new maria g")
    cli("do g", "note “Peace” – until\u00a0spring —json")
    assert cli("log g --json").json[0]["text"] == "Note: “Peace” – until\u00a0spring —json"


@pytest.mark.parametrize("flag", ["—json", "–json", "––json", "-–json"])
def test_a_flag_may_start_with_any_dash(cli, flag):
    cli("new maria g")
    assert cli("show g", flag).json["game"] == "maria"
    assert "attacker" in cli("odds virgin-queen field attacker=4 defender=2", flag).json["outcomes"]


def test_a_whole_line_from_a_phone(cli):
    assert cli("new conquest “Friday night” —players\u00a03 —seed –5 —player red=“Anna Maria”").out
    assert cli("do “Friday night” ‘red talents =50’ “red talents –20”").status == 0
    assert cli("do “Friday night” –", stdin="red talents –1".encode()).status == 0
    shown = cli("show “Friday night” —json").json
    assert shown["name"] == "Friday night"
    assert shown["players"]["red"] == "Anna Maria"
    assert shown["tracks"]["red"]["talents"] == 29
    assert len(shown["tracks"]) == 3
    assert "Play Tracker" in cli("—version").out
    assert "Did you mean --json" in cli("show “Friday night” —jsno").err


def test_a_name_keeps_its_dashes(cli):
    cli("new maria '—1740–48'")
    assert [each["name"] for each in cli("list --json").json] == ["—1740–48"]
