"""Game files that would swamp a parser, and the finder of lines."""

import tomllib

import pytest
import tomlkit

from data import lines, loader
from tracker.catalog import game_files

SWAMPING = {
    "dotted key": ("a." * 20_000 + "a=1", "line 1 is nested too deeply"),
    "quoted parts": ("\n" + "'=' . \"#\"." * 5000 + "a=1", "line 2 is nested too deeply"),
    "heading": ("[" + "a." * 20_000 + "a]", "nested too deeply"),
    "inline key": ("x = {" + "a." * 20_000 + "a=1}", "nested too deeply"),
    "inline tables": ("x = " + "{a=" * 300 + "1" + "}" * 300, "nested too deeply"),
    "after a string": ('x = """a\\"""\n""""\n' + "a." * 20_000 + "a=1", "line 3 is nested"),
    "tables": ("tracks = [" + "{}," * 300_000 + "]", "more than 100,000"),
}


@pytest.mark.parametrize("kind", SWAMPING)
def test_such_a_file_is_never_parsed_and_other_games_still_work(config, cli, monkeypatch, kind):
    text, message = SWAMPING[kind]
    path = config / "games/huge.toml"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    monkeypatch.setattr(tomlkit, "parse", pytest.fail)
    checked = cli("games check", path)
    assert checked.status == 2
    assert message in checked.err
    made = cli("new maria g")
    assert made.status == 0
    assert "Not used: huge.toml" in made.err


def test_dots_and_brackets_in_text_are_no_nesting():
    deep = "a.[{" * 50
    assert lines.excess(f"# {deep}\na = '{deep}'\nb = \"\\\"{deep}\"\nc = '''\n{deep}'''") is None


def test_a_file_full_of_mistakes_is_parsed_once_and_its_report_is_short(home, monkeypatch):
    path = home / "many.toml"
    path.write_text(loader.template() + "[[reference]]\n" * 5000)
    parsed = []
    parse = tomlkit.parse
    monkeypatch.setattr(tomlkit, "parse", lambda text: parsed.append(text) or parse(text))
    assert len(game_files.read(path).faults) == game_files.MOST_MISTAKES
    assert sum("reference" in text for text in parsed) == 1


@pytest.mark.parametrize("key", ["id", "format", "extends", 'extends = "maria"\noptions.x'])
def test_a_number_of_endless_digits_is_a_mistake_like_any_other(home, cli, key):
    (home / "x.toml").write_text(f"{key} = 0x{'f' * 9000}")
    assert cli("games check x.toml").status == 2


SAMPLE = """\
top = 1979-05-27 07:32:00.5  # [not.a.table]
text = '''
fake = 1
'''
list = [
  [1.5, "],"],
  { a = 1, "b.c" = [
    2] },
]
[[stages]]
[[stages.steps]]
[[stages]]
id.deep = 1
[[stages.steps]]
'name' = ""
[ tables . "\\u0041" ]
"""


@pytest.mark.parametrize(
    ("where", "line"),
    [
        (("top",), 1),
        (("fake",), 0),
        (("list", 0, 1), 6),
        (("list", 1, "b.c"), 7),
        (("list", 1, "b.c", 0), 8),
        (("stages", 0, "steps", 0), 11),
        (("stages", 1, "id", "deep"), 13),
        (("stages", 1, "steps", 0, "name"), 15),
        (("stages", 1, "missing"), 12),
        (("tables", "A"), 16),
    ],
)
def test_the_line_of_a_value(where, line):
    assert tomllib.loads(SAMPLE)
    assert lines.Lines(SAMPLE).of(where) == line
