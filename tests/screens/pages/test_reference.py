import re

import pytest

from screens.pages.reference import article_lines
from screens.widgets.report import table_lines
from tests.support.driving import Hands
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.views import reference, summary


def test_the_list_follows_a_search_as_it_is_typed(start, snapshot):
    hands = Hands(start("maria").campaign)
    hands.type("r/groningen")
    assert "Groningen" in hands.screen
    hands.type("<enter>")
    assert "Arenberg is supplied" in hands.screen
    snapshot(hands, "reference")
    hands.type("/zzz<enter><enter>")
    assert "Nothing mentions that" in hands.screen
    hands.type("/<enter>")
    assert "─ Reference ─" in hands.screen


def test_an_article_is_read_by_pages_and_space_never_plays(start, snapshot):
    game = start("maria")
    hands = Hands(game.campaign)
    hands.type("r/step reminders<enter> <enter>")
    assert " 1-20 of " in hands.screen
    hands.type("  ")
    assert re.search(r"-(\d+) of \1 ", hands.screen)
    assert game.campaign.length == 0
    snapshot(hands, "article")
    hands.type("<enter>")
    assert "Step reminders" in hands.cursor


@pytest.mark.parametrize("game", opening.game_ids())
def test_no_article_or_report_loses_anything_on_a_phone(game):
    table = Campaigns.demo(game).view
    reports = [reference.Article("", "", [x.columns, *x.rows]) for x in summary.reports(table)]
    for article in reference.articles(table) + reports:
        lines = article_lines(article, table, "", 36)
        assert all(line.cell_length <= 36 for line in lines), article.name
        shown = " ".join(line.plain for line in lines)
        words = {word for row in article.rows for cell in row for word in str(cell).split()}
        assert all(word in shown for word in words if len(word) <= 16), article.name


def test_columns_that_do_not_fit_go_on_below_with_their_labels(start):
    rows = [["", "Alpha", "Beta", "Gamma"], ["one", 1, 20, 3]]
    lines = [line.plain for line in table_lines(rows, start("maria").table, 17)]
    assert lines == ["     Alpha  Beta", "one      1    20", "", "     Gamma", "one      3"]


def test_opening_it_works_out_no_procedures_article(start, monkeypatch):
    described = []
    monkeypatch.setattr(reference, "usage", lambda one, table: described.append(one.id) or [])
    hands = Hands(start("conquistador").campaign)
    hands.type("r")
    assert described == []
    hands.type("<end>")
    assert len(described) == 1
