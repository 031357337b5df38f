import pytest

from data import loader

SMALL = """
id = "mine"
name = "Mine"
turns = 5
factions = [{ id = "a", name = "A" }, { id = "b", name = "B" }, { id = "c", name = "C" }]
"""
TRACKS = """
[[tracks]]
id = "vp"
name = "VP"

[[tracks]]
id = "gold"
name = "Gold"
start = { a = 3, b = 7, c = 5 }
"""
ONE_STEP = '\n[[stages]]\nid = "act"\nname = "Act"\n'


@pytest.fixture
def put(config):
    def put(text, name="mine.toml"):
        path = config / "games" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return put


@pytest.fixture
def template():
    return loader.template()


@pytest.fixture
def small():
    """A file with three factions, VP, gold of 3, 7 and 5, and one step unless it is given some."""

    def small(parts="", top=""):
        stages = "" if "[[stages]]" in parts else ONE_STEP
        return f"{SMALL}{top}\n{TRACKS}{stages}\n{parts}"

    return small


@pytest.fixture
def mine(put, small, start):
    def mine(parts="", *commands, top="", **choices):
        put(small(parts, top))
        return start("mine", *commands, **choices)

    return mine
