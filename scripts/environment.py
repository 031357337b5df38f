"""Usage: environment.py REQUIREMENTS. Keeps .venv in step with that file of pinned versions."""

import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
LOG = VENV / "setup.log"
LINES_SHOWN = 15


def fingerprint(requirements: str) -> str:
    """It changes with the versions wanted, and when the folder is moved."""
    names = ("pyproject.toml", "requirements.txt", requirements)
    wanted = b"".join((ROOT / name).read_bytes() for name in names)
    return str(zlib.crc32(wanted + bytes(ROOT)))


def install(requirements: str) -> bool:
    steps = [
        [PYTHON, "-m", "pip", "install", "--requirement", requirements],
        [PYTHON, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--editable", "."],
        [PYTHON, "-m", "compileall", "-q", "tracker", "screens", "data", "saves"],
    ]
    if Path(sys.prefix).resolve() != VENV.resolve():
        steps.insert(0, [sys.executable, "-m", "venv", VENV])
    elif subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        steps.insert(0, [PYTHON, "-m", "ensurepip"])  # an earlier set-up failed before it had pip
    VENV.mkdir(exist_ok=True)
    with LOG.open("wb") as log:
        for step in steps:
            if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=log, stderr=log):
                return False
    return True


def main(requirements: str) -> int:
    stamp = VENV / f"installed-{requirements}"
    wanted = fingerprint(requirements)
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return 0
    print("Setting up Play Tracker in .venv (first run only)...", file=sys.stderr, flush=True)
    if not install(requirements):
        last_lines = LOG.read_text(errors="replace").splitlines()[-LINES_SHOWN:]
        print(*last_lines, sep="\n", file=sys.stderr)
        print("Set-up failed. The whole log is in .venv/setup.log.", file=sys.stderr)
        return 1
    stamp.write_text(wanted)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
