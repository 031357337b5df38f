"""What registers and decks share: names that are kept in a printed table, and a field for them.

The table's first column is "Name", and its other columns are a thing's fixed facts. A name that
players add is therefore remembered for later campaigns, as any chart value is.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tracker import words
from tracker.errors import Refusal
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Given, Lookup
from tracker.state.table import UNKNOWN, Table

NAME = "Name"
NEW = "+"  # typed before a new name that would otherwise be read as the start of a known one
LONGEST_NAME = 40


class Line(NamedTuple):
    """One thing, as its page and the reports list it."""

    key: str
    name: str
    about: str


class Group(NamedTuple):
    heading: str
    lines: Sequence[Line]


class NamedThings:
    id: str  # also the key of its printed table
    noun: str  # what one of them is called
    procedure: str = ""  # the one that records what happens to a thing
    procedure_input = "name"  # the input of that procedure which names the thing
    spellings_table = ""  # a printed table of other spellings, with commas between, by key

    def title(self, table: Table) -> str:
        return table.printed(self.id).name

    def is_in_use(self, table: Table) -> bool:
        """Whether this campaign has such things at all."""
        return True

    def is_in_play(self, table: Table, key: str) -> bool:
        """Whether the scenario has this thing."""
        return True

    def names(self, table: Table) -> dict[str, str]:
        every = table.row_names(self.id)
        return {key: name for key, name in every.items() if self.is_in_play(table, key)}

    def name(self, table: Table, key: str) -> str:
        return str(table.cell(self.id, key, NAME))

    def listed(self, table: Table, keys: Iterable[str]) -> str:
        return words.series(self.name(table, key) for key in keys)

    def spellings(self, table: Table) -> dict[str, str]:
        """Map each other spelling, folded, to the key of its thing."""
        rows = table.printed(self.spellings_table).rows if self.spellings_table else {}
        return {
            words.fold(spelling): key
            for key, (others,) in rows.items()
            for spelling in str(others).split(",")
        }

    def groups(self, table: Table) -> list[Group]:
        """List every thing under a heading, for its page and the reports."""
        raise NotImplementedError

    def as_json(self, table: Table) -> dict[str, Any]:
        raise NotImplementedError

    def is_learnt(self, table: Table, key: str) -> bool:
        return key not in table.printed(self.id).rows

    def learn(self, table: Table, name: str, facts: Mapping[str, int | str]) -> str:
        """Add a thing with its fixed facts, by column. Return its key."""
        key = words.fold(name)
        shown = name.title() if name.islower() else name
        for column, value in {NAME: shown, **facts}.items():
            printed_tables.learn(table, self.id, key, column, value)
        return key

    def rename(self, table: Table, key: str, name: str) -> None:
        printed_tables.learn(table, self.id, key, NAME, name)

    def forget(self, table: Table, key: str) -> None:
        for column in table.printed(self.id).columns:
            printed_tables.learn(table, self.id, key, column, UNKNOWN)


@dataclass(frozen=True)
class NewName:
    """A name that was typed, and that no known thing has."""

    text: str

    def __str__(self) -> str:
        return NEW + self.text


def checked_name(text: str, label: str) -> str:
    name = words.kept_text(text, label, LONGEST_NAME)
    if not words.fold(name):
        raise Refusal(f"{label} needs a letter or a digit.")
    return name


@dataclass
class Named(Choice):
    """A thing's name. It gives the thing's key or, if the field is `open`, perhaps a `NewName`.

    Its options are `things.names`, and a name that could mean several of them is refused.
    """

    spellings: Lookup[Mapping[str, str]] = lambda table, given: {}  # tried if no name matches

    def _matches(self, text: str, table: Table, given: Given) -> list[str]:
        options = self.options(table, given)
        if found := words.matches(text, options):
            return found
        word = words.fold(text)
        others = self.spellings(table, given).items()
        keys = [key for spelling, key in others if word and spelling.startswith(word)]
        return [key for key in options if key in keys]

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        is_marked_new = self.open and text.startswith(NEW)
        if is_marked_new:
            text = text.removeprefix(NEW)
            found = [key for key in options if key == words.fold(text)]
        else:
            found = self._matches(text, table, given)
        if len(found) == 1:
            return found[0]
        if self.open and not found:
            out_of_play = self.spellings(table, given).get(words.fold(text))
            return NewName(out_of_play or checked_name(text, self.label))
        names = [options[key] for key in found]
        raise words.no_single_match(text, names, options.values(), self.noun)


def name_field(things: NamedThings, label: str, **settings: Any) -> Named:
    return Named(
        label,
        lambda table, given: things.names(table),
        things.noun,
        spellings=lambda table, given: things.spellings(table),
        **settings,
    )
