"""Checks a parsed file against a model, and puts what pydantic finds in a user's words."""

from copy import deepcopy
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from data.mistakes import Mistake, Where

M = TypeVar("M", bound=BaseModel)
MOST_FAULTS = 1000  # any more would never be shown
SHAPES = {
    "list_type": "a list in brackets, as in [one, two]",
    "dict_type": "names with values in braces, as in { name = value }",
    "model_type": "keys with values in braces, as in { key = value }",
}


def validate(model: type[M], raw: dict[str, Any]) -> tuple[M | None, list[Mistake]]:
    """Build the model and list its mistakes. Wrong keys are set aside, so that more are found."""
    try:
        return model.model_validate(raw), []
    except ValidationError as error:
        faults = error.errors(include_url=False)[:MOST_FAULTS]
    found: dict[Where, Mistake] = {}
    rest = deepcopy(raw)
    for fault in faults:
        where = existing_part(raw, fault["loc"])
        if fault["type"] == "missing":
            key = fault["loc"][-1]
            found[(*where, key)] = Mistake(where, f'it needs "{key}"')
        elif fault["type"] == "extra_forbidden":
            found[where] = unknown_key(model, where)
            remove_key(rest, where)
        else:
            found[where] = wrong_value_at(where, fault, found.get(where))
            remove_key(rest, where)
    try:
        return model.model_validate(rest), innermost(found)
    except ValidationError:
        return None, innermost(found)


def models_in(annotation: object) -> list[type[BaseModel]]:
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
    if outer and key in top.model_fields:
        return Mistake(
            where,
            "there is no such key here. If it is the game's, put it above the first [heading]",
        )
    return Mistake(where, "there is no such key here", list(own.model_fields), key)


def wrong_value_at(where: Where, fault: ErrorDetails, earlier: Mistake | None) -> Mistake:
    """Describe a wrong value. If it may be of several kinds, add this one to the earlier text."""
    if earlier is None:
        return Mistake(where, wrong_value(fault))
    if fault["type"] == "literal_error":
        return Mistake(where, f"{earlier.text}, or {fault['ctx']['expected']}")
    return earlier


def wrong_value(fault: ErrorDetails) -> str:
    if fault["type"] == "string_pattern_mismatch":
        return "an id has only small letters, digits and hyphens"
    if fault["type"] in SHAPES:
        return f"it should be {SHAPES[fault['type']]}"
    is_quoted_number = isinstance(fault["input"], str) and fault["input"].lstrip("-").isdecimal()
    if is_quoted_number and fault["type"] in ("int_type", "literal_error"):
        return f"{advice(fault)}, without quotes"
    return advice(fault)


def advice(fault: ErrorDetails) -> str:
    return fault["msg"].replace("Input", "it").replace("String", "it")


def innermost(found: dict[Where, Mistake]) -> list[Mistake]:
    """Drop the mistakes that a more exact one explains."""
    outer = {where[:length] for where in found for length in range(len(where))}
    return [mistake for where, mistake in found.items() if where not in outer]


def has_key(value: Any, key: str | int) -> bool:
    if isinstance(value, list):
        return isinstance(key, int) and key < len(value)
    return isinstance(value, dict) and key in value


def existing_part(value: Any, where: Where) -> Where:
    """Cut a path to the part that exists. A list of one may have been written without brackets."""
    found = []
    for key in where:
        if key == 0 and isinstance(value, dict):
            continue
        if not has_key(value, key):
            break
        found.append(key)
        value = value[key]
    return tuple(found)


def remove_key(value: Any, where: Where) -> None:
    """Remove the key at a path. A list keeps its item, so that later ones keep their positions."""
    if not where or existing_part(value, where) != where:
        return
    for key in where[:-1]:
        value = value[key]
    if isinstance(value, dict):
        del value[where[-1]]
