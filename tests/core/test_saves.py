import json
import stat

import pytest

from saves.errors import SaveError
from tracker.errors import Refusal


def test_a_save_is_private_json_with_one_entry_to_a_line(start, home):
    path = start("maria", "next", "note hello").campaign.file.path
    assert path == home / ".local/share/play-tracker/campaigns/game 1.json"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    whole = json.loads(path.read_text())
    assert whole["format"] == 1
    lines = path.read_text().splitlines()[1:-1]
    assert [json.loads(line.rstrip(",")) for line in lines] == whole["entries"]


def test_loading_runs_no_rules(start, shelf, monkeypatch):
    game = start("maria", "battle attacker=karl:8 defender=moritz:2")
    monkeypatch.setattr("tracker.games.maria.rules.Maria.terms", lambda *_: [("mended", 99)])
    assert shelf.open("game 1").view.value("austria", "pool") == game["austria", "pool"] == 2


def edited(change):
    def edit(raw):
        whole = json.loads(raw)
        change(whole)
        return json.dumps(whole).encode()

    return edit


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda raw: b"", "it is empty"),
        (lambda raw: raw[: len(raw) // 2], "cut short"),
        (lambda raw: raw[:-30], "cut short"),
        (lambda raw: b"[1]", "not a file of this tracker"),
        (lambda raw: raw.replace(b'{"id":2,', b'{"id":2,"x":1,'), 'unknown field "x"'),
        (edited(lambda w: w.update(format=999, new=1)), "format 999, and this release reads up"),
        (edited(lambda w: w.update(colour="red")), 'unknown field "colour"'),
        (edited(lambda w: w["entries"].pop(0)), "entry 1 is missing"),
        (edited(lambda w: w["opening"].update({"track/france/hand": 7})), "does not follow"),
        (edited(lambda w: w["opening"].update({"track/saxony/hand": "x"})), "cannot have"),
        (edited(lambda w: w["description"].pop("stages")), 'lacks the field "stages"'),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(start, shelf, harm, message):
    game = start("maria", "france hand +1", "france hand +1", "next")
    path = game.campaign.file.path
    path.write_bytes(harmed := harm(path.read_bytes()))
    for attempt in (lambda: shelf.open("game 1"), lambda: game.do("next")):
        with pytest.raises(SaveError) as problem:
            attempt()
        assert message in str(problem.value)
        assert path.name in str(problem.value)
    assert path.read_bytes() == harmed


NAMES = ["Test’s", 'O\'Neill "Jr"', "Cortés", "李", "a/b", "../up", ".x", "50%41", "x" * 200, "[b"]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_as_typed_and_inside_the_folder(shelf, name):
    campaign = shelf.create("maria", name, people={"austria": name})
    assert campaign.file.path.parent == shelf.store.folder
    assert shelf.names() == [name]
    assert shelf.open(name).view.player("austria") == name
    shelf.delete(name)
    assert [copy.label for copy in shelf.binned()] == [name]


@pytest.mark.parametrize("name", ["", "  ", "a\x1b[2J", "a\nb", "x" * 300, "李" * 100])
def test_an_impossible_name_is_refused(shelf, name):
    with pytest.raises(SaveError):
        shelf.create("maria", name)
    assert shelf.names() == []


def test_near_namesakes_stay_distinct_or_are_refused(shelf):
    shelf.create("maria", "Rome").do("france hand +1")
    for twin in ("rome", "Rome "):
        with pytest.raises(SaveError, match="already"):
            shelf.create("maria", twin)
    shelf.create("maria", "Rome?").do("france hand +5")
    assert [shelf.open(n).view.value("france", "hand") for n in ("Rome", "Rome?")] == [3, 7]
    assert shelf.store.backups("Rome")


def test_rename_copy_bin_and_back(start, shelf):
    start("maria", "next turn")
    shelf.rename("game 1", "Friday")
    shelf.copy("friday", "Trial")
    shelf.open("Trial").do("next turn")
    shelf.delete("Friday")
    assert shelf.names() == ["Trial"]
    with pytest.raises(Refusal, match="no campaign"):
        shelf.open("Friday")
    shelf.undelete(shelf.binned()[0], "Friday")
    assert [shelf.open(name).view.turn for name in ("Friday", "Trial")] == [2, 3]
    assert {copy.label for copy in shelf.store.backups("Friday")} == {"start", "turn-2"}


def test_two_terminals_keep_each_others_entries(start, shelf):
    one, other = start("maria").campaign, shelf.open("game 1")
    one.do("france hand +1", as_seen=True)
    other.do("austria hand +1", as_seen=True)
    view = shelf.open("game 1").view
    assert (view.value("france", "hand"), view.value("austria", "hand")) == (3, 6)


@pytest.fixture
def long_game(start, shelf, monkeypatch):
    """Any campaign counts as long, with a checkpoint and a draft."""
    monkeypatch.setattr("tracker.ledger.WORTH_A_CHECKPOINT", 1)
    monkeypatch.setattr("saves.campaign_file.WORTH_A_DRAFT", 1)
    game = start("maria", *["france hand +1"] * 4, "void 1", "note x", "undo")
    shelf.open("game 1")
    game.campaign.rest()
    return game


def test_a_checkpoint_changes_nothing_but_the_time(long_game, shelf):
    path = shelf.store.checkpoint("game 1")
    for content in (
        path.read_bytes(),
        path.read_bytes().replace(b'hand":5', b'hand":9'),
        b"",
        b"9 x",
    ):
        path.write_bytes(content)
        ledger = shelf.open("game 1").ledger
        assert (ledger.state["track/france/hand"], ledger.in_force(), ledger.undone) == (
            5,
            [2, 3, 4],
            [6],
        )


def test_a_checkpoint_does_not_hide_damage(long_game, shelf):
    path = long_game.campaign.file.path
    path.write_bytes(path.read_bytes().replace(b'hand",3,4', b'hand",7,4'))
    for attempt in (lambda: shelf.open("game 1"), lambda: long_game.do("next")):
        with pytest.raises(SaveError, match="does not follow"):
            attempt()


@pytest.mark.parametrize("others", [[], ["austria hand +1"]])
def test_a_draft_keeps_every_entry(long_game, shelf, others):
    for command in others:
        shelf.open("game 1").do(command)
    path = long_game.campaign.file.path
    for _ in range(2):
        long_game.do("france hand +1")
        long_game.campaign.rest()
    assert len(json.loads(path.read_text())["entries"]) == 9 + len(others)
    assert (stat.S_IMODE(path.stat().st_mode), list(path.parent.iterdir())) == (0o600, [path])
