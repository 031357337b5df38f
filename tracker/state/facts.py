"""Typed access to the state. A game declares each thing that it keeps, once, in its state.py.

    LAST_WINNER = Fact[str]("last-winner")
    BOOKS = Fact[Amounts, FactionId, int]("books/{nation}/{turn}", Carry.DIFFERENCE)

The first type is the value's, and the others are those of the keys in the path. A value is a
plain type, a Literal, a tuple, a Mapping or a frozen dataclass. A dataclass's field is left out of
the file while it has its default.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from types import ModuleType
from typing import Annotated, Any, Generic, Protocol, TypeVar, TypeVarTuple, get_args, overload

from pydantic import TypeAdapter
from pydantic_core import to_json

from tracker.state import paths
from tracker.state.replay import Replay
from tracker.state.setup import Setup
from tracker.state.values import Values

V = TypeVar("V")
J = TypeVar("J")
K = TypeVar("K")
Keys = TypeVarTuple("Keys")

FactionId = Annotated[str, "faction"]
"""As a key, it must be one of the game's factions."""
Amounts = Mapping[str, int]

PLAIN_TYPES = (int, str, bool)


class Carry(Enum):
    """How a recorded change of a fact is applied, where its entry cannot be played again."""

    REPLACE = auto()
    DIFFERENCE = auto()  # a number, or amounts by name, moves by as much as it did
    MEMBERS = auto()  # a tuple that stands for a set gains and loses the same members
    DERIVED = auto()  # it is worked out again after every command
    POSITION = auto()  # it says where play stands, and is replaced


class Holder(Protocol):
    """The parts of a table that a fact needs."""

    setup: Setup
    values: Values
    entry_number: int
    replay: Replay | None


class Declared:
    """What every kind of fact has: a pattern of paths, and types to check."""

    def __init__(self, pattern: str, carry: Carry = Carry.REPLACE) -> None:
        self.pattern = pattern
        self.carry = carry
        self.segments = pattern.split("/")
        self._around_keys = re.split(r"\{.*?\}", pattern)  # the text before, between and after

    def _types(self) -> tuple[Any, ...]:
        """Return the type of the value, and then the type of each key."""
        return get_args(getattr(self, "__orig_class__", None))

    @cached_property
    def _value_type(self) -> Any:
        return self._types()[0]

    @cached_property
    def _key_types(self) -> tuple[Any, ...]:
        return self._types()[1:]

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._value_type)

    def decode(self, stored: Any) -> Any:
        """Make a typed copy of a stored value, or raise ValueError."""
        if self._value_type not in PLAIN_TYPES:
            return self._adapter.validate_json(to_json(stored), strict=True)
        if type(stored) is not self._value_type:
            raise ValueError(f"{self.pattern} holds a value of the wrong type")
        return stored

    def _read(self, table: Holder, path: str) -> Any:
        stored = table.values.get(path)
        return None if stored is None else self.decode(stored)

    def _write(self, table: Holder, path: str, value: Any) -> None:
        if value is not None and self._value_type not in PLAIN_TYPES:
            value = self._adapter.dump_python(
                value, mode="json", by_alias=True, exclude_defaults=True
            )
        table.values.put(path, value)

    def _path(self, table: Holder, keys: tuple[Any, ...]) -> str:
        """Spell out the path for these keys. With too few keys, give the prefix of their paths."""
        path: str = self._around_keys[0]
        for place, key in enumerate(keys):
            if self._key_types[place] is FactionId and key not in table.setup.names:
                raise KeyError(f"{self.pattern}: there is no faction {key!r}")
            path += f"{key}{self._around_keys[place + 1]}"
        return path

    def key_texts(self, path: str) -> list[str] | None:
        """Read the keys out of a path. Returns None if the path is not this fact's."""
        parts = path.split("/", len(self.segments) - 1)
        if len(parts) != len(self.segments):
            return None
        texts = []
        for segment, part in zip(self.segments, parts, strict=True):
            if segment.startswith("{"):
                texts.append(part)
            elif segment != part:
                return None
        return texts

    def _keys(self, texts: list[str]) -> tuple[Any, ...]:
        pairs = zip(texts, self._key_types, strict=False)
        return tuple(int(text) if kind is int else text for text, kind in pairs)

    def _stored(self, table: Holder, first: tuple[Any, ...]) -> Iterator[tuple[str, list[str]]]:
        """Yield each path in use whose first keys are these, with all its keys."""
        for path in table.values.starting(self._path(table, first)):
            texts = self.key_texts(path)
            if texts is not None:
                yield path, texts

    def has_any(self, table: Holder) -> bool:
        """Whether any value is known."""
        return any(self._stored(table, ()))

    def was_written(self, table: Holder) -> bool:
        """Whether the present command has set any of its values."""
        return table.values.has_written(self._path(table, ()))

    def is_sound(self, setup: Setup, path: str, stored: Any) -> bool:
        """Whether a value from a file is one that this fact can have at that path."""
        try:
            keys = self._keys(self.key_texts(path) or [])
            self.decode(stored)
        except ValueError:
            return False
        pairs = zip(keys, self._key_types, strict=False)
        return all(key in setup.names for key, kind in pairs if kind is FactionId)


class Fact(Declared, Generic[V, *Keys]):
    """A value that is either known or not."""

    def get(self, table: Holder, *keys: *Keys) -> V | None:
        value: V | None = self._read(table, self._path(table, keys))
        return value

    def is_set(self, table: Holder, *keys: *Keys) -> bool:
        """Whether it has a value. That is no secret, even if the value is."""
        path = self._path(table, keys)
        return path in table.values.state or path in table.values.masked

    def set(self, table: Holder, *keys: *Keys, to: V | None) -> None:
        self._write(table, self._path(table, keys), to)

    @overload
    def all(self: "Fact[V, K]", table: Holder) -> dict[K, V]: ...
    @overload
    def all(self: "Fact[V, J, K]", table: Holder) -> dict[tuple[J, K], V]: ...
    @overload
    def all(self: "Fact[V, J, K]", table: Holder, first: J, /) -> dict[K, V]: ...
    def all(self, table: Holder, *first: Any) -> dict[Any, V]:
        """The known values in the order of their keys, or those under one first key."""
        found = {}
        for path, texts in self._stored(table, first):
            rest = self._keys(texts)[len(first) :]
            found[rest[0] if len(rest) == 1 else rest] = self._read(table, path)
        return dict(sorted(found.items()))

    @overload
    def clear(self, table: Holder) -> None: ...
    @overload
    def clear(self: "Fact[V, J, K]", table: Holder, first: J, /) -> None: ...
    def clear(self, table: Holder, *first: Any) -> None:
        """Forgets every value, or those under one first key."""
        for path, _ in self._stored(table, first):
            table.values.put(path, None)


class Flag(Fact[bool, *Keys]):
    """Something that is so, or not. Only what is so is stored."""

    def _types(self) -> tuple[Any, ...]:
        return bool, *super()._types()

    def get(self, table: Holder, *keys: *Keys) -> bool:
        return bool(super().get(table, *keys))

    def set(self, table: Holder, *keys: *Keys, to: bool | None) -> None:
        super().set(table, *keys, to=to or None)


class Count(Fact[int, *Keys]):
    """A running amount. It is stored only while it is not 0."""

    def __init__(self, pattern: str, carry: Carry = Carry.DIFFERENCE) -> None:
        super().__init__(pattern, carry)

    def _types(self) -> tuple[Any, ...]:
        return int, *super()._types()

    def get(self, table: Holder, *keys: *Keys) -> int:
        return super().get(table, *keys) or 0

    def set(self, table: Holder, *keys: *Keys, to: int | None) -> None:
        super().set(table, *keys, to=to or None)

    def add(self, table: Holder, *keys: *Keys, amount: int) -> None:
        self.set(table, *keys, to=self.get(table, *keys) + amount)


class Numbered(Declared, Generic[V, *Keys]):
    """Things that come and go, such as deals. Its pattern ends in "{number}".

    Players pick one by a small number, which is free again once the thing is gone. Its id is never
    reused, since that also names the entry which made it: card 1 of entry 57 is at `card/1@57`.
    """

    def _ids(self, table: Holder, keys: tuple[Any, ...]) -> list[tuple[int, int, str]]:
        """List each thing's number, the entry that made it, and its path."""
        return sorted((*split_id(texts[-1]), path) for path, texts in self._stored(table, keys))

    def all(self, table: Holder, *keys: *Keys) -> dict[str, V]:
        """Return the things by number, as a player would type it.

        If a correction leaves two with one number, the older goes by its whole id, as in "1.57".
        """
        ids = self._ids(table, keys)
        latest = {number: entry for number, entry, _ in ids}
        return {
            str(number) if latest[number] == entry else f"{number}.{entry}": self._read(table, path)
            for number, entry, path in ids
        }

    def add(self, table: Holder, *keys: *Keys, value: V) -> None:
        start = self._path(table, keys)
        taken = [number for number, _, _ in self._ids(table, keys)]
        for path in table.replay.paths_made if table.replay else ():
            if path.startswith(start) and path not in table.values.state:
                self._write(table, path, value)
                return
        for path in table.replay.paths_reserved if table.replay else ():
            if path.startswith(start):
                taken.append(split_id(path.removeprefix(start))[0])
        number = max(taken, default=0) + 1
        self._write(table, f"{start}{number}@{table.entry_number}", value)

    def set(self, table: Holder, *keys: *Keys, number: str, to: V | None) -> None:
        """Replaces one that is there, or with None removes it."""
        known = {}
        for own_number, entry, path in self._ids(table, keys):
            known[str(own_number)] = path
            known[f"{own_number}.{entry}"] = path
        self._write(table, known[number], to)

    def is_sound(self, setup: Setup, path: str, stored: Any) -> bool:
        try:
            split_id(path.rpartition("/")[2])
        except ValueError:
            return False
        return super().is_sound(setup, path, stored)


def split_id(text: str) -> tuple[int, int]:
    """A thing's number, and the entry that made it. Format 1 did not note the entry."""
    number, _, entry = text.partition("@")
    return int(number), int(entry or 0)


def declared_in(module: ModuleType) -> list[Declared]:
    return [each for each in vars(module).values() if isinstance(each, Declared)]


class FactIndex:
    """Finds the fact that a path belongs to."""

    def __init__(self, facts: Iterable[Declared]) -> None:
        self._by_start: dict[str, list[Declared]] = {}
        for fact in facts:
            self._by_start.setdefault(fact.segments[0], []).append(fact)

    @cached_property
    def position_paths(self) -> list[str]:
        """The paths that hold the turn, the step and whose go it is."""
        return [
            fact.pattern
            for fact in self._by_start[paths.PLAY.rstrip("/")]
            if fact.carry is Carry.POSITION
        ]

    def at(self, path: str) -> Declared | None:
        for fact in self._by_start.get(path.partition("/")[0], ()):
            if fact.key_texts(path) is not None:
                return fact
        return None
