"""A huge file of nonsense is refused after a look at its start."""

import pytest

from saves import document
from saves.document import CLOSE, SPOT_CHECK, Document
from tracker.campaigns import script

LINES = 20 * SPOT_CHECK


@pytest.fixture
def entries_visited(monkeypatch):
    """Finding an entry, adding one and reading one each ask for its separator."""
    numbers = []
    real = document.separator
    monkeypatch.setattr(document, "separator", lambda n: numbers.append(n) or real(n))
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
def test_most_of_it_is_never_visited(cli, campaigns, entries_visited, command, line):
    cli("new maria g")
    cli("do g next next")
    path = campaigns.store.path("g")
    lines = [b",\n" + line.replace(b"NUMBER", b"%d" % number) for number in range(3, LINES)]
    path.write_bytes(path.read_bytes().removesuffix(CLOSE) + b"".join(lines) + CLOSE)
    ran = cli(command.replace("FILE", str(path)))
    assert max(entries_visited) <= SPOT_CHECK
    assert ANSWERS[command] in ran.out + ran.err


def test_a_sound_campaign_passes_its_spot_checks(start, monkeypatch):
    monkeypatch.setattr(document, "SPOT_CHECK", 1)
    monkeypatch.setattr(Document, "_parse_whole", pytest.fail)
    path = start("maria", "next", "next", "next").campaign.file.path
    assert len(Document.parse(path.read_bytes())) == 3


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
