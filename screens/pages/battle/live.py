"""Keeps a terminal in step with the battle that is under way at its table."""

from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from screens.app import routes
from screens.pages.battle.aftermath import show_aftermath
from screens.pages.battle.screen import BattleScreen
from screens.shell.play import Play
from tracker.campaigns import battles
from tracker.errors import Busy, NotWritten, Refusal
from tracker.forms.shared_battle import OVERTAKEN, SharedBattle
from tracker.rules.procedure import Procedure
from tracker.views.battles import last_board

if TYPE_CHECKING:
    from screens.app.main import TrackerApp

QUIET = 1.0  # seconds with no key, before a battle comes up by itself


def board_of(app: "TrackerApp") -> BattleScreen | None:
    """The battle screen, if it is open on a shared battle."""
    for screen in app.open_screens:
        if isinstance(screen, BattleScreen) and isinstance(screen.form, SharedBattle):
            return screen
    return None


def follow(app: "TrackerApp") -> None:
    """After each key, and after another terminal's change."""
    play = routes.open_play(app)
    if play.battle:
        catch_up(app, play, play.battle)
    if play.battle is None and play.campaign.battle:
        play.battle = SharedBattle.join(play.campaign)
    if play.battle and board_of(app):
        play.battle.is_unshown = False


def catch_up(app: "TrackerApp", play: Play, form: SharedBattle) -> None:
    campaign = play.campaign
    screen = board_of(app)
    kept = battles.kept(campaign, campaign.ongoing)
    form.forget_old_agreements()
    if form.is_closed:
        drop(app, play, form)
    elif form.seen is None:
        if form.is_in_the_way(campaign.battle):
            drop(app, play, form)
            join_instead(app, was_open=screen is not None)
    elif kept is None or kept.id != form.id:
        drop(app, play, form)
        if screen:
            show_ending(app, form)
    elif kept != form.seen:
        if form.has_news:
            app.notices.warn(OVERTAKEN)
        was_own_turn = form.is_own_turn
        if screen:
            tell_of_changes(app, form, kept.texts)
        form.adopt(kept)
        if campaign.viewer.seat and form.is_own_turn and not was_own_turn:
            form.is_unshown = True
        if screen:
            screen.arrive()
    elif campaign.battle is None:  # play has moved on
        if screen and form.is_begun_here:
            form.has_news = True
        else:
            drop(app, play, form)


def tell_of_changes(app: "TrackerApp", form: SharedBattle, texts: dict[str, str]) -> None:
    """An optional answer from another terminal may change what this one's Enter does."""
    for field in form.fields_in_view():
        is_optional = field.key != form.due and not form.wants_answer(field)
        if is_optional and texts.get(field.key, "") not in ("", field.text):
            app.notices.passing = []
            app.notices.warn(f"Another terminal has changed an answer: {form.label(field)}.")


def drop(app: "TrackerApp", play: Play, form: SharedBattle) -> None:
    play.battle = None
    play.drafts = {key: draft for key, draft in play.drafts.items() if draft.form is not form}
    while board_of(app):
        app.back()


def join_instead(app: "TrackerApp", was_open: bool) -> None:
    play = routes.open_play(app)
    play.battle = SharedBattle.join(play.campaign)
    if was_open:
        show(app, play.battle)
        app.notices.warn("Another terminal began a battle first. This is it.")
        app.gate.queue.clear()  # those keys were meant for the other


def show_ending(app: "TrackerApp", form: SharedBattle) -> None:
    campaign = form.campaign
    if campaign.battle:
        return  # another has taken its place
    board = last_board(campaign) if campaign.length > form.entries_so_far else None
    if board:
        show_aftermath(app, board, is_anothers=True)
    else:
        app.notices.warn("The battle was called off.")


def rest(app: "TrackerApp") -> None:
    """Between keys: tells the other terminals of this one's answers, and brings a battle up."""
    play = routes.open_play(app)
    follow(app)
    form = play.battle
    if form is None or play.waiting:
        return
    form.entries_so_far = play.campaign.length
    is_abandoned = form.is_begun_here and form.is_blank and board_of(app) is None
    if is_abandoned:
        with play.without_waiting(), suppress(Busy):
            form.call_off()
    elif form.has_news:
        share(app, play, form)
    has_picked_up = play.campaign.length != form.entries_so_far  # as a save does, under the lock
    if form.is_closed or form.has_news or has_picked_up:
        follow(app)
    bring_up(app, play)


def bring_up(app: "TrackerApp", play: Play) -> None:
    """Opens a battle that this player has not seen, once their keys have rested."""
    is_quiet = monotonic() - app.gate.last_key_at >= QUIET
    if play.battle and play.has_battle_to_show and app.front.gives_way_to_battle and is_quiet:
        show(app, play.battle).come_up_unasked()
        play.battle.is_unshown = False


def share(app: "TrackerApp", play: Play, form: SharedBattle) -> None:
    """If the lock is held, the next poll tries again. If it is overtaken, `follow` says so."""
    try:
        with play.without_waiting(), suppress(Busy, Refusal):
            form.share()
    except NotWritten as problem:
        form.has_news = False
        app.notices.warn(f"Other terminals cannot see this battle. {problem}")


def show(app: "TrackerApp", form: SharedBattle) -> BattleScreen:
    screen = app.kept(BattleScreen)
    screen.join(form)
    app.go(screen)
    return screen


def rejoin(
    app: "TrackerApp", one: Procedure | None, texts: dict[str, str] | None = None
) -> BattleScreen | None:
    """Opens the battle under way, unless it is this terminal's own and another is asked for."""
    play = routes.open_play(app)
    form = play.battle
    if form is None:
        return None
    if not form.is_mine_alone:
        if texts or one not in (None, form.procedure):
            app.notices.warn("This battle comes first. Finish it, or call it off.")
        return show(app, form)
    if one is not form.procedure or (texts and texts != form.given) or form.is_blank:
        return None
    play.drafts.pop(form.procedure.id, None)
    screen = show(app, form)
    screen.resume(form)
    return screen
