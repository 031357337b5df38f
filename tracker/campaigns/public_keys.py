"""Reading a guest's SSH public key from the file that they sent."""

import base64
import re
from pathlib import Path

from saves import files
from tracker.errors import Damaged, Refusal

KEY_TYPE = re.compile(r"(ssh|ecdsa|sk)-[A-Za-z0-9@.-]*")
PRIVATE = re.compile(r"^\W*(BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File)", re.MULTILINE)
BEGIN = "---- BEGIN SSH2 PUBLIC KEY ----"  # RFC 4716, which PuTTYgen saves
END = "---- END SSH2 PUBLIC KEY ----"
# How many parts follow the type in a key's data (RFC 4253, 5656, 8709; OpenSSH's PROTOCOL.u2f).
PARTS = {"ssh-ed25519": 1, "ssh-rsa": 2, "ecdsa-": 2, "sk-ssh-": 2, "sk-ecdsa-": 3}


def read_key(file: str) -> str:
    """Return a key's type and data, without any options or comments in its file."""
    path = files.user_path(file)
    try:
        text = files.decode(files.read(path, files.MEGABYTE))
    except Damaged as error:
        raise Refusal(f"{path} cannot be read: {error}.") from None
    if PRIVATE.search(text):
        raise Refusal(
            f"{path} is a private key, which nobody should share. Use the .pub file. "
            "If this one was sent to you, its owner should make a new pair."
        )
    lines = [" ".join(line.split()) for line in re.split(r"[\r\n]+", text)]
    lines = [line for line in lines if line and not line.startswith("#")]
    kind, data = from_block(path, lines) if BEGIN in lines else from_line(path, lines)
    check_key(path, kind, data)
    return f"{kind} {data}"


def from_line(path: Path, lines: list[str]) -> tuple[str, str]:
    fields = lines[0].split() if lines else []
    if len(fields) < 2 or not KEY_TYPE.fullmatch(fields[0]):
        raise not_a_key(path)
    if len(lines) > 1:
        raise Refusal(f"{path} has {len(lines)} lines. Give one OpenSSH public key, on one line.")
    return fields[0], fields[1]


def from_block(path: Path, lines: list[str]) -> tuple[str, str]:
    """Read a key in RFC 4716's form. A header has a colon, and a backslash continues it."""
    if lines.count(BEGIN) > 1:
        raise Refusal(f"{path} has {lines.count(BEGIN)} keys. Give one.")
    if END not in lines:
        raise cut_short(path)
    inside = "\n".join(lines[lines.index(BEGIN) + 1 : lines.index(END)]).replace("\\\n", "")
    data = "".join(line for line in inside.split("\n") if ":" not in line)
    parts, _ = parts_of(data)
    if not parts:
        raise not_a_key(path)
    return parts[0].decode("ascii", errors="replace"), data


def check_key(path: Path, kind: str, data: str) -> None:
    """Refuse a key whose data does not start with its type, or lacks a part."""
    parts, is_whole = parts_of(data)
    if not KEY_TYPE.fullmatch(kind) or parts[:1] != [kind.encode()]:
        raise not_a_key(path)
    if "-cert-" in kind:
        raise Refusal(f"{path} is a certificate. Use the key's own .pub file, with no -cert.")
    if kind == "ssh-dss":
        raise Refusal(
            f"{path} is a DSA key, which OpenSSH no longer accepts. "
            "Ask for a new one, made with: ssh-keygen -t ed25519"
        )
    due = next((count for start, count in PARTS.items() if kind.startswith(start)), 1)
    if not is_whole or len(parts) - 1 < due:
        raise cut_short(path)


def parts_of(data: str) -> tuple[list[bytes], bool]:
    """Split a key's data into its length-prefixed parts, and say whether all of it was used."""
    readable = re.match(r"([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?", data)
    start = readable[0] if readable else ""
    rest = base64.b64decode(start)
    parts = []
    while len(rest) >= 4 and len(rest) >= (end := 4 + int.from_bytes(rest[:4])) > 4:
        parts.append(rest[4:end])
        rest = rest[end:]
    return parts, start == data and not rest


def not_a_key(path: Path) -> Refusal:
    return Refusal(f"{path} is not an OpenSSH public key, which starts like: ssh-ed25519 AAAA")


def cut_short(path: Path) -> Refusal:
    return Refusal(f"The key in {path} is cut short or garbled. Ask for the .pub file itself.")
