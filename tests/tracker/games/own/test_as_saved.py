"""A file with every part of the format plays the same, however an editor has saved it."""

import re
from pathlib import Path

import pytest
import tomlkit

TEXT = Path(__file__).with_name("every-part.toml").read_text(encoding="utf-8")
RAW = tomlkit.parse(TEXT).unwrap()
PLAY = [
    "bribe by=north coins=2 town=besan white=3 red=9",
    "next turn",
    "next turn",
    "siege by=north against=south attacker=5 defender=soldier:1+gun:1 "
    "attacker-rolls=781 defender-rolls=1234",
    "melee by=south against=north attacker=3 defender=3 die=0",
]


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {inline(each)}' for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return tomlkit.item(value).as_string()


def curly(text):
    return re.sub(r"'([^'\n]*)'", "\u2018\\1\u2019", re.sub(r'"([^"\n]*)"', r"“\1”", text))


SAVED = {
    "as written": TEXT,
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16 with CRLF": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": TEXT.encode("cp1252"),
    "curly quotes": curly(TEXT),
    "curly quotes in Windows-1252": curly(TEXT).encode("cp1252"),
    "no-break spaces": TEXT.replace(" ", "\u00a0"),
    "tabs": TEXT.replace(" = ", "\t=\t").replace("\n  ", "\n\t"),
    "long tables": tomlkit.dumps(RAW),
    "sorted keys": tomlkit.dumps(RAW, sort_keys=True),
    "inline tables": "\n".join(f"{key} = {inline(value)}" for key, value in RAW.items()),
}


@pytest.mark.parametrize("way", SAVED)
def test_it_plays_the_same(put, start, way):
    put(SAVED[way])
    game = start("every-part", *PLAY[:-2])
    siege, melee = (game.do(command).outcome for command in PLAY[-2:])
    assert game.table.setup.game.name.split() == ["Guerre", "d\u2019Été"]
    assert (game["north", "gold"], game["south", "gold"], game["north", "vp"]) == (10, 12, 4)
    assert siege["defender_left"] == {"soldier": 0, "gun": 1}
    assert (melee["column"], melee["result"]) == ("1+", "W")
