"""What an entry keeps from the first time that it was played, when a revision plays it again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

Faces = tuple[int | str, ...]


@dataclass
class Replay:
    # By field, the untyped dice of each throw in turn. None rolls from the campaign's counter.
    dice: dict[str, list[Faces]] | None = None
    # In place of the counter, for an amend: which of the campaign's dice the old entry had.
    numbers: Sequence[int] | None = None
    # The typed throws that may be cut or lengthened to fit. None means all of them.
    old_throws: Collection[Faces] | None = None
    # Dice from the table, for throws that are now short.
    spare_dice: list[str] = field(default_factory=list)
    paths_made: Collection[str] = ()  # so that a numbered thing keeps its number
    cells_read: Mapping[str, int | str] = field(default_factory=dict)  # typed in this entry
    cells_known: Mapping[str, int | str] = field(default_factory=dict)  # typed at any time
    may_end: bool = True
    is_format_1: bool = False  # release 1.0 made the procedure's entry

    # What came of it.
    dice_rolled: int = 0  # because a throw was short
    kept_defaults: bool = False  # because the tracker can no longer fill them in
    ending: tuple[Sequence[str], str] | None = None  # the winners and reason, if it may not end

    def next_dice(self, key: str) -> Faces:
        throws = (self.dice or {}).get(key)
        return throws.pop(0) if throws else ()
