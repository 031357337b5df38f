"""Rules, tables and reminders to look up."""

from functools import cached_property, partial

from screens import ink
from screens.ink import Line, span
from screens.page import Key, ListPage
from screens.pages.playing import PlayPage
from screens.pages.reader import ReaderPage, table_lines
from screens.prompts import Ask
from tracker.views import reference
from tracker.views.reference import Article


def article_lines(article: Article, width: int) -> list[Line]:
    paragraphs = [ink.wrap(text, width) for text in article.text.splitlines()]
    paragraphs.append(table_lines(article.rows, width))
    return [line for paragraph in paragraphs if paragraph for line in (*paragraph, [])][:-1]


class ReferencePage(ListPage, PlayPage):
    title = "Reference"
    search = ""
    _found: tuple[str | None, list[Article]] = None, []

    @cached_property
    def articles(self) -> list[Article]:
        return reference.articles(self.table)

    def found(self) -> list[Article]:
        searching = isinstance(self.prompt, Ask) and self.prompt.question == "Search:"
        if searching and isinstance(self.prompt, Ask) and self.prompt.editor.text != self.search:
            self.search, self.at = self.prompt.editor.text, 0
        if self._found[0] != self.search:
            self._found = self.search, reference.search(self.articles, self.search)
        return self._found[1]

    def count(self) -> int:
        return len(self.found())

    def bindings(self) -> list[Key]:
        return [
            Key("/", "Search", lambda: self.ask(Ask("Search:", self.look_for)), "search"),
            Key("enter", "Read it on a whole page", self.read, "read"),
            *(key for key in super().bindings() if key.key != " "),
        ]

    def look_for(self, text: str) -> None:
        self.search, self.at = text, 0

    def read(self) -> None:
        for article in self.found()[self.at : self.at + 1]:
            self.desk.open(ReaderPage(self.desk, article.name, partial(article_lines, article)))

    def row(self, at: int, width: int) -> Line:
        return [span(self.found()[at].name)]

    def body(self, width: int, height: int) -> list[Line]:
        found, left = self.found(), min(34, width * 3 // 8)
        article = found[self.at] if found else Article("", "Nothing mentions that. Press / again.")
        text = article_lines(article, width - left - 4)
        more = ink.key_hint("enter", "read on") if len(text) > height - 2 else None
        title = f"Search: {self.search}" if self.search else "Reference"
        return ink.beside(
            self.listed(title, left, height),
            ink.box(article.name, ink.inset(text), width - left, height, more),
        )
