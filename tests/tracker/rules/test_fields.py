"""What the types of input say about themselves."""

import pytest

from tracker.errors import Refusal
from tracker.rules.fields import Number


@pytest.mark.parametrize(
    ("field", "hint"),
    [
        (Number("Troops", 1, 8), "1 to 8"),
        (Number("Talents", 5, 25, span="5 to 25"), "5 to 25"),
        (Number("Soldiers", high=99), ""),
        (Number("Modifier", -99, 99), ""),
        (Number("Turn", 1, 21), "1 to 21"),
        (Number("Ducats"), ""),
        (Number("Strength", 2, 999), "2 or more"),
    ],
)
def test_a_number_s_hint_gives_only_a_rule_s_range(field, hint):
    assert field.hint() == hint


def test_a_refusal_still_names_the_limit(start):
    with pytest.raises(Refusal, match="must be 0 to 99, not 100"):
        Number("Soldiers", high=99).parse("100", start("maria").table, {})
