import subprocess
import sys

import pytest


def test_show_has_its_fixed_fields(cli):
    assert cli("new maria friday --players 2 --seed 3 --player france=Cy").status == 0
    cli("do friday 'prussia friedrich =8' 'next to prussia.combat'")
    shown = cli("show friday --json").json
    expected = {
        "game": "maria",
        "turn": 1,
        "step": "prussia.combat",
        "active": ["prussia", "saxony"],
        "order": ["france", "bavaria", "prussia", "saxony", "austria", "pragmatic"],
        "finished": False,
        "winner": [],
        "entries": 2,
    }
    assert {key: shown[key] for key in expected} == expected
    assert shown["players"]["prussia"] == "Cy"
    assert shown["tracks"]["prussia"]["friedrich"] is None
    assert cli("show friday --json --reveal").json["tracks"]["prussia"]["friedrich"] == 8


def test_do_stops_at_the_first_refusal_and_keeps_what_came_before(cli):
    cli("new maria g")
    ran = cli("do g 'france hand +1' 'france hnad +1' 'france hand +1'")
    assert ran.status == 2
    assert len(ran.err.splitlines()) == 1
    assert "france hnad +1" in ran.err
    assert "Did you mean hand" in ran.err
    assert cli("show g --json").json["tracks"]["france"]["hand"] == 3


def test_do_reads_lines_and_names_the_one_at_fault(cli):
    cli("new maria g")
    ran = cli("do g -", stdin=b"# set-up\n\nnext\nnxet\n")
    assert "line 4" in ran.err
    assert cli("show g --json").json["entries"] == 1


def test_the_log_hides_secrets_unless_revealed(cli):
    cli("new maria g")
    cli("do g 'army by=prussia troops=friedrich:7' 'prussia friedrich -1' undo")
    for flags in ("", "--json"):
        assert "riedrich" not in cli(f"log g {flags}").out
        assert "riedrich" in cli(f"log g --reveal {flags}").out
    assert [line["in_force"] for line in cli("log g --json").json] == [True, False, False]


def test_export_then_import_gives_the_same_campaign(cli):
    cli("new maria g")
    cli("do g 'next turn' 'note [red]x[/] 李'")
    assert cli("export g out.json").status == cli("import out.json").status == 0
    assert cli("log out --json").json == cli("log g --json").json
    assert [each["name"] for each in cli("list --json").json] == ["out", "g"]
    assert "already" in cli("import out.json").err


def test_control_characters_do_not_reach_the_terminal(cli):
    cli("new maria g")
    cli("do g", "note \x1b[2Jboo\x07\x9b")
    assert "[2Jboo" in cli("log g").out
    assert not set(cli("log g").out + cli("log g --json").out) & set("\x1b\x07\x9b")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("shwo g", "Did you mean show"),
        ("show h", 'no campaign "h"'),
        ("show g --jsno", "Did you mean --json"),
        ("new marai x", "Did you mean maria"),
        ("new maria x --players 5", "2 or 3 players"),
        ("new maria x --players many", "many"),
        ("new maria x --scenario intor", "introductory"),
        ("new maria x --option blocked-subsidy", "KEY=VALUE"),
        ("new maria", "NAME"),
        ("resolve maria batle", "Did you mean battle"),
        ("import nothing.json", "no such file"),
        ("import .", "not a plain file"),
        ("export g out.txt", "must end in"),
        ("export g no/folder.json", "no such file"),
        ("export g .local/share/play-tracker/campaigns/x.json", "own files"),
        ("open g", "ssh -t"),
    ],
)
def test_a_refusal_is_one_message_and_status_2(cli, line, message):
    cli("new maria g")
    ran = cli(line)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert message in ran.err


def test_help_comes_from_the_procedure(cli):
    assert "cards=" in cli("help maria battle").out
    assert "fortress" in cli("help maria").out


def test_the_plain_commands_load_neither_textual_nor_another_game(cli):
    cli("new maria g")
    code = "import sys, screens.cli as c; c.main(['show', 'g']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"textual", "rich.console"} & set(loaded)
    games = {name.split(".")[2] for name in loaded if name.startswith("tracker.games.")}
    assert games == {"maria"}


def test_help_knows_the_procedures_that_every_game_has(cli):
    assert cli("help maria option").out.startswith("Change a house rule.")
