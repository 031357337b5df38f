"""The keys of the page in front, from its own table, and the command language."""

from typing import TYPE_CHECKING

from screens import ink
from screens.ink import BOLD, KEY, Line, span
from screens.page import KEY_NAMES
from screens.pages.reader import ReaderPage

if TYPE_CHECKING:
    from screens.desk import Desk

COMMANDS = (
    ("next, next stage, next turn", "Move on, with the upkeep"),
    ("next to STEP", "Play forward to a step of this turn"),
    ("goto TURN [STEP]", "Jump with no upkeep, to take up a game"),
    ("undo [N], redo [N]", "Any number, even after a restart"),
    ("FACTION TRACK +2, -2, =2", "Change any track"),
    ("PROCEDURE key=value ...", "The reference (r) lists each one's keys"),
    ("void N, amend N COMMAND", "Correct an old entry, and keep the rest"),
    ("note TEXT", "Add a note to the log"),
    ("end [winner=FACTION]", "Score now, or record a concession"),
)
FORMS = (
    "Enter goes to the next field that needs an answer, and at the last one applies the form. "
    "Up and Down reach the optional fields. A grey value is what an empty field means. "
    "The start of any word is enough, and Left and Right go through the choices. "
    "Ctrl+U empties a field."
)


def help_page(desk: "Desk") -> ReaderPage:
    keys = {KEY_NAMES.get(key.key, key.key): key.does for key in reversed(desk.page.bindings())}
    order = dict.fromkeys(KEY_NAMES.get(key.key, key.key) for key in desk.page.bindings())

    def text(width: int) -> list[Line]:
        items = [[span(f"{key:>5} ", KEY), span(keys[key])] for key in order]
        half = width // 2
        wide = [item for item in items if ink.length(item) >= half]
        narrow = [ink.fit(item, half) for item in items if item not in wide]
        middle = (len(narrow) + 1) // 2
        lines = wide + ink.beside(narrow[:middle], ink.tall(narrow[middle:], middle))
        lines += [[], [span("Forms", BOLD)], *ink.wrap(FORMS, width)]
        if desk.campaign:
            lines += [[], [span("Commands, after :", BOLD)]]
            lines += [[span(f"{form:<30}", KEY), span(does)] for form, does in COMMANDS]
        return lines

    return ReaderPage(desk, f"Help: {desk.page.title}", text)
