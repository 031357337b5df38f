"""What there is to look up in a game: its topics, tables, reminders and procedures."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker import words
from tracker.rules.general import procedures
from tracker.rules.procedure import usage
from tracker.state.table import Table


@dataclass
class Article:
    name: str
    text: str
    rows: Sequence[Sequence[object]] = ()  # a table, headings first

    def has(self, search: str) -> bool:
        cells = " ".join(str(cell) for row in self.rows for cell in row)
        whole = words.fold(f"{self.name} {self.text} {cells}")
        return all(word in whole for word in words.fold(search).split("-"))


def grid_rows(table: Table, key: str) -> list[Sequence[object]]:
    """With the cells that players have typed. A first column of names replaces the row ids."""
    grid = table.printed(key)
    names = table.row_names(key) if grid.columns[:1] == ["Name"] else grid.rows
    rows = {row: [table.cell(key, row, column) for column in grid.columns] for row in names}
    if grid.columns[:1] == ["Name"]:
        return [grid.columns, *rows.values()]
    body = [[words.title(row) if row[0].isalpha() else row, *cells] for row, cells in rows.items()]
    return [[grid.heading, *grid.columns], *body]


def articles(table: Table) -> list[Article]:
    game = table.setup.game
    found = [Article(topic.name, topic.text) for topic in game.reference]
    found += [
        Article(grid.name, grid.about, grid_rows(table, k)) for k, grid in game.tables.items()
    ]
    steps = {(step.name, step.remind): None for step in table.setup.steps.values()}
    found.append(Article("Step reminders", "\n".join(f"{name}: {text}" for name, text in steps)))
    helped = [track for track in table.setup.tracks.values() if track.help]
    found.append(Article("Tracks", "\n".join(f"{t.name}: {t.help}" for t in helped)))
    options = [f"{x.name}: {table.option(x.id)}. {x.help}" for x in game.options]
    found.append(Article("This campaign", "\n".join([game.credit, *options])))
    for one in procedures(table).values():
        keys = [f"{key}= {text}" for key, text in usage(one, table)]
        found.append(Article(f":{one.id}", "\n".join([f"{one.name}. {one.help}", *keys])))
    return found


def search(found: list[Article], text: str) -> list[Article]:
    """Those that mention every word, with the ones that are named for it first."""
    hits = [article for article in found if article.has(text)]
    return sorted(hits, key=lambda article: words.fold(text) not in words.fold(article.name))
