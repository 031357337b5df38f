"""The manual's commands run as printed, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OPEN_THE_APP = ("demo", "open")


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    found = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("tracker ")]
    return [words for words in found if words and words[0] not in OPEN_THE_APP]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_commands(cli, home, page):
    for words in commands(page):
        arguments = words[: words.index(">")] if ">" in words else words
        ran = cli("", *arguments)
        assert ran.status == 0, f"{words}: {ran.err}"
        if ">" in words:
            (home / words[-1]).write_text(ran.out)


def test_links():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
