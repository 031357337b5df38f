"""Rules, tables and reminders to look up."""

import re
from functools import lru_cache, partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from screens.shell.campaign_screen import PlayScreen
from screens.shell.keys import GRID_KEY
from screens.shell.prompts import Ask
from screens.text import styled
from screens.text.styled import BOLD, DIM, span
from screens.widgets.binding import bind
from screens.widgets.menu import Item, Menu
from screens.widgets.pane import Pane
from screens.widgets.report import table_lines
from tracker.state.table import Table
from tracker.views import reference
from tracker.views.reference import Article

QUESTION = "Search:"
FOUND = "$accent bold underline"
WIDEST_PROSE = 96
LEAD = re.compile(r"^[^.:=]{1,32}[:=](?= )")  # the name that a paragraph is about


class ReferenceScreen(PlayScreen):
    BINDINGS = [
        bind("slash", "search", "Search", "search", id="search"),
        bind("enter", "read", "Read it on a whole page", "read", id="reference.read"),
        bind(GRID_KEY, "grid", "Fill in or correct this chart", "fill in", id="reference.grid"),
    ]
    FOOTER = ["search", "reference.read", "reference.grid", "back", "help"]
    name_in_words = "Reference"

    def __init__(self) -> None:
        super().__init__()
        self.menu: Menu[Article] = Menu("Reference")
        self.main_widget = self.menu
        self.articles: list[Article] = []
        self.search = ""

    def start(self, search: str = "") -> None:
        self.articles = reference.articles(self.table)
        self.look_for(search)

    def body(self) -> ComposeResult:
        yield Horizontal(self.menu, ArticleStart(self.chosen_article, self.key_for))

    def chosen_article(self) -> tuple[Article | None, Table, str]:
        return self.menu.chosen, self.table, self.search

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Disable Space. It turns an article's pages, so a stray one must not move play on."""
        if action == "do" and parameters == ("next",):
            return False
        if action == "grid":
            article = self.menu.chosen
            return bool(article and article.editable) and not self.campaign.viewer.watch
        return super().check_action(action, parameters)

    def update(self) -> None:
        """Filter the list while a search is being typed in the prompt."""
        front = self.app.screen
        if not isinstance(front, Ask) or front.question != QUESTION:
            return
        if front.input.value != self.search:
            self.look_for(front.input.value)

    def look_for(self, typed: str) -> None:
        self.search = typed
        found = reference.search(self.table, self.articles, typed)
        items = [Item(span(each.name), each) for each in found]
        self.menu.heading = f"{QUESTION} {typed}" if typed else "Reference"
        self.menu.fill(items or [Item(span("Nothing mentions that.", DIM))], from_top=True)

    def action_search(self) -> None:
        self.ask(QUESTION, self.look_for, does="find")

    def action_grid(self) -> None:
        if article := self.menu.chosen:
            self.tracker.open_page("grid", article.editable, then=self.read_again)

    def read_again(self) -> None:
        place = self.menu.place()
        self.articles = reference.articles(self.table)
        self.look_for(self.search)
        self.menu.go_to(place)

    def action_read(self) -> None:
        if article := self.menu.chosen:
            source = lru_cache(maxsize=1)(partial(article_lines, article, self.table, self.search))
            self.tracker.open_page("text", article.name, source)


class ArticleStart(Pane[tuple[Article | None, Table, str]]):
    """The start of the chosen article, or its first mention of what is searched for."""

    def draw(self, width: int, height: int) -> list[Content]:
        article, table, search = self.data
        if article is None:
            self.caption("")
            return styled.wrap(f"Press {self.key_for('search')} to search again.", width, DIM)
        lines = article_lines(article, table, search, width)
        mentions = (n for n, line in enumerate(lines) if any(x.style == FOUND for x in line.spans))
        first = next(mentions, 0)
        shown = styled.window(len(lines), first if first >= height else 0, height)
        more = styled.key_hint(self.key_for("reference.read"), "read it all")
        self.caption(article.name, more if len(lines) > height else styled.BLANK)
        return lines[shown.start : shown.stop]


def article_lines(article: Article, table: Table, search: str, width: int) -> list[Content]:
    """Draw an article, with the words of the search marked."""
    parts = []
    for paragraph in article.text.splitlines():
        content = span(paragraph).highlight_regex(LEAD, style=BOLD)
        parts.append(styled.wrap(content, min(width, WIDEST_PROSE)))
    parts.append(table_lines(article.rows, table, width))
    lines = styled.paragraphs(parts)
    if not search.split():
        return lines
    wanted = re.compile("|".join(map(re.escape, search.split())), re.IGNORECASE)
    return [line.highlight_regex(wanted, style=FOUND) for line in lines]
