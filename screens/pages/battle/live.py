"""Keeps a terminal in step with the battle that is under way at its table."""

from contextlib import suppress
from time import monotonic

from screens.pages.battle.screen import BattleScreen
from screens.shell.forms.launch import show_battle
from screens.shell.play import Play
from screens.shell.protocol import Shell
from tracker.campaigns import battles
from tracker.errors import Busy, NotWritten, Refusal
from tracker.forms.shared_battle import OVERTAKEN, SharedBattle
from tracker.views.battles import last_board

QUIET = 1.0  # seconds with no key, before a battle comes up by itself


def shared_battle_screen(app: Shell) -> BattleScreen | None:
    """Return the battle screen, if it is open on a shared battle."""
    for screen in app.open_screens:
        if isinstance(screen, BattleScreen) and isinstance(screen.form, SharedBattle):
            return screen
    return None


def take_in_changes(app: Shell) -> None:
    """Bring this terminal's copy of the battle up to date, after a key or another's change."""
    play = app.require_play()
    if play.battle:
        catch_up(app, play, play.battle)
    if play.battle is None and play.campaign.battle:
        play.battle = SharedBattle.join(play.campaign)
    if play.battle and shared_battle_screen(app):
        play.battle.needs_showing = False


def catch_up(app: Shell, play: Play, form: SharedBattle) -> None:
    campaign = play.campaign
    screen = shared_battle_screen(app)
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
            app.notices.drop_refusals()  # they were for answering out of turn
            show_ending(app, form)
    elif kept != form.seen:
        if form.has_unshared_answers:
            app.notices.warn(OVERTAKEN)
        was_own_turn = form.is_own_turn
        if screen:
            tell_of_changes(app, form, kept.texts)
        form.adopt(kept)
        if campaign.viewer.seat and form.is_own_turn and not was_own_turn:
            form.needs_showing = True
        if screen and form.is_own_turn:
            app.notices.drop_refusals()  # they were for answering out of turn
        if screen:
            screen.load_field()
    elif campaign.battle is None:  # play has moved on
        if screen and form.is_begun_here:
            form.has_unshared_answers = True
        else:
            drop(app, play, form)


def tell_of_changes(app: Shell, form: SharedBattle, texts: dict[str, str]) -> None:
    """Warn if another terminal changed an optional answer, which may change what Enter does."""
    for field in form.fields_in_view():
        is_optional = field.key != form.due and not form.wants_answer(field)
        if is_optional and texts.get(field.key, "") not in ("", field.text):
            app.notices.passing = []
            app.notices.warn(f"Another terminal has changed an answer: {form.label(field)}.")


def drop(app: Shell, play: Play, form: SharedBattle) -> None:
    play.battle = None
    if play.campaign.length > form.entries_so_far and last_board(play.campaign):
        play.secrets_on_show = []  # the battle's entry tells them
    play.log_unsaved_battle()
    play.drafts = {key: draft for key, draft in play.drafts.items() if draft.form is not form}
    while shared_battle_screen(app):
        app.back()


def join_instead(app: Shell, was_open: bool) -> None:
    play = app.require_play()
    play.battle = SharedBattle.join(play.campaign)
    if was_open:
        show_battle(app, play.battle)
        app.notices.warn("Another terminal began a battle first. This is it.")
        app.gate.queue.clear()  # those keys were meant for the other


def show_ending(app: Shell, form: SharedBattle) -> None:
    campaign = form.campaign
    if campaign.battle:
        return  # another has taken its place
    board = last_board(campaign) if campaign.length > form.entries_so_far else None
    if board:
        app.open_page("aftermath", board, is_from_elsewhere=True)
    else:
        app.notices.warn("The battle was called off.")


def sync_between_keys(app: Shell) -> None:
    """Share this terminal's answers, and open a battle that its player should see."""
    play = app.require_play()
    take_in_changes(app)
    form = play.battle
    if form is None or play.waiting:
        return
    form.entries_so_far = play.campaign.length
    is_abandoned = form.is_begun_here and form.is_blank and shared_battle_screen(app) is None
    if is_abandoned:
        with play.without_waiting(), suppress(Busy):
            form.call_off()
    elif form.has_unshared_answers:
        share(app, play, form)
    has_picked_up = play.campaign.length != form.entries_so_far  # as a save does, under the lock
    if form.is_closed or form.has_unshared_answers or has_picked_up:
        take_in_changes(app)
    bring_up(app, play)


def bring_up(app: Shell, play: Play) -> None:
    """Open a battle that this player has not seen, once they have stopped typing."""
    is_quiet = monotonic() - app.gate.last_key_at >= QUIET
    if play.battle and play.has_battle_to_show and app.front.gives_way_to_battle and is_quiet:
        show_battle(app, play.battle).mark_unasked()
        play.battle.needs_showing = False


def share(app: Shell, play: Play, form: SharedBattle) -> None:
    """Save the answers for other terminals. If the lock is held, the next poll tries again."""
    try:
        with play.without_waiting(), suppress(Busy, Refusal):
            form.share()
    except NotWritten as problem:
        form.has_unshared_answers = False
        app.notices.warn(f"Other terminals cannot see this battle. {problem}")
