"""Checks a parsed file against a model, and puts what pydantic finds in a user's words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from difflib import get_close_matches
from typing import Any, Generic, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from data.mistakes import Mistake, Where
from data.part import PartName
from data.wrong_values import wrong_value

M = TypeVar("M", bound=BaseModel)
MOST_FAULTS = 1000  # any more would never be shown
MOST_RESPELT = 50
SINGLE_PARTS = ("armies", "battle", "victory")
ONLY_NAMED = ("battle", "battles", "stages", "victory", "wins")  # no check reads on into them
FOR_LOOKS_ONLY = ("about", "color", "credit", "help", "home", "remind", "short", "show")


class Shaped(Generic[M]):
    """A file read as a model. Its wrong values are set aside, so that more mistakes are found."""

    def __init__(self, model: type[M], raw: dict[str, Any]) -> None:
        self.model = model
        self.raw = deepcopy(raw)
        self.value: M | None = None
        self.mistakes: list[Mistake] = []
        self.set_aside: list[Where] = []
        faults = self._validate()
        if faults and self._respell(faults):
            faults = self._validate()
        if faults:
            self._set_aside(faults)
            self._validate()

    def _validate(self) -> list[ErrorDetails]:
        try:
            self.value = self.model.model_validate(self.raw)
        except ValidationError as error:
            return error.errors(include_url=False)[:MOST_FAULTS]
        return []

    def _respell(self, faults: list[ErrorDetails]) -> bool:
        """Report misspelt keys, and read each as the key that was meant."""
        unknown = [fault for fault in faults if fault["type"] == "extra_forbidden"]
        for fault in unknown[:MOST_RESPELT]:
            where = existing_part(self.raw, fault["loc"])
            holder = value_at(self.raw, where[:-1])
            mistake = unknown_key(self.model, where)
            unused = [key for key in mistake.choices if key not in holder]
            for meant in get_close_matches(mistake.found[:60].lower(), unused, n=1, cutoff=0.7):
                holder[meant] = holder.pop(where[-1])
                self.mistakes.append(mistake)
                self.set_aside.append((*where[:-1], meant))
        return bool(self.mistakes)

    def _set_aside(self, faults: list[ErrorDetails]) -> None:
        by_place: dict[Where, list[ErrorDetails]] = defaultdict(list)
        for fault in faults:
            where = existing_part(self.raw, fault["loc"])
            is_missing = fault["type"] == "missing"
            by_place[(*where, fault["loc"][-1]) if is_missing else where].append(fault)
        outer = {where[:length] for where in by_place for length in range(len(where))}
        respelt = set(self.set_aside)
        for where, found in by_place.items():
            if where in outer:
                continue  # a more exact fault explains it
            if respelt.isdisjoint(where[: n + 1] for n in range(len(where))):
                self.mistakes.append(self._mistake_at(where, found))
            self.set_aside.append(where)
            remove_key(self.raw, where)

    def _mistake_at(self, where: Where, faults: list[ErrorDetails]) -> Mistake:
        if faults[0]["type"] == "missing":
            return Mistake(where[:-1], f'it needs "{where[-1]}"')
        if faults[0]["type"] == "extra_forbidden":
            return unknown_key(self.model, where)
        return Mistake(where, wrong_value(faults))

    def unrelated(self, later: Iterable[Mistake]) -> Iterator[Mistake]:
        """Leave out the later mistakes that may be there only because a value was set aside."""
        damaged = [where for where in self.set_aside if where[-1] not in FOR_LOOKS_ONLY]
        if any(len(where) == 1 for where in damaged):
            return  # any part may depend on a key at the top of the file
        parts = {part_of(where) for where in damaged}
        ids = {id_of(self.raw, part) for part in parts if part[0] not in ONLY_NAMED}
        fought_on = (value_at(self.raw, (*part, "table")) for part in parts)
        parts |= {("tables", key) for key in fought_on if isinstance(key, str)}
        removed = {where[-1] for where in damaged}
        lacks_armies = any(where[0] == "armies" for where in damaged)
        for mistake in later:
            if part_of(mistake.where) in parts or mistake.found in removed:
                continue
            if lacks_armies and ("retire" in mistake.where or mistake.found == "transfer"):
                continue
            if not ids or ids.isdisjoint(self._names_around(mistake)):
                yield mistake

    def _names_around(self, mistake: Mistake) -> set[str]:
        """List the names in a mistake and its part, and for a table in the sums that read it."""
        part = part_of(mistake.where)
        texts = [mistake.text, str(value_at(self.raw, part))]
        if part[:1] == ("tables",):
            sums = (str(track.get("sum")) for track in self.raw["tracks"])
            texts += [each for each in sums if str(part[-1]) in each]
        return set(re.findall(r"\w+(?:-\w+)*", " ".join(texts)))


def part_of(where: Where) -> Where:
    """Cut a path to the track, table, battle or other such part that it lies in."""
    return where[:1] if where and where[0] in SINGLE_PARTS else where[:2]


def id_of(raw: dict[str, Any], part: Where) -> str:
    value = value_at(raw, part)
    return str(value.get("id", part[-1]) if isinstance(value, dict) else part[-1])


def models_in(annotation: object) -> list[type[BaseModel]]:
    if isinstance(annotation, PartName):
        return [annotation.model()]
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for part in get_args(annotation) for model in models_in(part)]


def models_on_the_way(top: type[BaseModel], where: Where) -> list[type[BaseModel]]:
    """List the models along a path, from the file's own to the one that has the last key."""
    models = [top]
    keys = iter(where[:-1])
    for key in keys:
        field = models[-1].model_fields.get(str(key))
        if field is None:
            continue  # a position in a list
        models += models_in(field.annotation)[:1]
        if get_origin(field.annotation) is dict:
            next(keys, None)  # an id of the user's own choice
    return models


def unknown_key(top: type[BaseModel], where: Where) -> Mistake:
    key = str(where[-1])
    *outer, own = models_on_the_way(top, where)
    if outer and key == "id":
        return Mistake(where, "this part takes no id, so remove it")
    if key == "effects" and "upkeep" in own.model_fields:
        return Mistake(where, 'a step lists its effects under "upkeep"')
    if outer and key in top.model_fields:
        return Mistake(
            where,
            "there is no such key here. If it is the game's, put it above the first [heading]",
        )
    return Mistake(
        where, "there is no such key here", [name.rstrip("_") for name in own.model_fields], key
    )


def has_key(value: Any, key: str | int) -> bool:
    if isinstance(value, list):
        return isinstance(key, int) and key < len(value)
    return isinstance(value, dict) and key in value


def existing_part(value: Any, where: Where) -> Where:
    """Keep the steps of a path that are in the file. pydantic adds others, as for a list of one."""
    found = []
    for key in where:
        if has_key(value, key):
            found.append(key)
            value = value[key]
    return tuple(found)


def value_at(value: Any, where: Where) -> Any:
    """Return the value at a path, or None."""
    for key in where:
        value = value[key] if has_key(value, key) else None
    return value


def remove_key(value: Any, where: Where) -> None:
    """Remove the key at a path. A list keeps its item, so that later ones keep their positions."""
    holder = value_at(value, where[:-1])
    if where and isinstance(holder, dict):
        holder.pop(where[-1], None)
