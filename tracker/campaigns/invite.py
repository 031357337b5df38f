"""The authorized_keys line that gives one SSH key one seat, and nothing else."""

import base64
import os
import re
import shlex
import struct

from saves import files
from tracker.campaigns.campaign import Campaign
from tracker.errors import Damaged, Refusal
from tracker.rules.general import find_seat

KEY_TYPE = re.compile(r"(ssh|ecdsa|sk)-[A-Za-z0-9@.-]*")
PLACES = ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")  # where the host's own campaigns are found


def read_key(file: str) -> str:
    """Its type and its data. Options and comments in the file are never passed on."""
    path = files.user_path(file)
    try:
        text = files.decode(files.read(path, files.MEGABYTE))
    except Damaged:
        text = ""
    if "PRIVATE KEY" in text:
        raise Refusal(f"{path} is a private key, which nobody should share. Use the .pub file.")
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    if len(lines) > 1:
        raise Refusal(f"{path} has {len(lines)} lines. Give one OpenSSH public key, on one line.")
    fields = lines[0].split() if lines else []
    if len(fields) < 2 or not is_public_key(fields[0], fields[1]):
        raise Refusal(f"{path} is not an OpenSSH public key, which starts like: ssh-ed25519 AAAA")
    return " ".join(fields[:2])


def is_public_key(kind: str, data: str) -> bool:
    """A key's data names its type again, and the key itself comes after that."""
    if not KEY_TYPE.fullmatch(kind):
        return False
    try:
        decoded = base64.b64decode(data, validate=True)
    except ValueError:
        return False
    start = struct.pack(">I", len(kind)) + kind.encode()
    return decoded.startswith(start) and len(decoded) > len(start)


def invitation(campaign: Campaign, faction: str, key_file: str, program: str) -> str:
    """The line names the seat by its first faction, which never passes to another seat."""
    seat_id = find_seat(campaign.view, faction)
    seat = next(seat for seat in campaign.setup.seats if seat.id == seat_id)
    own = next(each for each in seat.factions if each in campaign.setup.factions)
    places = [f"{name}={os.environ[name]}" for name in PLACES if os.environ.get(name)]
    words = ["env", *places, program, "open", "--seat", own, "--", campaign.name]
    if not all(word.isprintable() for word in words):
        raise Refusal("A path or name has a control character, so it cannot go on one line.")
    command = f"exec {shlex.join(words)}".replace('"', '\\"')
    return f'restrict,pty,command="{command}" {read_key(key_file)} play-tracker:{own}'
