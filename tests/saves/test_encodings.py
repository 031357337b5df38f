"""Text reads the same in each encoding that editors and shells write."""

import subprocess
import sys

import pytest

from saves import files
from tracker.errors import Damaged

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["", "note ×\n", "note ±\n", "note àéîõü àéîõü", "note 李 🎲\n"])
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert files.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("note", ["Cortés", "Königgrätz fell", "€5 for “Batthyány”"])
def test_a_script_may_be_in_windows_1252(cli, note):
    cli("new maria g")
    cli("do g -", stdin=f"note {note}\r\n".encode("cp1252"))
    assert cli("log g --json").json[0]["text"] == f"Note: {note}"


def test_other_bytes_are_refused_with_their_line():
    with pytest.raises(Damaged, match=r"line 2 .* save it as UTF-8"):
        files.decode("next\nnote über\n".encode("cp850"))


def test_ordinary_play_imports_neither_slow_reader(start):
    start("maria")
    program = (
        "import sys; from screens.cli import main; import screens.app.main;"
        "main(['do', 'game 1', '-']); main(['list']);"
        "print(sorted({'tomlkit', 'charset_normalizer'} & set(sys.modules)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], input="note é".encode())
    assert printed.splitlines()[-1] == b"[]"
