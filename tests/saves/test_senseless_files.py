"""A huge file of nonsense is refused at its first bad entry."""

import pytest

from saves import document
from saves.document import CLOSE
from tracker.campaigns import script

LINES = 20_000


@pytest.fixture
def entries_visited(monkeypatch):
    numbers = []
    real = document.read_entry
    monkeypatch.setattr(document, "read_entry", lambda line, n: numbers.append(n) or real(line, n))
    return numbers


ANSWERS = {
    "show g": "entry 3 is wrong",
    "list": "entry 3 is wrong",
    "import FILE x": "entry 3 is wrong",
    "backups g": "tracker restore g recovered",
    "restore g": "back at recovered, with 2 entries",
}


@pytest.mark.parametrize("command", ANSWERS)
@pytest.mark.parametrize("line", [b"{}", b'{"id":NUMBER}', b"7"])
def test_most_of_it_is_never_checked(cli, campaigns, entries_visited, command, line):
    cli("new maria g")
    cli("do g next next")
    path = campaigns.store.path("g")
    lines = [b",\n" + line.replace(b"NUMBER", b"%d" % number) for number in range(3, LINES)]
    path.write_bytes(path.read_bytes().removesuffix(CLOSE) + b"".join(lines) + CLOSE)
    ran = cli(command.replace("FILE", str(path)))
    assert max(entries_visited) == 3
    assert ANSWERS[command] in ran.out + ran.err


@pytest.mark.parametrize(
    ("values", "message"), [(5000, "5,000 faults"), (600_000, "header holds more than the limit")]
)
def test_a_header_of_nonsense(cli, campaigns, values, message):
    path = campaigns.create("maria", "g").file.path
    path.write_bytes(
        path.read_bytes().replace(b'"factions":[', b'"factions":[' + b"1," * values, 1)
    )
    assert message in cli("show g").err


def test_commands_after_a_refused_one_are_not_gathered(cli, monkeypatch):
    cli("new maria g")
    given = []
    real = script.command_lines
    monkeypatch.setattr(
        script, "command_lines", lambda *text: (given.append(x) or x for x in real(*text))
    )
    assert "line 3" in cli("do g -", stdin=b"\r\r\n" + b"{},\n" * LINES).err
    assert len(given) == 1
