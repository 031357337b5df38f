"""Saving a command from a screen, and what the player is then told or offered."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from screens.app import routes
from screens.shell.play import Change
from tracker.campaigns.campaign import Entry
from tracker.commands.language import Call, Command, Revision
from tracker.errors import Question, Refusal
from tracker.rules.procedure import Procedure

if TYPE_CHECKING:
    from screens.app.main import TrackerApp


def perform(
    app: "TrackerApp", command: str | Command, then: Callable[[], object] | None = None
) -> None:
    """Saves a command, runs `then`, and tells the player what the screen in front may not show."""
    perform_with(app, command, lambda entry: then() if then else None)


def perform_with(
    app: "TrackerApp", command: str | Command, then: Callable[[Entry], object]
) -> None:
    """As `perform`, where what follows needs the entry."""
    play = routes.open_play(app)

    def saved(entry: Entry) -> None:
        then(entry)
        if len(app.open_screens) > 1:
            app.notices.tell(entry.text)
        if play.campaign.can_backdate and not app.front.holds_typing:
            offer_backdating(app, entry)

    play.make(Change(partial(play.campaign.do, command, as_seen=True), saved))


def offer_backdating(app: "TrackerApp", entry: Entry) -> None:
    question = "Play the earlier entries again, with the corrected cell? You see the result first."
    app.front.confirm(question, partial(routes.revision, app, Revision(entry.id, backdates=True)))


def by_own_key(app: "TrackerApp", one: Procedure) -> None:
    """Opens a procedure's form, or applies at once one that needs no answers."""
    if not one.instant or has_question(app, one):
        routes.procedure(app, one)
        return
    asker = app.front

    def follow(entry: Entry) -> None:
        from screens.shell.forms import launch

        if app.front is asker:
            launch.open_next(app, entry)

    try:
        perform_with(app, Call(one, {}), follow)
    except Question:
        routes.form(app, one)


def has_question(app: "TrackerApp", one: Procedure) -> bool:
    """Whether it would offer a choice, which only its form can take."""
    trial = routes.open_play(app).campaign.view.scratch()
    with suppress(Refusal):
        one.run(trial, {})
    return bool(trial.narration.offers)
