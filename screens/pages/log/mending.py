"""Opening an old entry in the editor that fits it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from screens.shell.forms import launch
from screens.shell.prompts import Ask, CommandLine
from screens.text.notices import Notice
from screens.text.styled import DIM
from tracker import words
from tracker.commands import language
from tracker.commands.language import Revision
from tracker.corrections.editing import Mending
from tracker.errors import Refusal
from tracker.forms.mending_form import MENDING_FORMS

if TYPE_CHECKING:
    from screens.pages.log.screen import LogScreen

HOW_TO_MEND = "←→ mark a figure, to type over it. ctrl+u empties the field."
SIGNS = ("+", "-", "=")


def mend(screen: "LogScreen", number: int) -> None:
    open_with(screen, number, open_editor)


def mend_command(screen: "LogScreen", number: int) -> None:
    open_with(screen, number, edit_command)


def open_with(
    screen: "LogScreen", number: int, editor: Callable[["LogScreen", Mending], None]
) -> None:
    """The shared screen shows what was typed in secret only as a peek."""
    campaign = screen.campaign
    campaign.require_player()
    mending = Mending(campaign, number)
    hidden = mending.hidden()
    if not hidden:
        editor(screen, mending)
        return
    if not campaign.viewer.is_host or len(hidden) > 1:
        raise Refusal(f"Entry {mending.number} holds a secret that is no longer shown.")

    def peek() -> None:
        campaign.peek(hidden[0])
        screen.peeks_to_mend = True
        editor(screen, Mending(campaign, number))

    name = screen.table.name(hidden[0])
    screen.confirm(f"That shows {name}'s secrets. Is only its player looking?", peek)


def open_editor(screen: "LogScreen", mending: Mending) -> None:
    """A procedure with nothing to fill in can only be replaced by another command."""
    app = screen.tracker
    if mending.procedure and mending.procedure.keys(mending.view):
        form_screen = launch.screen_for(app, mending.procedure)
        form_screen.set_form(MENDING_FORMS[form_screen.FORM](screen.campaign, mending))
        app.open(form_screen)
        if form_screen.input.is_on_figure and not mending.procedure.roster:
            app.notices.passing.append(Notice(HOW_TO_MEND, DIM))
    elif mending.track:
        edit_amount(screen, mending, *mending.track)
    elif mending.command.startswith("note "):
        typed = mending.command.removeprefix("note ")
        ask(screen, mending, "Note:", typed, lambda typed: f"note {typed}")
    else:
        edit_command(screen, mending)


def show_preview(screen: "LogScreen", mending: Mending, command: str, prompt: Ask) -> None:
    if not mending.is_in(screen.campaign):
        raise Refusal(f"Entry {mending.number} is gone: another terminal has restored a backup.")
    screen.tracker.open_page("revision", Revision(mending.number, command), prompt=prompt)


def ask(
    screen: "LogScreen",
    mending: Mending,
    question: str,
    typed: str,
    command_for: Callable[[str], str],
) -> None:
    def preview(answer: str) -> None:
        show_preview(screen, mending, command_for(answer), screen.tracker.kept(Ask))

    screen.ask(question, preview, typed)


def edit_amount(screen: "LogScreen", mending: Mending, faction: str, track: str) -> None:
    """A new number takes the old one's place, and keeps its sign unless it brings its own."""
    subject = f"{faction} {track.replace(':', ' ')} "
    change = mending.command.removeprefix(subject)
    sign = change[0]
    amount = change[1:] or str(mending.view.setup.track(track).step)

    def command_for(typed: str) -> str:
        typed = typed.strip()
        marks = words.plain_marks(typed)
        new_sign = marks[0] if marks.startswith(SIGNS) else sign
        is_no_number = new_sign == "-" and any(map(str.isalpha, typed))
        if not typed or is_no_number:
            raise Refusal(f"Type the change, as in {sign}{amount}.")
        return subject + (typed if marks.startswith(SIGNS) else sign + typed)

    ask(screen, mending, f"{mending.view.label(faction, track)}:", sign + amount, command_for)
    screen.tracker.kept(Ask).input.select_all()


def edit_command(screen: "LogScreen", mending: Mending) -> None:
    app = screen.tracker
    prompt = app.kept(CommandLine)

    def preview(typed: str) -> None:
        show_preview(screen, mending, typed, prompt)

    prompt.begin(preview, partial(language.completions, table=mending.view), [mending.command])
    prompt.start(f"Mend {mending.number}:", prompt.then, mending.command)
    app.open(prompt)
