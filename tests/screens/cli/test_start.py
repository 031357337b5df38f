"""What the `tracker` command leaves unloaded, so that it starts soon."""

import subprocess
import sys

PROGRAM = """
import sys
from screens.cli import start
start()
import screens.app.main
print("Loaded:", any(name == "_ssl" or "lesson" in name for name in sys.modules))
"""


def test_a_campaign_and_the_app_load_without_ssl_or_lessons(cli):
    cli("new maria g")
    command = [sys.executable, "-c", PROGRAM, "show", "g"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    assert lines[0].startswith(b"Maria")
    assert lines[-1] == b"Loaded: False"
