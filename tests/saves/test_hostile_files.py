"""Files that have been through an editor, through a mangler, or past the limits."""

import json
import random
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import paths
from tests.support.asking import opening
from tests.support.games import WITH_PYTHON
from tests.support.terminal import TRACKER
from tracker.catalog.opening import game_ids
from tracker.commands import language
from tracker.errors import Refusal
from tracker.loaded import play
from tracker.rules.game import rules_of

FIXTURES = sorted((paths.FIXTURES).glob("format-*/*.json"))
RESAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip().encode(),
}
RELAID = {
    "re-indented": lambda text: json.dumps(json.loads(text), indent=4).encode(),
    "keys sorted": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
}


@pytest.mark.parametrize("how", RESAVED | RELAID)
def test_an_edited_save_reads_the_same_and_plays_on(start, cli, how):
    path = start("maria", "next turn", "note Cortés 李", "prussia friedrich =7").campaign.file.path
    before = [cli(f"{verb} 'game 1' --json --reveal").json for verb in ("show", "log")]
    path.write_bytes((RESAVED | RELAID)[how](path.read_text()))
    assert [cli(f"{verb} 'game 1' --json --reveal").json for verb in ("show", "log")] == before
    assert cli("do 'game 1' 'undo 3' 'redo 3'").status == 0
    assert cli("show 'game 1' --json --reveal").json == before[0]


@pytest.mark.parametrize("how", RESAVED)
def test_a_command_file_reads_the_same(cli, how):
    cli("new maria g")
    cli("do g -", stdin=RESAVED[how]("next\n\nnote Cortés 李\n"))
    assert [line["text"] for line in cli("log g --json").json][1:] == ["Note: Cortés 李"]


@pytest.mark.parametrize("game", game_ids())
@given(data=st.data())
def test_any_command_is_done_or_refused(game, data):
    table = opening(game)
    keys = [f"{key}=" for one in rules_of(table).procedures for key in one.keys(table)]
    vocabulary = [*language.first_words(table), *table.setup.tracks, *keys, *'+-=:,/" 0179']
    pieces = st.lists(st.sampled_from(vocabulary) | st.text(max_size=4), max_size=8)
    for _ in range(10):
        line = (
            data.draw(st.sampled_from(list(language.first_words(table))))
            + " "
            + "".join(data.draw(pieces))
        )
        assert isinstance(language.completions(line, table), list)
        try:
            if isinstance(parsed := language.parse(line, table), language.Act | language.Call):
                play(table.scratch(999), parsed)
        except Refusal as refusal:
            assert str(refusal)


def mangle(raw, rng):
    if rng.random() < 0.5:
        at = rng.randrange(len(raw))
        return (
            raw[:at]
            + rng.choice([b"", b"\xff", b'"', b"[", b"\n", b"9"])
            + raw[at + rng.choice([0, 1, 50]) :]
        )
    whole = node = json.loads(raw)
    while True:
        key = rng.choice(list(node)) if isinstance(node, dict) else rng.randrange(len(node))
        if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.9):
            node[key] = rng.choice([None, -1, 10**30, 1.5, "", "x", [], {}, True])
            return json.dumps(whole).encode()
        node = node[key]


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_a_mangled_save_opens_or_is_refused(cli, campaigns, fixture):
    cli("import", fixture, "g")
    rng, path, raw = random.Random(fixture.stem), campaigns.store.path("g"), fixture.read_bytes()
    statuses = set()
    for _ in range(120):
        path.write_bytes(mangled := mangle(raw, rng))
        statuses |= {cli(f"{verb} g").status for verb in ("show", "log")}
        assert path.read_bytes() == mangled
    assert statuses == {0, 2}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda file: file.truncate(2**32), "limit of 64 MB"),
        (lambda file: file.write(b"[" * 1_000_000), "nested deeper"),
        (lambda file: file.write(b'{"a":[' + b"[]," * 20_000_000), "4,000,000 values"),
    ],
    ids=["size", "nesting", "values"],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(home, content, message):
    resource = pytest.importorskip("resource", reason="Windows has no such cap on memory")
    with (home / "big.json").open("wb") as file:
        content(file)
    ran = subprocess.run(
        [TRACKER, "import", "big.json"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2),
    )
    assert (ran.returncode, message in ran.stderr) == (2, True), ran.stderr


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_released_format_opens_whole(cli, fixture):
    """These files are never remade. The figures are read straight from their effects."""
    whole = json.loads(fixture.read_bytes())
    state = whole["opening"]
    for entry in whole["entries"]:
        for part in (entry, *entry.get("secret", {}).values()):
            state |= {path: after for path, _, after in part.get("effects", [])}
    cli("import", fixture, "old")
    shown = cli("show old --json --reveal").json
    assert (shown["turn"], len(cli("log old --json").json)) == (
        state["play/turn"],
        len(whole["entries"]),
    )
    for faction, tracks in shown["tracks"].items():
        for track, value in tracks.items():
            kept = state.get(
                f"track/{faction}/{track}", state.get(f"secret/{faction}/track/{track}")
            )
            assert isinstance(value, dict) or value == kept
    assert cli("do old 'undo 3' 'redo 3' 'next turn'").status == 0


def test_there_is_a_fixture_of_each_game():
    assert {path.stem for path in FIXTURES} >= set(WITH_PYTHON)


def test_the_settings_and_game_files_of_1_0_still_work(cli, config):
    shutil.copytree(FIXTURES[0].parent / "config", config)
    assert cli("new salt-road own").status == cli("new conquest g").status == 0
    ran = cli(
        "do g 'recruit by=red units=catapult:1' 'place by=red province=cappadocia' 'next turn'"
    )
    red = cli("show g --json").json["tracks"]["red"]
    assert (ran.err, red["talents"], red["vp"]) == ("", 80 - 20 + 5, 10 - 10)
