"""Usage: environment.py REQUIREMENTS. Keeps .venv in step with that file of pinned versions."""

import re
import subprocess
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
LOG = VENV / "setup.log"
LINES_SHOWN = 15


def is_environment_usable() -> bool:
    """Whether this is .venv's own Python, and still of the version that .venv was made for."""
    if Path(sys.prefix).resolve() != VENV.resolve():
        return False
    major, minor = sys.version_info[:2]
    settings = (VENV / "pyvenv.cfg").read_text(encoding="utf-8")
    return bool(re.search(rf"^version\w* = {major}\.{minor}\b", settings, re.MULTILINE))


def fingerprint(requirements: str) -> str:
    """Return a checksum of the versions wanted and of the project's location."""
    names = ("pyproject.toml", "requirements.txt", requirements)
    wanted = b"".join((ROOT / name).read_bytes() for name in names)
    return str(zlib.crc32(wanted + bytes(ROOT)))


def install(requirements: str) -> bool:
    """Install the requirements and the project, and write the log. Return False on a failure."""
    steps = [
        [PYTHON, "-m", "pip", "install", "--requirement", requirements],
        [PYTHON, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--editable", "."],
        [PYTHON, "-m", "compileall", "-q", "tracker", "screens", "data", "saves"],
    ]
    if not is_environment_usable():
        steps.insert(0, [sys.executable, "-m", "venv", "--clear", VENV])
    elif not find_spec("pip"):  # an earlier set-up failed before it had pip
        steps.insert(0, [PYTHON, "-m", "ensurepip"])
    log = b""
    for step in steps:
        ran = subprocess.run(step, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
        log += ran.stdout + ran.stderr
        VENV.mkdir(exist_ok=True)
        LOG.write_bytes(log)
        if ran.returncode != 0:
            return False
    return True


def main(requirements: str) -> int:
    stamp = VENV / f"installed-{requirements}"
    wanted = fingerprint(requirements)
    if is_environment_usable() and stamp.exists() and stamp.read_text() == wanted:
        return 0
    print("Setting up Play Tracker in .venv...", file=sys.stderr, flush=True)
    if not install(requirements):
        last_lines = LOG.read_text(errors="replace").splitlines()[-LINES_SHOWN:]
        print(*last_lines, sep="\n", file=sys.stderr)
        print("Set-up failed. The whole log is in .venv/setup.log.", file=sys.stderr)
        return 1
    stamp.write_text(wanted)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
