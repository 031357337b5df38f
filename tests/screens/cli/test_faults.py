"""An unforeseen error in a plain command: one message, no secret, and status 1."""

import os
import subprocess
import sys

import pytest

from tests.support.systems import needs_sh

SECRET = "Friedrich has 8"
PLACES = {
    "screens.cli.arguments.build": "show g",
    "screens.cli.output.fit_to_show": "show g",
    "screens.cli.output.json.dumps": "log g --json",
    "tracker.views.log.as_made": "do g next",
    "tracker.campaigns.campaign.Campaign.do": "do g next",
    "tracker.campaigns.campaign.Campaign.close": "do g nonsense",
    "tracker.campaigns.campaign.Campaign.take_notice": "do g next",
    "tracker.views.club.players.tally": "list",
    "screens.export.report.standing_rows": "export g out.html",
}


@pytest.mark.parametrize("place", PLACES)
def test_wherever_it_happens(cli, monkeypatch, place):
    def fail(*_, **__):
        raise KeyError(SECRET)

    cli("new maria g")
    monkeypatch.delenv("TRACKER_DEBUG")
    with monkeypatch.context() as patch:
        patch.setattr(place, fail)
        ran = cli(PLACES[place])
    (message,) = ran.err.splitlines()
    assert ran.status == 1
    assert "a fault of its own (KeyError)" in message
    assert SECRET not in ran.out + ran.err


def in_a_shell(line, first="pass"):
    code = f"import sys; {first}; from screens.cli import start; sys.exit(start())"
    command = ["sh", "-c", f'"$0" -c "$1" {line}', sys.executable, code]
    return subprocess.run(command, capture_output=True, text=True, env=without_debug())


def without_debug():
    return {name: value for name, value in os.environ.items() if name != "TRACKER_DEBUG"}


@needs_sh
def test_a_library_that_does_not_load():
    ran = in_a_shell("list", first="sys.modules['pydantic'] = None")
    (message,) = ran.stderr.splitlines()
    assert ran.returncode == 1
    assert "a fault of its own" in message


@needs_sh
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full here")
@pytest.mark.parametrize("line", ["do g next", "help conquistador", "--help"])
def test_output_to_a_full_disk(cli, line):
    cli("new maria g")
    ran = in_a_shell(f"{line} >/dev/full")
    (message,) = ran.stderr.splitlines()
    assert ran.returncode == 1
    assert "Cannot print: no space left" in message


@needs_sh
@pytest.mark.parametrize(
    ("line", "status"), [("do g next >&-", 0), ("do g nonsense 2>&-", 2), ("do g - <&-", 2)]
)
def test_a_closed_stream(cli, line, status):
    cli("new maria g")
    ran = in_a_shell(line)
    assert ran.returncode == status
    assert ran.stdout == ""
    assert "Traceback" not in ran.stderr
