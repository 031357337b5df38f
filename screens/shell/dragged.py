"""Reads a file's path in the forms that terminals type when a file is dragged into them."""

import os
import shlex
from contextlib import suppress

QUOTES = ("'", '"')


def plain_path(typed: str) -> str:
    """Take off a path's quotes, backslash escapes or `file://`. Leave any other as it is."""
    text = without_shell_quoting(typed.strip())
    if not text.lower().startswith("file://"):
        return text
    from urllib.parse import urlsplit
    from urllib.request import url2pathname  # slow to import, and rarely needed

    return url2pathname(urlsplit(text).path)


def without_shell_quoting(text: str) -> str:
    is_quoted = text.startswith(QUOTES) and text.endswith(QUOTES)
    if os.name == "nt":  # where a backslash separates folders
        return text[1:-1] if is_quoted else text
    if is_quoted or "\\" in text:
        with suppress(ValueError):  # the quotes do not pair up, or it is several words
            (text,) = shlex.split(text)
    return text
