"""The help: the keys of the screen in front, and how forms and commands work."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from textual.binding import Binding
from textual.content import Content

from screens.shell.base import TrackerScreen, key_in_prose
from screens.shell.campaign_screen import PlayScreen
from screens.shell.keys import action_name, declared_by, key_name
from screens.shell.reading import TextScreen
from screens.text import styled
from screens.text.styled import BOLD, KEY, span
from tracker.views import summary

COLUMN = 37  # the least width of a column of keys
COLUMN_GAP = 2
WIDEST_PROSE = 100
MOST_MAIN_KEYS = 16
MOST_STEP_KEYS = 3
FIRST_KEYS = ("battle.losses", "step", "form.enter")  # the ids of bindings, as below
TRACK_KEYS = ("track.up", "raise", "lower")  # a footer names only one of them
NEVER_MAIN = ("help", "command-line")


class Row(NamedTuple):
    keys: str
    does: str


class Section(NamedTuple):
    name: str
    rows: Sequence[Row]


EDITING = [
    Row("ctrl+u", "Empty the field"),
    Row("ctrl+w", "Delete a word"),
    Row("ctrl+k", "Delete to the end"),
    Row("ctrl+a ctrl+e", "Go to the start, or the end"),
    Row("alt+b alt+f", "Go back or forward a word"),
]
COMMANDS = [
    Row("next, next stage, next turn", "Move play on, with any income and upkeep"),
    Row("next to STEP", "Play forward to a step of this turn"),
    Row("goto TURN [STEP]", "Jump there and pay nothing, to join a game under way"),
    Row("undo [N], redo [N]", "Undo or redo N entries, even after a restart"),
    Row("FACTION TRACK +2, -2, =2", "Change any track"),
    Row("COMMAND key=value ...", "Record anything: see its form in the reference"),
    Row("revise N [COMMAND]", "Correct entry N, or remove it"),
    Row("insert N COMMAND", "Insert something forgotten before entry N"),
    Row("note TEXT", "Add a note to the log"),
    Row("pause, resume", "Stop or restart the clock"),
    Row("countdown [MINUTES | off]", "Start a timer that rings on every terminal"),
    Row("end [winner=FACTION]", "Score now, or record a concession"),
]
FORMS = (
    "In a form, {enter} goes to the next field that needs an answer, and at the last one saves "
    "it. {up} and {down} reach the optional fields. A value in angle marks, such as ‹2›, is what "
    "an empty field means. The start of any word is enough, and {left} and {right} go through "
    "the choices. Leave the dice empty and the tracker rolls."
)


class HelpScreen(TextScreen):
    name_in_words = "Help"

    def start(self) -> None:  # type: ignore[override]
        origin = self.tracker.front
        sections = key_sections(origin)
        if command_key := origin.key_for("command-line"):
            sections.append(Section(f"Commands, after {command_key}", COMMANDS))
        sections.append(Section("While typing", EDITING))
        if play := self.tracker.play:
            word = play.table.setup.game.faction_name
            sections = [in_games_words(section, word) for section in sections]
        keys = {
            name: key_in_prose(f"form.{name}", key_name(name))
            for name in ("enter", "up", "down", "left", "right")
        }
        source = lru_cache(maxsize=1)(partial(help_lines, sections, FORMS.format(**keys)))
        super().start(f"Help: {origin.name_in_words}", source)


def in_games_words(section: Section, faction_name: str) -> Section:
    """Put the game's own word, such as "power", in place of "faction"."""
    rows = [
        Row(
            row.keys.replace("FACTION", faction_name.upper()),
            row.does.replace("faction", faction_name.lower()),
        )
        for row in section.rows
    ]
    return Section(section.name, rows)


def key_sections(screen: TrackerScreen) -> list[Section]:
    active = [each.binding for each in screen.active_bindings.values() if each.enabled]
    listed = [
        binding
        for binding in screen.bindings_by_id().values()
        if binding in active and binding.tooltip
    ]
    everywhere = among(listed, declared_by(TrackerScreen))
    playing = among(listed, declared_by(PlayScreen))
    kinds = [*type(screen).__mro__, *type(screen.focused).__mro__]
    ordered = among(listed, [each for kind in kinds for each in declared_by(kind)])
    own = [
        binding
        for binding in dict.fromkeys(ordered + listed)
        if binding not in everywhere + playing
    ]

    def rows(bindings: Iterable[Binding]) -> list[Row]:
        return [Row(keys_of(binding, active), binding.tooltip) for binding in bindings]

    shortcuts = shortcut_rows(screen, active)
    main = [*step_rows(screen, shortcuts), *rows(main_bindings(screen, listed))][:MOST_MAIN_KEYS]
    others = {
        "More keys for this screen": rows(own),
        "While playing" if playing else "On every screen": rows(playing + everywhere),
        "This game's own keys": shortcuts,
    }
    sections = [Section("The main keys here", main)]
    for name, found in others.items():
        sections.append(Section(name, [row for row in found if row not in main]))
    return [section for section in sections if section.rows]


def main_bindings(screen: TrackerScreen, listed: list[Binding]) -> list[Binding]:
    """Pick the keys that matter most: Enter, and those that the screen names."""
    by_id = {binding.id: binding for binding in listed}
    ids = list(FIRST_KEYS)
    for each in [*screen.FOOTER, *screen.ALSO_IN_HELP]:
        ids += TRACK_KEYS if each in TRACK_KEYS else [each]
    return [by_id[each] for each in dict.fromkeys(ids) if each in by_id and each not in NEVER_MAIN]


def step_rows(screen: TrackerScreen, shortcuts: list[Row]) -> list[Row]:
    """Pick the game's keys that this step calls for, on a screen that plays the step."""
    play = screen.tracker.play
    if play is None or not screen.key_for("step"):
        return []
    names = [one.name for one in summary.step_procedures(play.table)]
    return [row for name in names for row in shortcuts if row.does == name][:MOST_STEP_KEYS]


def among(bindings: list[Binding], declared: Iterable[Binding]) -> list[Binding]:
    """Return the bindings that are in `declared` with the same help text, in its order."""
    return [
        binding
        for each in declared
        for binding in bindings
        if (each.id, each.tooltip) == (binding.id, binding.tooltip)
    ]


def keys_of(binding: Binding, active: list[Binding]) -> str:
    """Name a binding's keys, with those of its action that have no help line, such as arrows."""
    own = [each for each in active if each.id == binding.id]
    related = [
        each for each in active if action_name(each) == action_name(binding) and not each.tooltip
    ]
    return " ".join(key_name(each.key) for each in own + [each for each in related if each.id])


def shortcut_rows(screen: TrackerScreen, active: list[Binding]) -> list[Row]:
    play = screen.tracker.play
    if play is None or play.campaign.viewer.watch:
        return []
    keys = {binding.key for binding in active if action_name(binding) == "shortcut"}
    shortcuts = {key: one for key, one in play.shortcuts().items() if key in keys}
    with_key_for_all = {one.id for one in shortcuts.values() if one.starts_with_all}
    found = []
    for key, one in shortcuts.items():
        is_for_one_row = one.id in with_key_for_all and not one.starts_with_all
        found.append(Row(key, f"{one.name}: just one" if is_for_one_row else one.name))
    return found


def help_lines(sections: list[Section], forms: str, width: int) -> list[Content]:
    lines = []
    for section in sections:
        lines += [span(section.name, BOLD), *columns(section.rows, width), styled.BLANK]
    return lines + styled.wrap(forms, min(width, WIDEST_PROSE))


def columns(rows: Sequence[Row], width: int) -> list[Content]:
    """Lay the rows out down as many columns as still leave most rows on one line."""
    keys_width = max(span(row.keys).cell_length for row in rows)
    lengths = sorted(keys_width + 2 + span(row.does).cell_length for row in rows)
    usual = max(COLUMN, lengths[len(lengths) // 2])
    count = max(1, (width + COLUMN_GAP) // (usual + COLUMN_GAP))
    each = (width + COLUMN_GAP) // count - COLUMN_GAP
    drawn = [row_lines(row, keys_width, each) for row in rows]
    height = ceil(sum(map(len, drawn)) / count)
    filled: list[list[Content]] = [[]]
    for lines in drawn:
        if len(filled[-1]) >= height:
            filled.append([])
        filled[-1] += lines
    return [
        span(" " * COLUMN_GAP).join(styled.fit(part, each) for part in parts)
        for parts in zip_longest(*filled, fillvalue=styled.BLANK)
    ]


def row_lines(row: Row, keys_width: int, width: int) -> list[Content]:
    keys = span(row.keys, KEY)
    if keys_width > width // 2:
        return [keys, *(line.pad_left(2) for line in styled.wrap(row.does, width - 2))]
    first, *rest = styled.wrap(row.does, width - keys_width - 2)
    lines = [styled.line(styled.fit(keys, keys_width + 2), first)]
    return lines + [line.pad_left(keys_width + 2) for line in rest]
