"""The line on which a TOML file gives a value, which the parser does not keep."""

import tomllib
from bisect import bisect_left
from contextlib import suppress
from typing import Any

from data.mistakes import Where

CLOSERS = ("", "]", '"""', "]}]", "]]")  # for a value that goes on below


def reach(value: Any, where: Where) -> Where:
    """As much of the path as exists."""
    for at, key in enumerate(where):
        keys = (
            range(len(value))
            if isinstance(value, list)
            else value
            if isinstance(value, dict)
            else ()
        )
        if key not in keys:
            return where[:at]
        value = value[key]
    return where


def line_of(text: str, where: Where) -> int:
    """The shortest start of the file that holds the path ends on its line. 0 for the whole file."""
    lines = text.split("\n")

    def start(count: int) -> dict[str, Any]:
        for shorter in range(count, max(0, count - 50), -1):
            for closer in CLOSERS:
                with suppress(tomllib.TOMLDecodeError):
                    return tomllib.loads("\n".join([*lines[:shorter], closer]))
        return {}

    where = reach(start(len(lines)), where)
    return bisect_left(range(len(lines) + 1), True, key=lambda n: reach(start(n), where) == where)
