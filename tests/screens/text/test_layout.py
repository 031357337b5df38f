import pytest

from screens.text.layout import columns

NAMES = {  # each with its width in a terminal, where a mark above or below a letter takes no room
    "สมศักดิ์": 5,
    "अर्जुन": 4,
    "山田": 4,
    "Corte\u0301s": 6,
}


@pytest.mark.parametrize(("name", "width"), NAMES.items())
def test_a_name_in_any_script_lines_up(name, width):
    lines = columns([("12345678", "a"), (name, "b")], gap=1)
    assert lines == ["12345678 a", f"{name}{' ' * (8 - width)} b"]
