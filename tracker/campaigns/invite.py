"""The authorized_keys line that gives one SSH key one seat, and nothing else."""

import base64
import binascii
import os
import shlex
import struct

from saves import files
from tracker.campaigns.campaign import Campaign
from tracker.errors import Damaged, Refusal
from tracker.rules.general import find_seat

KEY_TYPES = ("ssh-", "ecdsa-", "sk-")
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
    lines = [line.split() for line in text.splitlines() if line.strip() and line[0] != "#"]
    if len(lines) > 1:
        raise Refusal(f"{path} has {len(lines)} lines. Give one OpenSSH public key, on one line.")
    kind, data = (*(lines[0] if lines else ()), "", "")[:2]
    try:
        blob = base64.b64decode(data, validate=True)
    except (binascii.Error, ValueError):
        blob = b""
    named = struct.pack(">I", len(kind)) + kind.encode()
    is_plain = kind.isascii() and all(letter.isalnum() or letter in "-@." for letter in kind)
    if not (is_plain and kind.startswith(KEY_TYPES) and blob.startswith(named) and blob != named):
        raise Refusal(f"{path} is not an OpenSSH public key, which starts like: ssh-ed25519 AAAA")
    return f"{kind} {data}"


def invitation(campaign: Campaign, faction: str, key_file: str, program: str) -> str:
    """It names the seat by a faction that never leaves it."""
    seat = next(s for s in campaign.setup.seats if s.id == find_seat(campaign.view, faction))
    own = next(each for each in seat.factions if each in campaign.setup.factions)
    places = [f"{name}={os.environ[name]}" for name in PLACES if os.environ.get(name)]
    words = ["env", *places, program, "open", "--seat", own, "--", campaign.name]
    if not all(word.isprintable() for word in words):
        raise Refusal("A path or name has a control character, so it cannot go on one line.")
    command = f"exec {shlex.join(words)}".replace('"', '\\"')
    return f'restrict,pty,command="{command}" {read_key(key_file)} play-tracker:{own}'
