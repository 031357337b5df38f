"""The questions with which players copy the three tracks from their political display."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from tracker.games.maria.politics import boxes
from tracker.games.maria.politics.boxes import BETWEEN_ICONS, EMPTY, STAR, Box
from tracker.games.maria.powers import advanced
from tracker.rules.copy_guide import CellQuestion, CopyGuide
from tracker.rules.printed_tables import END
from tracker.state.narration import Place
from tracker.state.table import Table

MOST_ICONS = 3  # in one box
SIDES = {
    "Prussia's ally": "Prussian",
    "Neutral": "neutral",
    "Neutral, with the letter S printed in it": boxes.S_BOX,
    "Austria's ally": "Austrian",
}
# RB 17.5
KINDS_OF_ICON = {
    "A penalty: a power draws 1 card fewer": "-1",
    "A bonus: a power draws 1 card more": "+1",
    "An expeditionary corps": "corps",
    "A victory point": "VP",
}
THE_STAR = "The star, where the marker starts"

Answers = dict[str, str | Callable[[], CellQuestion]]


@dataclass(frozen=True)
class Draft:
    """A box that is being described, with what has been chosen for it so far."""

    row: str
    is_saxon: bool
    starred_row: int | None  # the other box that has the star
    parts: tuple[str, ...] = ()
    has_star: bool = False

    @property
    def cell(self) -> str:
        return (BETWEEN_ICONS.join(self.parts) or EMPTY) + (STAR if self.has_star else "")

    @property
    def may_get_star(self) -> bool:
        return self.starred_row is None and not self.has_star

    def first_question(self) -> CellQuestion:
        answers = self.sides() if self.is_saxon else {"Nothing": EMPTY} | self.additions()
        if self.starred_row is not None and self.starred_row < int(self.row):
            answers[f"The track has no box {self.row}"] = END
        remark = "The track can end once a box has the star." if self.may_get_star else ""
        return CellQuestion(f"What does box {self.row} from the left show?", answers, remark)

    def sides(self) -> Answers:
        return {label: self.adding(side) for label, side in SIDES.items()}

    def additions(self) -> Answers:
        """List what else the box could show."""
        answers: Answers = {}
        if not self.is_saxon and len(self.parts) < MOST_ICONS:
            for label, effect in KINDS_OF_ICON.items():
                answers[label] = partial(self.whose_icon, effect)
        if self.may_get_star:
            answers[THE_STAR] = replace(self, has_star=True).cell_or_question()
        return answers

    def whose_icon(self, effect: str) -> CellQuestion:
        icons = [icon for icon in boxes.ICONS.values() if icon.endswith(effect)]
        answers = {icon.split()[0]: self.adding(icon) for icon in icons}
        return CellQuestion("Whose colour does that icon have?", answers)

    def adding(self, part: str) -> str | Callable[[], CellQuestion]:
        return replace(self, parts=(*self.parts, part)).cell_or_question()

    def cell_or_question(self) -> str | Callable[[], CellQuestion]:
        has_room = not self.is_saxon and len(self.parts) < MOST_ICONS
        return self.anything_else if has_room or self.may_get_star else self.cell

    def anything_else(self) -> CellQuestion:
        shown = ["the star"] if self.has_star else []
        shown += [Box(part).in_words for part in self.parts]
        answers = {"Nothing else": self.cell} | self.additions()
        so_far = f"So far: {', '.join(shown)}."
        return CellQuestion(f"What else does box {self.row} show?", answers, so_far)


def question(table: Table, place: Place) -> CellQuestion:
    key, row, _ = place
    track = boxes.TABLES[key]
    others = {at: cell for at, cell in boxes.cells_by_row(table, track).items() if at != row}
    starred = next((int(at) for at, cell in others.items() if cell.endswith(STAR)), None)
    return Draft(row, track == "saxony", starred).first_question()


def box_lines(cell: str) -> list[str]:
    """Write what a box shows in short lines, as on the display."""
    box = Box(cell.removesuffix(STAR))
    lines = ["★"] if cell.endswith(STAR) else []
    for power, effect in box.icons:
        lines += [power, "corps" if effect == "corps" else boxes.EFFECT_WORDS[effect]]
    return lines + boxes.SAXON_WORDS.get(box.text, "").split()


GUIDE = CopyGuide(
    "Political display",
    charts=lambda table: list(boxes.TABLES) if advanced(table) else [],
    question=question,
    box_lines=box_lines,
)
