"""Where things live in a campaign's state, which is one flat map from paths to JSON values."""

from collections.abc import Mapping
from typing import Any

State = dict[str, Any]

PLAY = "play/"  # where play stands, which no correction changes
TURN = "play/turn"
STEP = "play/step"
ACTIVE = "play/active"
ORDER = "play/order"
RESULT = "play/result"
DONE = "play/done"  # procedures used in this step
GO = "play/go"  # goes taken inside a step that has several, such as impulses
DICE = "dice"  # how many of the app's dice have been rolled
CELL = "cell/"  # cell/TABLE/ROW/COLUMN: as a player read it from the printed table
COUNT = "count/"  # a game's own running amounts, which corrections change by their difference
AMOUNTS = (COUNT, "correction/")
OWED = "owed/"
SECRET = "secret/"  # secret/FACTION/...: only that faction's seat may see it
SHOWN = "shown/"  # shown/secret/...: that secret is revealed
SEAT = "seat/"  # seat/FACTION: the seat that runs it
PLAYER = "player/"  # player/SEAT: the player's name


def track(faction: str, track_id: str, secret: bool = False) -> str:
    return f"{SECRET}{faction}/track/{track_id}" if secret else f"track/{faction}/{track_id}"


def adjustment(faction: str, track_id: str) -> str:
    return f"correction/{faction}/{track_id}"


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
