"""Saving a command from a screen, and what the player is then told or offered."""

from collections.abc import Callable
from functools import partial

from screens.shell.play import Change
from screens.shell.protocol import Shell
from tracker.campaigns.campaign import Entry
from tracker.commands.language import Command, Revision


def perform(app: Shell, command: str | Command, then: Callable[[], object] | None = None) -> None:
    """Save a command, runs `then`, and tells the player what the screen in front may not show."""
    perform_with(app, command, lambda entry: then() if then else None)


def perform_with(app: Shell, command: str | Command, then: Callable[[Entry], object]) -> None:
    """Do as `perform` does, but pass the saved entry to `then`."""
    play = app.require_play()

    def saved(entry: Entry) -> None:
        then(entry)
        if len(app.open_screens) > 1:
            app.notices.tell(entry.text)
        if play.campaign.can_backdate and not app.front.holds_typing:
            offer_backdating(app, entry)

    play.make(Change(partial(play.campaign.do, command, as_seen=True), saved))


def offer_backdating(app: Shell, entry: Entry) -> None:
    question = "Play the earlier entries again, with the corrected cell? You see the result first."
    backdating = Revision(entry.id, backdates=True)
    app.front.confirm(question, partial(app.open_page, "revision", backdating))
