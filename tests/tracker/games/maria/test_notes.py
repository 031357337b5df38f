"""Advice, and who leads."""

import pytest

from tracker.rules.game import Note


@pytest.mark.parametrize(
    ("scenario", "commands", "leaders", "words"),
    [
        ("advanced", [], ["austria"], "Austria, 3 markers to place"),
        ("advanced", ["france pool =3"], ["france", "austria"], "France and Austria, 3 markers"),
        ("introductory", [], ["france"], "France, 9 fortresses to take"),
        ("introductory", ["prussia taken +2"], ["prussia"], "Prussia, 8 fortresses to take"),
    ],
)
def test_the_leaders_have_the_least_left_to_do(start, scenario, commands, leaders, words):
    table = start("maria", *commands, scenario=scenario).table
    assert table.rules.leaders(table) == leaders
    assert table.rules.leader(table).startswith(words)


@pytest.mark.parametrize(
    ("commands", "procedures"),
    [
        ([], ["muster"]),
        (["goto 3 politics"], []),
        (["goto 4 politics"], ["election-card"]),
        (["goto 4 politics", "election-card"], []),
        (["goto 4 france.draw"], ["subsidy"]),
        (["goto 1 france.retro"], ["fortress"]),
        (["goto 1 prussia.victory", "prussia fortresses =7"], ["annex"]),
    ],
)
def test_advice_leads_to_a_procedure(start, commands, procedures):
    table = start("maria", *commands).table
    notes = [each for each in table.rules.advice(table) if isinstance(each, Note)]
    assert [note.procedure for note in notes] == procedures


@pytest.mark.parametrize(("stage", "applies"), [("prussia", True), ("austria", False)])
def test_hussars_hinder_only_austrias_enemies(start, stage, applies):
    table = start("maria", f"goto 1 {stage}.supply").table
    assert ("hussars" in table.rules.offers(table)) is applies
    assert ("hussar" in str(table.rules.advice(table))) is applies
