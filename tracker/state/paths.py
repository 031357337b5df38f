"""A campaign's state is stored as one flat map from paths to JSON values.

These are the paths that the core itself reads. A game reaches the state only through its facts.
"""

from collections.abc import Mapping
from typing import Any

State = dict[str, Any]

PLAY = "play/"
TURN = "play/turn"
STEP = "play/step"
ACTIVE = "play/active"
ORDER = "play/order"
RESULT = "play/result"
DONE = "play/done"
GO = "play/go"
DICE = "dice"
CELL = "cell/"
OPTION = "option/"
OWED = "owed/"
SECRET = "secret/"  # secret/FACTION/...: only that faction's seat may see it
SHOWN = "shown/"  # shown/secret/...: that secret is revealed
TURNED_UP = "turned-up/"
SEAT = "seat/"
PLAYER = "player/"


def track(faction: str, track_id: str, secret: bool = False) -> str:
    return f"{SECRET}{faction}/track/{track_id}" if secret else f"track/{faction}/{track_id}"


def track_at(path: str) -> tuple[str, str] | None:
    """The faction and track that a path holds, if it holds one."""
    match path.split("/"):
        case ["track", faction, track_id] | ["secret", faction, "track", track_id]:
            return faction, track_id
    return None


def audience(path: str) -> str | None:
    """The faction whose secret this is; None where the path is public."""
    return path.split("/")[1] if path.startswith(SECRET) else None


def position(state: Mapping[str, Any]) -> tuple[Any, ...]:
    """Where play stands: what a player who presses Space means to move on from."""
    return state.get(TURN), state.get(STEP), state.get(GO), state.get(RESULT)
