import json
import stat

import pytest

from saves.errors import SaveError
from tests.support.systems import IS_WINDOWS
from tracker.errors import Refusal


def test_a_save_is_private_json_with_one_entry_to_a_line(start, home):
    path = start("maria", "next", "note hello").campaign.file.path
    assert path == home / ".local/share/play-tracker/campaigns/game 1.json"
    assert IS_WINDOWS or stat.S_IMODE(path.stat().st_mode) == 0o600  # Windows has no such modes
    whole = json.loads(path.read_text())
    assert whole["format"] == 3
    lines = path.read_text().splitlines()[1:-1]
    assert [json.loads(line.rstrip(",")) for line in lines] == whole["entries"]


def test_loading_runs_no_rules(start, campaigns, monkeypatch):
    game = start("maria", "battle attacker=karl:8 defender=moritz:2")
    monkeypatch.setattr("tracker.games.maria.rules.Maria.terms", lambda *_: [("mended", 99)])
    assert campaigns.open("game 1").view.value("austria", "pool") == game["austria", "pool"] == 2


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
        (lambda raw: raw.replace(b',"entries"', b' "entries"'), "not JSON"),
        (edited(lambda w: w["opening"].update(x=float("nan"))), "NaN is not a number"),
        (edited(lambda w: w["opening"].update(x="\ud800")), "broken text"),
        (lambda raw: raw.replace(b"Maria", b"Mar\xeda"), "save it as UTF-8"),
        (lambda raw: b"[1]", "not a file of this tracker"),
        (lambda raw: raw.replace(b'{"id":2,', b'{"id":2,"x":1,'), 'unknown field "x"'),
        (edited(lambda w: w.update(format=999, new=1)), "format 999, and this release reads up"),
        (edited(lambda w: w.update(format="2")), "with no quotes or point"),
        (edited(lambda w: w.update(colour="red")), 'unknown field "colour"'),
        (edited(lambda w: w["entries"].pop(0)), "entry 1 is missing"),
        (edited(lambda w: w["opening"].update({"track/france/hand": 7})), "does not follow"),
        (edited(lambda w: w["opening"].update({"track/saxony/hand": "x"})), "cannot have"),
        (edited(lambda w: w["description"].pop("stages")), 'lacks the field "stages"'),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_never_overwritten(start, campaigns, harm, message):
    game = start("maria", "france hand +1", "france hand +1", "next")
    path = game.campaign.file.path
    path.write_bytes(harmed := harm(path.read_bytes()))
    for attempt in (lambda: campaigns.open("game 1"), lambda: game.do("next")):
        with pytest.raises(SaveError) as problem:
            attempt()
        assert message in str(problem.value)
        assert path.name in str(problem.value)
    assert path.read_bytes() == harmed


NAMES = ["Test’s", 'O\'Neill "Jr"', "Cortés", "李", "a/b", "../up", ".x", "50%41", "x" * 200, "[b"]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_as_typed_and_inside_the_folder(campaigns, name):
    campaign = campaigns.create("maria", name, people={"austria": name})
    assert campaign.file.path.parent.samefile(campaigns.store.folder)
    assert campaigns.names() == [name]
    assert campaigns.open(name).view.player("austria") == name
    campaigns.delete(name)
    assert [copy.label for copy in campaigns.binned()] == [name]


@pytest.mark.parametrize("name", ["", "  ", "a\x1b[2J", "a\nb", "x" * 300, "李" * 100])
def test_an_impossible_name_is_refused(campaigns, name):
    with pytest.raises(SaveError):
        campaigns.create("maria", name)
    assert campaigns.names() == []


def test_near_namesakes_stay_distinct_or_are_refused(campaigns):
    campaigns.create("maria", "Rome").do("france hand +1")
    for twin in ("rome", "Rome "):
        with pytest.raises(SaveError, match="already"):
            campaigns.create("maria", twin)
    campaigns.create("maria", "Rome?").do("france hand +5")
    assert [campaigns.open(n).view.value("france", "hand") for n in ("Rome", "Rome?")] == [3, 7]
    assert campaigns.store.backups("Rome")


def test_rename_copy_bin_and_back(start, campaigns):
    start("maria", "next turn")
    campaigns.rename("game 1", "Friday")
    campaigns.copy("friday", "Trial")
    campaigns.open("Trial").do("next turn")
    campaigns.delete("Friday")
    assert campaigns.names() == ["Trial"]
    with pytest.raises(Refusal, match="no campaign"):
        campaigns.open("Friday")
    campaigns.undelete(campaigns.binned()[0], "Friday")
    assert [campaigns.open(name).view.turn for name in ("Friday", "Trial")] == [2, 3]
    assert {copy.label for copy in campaigns.store.backups("Friday")} == {"start", "turn-2"}


def test_two_terminals_keep_each_others_entries(start, campaigns):
    one, other = start("maria").campaign, campaigns.open("game 1")
    one.do("france hand +1", as_seen=True)
    other.do("austria hand +1", as_seen=True)
    view = campaigns.open("game 1").view
    assert (view.value("france", "hand"), view.value("austria", "hand")) == (3, 6)


def test_a_cache_folder_of_an_earlier_release_is_ignored(start, campaigns, cli):
    start("maria", "france hand +1")
    cache = campaigns.store.root / "cache"
    cache.mkdir()
    for name in ("game 1", ".listings", ".summaries", ".endings"):
        (cache / name).write_bytes(b"1 2 3 4\n[{}]")
    assert cli("do 'game 1' 'france hand +1'").status == 0
    assert cli("list --json").json[0]["tracks"]["france"]["hand"] == 2 + 1 + 1


def test_an_entry_that_an_editor_spread_over_lines_reads_the_same(start, campaigns):
    path = start("maria", "france hand +1", "france hand +1").campaign.file.path
    path.write_bytes(path.read_bytes().replace(b'{"id":2,', b'{"id":2,\n  '))
    assert campaigns.open("game 1").view.value("france", "hand") == 2 + 1 + 1
