"""How two descriptions of a game differ, in the words of the game file."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel

from data.schema import Game, PrintedTable
from tracker import words

UNTOLD = ("own", "shipped", "edition", "derived", "shortcuts", "checklist")  # no user writes these
NAMING = ("choices", "columns", "rows", "marks", "names", "uses")  # they list things of the game
NOUNS = {"wins": "way to win", "reference": "topic", "unit_names": "unit"}
NOT_GIVEN = "not given"
LONGEST_VALUE = 120


@dataclass(frozen=True)
class Thing:
    """A part of a game that has a name, such as a track, or a row of a table."""

    kind: str
    key: str
    namesakes: int = 0  # before it, as seats for different numbers of players may share an id
    name: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.kind} {words.quoted(self.name)}"


Place = tuple[Thing, ...]
"""A thing, after the things that it is part of."""


@dataclass(frozen=True)
class Difference:
    text: str
    place: Place
    is_dropped: bool = False
    is_repeat: bool = False  # it is in the table that is made from a register or a deck


def differences(old: Game, new: Game) -> list[Difference]:
    made = [(Thing("table", key),) for key in (*old.listed, *new.listed)]
    return [replace(each, is_repeat=each.place[:1] in made) for each in in_part((), old, new)]


def named(place: Place) -> str:
    """Name a thing, as in: row "3" of table "Toll"."""
    return " of ".join(map(str, reversed(place)))


def told(place: Place, text: str) -> Difference:
    return Difference(f"In {named(place) or 'the game'}, {text}.", place)


def in_part(place: Place, old: BaseModel, new: BaseModel) -> Iterator[Difference]:
    for key in type(new).model_fields:
        was, now = getattr(old, key), getattr(new, key)
        if key in UNTOLD or (key == "sum" and getattr(new, "formula", None) is not None):
            continue
        before, after = things_in(old, key), things_in(new, key)
        if before is not None and after is not None:
            yield from in_things(place, before, after)
        elif was == now:
            if isinstance(now, dict) and list(was) != list(now):
                yield told(place, f"the order of {key} is now {shortened(', '.join(now))}")
        elif isinstance(was, BaseModel) and type(was) is type(now):
            yield from in_part((*place, Thing("section", key, name=key)), was, now)
        else:
            yield from (told(place, text) for text in changes(key, was, now))


def things_in(part: BaseModel, key: str) -> dict[Thing, Any] | None:
    """List the named things under a key. Return None if it holds a plain value."""
    value = getattr(part, key)
    if not isinstance(value, list | dict):
        return None
    if isinstance(part, PrintedTable) and key == "rows":
        value = {row: dict(zip(part.columns, x, strict=True)) for row, x in part.rows.items()}
    pairs = value.items() if isinstance(value, dict) else ((key_of(x), x) for x in value)
    found = {}
    seen = Counter[str]()
    for its_key, each in pairs:
        if not its_key or not (key in NAMING or isinstance(each, BaseModel)):
            return None
        name = getattr(each, "name", None) or its_key
        found[Thing(NOUNS.get(key, key.removesuffix("s")), its_key, seen[its_key], name)] = each
        seen[its_key] += 1
    return found


def key_of(item: object) -> str:
    if isinstance(item, str):
        return item
    keys = (getattr(item, key, None) for key in ("id", "number", "name"))
    return str(next(filter(None, keys), ""))


def in_things(place: Place, old: dict[Thing, Any], new: dict[Thing, Any]) -> Iterator[Difference]:
    for thing in old:
        if thing not in new:
            yield Difference(f"The {named((*place, thing))} is gone.", (*place, thing), True)
    for thing, now in new.items():
        was = old.get(thing)
        if was is None:
            yield Difference(f"The {named((*place, thing))} is new.", (*place, thing))
        elif isinstance(now, BaseModel) and type(was) is type(now):
            yield from in_part((*place, thing), was, now)
        elif isinstance(now, dict) and isinstance(was, dict):
            changed = (key for key in now if key in was and was[key] != now[key])
            yield from (told((*place, thing), change(key, was[key], now[key])) for key in changed)
        elif was != now:
            yield told(place, change(str(thing), was, now))
    kept = [thing for thing in new if thing in old]
    if kept != [thing for thing in old if thing in new]:
        order = shortened(", ".join(thing.name for thing in new))
        yield told(place, f"the {words.plural(kept[0].kind)} now go: {order}")


def changes(key: str, was: Any, now: Any) -> Iterator[str]:
    """Word a changed value, leaving out those of its parts that are as they were."""
    if isinstance(was, dict) and isinstance(now, dict):
        for part in was | now:
            if was.get(part) != now.get(part):
                yield change(f"{key} for {part}", was.get(part), now.get(part))
    elif isinstance(was, list) and isinstance(now, list) and len(was) > 1:
        gone = [each for each in was if each not in now]
        come = [each for each in now if each not in was]
        if gone and come:
            yield f"{key} has {shortened(spelt(come))} in place of {shortened(spelt(gone))}"
        elif gone or come:
            yield f"{key} {'loses' if gone else 'gains'} {shortened(spelt(gone or come))}"
        else:
            yield change(key, was, now)
    else:
        yield change(key, was, now)


def change(key: str, was: object, now: object) -> str:
    before, after = spelt(was), spelt(now)
    if after == NOT_GIVEN:
        return f"{key} is taken out"
    if max(len(before), len(after)) > LONGEST_VALUE:
        return f"{key} has changed"
    return f"{key} was {before}, and is now {after}"


def spelt(value: object) -> str:
    """Write a value much as a game file has it."""
    if isinstance(value, BaseModel):
        value = value.model_dump(exclude_defaults=True)
    if value in (None, "", [], {}):
        return NOT_GIVEN
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {spelt(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return ", ".join(map(spelt, value))
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
