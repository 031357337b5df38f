import csv
from html.parser import HTMLParser

import pytest

from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening

NASTY = '=1+1 <script src="x">alert("&lt;")</script>'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("game", opening.game_ids())
def test_the_report_is_one_page_with_one_graph(cli, home, game):
    demo = Campaigns.demo(game)
    cli("import", demo.file.path, NASTY)
    faction = demo.view.factions[0]
    cli("do", NASTY, f"note {NASTY}", f"end winner={faction}")
    assert cli("export", NASTY, "out.html").status == 0
    page = Page(home / "out.html")
    assert (page.tags.count("svg"), "script" in page.tags, page.attributes & {"src", "href"}) == (
        1,
        False,
        set(),
    )
    assert page.text.count(NASTY) == 4  # the title, the heading, the notes and the log
    assert f"{demo.view.name(faction)} wins" in page.text


def test_no_cell_of_the_ledger_is_a_formula(start, cli, home):
    start(
        "maria",
        f'player seat=frederick name="{NASTY.replace(chr(34), "")}"',
        "france hand -1",
        "undo",
    )
    cli("export 'game 1' out.csv")
    with (home / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows[0]["text"].startswith("'=1+1 <script")
    assert [(row["in_force"], row["changes"]) for row in rows[:2]] == [
        ("yes", ""),
        ("no", "France hand 2 → 1"),
    ]


@pytest.mark.parametrize("name", ["out.html", "out.csv"])
def test_an_export_has_only_the_secrets_that_were_asked_for(start, cli, home, name):
    start("maria", "private by=austria text=ambush", "private by=france text=bluff")
    for flags, expected in (
        ("", [False, False]),
        ("--seat france", [False, True]),
        ("--reveal", [True, True]),
    ):
        cli(f"export 'game 1' {name} --replace {flags}")
        assert [word in (home / name).read_text() for word in ("ambush", "bluff")] == expected


def test_the_whole_campaign_says_that_it_holds_secrets(start, cli):
    start("maria", "prussia friedrich =7")
    assert "every player's secrets" in cli("export 'game 1' all.json").out
    assert cli("export 'game 1' all.json --seat france").status == 2


@pytest.mark.parametrize("name", ["budget.csv", "story.html", "notes.json"])
def test_a_file_that_exists_is_replaced_only_when_asked(start, cli, home, name):
    start("maria", "note bluff")
    (home / name).write_text("my own work")
    refused = cli("export 'game 1'", name)
    assert (refused.status, "--replace" in refused.err) == (2, True)
    assert (home / name).read_text() == "my own work"
    assert cli("export 'game 1' --replace", name).status == 0
    assert b"bluff" in (home / name).read_bytes()
