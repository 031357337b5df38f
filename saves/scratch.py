"""A temporary folder that goes when it is closed, or when this process ends in any way."""

import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

from saves import files
from saves.settings import APP

# It waits for its input to end, which happens even if the tracker is killed.
SWEEPER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


class ScratchFolder:
    def __init__(self) -> None:
        with files.failing_as("No temporary folder was made."):
            self.path = Path(mkdtemp(prefix=f"{APP}-"))
            self._sweeper = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", SWEEPER, self.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def close(self) -> None:
        self._sweeper.communicate()
