"""`tracker do` saves many commands in one write, and answers none before it is on disk."""

import json
import os
import subprocess
import sys

import pytest

from saves import files
from screens.cli import do, output
from tracker.errors import NotWritten

COMMAND = [sys.executable, "-c", "from screens.cli import start; raise SystemExit(start())"]


def notes(count):
    return "".join(f"note n{number}\n" for number in range(1, count + 1)).encode()


def on_disk(path):
    return [entry["text"] for entry in json.loads(path.read_bytes())["entries"]]


@pytest.fixture
def path(campaigns):
    return campaigns.create("maria", "g", seed=1).path


@pytest.fixture(params=[0, 1000], ids=["one to a batch", "one batch"])
def batches(request, monkeypatch):
    monkeypatch.setattr(do, "LONGEST_BATCH", request.param)


@pytest.fixture
def one_batch(monkeypatch):
    monkeypatch.setattr(do, "LONGEST_BATCH", 1000)


def watch_writes(monkeypatch, path, allowed=1000):
    """Returns the writes of that file. The disk is full after those that are allowed."""
    writes = []
    real = files.write

    def write(target, *pieces, **more):
        if target == path:
            writes.append(target)
            if len(writes) > allowed:
                raise NotWritten("Not saved: no space left.")
        real(target, *pieces, **more)

    monkeypatch.setattr(files, "write", write)
    return writes


def test_many_lines_are_one_write(cli, path, monkeypatch, one_batch):
    writes = watch_writes(monkeypatch, path)
    ran = cli("do g -", stdin=notes(50) + b"next turn\nnext turn\n")
    assert ran.status == 0
    assert (len(writes), len(on_disk(path))) == (1, 52)
    backups = {each["backup"]: each["entries"] for each in cli("backups g --json").json}
    assert backups == {"start": 0, "turn-2": 51, "turn-3": 52, "latest": 52}


def test_nothing_is_printed_before_it_is_on_disk(cli, path, monkeypatch, batches):
    printed = []
    monkeypatch.setattr(output, "write", lambda text: printed.append((text, on_disk(path))))
    cli("do g -", stdin=notes(5))
    assert [text.split()[-1] for text, _ in printed] == ["n1", "n2", "n3", "n4", "n5"]
    assert all(f"Note: {text.split()[-1]}" in saved for text, saved in printed)


def test_a_refused_line_leaves_those_before_it_saved_and_answered(cli, path, batches):
    ran = cli("do g -", stdin=notes(2) + b"nonsense\nnote never\n")
    assert ran.status == 2
    assert "line 3" in ran.err
    assert on_disk(path) == ["Note: n1", "Note: n2"]
    assert len(ran.out.splitlines()) == 2


@pytest.mark.parametrize("last", [b"", b"nonsense\n", b"revise 1\n"])
def test_a_full_disk_names_the_first_line_that_is_lost(cli, path, monkeypatch, one_batch, last):
    watch_writes(monkeypatch, path, allowed=0)
    ran = cli("do g -", stdin=notes(2) + b"next turn\n" + last)
    assert (ran.status, ran.out, on_disk(path)) == (2, "", [])
    assert 'line 1, "note n1": Not saved' in ran.err
    assert [each["backup"] for each in cli("backups g --json").json] == ["start"]


def test_what_was_saved_before_the_disk_filled_is_answered(cli, path, monkeypatch, one_batch):
    watch_writes(monkeypatch, path, allowed=1)
    ran = cli("do g -", stdin=notes(2) + b"revise 1\nnote lost\n")
    assert on_disk(path) == ["Note: n1", "Note: n2"]
    assert len(ran.out.splitlines()) == 2
    assert "line 3" in ran.err


def test_a_line_is_answered_while_its_script_waits(campaigns, path):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "do", "g", "-"], env=environment, **pipes) as process:

        def ask(line):
            process.stdin.write(line)
            process.stdin.flush()
            return process.stdout.readline().decode()

        assert ask("note one\r\nnote Cortés".encode()[:-2]) == "   1  Note: one\n"
        assert on_disk(path) == ["Note: one"]
        campaigns.open("g").do("note between")  # the lock is free meanwhile
        assert ask("és\n".encode()[1:]) == "   3  Note: Cortés\n"
        assert ask(b"\nnonsense\n") == ""
        assert "line 4" in process.stderr.read().decode()
    assert process.returncode == 2


def test_a_piped_file_with_a_bad_byte_is_refused_whole(path):
    text = notes(20_000) + b"note \x81\n"
    ran = subprocess.run([*COMMAND, "do", "g", "-"], input=text, capture_output=True)
    assert b"line 20001 is not UTF-8" in ran.stderr
    assert on_disk(path) == []
