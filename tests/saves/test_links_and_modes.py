"""A write goes through a symbolic link, and a replaced file keeps its mode."""

import os
import stat

import pytest

from tests.support.systems import not_on_windows

pytestmark = not_on_windows("file modes")


def move_behind_link(path, folder):
    """Move a file to another folder, leave a link in its place, and return the moved file."""
    folder.mkdir()
    target = path.rename(folder / "linked")
    path.symlink_to(os.path.relpath(target, path.parent))
    target.chmod(0o664)
    return target


WRITES = {
    "settings": (".config/play-tracker/settings.json", "do g 'province name=asia vp=77'", "77"),
    "campaign": (".local/share/play-tracker/campaigns/g.json", "do g 'note xyzzy'", "xyzzy"),
    "backup": (".local/share/play-tracker/backups/g/latest.json", "do g 'note xyzzy'", "xyzzy"),
    "export": ("out.csv", "export g out.csv --replace", "Italia"),
    "house rules": ("out.toml", "games share out.toml --game conquest --replace", "15/10"),
}


@pytest.mark.parametrize("kind", WRITES)
def test_a_linked_file_stays_linked_and_keeps_its_mode(cli, home, kind):
    place, command, new_text = WRITES[kind]
    cli("new conquest g")
    cli("do g 'province name=italia vp=15,10'")
    path = home / place
    path.touch()
    target = move_behind_link(path, home / "synced")
    assert new_text not in target.read_text()

    assert cli(command).status == 0
    assert path.is_symlink()
    assert new_text in target.read_text()
    assert stat.S_IMODE(target.stat().st_mode) == 0o664
    assert list(target.parent.iterdir()) == [target]


def test_a_link_to_a_file_that_is_not_there_yet_makes_that_file(cli, home, config):
    config.mkdir(parents=True)
    (config / "settings.json").symlink_to(home / "mine.json")
    cli("new conquest g")
    cli("do g 'province name=asia vp=77'")
    assert "77" in (home / "mine.json").read_text()
    assert stat.S_IMODE((home / "mine.json").stat().st_mode) == 0o600


def test_a_pipe_is_never_replaced_by_a_file(cli, home):
    cli("new conquest g")
    os.mkfifo(home / "pipe")
    (home / "out.csv").symlink_to("pipe")
    assert "not a plain file" in cli("export g out.csv --replace").err
    assert (home / "pipe").is_fifo()
