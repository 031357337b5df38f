"""Saving a command from a screen, and what the player is then told or offered."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from screens.shell.play import Change, Play
from screens.shell.protocol import Shell
from tracker.campaigns.campaign import Entry
from tracker.campaigns.conflicts import moves_play
from tracker.commands import language
from tracker.commands.language import Act, Call, Command, Correction
from tracker.errors import Refusal
from tracker.state import paths

if TYPE_CHECKING:
    from tracker.corrections.engine import Plan


Then = Callable[[Entry], object]  # what follows once an entry is saved


def perform(app: Shell, command: str | Command, then: Then = lambda entry: None) -> None:
    """Save a command, run `then`, and tell the player what the screen in front may not show."""
    play = app.require_play()
    if insertion := as_insertion(play, command):
        correct(app, insertion, then)
        return

    def saved(entry: Entry) -> None:
        then(entry)
        if len(app.open_screens) > 1:
            app.notices.tell(entry.text)
        if entry.agreed and entry.revised:
            play.tell_what_to_do(list(entry.working))
        if play.campaign.can_backdate and not app.front.holds_typing:
            offer_backdating(app, entry)

    change = Change(partial(play.campaign.do, command, as_seen=True), saved, partial(asked, app))
    position = paths.position(play.table.state)

    def go_ahead() -> None:
        if paths.position(play.table.state) != position:
            raise Refusal("Not done: another terminal has moved play on since.")
        play.make(change)

    battle = play.battle_of_others
    if battle and moves_play(play.table, play.campaign.parse(command)):
        app.front.confirm(f"{battle}. Move play on all the same?", go_ahead)
    else:
        play.make(change)


def as_insertion(play: Play, command: str | Command) -> Correction | None:
    """Turn a command into an insertion, if it is for an earlier point of the game."""
    parsed = language.parse(command, play.table) if isinstance(command, str) else command
    if play.earlier is None:
        return play.campaign.as_late(parsed) if isinstance(parsed, Call) else None
    if isinstance(parsed, Call):
        return replace(play.earlier.insertion, command=str(parsed))
    if not isinstance(parsed, Act) or parsed.moves_play or parsed.jumps:
        raise Refusal(
            "Play cannot move on here. Enter only what was forgotten: a change, a note or an event."
        )
    trial = play.earlier.whole_table()
    if parsed.track and not isinstance(command, str):  # it was changed by a key
        with suppress(Refusal):
            parsed.run(trial)
    typed = command if isinstance(command, str) else trial.narration.command
    return replace(play.earlier.insertion, command=typed)


def correct(app: Shell, correction: Correction, then: Then) -> None:
    """Preview a correction. A to-do that is done late, and changes nothing later, is just saved."""
    play = app.require_play()
    if correction.due_at:
        plan = play.campaign.plan(correction)
        if not (plan.changes_later_play or plan.need):
            accept(app, plan, then, as_seen=False)
            return
    app.open_page("correction", correction, then=then)


def accept(app: Shell, plan: "Plan", then: Then, as_seen: bool = True) -> None:
    """Save a correction, and tell the players what to do at the table."""
    play = app.require_play()

    def saved(entry: Entry) -> None:
        began_in_log = play.earlier is not None
        play.earlier = None
        then(entry)
        if began_in_log and len(app.open_screens) == 1:
            app.open_page("log", entry.id)
        app.notices.tell(entry.text)
        play.tell_what_to_do(plan.to_do)

    play.require_all_saved()
    play.make(Change(partial(play.campaign.accept, plan, as_seen), saved, partial(asked, app)))


def asked(app: Shell) -> None:
    """Go home, where a request shows while it waits."""
    app.require_play().earlier = None
    while len(app.open_screens) > 1:
        app.back()


def offer_backdating(app: Shell, entry: Entry) -> None:
    question = "Work out earlier entries again with the corrected value? You see the result first."
    backdating = Correction(entry.id, backdates=True)
    app.front.confirm(question, partial(app.open_page, "correction", backdating))
