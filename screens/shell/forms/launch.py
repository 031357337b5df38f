"""Opens a procedure on the right screen: a form, the battle board or a printed table's grid."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from screens.shell import saving
from screens.shell.protocol import Shell
from tracker.campaigns.campaign import Entry
from tracker.commands.language import Call, Correction
from tracker.errors import Question, Refusal
from tracker.rules.general import procedures as on_offer
from tracker.rules.printed_tables import cells
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.table import Table
from tracker.views import guide

if TYPE_CHECKING:
    from screens.shell.forms.procedure import ProcedureScreen
    from tracker.forms.procedure_form import FollowUp
    from tracker.forms.shared_battle import SharedBattle


def open_procedure(
    app: Shell, one: Procedure, texts: dict[str, str] | None = None, comes_back: bool = False
) -> None:
    """Open a procedure. Escape leads home, unless inputs are given or `comes_back` is set."""
    if is_for_grid(one, texts):
        open_tables(app, texts or {}, comes_back)
    else:
        open_form(app, one, texts, comes_back)


def open_form(
    app: Shell, one: Procedure, texts: dict[str, str] | None = None, comes_back: bool = False
) -> "ProcedureScreen":
    """Open a procedure's form, with what was typed in it before if play has not moved on."""
    play = app.require_play()
    if one.battle and (joined := rejoin_battle(app, one, texts)):
        return joined
    table = play.table
    wanted = play.campaign.rules.opens(table, one.id)
    if wanted != one.id and not texts:
        one = on_offer(table)[wanted]
    if play.earlier:
        return open_in_the_past(app, one, texts, play.earlier.insertion)
    if late := play.campaign.as_late(Call(one, texts or {})):
        return open_in_the_past(app, one, texts, late)
    one.check_now(table)
    screen = screen_for(app, one)
    draft = play.drafts.pop(one.id, None)
    is_current = draft and draft.position == paths.position(table.state)
    if (
        draft
        and is_current
        and draft.form.procedure is one
        and (not texts or texts == draft.form.given)
    ):
        screen.resume(draft.form)
    else:
        screen.start(one, play.campaign, texts)
    app.open(screen, over_home=not (texts or comes_back))
    if one.instant:  # it needs nothing else, and a cell must not be typed into another field
        screen.ask_for_missing_cell()
    return screen


def open_in_the_past(
    app: Shell, one: Procedure, texts: dict[str, str] | None, insertion: Correction
) -> "ProcedureScreen":
    """Open a procedure's form on the table as it stood where the entry is to be inserted."""
    from tracker.campaigns.earlier import EarlierCampaign
    from tracker.corrections.to_dos import TURN_KEY

    screen = screen_for(app, one)
    asked = {key: text for key, text in (texts or {}).items() if key != TURN_KEY}
    screen.start(one, EarlierCampaign(app.require_play().campaign, insertion), asked)
    app.open(screen, over_home=not texts)
    if one.instant:
        screen.ask_for_missing_cell()
    return screen


def screen_for(app: Shell, one: Procedure) -> "ProcedureScreen":
    """Return the screen whose layout suits a procedure."""
    if one.battle:
        name = "battle"
    elif one.is_sealed:
        name = "sealed"
    else:
        name = "roster" if one.roster else "form"
    return cast("ProcedureScreen", app.page(name))


def opens_a_screen(table: Table, call: Call) -> bool:
    """Whether a typed command is for the grid, or is only the name of a form that needs answers."""
    if is_for_grid(call.procedure, call.texts):
        return True
    if call.texts:
        return False
    fields, _ = call.procedure.read(table, {})
    return any(field.required and field.value is None for field in fields)


def run_shortcut(app: Shell, one: Procedure) -> None:
    """Open a procedure's form, or apply the procedure at once if it needs no answers."""
    if one is cells:
        open_charts(app, comes_back=False, is_guided=True)
        return
    if not one.instant or offers_a_choice(app.require_play().table, one):
        open_procedure(app, one)
        return
    asker = app.front

    def saved(entry: Entry) -> None:
        if app.front is asker:
            open_follow_up(app, entry)

    try:
        saving.perform(app, Call(one, {}), saved)
    except Question:
        open_form(app, one)


def offers_a_choice(table: Table, one: Procedure) -> bool:
    if one.asks(table):
        return True
    trial = table.scratch()
    with suppress(Refusal):
        one.run(trial, {})
    return bool(trial.narration.offers)


def open_follow_up(app: Shell, entry: Entry, lead: "FollowUp | None" = None) -> None:
    """Open the procedure that an entry calls for next, or else the next of the chain it is in."""
    from tracker.forms.procedure_form import FollowUp

    table = app.require_play().campaign.view
    known = on_offer(table)
    waiting = lead.waiting if lead else []
    coming = [item for item in guide.coming(table, entry, waiting) if item.procedure in known]
    if not coming:
        return
    first, *rest = coming
    screen = open_form(app, known[first.procedure], first.inputs)
    screen.make_follow_up(FollowUp(entry.text, first.text, [item.key for item in rest]))


def mark_as_to_do(app: Shell) -> None:
    """Make the form that a to-do has just opened take its keys as a follow-up would."""
    from screens.shell.forms.procedure import ProcedureScreen

    if isinstance(app.front, ProcedureScreen) and not app.front.form.is_typed_in:
        app.front.mark_as_to_do()


# Printed tables


def is_for_grid(one: Procedure, texts: Mapping[str, str] | None) -> bool:
    """Whether this is the `cells` procedure with no values typed."""
    return one is cells and not (texts or {}).get("values")


def open_tables(app: Shell, texts: Mapping[str, str], comes_back: bool) -> None:
    """Open the grid of the printed table that is named, the next to copy, or else the list."""
    if texts:
        fields, given = cells.read(app.require_play().campaign.view, texts)
        if problem := next((field.problem for field in fields if field.problem), None):
            raise problem
        if "table" in given:
            is_placed = "row" in texts or "column" in texts
            place = given["table"], given["row"], given["column"]
            app.open_page("grid", given["table"], place if is_placed else None)
            return
    copy_guide = app.require_play().campaign.rules.copy_guide
    open_charts(app, comes_back, is_guided=bool(copy_guide and copy_guide.replaces_list))


def open_charts(app: Shell, comes_back: bool, is_guided: bool) -> None:
    """Open the next chart of the game's guided copying, or else the list of charts."""
    campaign = app.require_play().campaign
    copy_guide = campaign.rules.copy_guide
    if is_guided and copy_guide and (unfinished := copy_guide.unfinished(campaign.view)):
        grid = app.page("grid")
        grid.start(unfinished[0], is_guided=True)
        app.open(grid, over_home=not comes_back)
        return
    listing = app.page("tables")
    listing.start()
    app.open(listing, over_home=not comes_back)


# Battles


def open_battle(app: Shell, bare: Table | None = None) -> None:
    """Ask which kind of battle, and open it in the campaign or else on the `bare` table."""
    if bare is None and rejoin_battle(app):
        return
    known = on_offer(bare or app.require_play().table)
    kinds = {key: one.name for key, one in known.items() if one.battle}
    if not kinds:
        raise Refusal("This game has no battles.")

    def start(key: str) -> None:
        if bare is None:
            open_procedure(app, known[key])
            return
        app.open_page("battle", known[key], bare)
        for warning in bare.narration.warnings:
            app.notices.warn(warning)

    if len(kinds) == 1:
        start(next(iter(kinds)))
    else:
        app.front.pick("Which kind of battle?", kinds, start)


def rejoin_battle(
    app: Shell, one: Procedure | None = None, texts: dict[str, str] | None = None
) -> "ProcedureScreen | None":
    """Open the battle under way, unless it is this terminal's alone and another is asked for."""
    play = app.require_play()
    form = play.battle
    if form is None or play.earlier:
        return None
    if not form.is_mine_alone:
        if texts or one not in (None, form.procedure):
            app.notices.warn("This battle is still under way. Finish it, or call it off.")
        return show_battle(app, form)
    if one is not form.procedure or (texts and texts != form.given) or form.is_blank:
        return None
    play.drafts.pop(form.procedure.id, None)
    screen = show_battle(app, form)
    screen.resume(form)
    return screen


def show_battle(app: Shell, form: "SharedBattle") -> "ProcedureScreen":
    screen = screen_for(app, form.procedure)
    screen.set_form(form)
    app.open(screen, over_home=True)
    return screen
