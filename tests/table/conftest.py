import shutil
import subprocess
import tempfile

import pytest


@pytest.fixture
def tmux():
    """The start of a command for a tmux server of the test's own."""
    if not shutil.which("tmux"):
        pytest.skip("there is no tmux here")
    with tempfile.TemporaryDirectory() as folder:
        command = ("tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/socket")
        yield command
        subprocess.run([*command, "kill-server"], capture_output=True)
