"""Says in plain words what a value should have been. None of pydantic's words reach a user."""

from collections.abc import Sequence
from typing import get_args

from pydantic_core import ErrorDetails
from pydantic_core.core_schema import ErrorType

KINDS = {
    "int_type": "a whole number",
    "float_type": "a number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in brackets, as in [one, two]",
    "dict_type": "names with values in braces, as in { name = value }",
    "model_type": "keys with values in braces, as in { key = value }",
}
LIMITS = {
    "greater_than_equal": "it should be at least {ge:,}",
    "less_than_equal": "it should be at most {le:,}",
    "string_too_short": "it cannot be empty",
    "string_too_long": "it can have up to {max_length:,} characters",
    "string_pattern_mismatch": "an id has only small letters, digits and hyphens",
    "too_short": "it needs at least {min_length} in its list",
    "too_long": "there can be up to {max_length:,} of these",
    "value_error": "{error}",
}


def wrong_value(faults: Sequence[ErrorDetails]) -> str:
    """Describe a wrong value, given its fault as each of the kinds that it may be."""
    for fault in faults:
        if fault["type"] in LIMITS:
            return LIMITS[fault["type"]].format(**fault["ctx"])
        if fault["type"] not in get_args(ErrorType):
            return fault["msg"]  # from a check of our own
    kinds = dict.fromkeys(filter(None, map(kind_wanted, faults)))
    if not kinds:
        return "this value cannot be used here"
    advice = f"it should be {', or '.join(kinds)}"
    return f"{advice}, without quotes" if any(map(has_needless_quotes, faults)) else advice


def kind_wanted(fault: ErrorDetails) -> str | None:
    if fault["type"] == "literal_error":
        return str(fault["ctx"]["expected"]).replace("'", '"')
    return KINDS.get(fault["type"])


def has_needless_quotes(fault: ErrorDetails) -> bool:
    value = fault["input"]
    if not isinstance(value, str):
        return False
    if fault["type"] == "bool_type":
        return value.lower() in ("true", "false")
    takes_numbers = fault["type"] == "int_type" or (kind_wanted(fault) or "")[:1].isdigit()
    return takes_numbers and value.lstrip("+-").isdecimal()
