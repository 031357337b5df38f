"""The files in scripts/, run from a scratch copy."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import ROOT
from tests.support.systems import needs_sh

pytestmark = needs_sh
SHELL_SCRIPTS = [path.name for path in sorted((ROOT / "scripts").iterdir()) if not path.suffix]
FAKE_PIP = "open('installs', 'a').write('.')"


@pytest.fixture
def project(home, monkeypatch):
    """A project with nothing to install, whose pip only counts its runs."""
    root = home / "project"
    shutil.copytree(ROOT / "scripts", root / "scripts")
    for name in ("pyproject.toml", "requirements.txt"):
        (root / name).touch()
    (root / "pip.py").write_text(FAKE_PIP)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.chdir(root)
    return root


def set_up(project):
    """Run the set-up, and return whether it installed anything."""
    (project / "installs").unlink(missing_ok=True)
    subprocess.run(["scripts/setup", "requirements.txt"], check=True)
    return (project / "installs").exists()


@pytest.mark.parametrize("script", SHELL_SCRIPTS)
def test_cdpath_does_not_mislead_a_script(project, home, monkeypatch, script):
    (home / "other" / "scripts").mkdir(parents=True)
    (project / "scripts" / "environment.py").write_text("raise SystemExit(7)")
    monkeypatch.setenv("CDPATH", f"{home / 'other'}:.")
    assert subprocess.run([f"scripts/{script}", "requirements.txt"]).returncode == 7


def python_is_upgraded_in_place(venv):
    settings = venv / "pyvenv.cfg"
    settings.write_text(re.sub(r"(?m)^version = .*", "version = 3.10.4", settings.read_text()))


def python_is_removed(venv):
    for link in (venv / "bin").glob("python*"):
        link.unlink()
        link.symlink_to(venv / "gone")


@pytest.mark.slow
@pytest.mark.parametrize("change", [python_is_upgraded_in_place, python_is_removed])
def test_the_environment_is_rebuilt_when_python_changes(project, change):
    venv = project / ".venv"
    assert set_up(project)
    assert not set_up(project)
    (venv / "lib" / "python3.10").mkdir()
    change(venv)
    assert set_up(project)
    assert not (venv / "lib" / "python3.10").exists()
    assert not set_up(project)
