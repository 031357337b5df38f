"""Opening an old entry in the editor that fits it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from screens.shell.forms import launch
from screens.shell.peeking import ask_to_peek
from screens.shell.prompts import Ask, CommandLine
from screens.text.notices import Notice
from screens.text.styled import DIM
from tracker import words
from tracker.commands import language
from tracker.commands.language import Correction
from tracker.corrections.editing import OpenedEntry
from tracker.errors import Refusal
from tracker.forms.correction_form import CORRECTION_FORMS

if TYPE_CHECKING:
    from screens.pages.log.screen import LogScreen

HOW_TO_EDIT = "←→ select a number to type over. ctrl+u empties the field."
SIGNS = ("+", "-", "=")


def open_with(
    screen: "LogScreen", number: int, editor: Callable[["LogScreen", OpenedEntry], None]
) -> None:
    """Open an entry in an editor. The shared screen asks before it shows a secret."""
    campaign = screen.campaign
    campaign.require_player()
    opened = OpenedEntry(campaign, number)
    hidden = opened.hidden()
    if not hidden:
        editor(screen, opened)
        return
    if not campaign.viewer.is_host and not opened.entry.reveals:
        raise Refusal(f"Entry {opened.number} holds another player's secret.")
    if not campaign.viewer.is_host or len(hidden) > 1:
        raise Refusal(f"Entry {opened.number} holds a secret that is no longer shown.")

    def peek() -> None:
        screen.is_peeking = True
        editor(screen, OpenedEntry(campaign, number))

    ask_to_peek(screen, hidden[0], peek)


def has_form(opened: OpenedEntry) -> bool:
    """Whether the entry has inputs to correct. A chart value counts only if one was asked for."""
    keys = opened.procedure.keys(opened.view) if opened.procedure else {}
    return any(key != "cell" or "cell=" in opened.command for key in keys)


def open_editor(screen: "LogScreen", opened: OpenedEntry) -> None:
    """Open the entry's form, its amount or its note, or else its command."""
    app = screen.tracker
    if opened.procedure and has_form(opened):
        form_screen = launch.screen_for(app, opened.procedure)
        form_screen.set_form(CORRECTION_FORMS[form_screen.FORM](screen.campaign, opened))
        app.open(form_screen)
        if form_screen.input.is_on_figure and not opened.procedure.roster:
            app.notices.passing.append(Notice(HOW_TO_EDIT, DIM))
    elif opened.track:
        edit_amount(screen, opened, *opened.track)
    elif opened.command.startswith("note "):
        typed = opened.command.removeprefix("note ")
        ask(screen, opened, "Note:", typed, lambda typed: f"note {typed}")
    else:
        edit_command(screen, opened)


def show_preview(screen: "LogScreen", opened: OpenedEntry, command: str, prompt: Ask) -> None:
    if not opened.is_in(screen.campaign):
        raise Refusal(f"Entry {opened.number} is gone: another terminal has restored a backup.")
    screen.tracker.open_page("correction", Correction(opened.number, command), prompt=prompt)


def ask(
    screen: "LogScreen",
    opened: OpenedEntry,
    question: str,
    typed: str,
    command_for: Callable[[str], str],
) -> None:
    def preview(answer: str) -> None:
        show_preview(screen, opened, command_for(answer), screen.tracker.kept(Ask))

    screen.ask(question, preview, typed, does="preview")


def edit_amount(screen: "LogScreen", opened: OpenedEntry, faction: str, track: str) -> None:
    """Ask for a new amount, which keeps the old sign unless it brings its own."""
    subject = f"{faction} {track.replace(':', ' ')} "
    change = opened.command.removeprefix(subject)
    sign = change[0]
    amount = change[1:] or str(opened.view.setup.track(track).step)

    def command_for(typed: str) -> str:
        typed = typed.strip()
        marks = words.plain_marks(typed)
        new_sign = marks[0] if marks.startswith(SIGNS) else sign
        is_no_number = new_sign == "-" and any(map(str.isalpha, typed))
        if not typed or is_no_number:
            raise Refusal(f"Type the change, as in {sign}{amount}.")
        return subject + (typed if marks.startswith(SIGNS) else sign + typed)

    ask(screen, opened, f"{opened.view.label(faction, track)}:", sign + amount, command_for)
    screen.tracker.kept(Ask).input.select_all()


def edit_command(screen: "LogScreen", opened: OpenedEntry) -> None:
    app = screen.tracker
    prompt = app.kept(CommandLine)

    def preview(typed: str) -> None:
        show_preview(screen, opened, typed, prompt)

    prompt.begin(preview, partial(language.completions, table=opened.view), [opened.command])
    prompt.start(f"Correct {opened.number}:", prompt.then, opened.command)
    app.open(prompt)
