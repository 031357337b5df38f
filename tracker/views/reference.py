"""What there is to look up in a game: its topics, tables, reminders and procedures."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker import words
from tracker.rules.general import procedures
from tracker.rules.procedure import Procedure, usage
from tracker.state.table import Table
from tracker.views.guide import checklist


@dataclass
class Article:
    name: str
    text: str
    rows: Sequence[Sequence[object]] = ()  # a table, headings first
    editable: str = ""  # that table's id, if players may type its cells

    def has(self, search: str) -> bool:
        cells = " ".join(str(cell) for row in self.rows for cell in row)
        whole = words.fold(f"{self.name} {self.text} {cells}")
        return all(word in whole for word in words.fold(search).split("-"))


def printed_rows(table: Table, key: str) -> list[Sequence[object]]:
    """With the cells that players have typed. A first column of names replaces the row ids."""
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


def reminders_article(table: Table) -> Article:
    """A step that comes up in several stages is listed once."""
    lines = [f"{step.name}: {step.remind}" for step in table.setup.steps.values()]
    return Article("Step reminders", "\n".join(dict.fromkeys(lines)))


def tracks_article(table: Table) -> Article:
    lines = [f"{track.name}: {track.help}" for track in table.setup.tracks.values() if track.help]
    return Article("Tracks", "\n".join(lines))


def campaign_article(table: Table) -> Article:
    game = table.setup.game
    options = [
        f"{option.name}: {table.option(option.id)}. {option.help}" for option in game.options
    ]
    return Article("This campaign", "\n".join([game.credit, *options]))


def setting_up_article(table: Table) -> Article:
    return Article("Setting up", "\n".join(f"{x.name}: {x.text}" for x in checklist(table)))


def procedure_article(table: Table, procedure: Procedure) -> Article:
    keys = [f"{key}= {text}" for key, text in usage(procedure, table)]
    return Article(f":{procedure.id}", "\n".join([f"{procedure.name}. {procedure.help}", *keys]))


def articles(table: Table) -> list[Article]:
    game = table.setup.game
    found = [Article(topic.name, topic.text) for topic in game.reference]
    for key, printed in game.tables.items():
        editable = key if printed.editable else ""
        found.append(Article(printed.name, printed.about, printed_rows(table, key), editable))
    found += [reminders_article(table), tracks_article(table), campaign_article(table)]
    if checklist(table):
        found.append(setting_up_article(table))
    found += [procedure_article(table, procedure) for procedure in procedures(table).values()]
    return found


def search(found: list[Article], text: str) -> list[Article]:
    """Those that mention every word, with the ones that are named for it first."""
    hits = [article for article in found if article.has(text)]
    named_for_it = [article for article in hits if words.fold(text) in words.fold(article.name)]
    return named_for_it + [article for article in hits if article not in named_for_it]
