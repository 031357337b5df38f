"""Keeps the screens in step with other terminals, the campaign's lock and the clock."""

from time import monotonic
from typing import TYPE_CHECKING

from screens.shell.play import Play
from tracker import words

if TYPE_CHECKING:
    from screens.app.main import TrackerApp

JOINED = "joined the table."
STALE_SECONDS = 10  # with no key, after which another terminal's change clears old messages


def poll(app: "TrackerApp", is_after_key: bool = False) -> None:
    """Save what has waited for the lock, or picks up other terminals' entries."""
    play = app.play
    if play is None or not app.gate.is_idle:
        return
    has_changed = play.campaign.looks_changed()
    if is_after_key or play.waiting or has_changed or has_battle_news(app, play):
        with app.guard():
            if play.waiting:
                save_waiting(app, play)
            elif has_changed:
                pick_up(app, play)
            sync_battle(app, is_between_keys=True)
            sync_ending(app)
        app.redraw()
    if hear_from_server(app, play) | tell_who_joined(app, play):
        app.redraw()
    app.ticker.tick(app, play.campaign)


def hear_from_server(app: "TrackerApp", play: Play) -> bool:
    """Return whether the hosting has changed. Warn if it failed while its page is not up."""
    if not (play.hosting and play.hosting.poll()):
        return False
    if play.hosting.failure and app.front is not app.page("joining"):
        app.notices.warn(f"Nobody can join. {play.hosting.failure}")
    return True


def tell_who_joined(app: "TrackerApp", play: Play) -> bool:
    """Return whether anyone has joined. The news replaces the last, so that it never piles up."""
    joined = play.campaign.new_arrivals()
    if joined:
        notices = app.notices
        notices.passing = [each for each in notices.passing if not each.text.endswith(JOINED)]
        notices.tell(f"{words.series(joined)} {JOINED}")
    return bool(joined)


def save_waiting(app: "TrackerApp", play: Play) -> None:
    play.retry()
    if app.is_leaving and not play.waiting and not app.notices.has_refusal:
        app.exit()


def pick_up(app: "TrackerApp", play: Play) -> None:
    if monotonic() - app.gate.last_key_at > STALE_SECONDS:
        app.notices.passing = []
    if play.pick_up():
        app.bell()


def has_battle_news(app: "TrackerApp", play: Play) -> bool:
    """Whether there are answers to send to the other terminals, or a battle to bring up here."""
    if play.battle is None:
        return False
    return play.battle.has_unshared_answers or (
        play.has_battle_to_show and app.front.gives_way_to_battle
    )


def sync_ending(app: "TrackerApp") -> None:
    """Show the result when the game ends, and close any screen whose subject is gone."""
    play = app.play
    if play is None:
        return
    if play.game is not play.campaign.setup.game and play.take_up_game():
        app.home()
    was_over = play.was_over
    play.was_over = play.campaign.view.finished
    if play.was_over and not was_over and not app.front.holds_typing:
        app.open_page("result")
    while app.front.is_outdated():
        app.back()


def sync_battle(app: "TrackerApp", is_between_keys: bool = False) -> None:
    """Take in the shared battle's changes. Between keys, also share this terminal's answers."""
    play = app.play
    if play is None or not (play.battle or play.campaign.ongoing.battle):
        return
    from screens.pages.battle import live

    if is_between_keys:
        live.sync_between_keys(app)
    else:
        live.take_in_changes(app)
