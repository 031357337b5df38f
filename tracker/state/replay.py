"""What a command is given when a correction plays it at an earlier point of the game."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from tracker.state.paths import State

Faces = tuple[int | str, ...]


@dataclass
class Replay:
    # By field, the untyped dice of each throw in turn. None rolls the campaign's own dice.
    dice: dict[str, list[Faces]] | None = None
    # The typed throws that may be cut or lengthened to fit. None means all of them.
    old_throws: Collection[Faces] | None = None
    # Dice from the table, for throws that are now short.
    spare_dice: list[str] = field(default_factory=list)
    paths_made: Collection[str] = ()  # by this entry, so that a numbered thing keeps its number
    paths_reserved: Collection[str] = ()  # by later entries, whose numbers a new thing avoids
    cells_read: Mapping[str, int | str] = field(default_factory=dict)  # typed in this entry
    cells_known: Mapping[str, int | str] = field(default_factory=dict)  # typed at any time
    may_end: bool = True  # False where play went on after this entry
    dice_before: int = 0  # that the correction has rolled for earlier entries

    # What came of it.
    dice_rolled: int = 0  # because a throw was short
    kept_defaults: bool = False  # because the tracker can no longer fill them in
    played_at: State | None = None  # if it took another go than the one that it was made at
    passed_over: str = ""  # the name of whoever had the go, if it kept a later one

    def next_dice(self, key: str) -> Faces:
        throws = (self.dice or {}).get(key)
        return throws.pop(0) if throws else ()
