"""One bad value gives one error, in plain words, wherever in a file it is."""

import re
from copy import deepcopy
from datetime import date
from pathlib import Path

import pytest
import tomlkit

from data import loader, own
from data.shape import models_in, value_at
from tracker.catalog import game_files

FILES = {name: tomlkit.parse(loader.template(name)).unwrap() for name in loader.templates()}
EVERY_PART = Path(__file__).with_name("every-part.toml")
FILES["every-part"] = tomlkit.parse(EVERY_PART.read_text(encoding="utf-8")).unwrap()
NEVER_RIGHT = [2.25, date(1756, 8, 29), 10**12, "x" * 5000]
NOT_PLAIN = re.compile(
    r"valid|integer|string|Input|instance|dictionary|boolean|than or equal|cannot be used here"
)


def paths(value, where=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*where, key)
            yield from paths(value[key], (*where, key))


def one_of_each_kind(raw):
    """The path of each value, leaving out all but the first of a list's plain items."""
    return [where for where in paths(raw) if not isinstance(where[-1], int) or where[-1] == 0]


def errors_with(raw, where, value, key=None):
    changed = deepcopy(raw)
    holder = value_at(changed, where[:-1])
    if key:
        del holder[where[-1]]
    holder[key or where[-1]] = value
    return sorted({game_files.tell(each) for each in game_files.read_game(changed)[1]})


@pytest.mark.parametrize("name", FILES)
def test_a_value_of_the_wrong_kind(name):
    raw = FILES[name]
    wrong = []
    for number, where in enumerate(one_of_each_kind(raw)):
        errors = errors_with(raw, where, NEVER_RIGHT[number % 2])
        if len(errors) != 1 or NOT_PLAIN.search(errors[0]):
            wrong.append(f"{where}: {errors}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("name", FILES)
def test_a_misspelt_key(name):
    raw = FILES[name]
    keys = {key for model in every_model() for key in model.model_fields}
    by_key = {(where[0], where[-1]): where for where in paths(raw) if where[-1] in keys}
    wrong = []
    for where in by_key.values():
        errors = errors_with(raw, where, value_at(raw, where), key=where[-1] + where[-1][-1])
        if len(errors) != 1 and "no such key" in "".join(errors):
            wrong.append(f"{where}: {errors}")
    assert not wrong, "\n".join(wrong)


def every_model():
    found = [own.GameFile]
    for model in found:
        inner = (x for field in model.model_fields.values() for x in models_in(field.annotation))
        found += [each for each in dict.fromkeys(inner) if each not in found]
    return found


@pytest.mark.parametrize("model", every_model(), ids=lambda model: model.__name__)
def test_every_key_of_the_format_is_refused_in_plain_words(model):
    for value in [*NEVER_RIGHT, -(10**12), "", True, [], [[2.25]], {"A b": 2.25}]:
        mistakes = game_files.Shaped(model, dict.fromkeys(model.model_fields, value)).mistakes
        assert [each for each in mistakes if NOT_PLAIN.search(each.text)] == []
        assert mistakes or value != 2.25


@pytest.mark.parametrize("name", FILES)
def test_a_name_that_nothing_has(name):
    """A list's items are left alone, since one may be what other parts name."""
    raw = FILES[name]
    named = [x for x in paths(raw) if isinstance(value_at(raw, x), str) and isinstance(x[-1], str)]
    errors = (errors_with(raw, where, "zzz") for where in named if where[-1] not in ("id", "name"))
    assert [each for each in errors if len(each) > 1] == []
