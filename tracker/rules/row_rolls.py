"""A roster's row that holds a level as well as a die."""

import re
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from tracker import words
from tracker.errors import Refusal
from tracker.rules.fields import Dice, Given, Number
from tracker.state.table import Table

STRUCK_OUT = "-"
MARK = "p"


@dataclass(frozen=True)
class RowRoll:
    level: int | None = None  # None leaves it as the campaign has it
    is_marked: bool = False
    dice: list[int] = field(default_factory=list)  # empty for the app to roll
    is_struck_out: bool = False


@dataclass
class LevelAndDie(Dice):
    """`2/5` is level 2 and a die of 5. Either may be left out, as in `2/` and `5`.

    `2p/5` has the mark as well, and `-` strikes the row out.
    """

    _: KW_ONLY
    level: Number
    mark: str = ""  # who or what a row can be marked as having

    def parse(self, text: str, table: Table, given: Given) -> Any:
        text = words.plain_marks(text).strip().lower()
        if text == STRUCK_OUT:
            return RowRoll(is_struck_out=True)
        level, _, die = text.rpartition("/")
        dice = super().parse(die, table, given)
        if len(dice) > 1:
            raise Refusal(f"{self.label} takes one die, after any {self.noun}: 2/5.")
        if not level:
            return RowRoll(dice=dice)
        is_marked = bool(self.mark) and level.endswith(MARK)
        number = re.sub(f"{MARK}$", "", level) if is_marked else level
        return RowRoll(self.level.parse(number, table, given), is_marked, dice)

    def write(self, value: Any) -> str:
        if value.is_struck_out:
            return STRUCK_OUT
        die = super().write(value.dice)
        if value.level is None:
            return die
        mark = MARK if value.is_marked else ""
        return f"{value.level}{mark}/{die}"

    @property
    def noun(self) -> str:
        return self.level.label.lower()

    def hint(self) -> str:
        return f"the {self.noun} and a die, as in 2/5, or the die alone"
