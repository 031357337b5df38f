"""What there is to look up in a game: its topics, tables, reminders and procedures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tracker import words
from tracker.rules.general import procedures
from tracker.rules.procedure import Procedure, usage
from tracker.state.table import Table
from tracker.views import search as searching
from tracker.views.guide import checklist


@dataclass(eq=False)
class Article:
    name: str
    source: str | Callable[[], str]  # its text, or a function for text that is slow to build
    rows: Sequence[Sequence[object]] = ()  # a table, headings first
    editable: str = ""  # that table's id, if players may type its cells

    @cached_property
    def text(self) -> str:
        return self.source if isinstance(self.source, str) else self.source()

    def has(self, search: str) -> bool:
        cells = " ".join(str(cell) for row in self.rows for cell in row)
        whole = words.fold(f"{self.name} {self.text} {cells}")
        in_part = all(word in whole for word in words.fold(search).split("-"))
        return in_part or searching.mentions(whole, search)


def printed_rows(table: Table, key: str) -> list[Sequence[object]]:
    """Lay out a printed table with the cells that players typed. Names replace row ids."""
    printed = table.printed(key)

    def cells(row: str) -> list[int | str]:
        return [table.cell(key, row, column) for column in printed.columns]

    if printed.columns[:1] == ["Name"]:
        return [printed.columns, *map(cells, table.row_names(key))]
    rows: list[Sequence[object]] = [[printed.heading, *printed.columns]]
    for row in printed.rows:
        label = words.title(row) if row[0].isalpha() else row
        rows.append([label, *cells(row)])
    return rows


def overviews(table: Table) -> dict[str, list[str]]:
    """Give the lines of the articles that every game has, by the article's name."""
    setup = table.setup
    reminders = [f"{step.name}: {step.remind}" for step in setup.steps.values()]
    options = [f"{each.name}: {table.option(each.id)}. {each.help}" for each in setup.game.options]
    found = {
        "Step reminders": list(dict.fromkeys(reminders)),  # a step may come in several stages
        "Tracks": [f"{track.name}: {track.help}" for track in setup.tracks.values() if track.help],
        "This campaign": [setup.game.credit, *options],
    }
    if tasks := checklist(table):
        found["Setting up"] = [f"{task.name}: {task.text}" for task in tasks]
    return found


def procedure_article(table: Table, procedure: Procedure) -> Article:
    def text() -> str:
        keys = [f"{key}= {takes}" for key, takes in usage(procedure, table)]
        return "\n".join([procedure.help, f"Its command is :{procedure.id}", *keys])

    return Article(f"Form: {procedure.name}", text)


def articles(table: Table) -> list[Article]:
    game = table.setup.game
    found = [Article(topic.name, topic.text) for topic in game.reference]
    for key, printed in game.tables.items():
        editable = key if printed.editable else ""
        found.append(Article(printed.name, printed.about, printed_rows(table, key), editable))
    found += [Article(name, "\n".join(lines)) for name, lines in overviews(table).items()]
    found += [procedure_article(table, procedure) for procedure in procedures(table).values()]
    return found


def search(table: Table, found: list[Article], text: str) -> list[Article]:
    """Find the articles for a search: by whole name, by players' words, by name, then by text."""
    if not text:
        return found
    hits = [article for article in found if article.has(text)]
    called_that = [article for article in hits if searching.is_same(article.name, text)]
    named_for_it = [article for article in hits if searching.mentions(article.name, text)]
    meant = articles_meant(table, found, text)
    return list(dict.fromkeys([*called_that, *meant, *named_for_it, *hits]))


def articles_meant(table: Table, found: list[Article], text: str) -> Iterator[Article]:
    """Yield an article for each thing that players call by this word, after its rules if any."""
    by_name = {article.name: article for article in found}
    for result in searching.Index(table).by_players_word(text):
        if result.procedure is None:
            yield Article(result.name, result.text)
            continue
        names = (result.name, f"Form: {result.name}")
        yield from (by_name[name] for name in names if name in by_name)
