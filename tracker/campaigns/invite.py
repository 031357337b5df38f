"""Making the authorized_keys line that gives one SSH key one seat, and nothing else."""

import os
import shlex
import stat
from contextlib import suppress
from pathlib import Path

from saves import files
from saves.errors import SaveError
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import ID_VARIABLE
from tracker.errors import Refusal
from tracker.rules.general import find_seat

PLACES = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")  # where the host's own campaigns are found


def invitation(campaign: Campaign, faction: str, key: str, program: str) -> str:
    """Make the line. It names the seat by its first faction, which never changes seats."""
    seat_id = find_seat(campaign.view, faction)
    seat = next(seat for seat in campaign.setup.seats if seat.id == seat_id)
    own = next(each for each in seat.factions if each in campaign.setup.factions)
    places = [f"{name}={os.environ[name]}" for name in PLACES if os.environ.get(name)]
    if not all(word.isprintable() for word in (*places, program, campaign.name)):
        raise Refusal("A path or name has a control character, so it cannot go on one line.")
    places.append(f"{ID_VARIABLE}={campaign.lasting_id()}")
    opening = ["open", "--seat", own, "--", campaign.name]
    command = shlex.join(["exec", "env", *places, program, *opening]).replace('"', '\\"')
    return f'restrict,pty,command="{command}" {key} play-tracker:{own}'


def earlier_use(key: str, keys_file: Path) -> str:
    """Say where an authorized_keys file already has this key. It is empty if it does not."""
    try:
        lines = files.read(keys_file).decode(errors="replace").split("\n")
    except SaveError:
        return ""
    for number, line in enumerate(lines, 1):
        parts = line.split()
        if key.split()[1] in parts and not parts[0].startswith("#"):
            seat = parts[-1].removeprefix("play-tracker:")
            use = "" if seat == parts[-1] else f", for the seat of {seat}"
            return (
                f"Line {number} of {keys_file.resolve()} already has this key{use}. "
                "OpenSSH uses only the first line that has a key. "
                "Delete that line, or ask for another key."
            )
    return ""


def may_end_in_mid_line(path: Path) -> bool:
    """Check whether text appended to this file could join its last line."""
    try:
        status = path.stat()
    except OSError:
        return False
    if not stat.S_ISREG(status.st_mode) or not status.st_size:
        return False
    with suppress(OSError), path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read(1) != b"\n"
    return True
