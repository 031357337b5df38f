"""How each screen is reached. Each is imported on first use, for a quick start."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from screens.shell.play import Play
from tracker.commands.language import Call, Revision
from tracker.errors import Refusal
from tracker.rules.general import procedures as on_offer
from tracker.rules.printed_tables import cells
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.narration import Place
from tracker.state.table import Table
from tracker.views import summary

if TYPE_CHECKING:
    from screens.app.main import TrackerApp
    from screens.shell.base import TrackerScreen
    from screens.shell.forms.procedure import ProcedureScreen


def open_play(app: "TrackerApp") -> Play:
    if app.play is None:
        raise Refusal("No campaign is open.")
    return app.play


# Outside a campaign


def campaigns(app: "TrackerApp") -> None:
    from screens.pages.campaigns.listing import CampaignsScreen

    app.open(app.kept(CampaignsScreen))


def new_campaign(app: "TrackerApp") -> None:
    from screens.pages.forms.new_campaign import NewCampaignScreen

    app.open(app.kept(NewCampaignScreen).start())


def help(app: "TrackerApp") -> None:
    from screens.pages.help import HelpScreen

    app.open(app.kept(HelpScreen).start(app.front))


def settings(app: "TrackerApp") -> None:
    from screens.pages.settings import SettingsScreen

    app.open(app.kept(SettingsScreen).start(app.front))


# The screens of a campaign


def home(app: "TrackerApp") -> None:
    from screens.pages.home.screen import HomeScreen

    app.open(app.kept(HomeScreen))


def overview(app: "TrackerApp") -> None:
    from screens.pages.home.overview import OverviewScreen

    app.go(app.kept(OverviewScreen).start())


def set_up(app: "TrackerApp", if_any: bool = False) -> None:
    from screens.pages.set_up import SetUpScreen

    if open_play(app).campaign.view.setup.game.checklist:
        app.go(app.kept(SetUpScreen).start())
    elif not if_any:
        raise Refusal("This campaign has no set-up checklist.")


def scoreboard(app: "TrackerApp") -> None:
    from screens.pages.scoreboard import ScoreboardScreen

    app.go(app.kept(ScoreboardScreen))


def sequence(app: "TrackerApp") -> None:
    from screens.pages.sequence import SequenceScreen

    app.go(app.kept(SequenceScreen).start())


def tracks(app: "TrackerApp", cell: tuple[str, str] | None = None) -> None:
    from screens.pages.tracks.screen import TracksScreen

    app.go(app.kept(TracksScreen).start(cell))


def charts(app: "TrackerApp", track: str) -> None:
    from screens.pages.charts import ChartsScreen

    app.go(app.kept(ChartsScreen).start(track))


def clock(app: "TrackerApp") -> None:
    from screens.pages.clock import ClockScreen

    app.go(app.kept(ClockScreen).start())


def result(app: "TrackerApp") -> None:
    from screens.pages.result import ResultScreen

    app.go(app.kept(ResultScreen))


def reference(app: "TrackerApp") -> None:
    from screens.pages.reference import ReferenceScreen

    app.go(app.kept(ReferenceScreen).start())


def log(app: "TrackerApp") -> None:
    from screens.pages.log.screen import LogScreen

    app.go(app.kept(LogScreen).start())


def revision(
    app: "TrackerApp",
    command: Revision,
    *,
    form: "TrackerScreen | None" = None,
    prompt: "TrackerScreen | None" = None,
) -> None:
    """Its preview. Escape leads back to the form or the prompt that it was typed in."""
    from screens.pages.log.preview import PreviewScreen

    open_play(app).campaign.require_player()
    behind = app.open_screens[-2] if form else app.front
    app.open(app.kept(PreviewScreen).start(command, behind, prompt))


def procedures(app: "TrackerApp") -> None:
    from screens.pages.procedures import ProceduresScreen

    app.go(app.kept(ProceduresScreen).start())


def owed(app: "TrackerApp") -> None:
    from screens.pages.to_dos import OwedScreen

    if not summary.owed(open_play(app).campaign.view):
        raise Refusal("Nothing is owed.")
    app.go(app.kept(OwedScreen).start())


# Printed tables


def is_for_grid(one: Procedure, texts: Mapping[str, str] | None) -> bool:
    """Whether it is `cells` with none typed."""
    return one is cells and not (texts or {}).get("values")


def opens_a_screen(table: Table, call: Call) -> bool:
    """Whether a typed command is for the grid, or is only the name of a form that needs answers."""
    if is_for_grid(call.procedure, call.texts):
        return True
    if call.texts:
        return False
    fields, _ = call.procedure.read(table, {})
    return any(field.required and field.value is None for field in fields)


def tables(app: "TrackerApp", texts: Mapping[str, str], comes_back: bool) -> None:
    """Their list, or the grid of the one that is named."""
    from screens.pages.tables.listing import TablesScreen

    if texts:
        fields, given = cells.read(open_play(app).campaign.view, texts)
        if problem := next((field.problem for field in fields if field.problem), None):
            raise problem
        if "table" in given:
            is_placed = "row" in texts or "column" in texts
            place = given["table"], given["row"], given["column"]
            grid(app, given["table"], place if is_placed else None)
            return
    show = app.open if comes_back else app.go
    show(app.kept(TablesScreen).start())


def grid(
    app: "TrackerApp", key: str, at: Place | None = None, then: Callable[[], object] = lambda: None
) -> None:
    from screens.pages.tables.grid import GridScreen

    open_play(app).campaign.require_player()
    app.open(app.kept(GridScreen).start(key, at, then))


# Procedures


def battle(app: "TrackerApp", bare: Table | None = None) -> None:
    """In the open campaign, or on a bare table."""
    if bare is None and rejoin_battle(app):
        return
    known = on_offer(bare or open_play(app).campaign.view)
    kinds = {key: one.name for key, one in known.items() if one.battle}
    if not kinds:
        raise Refusal("This game has no battles.")

    def start(key: str) -> None:
        if bare is None:
            procedure(app, known[key])
        else:
            standalone(app, known[key], bare)

    if len(kinds) == 1:
        start(next(iter(kinds)))
    else:
        app.front.pick("Battle:", kinds, start)


def rejoin_battle(
    app: "TrackerApp", one: Procedure | None = None, texts: dict[str, str] | None = None
) -> "ProcedureScreen | None":
    """Opens the battle under way, if that is the one to open."""
    if open_play(app).battle is None:
        return None
    from screens.pages.battle import live

    return live.rejoin(app, one, texts)


def form_screen(app: "TrackerApp", one: Procedure) -> "ProcedureScreen":
    """The kind of screen that a procedure is entered on."""
    if one.battle:
        from screens.pages.battle.screen import BattleScreen

        return app.kept(BattleScreen)
    if one.is_sealed:
        from screens.pages.forms.sealed import SealedScreen

        return app.kept(SealedScreen)
    from screens.shell.forms.procedure import PlainScreen

    if one.roster:
        from screens.pages.forms.roster import RosterScreen

        return app.kept(RosterScreen)
    return app.kept(PlainScreen)


def procedure(
    app: "TrackerApp", one: Procedure, texts: dict[str, str] | None = None, comes_back: bool = False
) -> None:
    """With inputs given, or `comes_back`, Escape leads to the screen in front. Or else home."""
    if is_for_grid(one, texts):
        tables(app, texts or {}, comes_back)
    else:
        form(app, one, texts, comes_back)


def form(
    app: "TrackerApp", one: Procedure, texts: dict[str, str] | None = None, comes_back: bool = False
) -> "ProcedureScreen":
    play = open_play(app)
    if one.battle and (joined := rejoin_battle(app, one, texts)):
        return joined
    way = play.campaign.rules.opens(play.campaign.view, one.id)
    if way != one.id and not texts:
        one = on_offer(play.campaign.view)[way]
    screen = form_screen(app, one)
    draft = play.drafts.pop(one.id, None)
    is_current = draft and draft.position == paths.position(play.campaign.view.state)
    if draft and is_current and (not texts or texts == draft.form.given):
        screen.resume(draft.form)
    else:
        screen.start(one, play.campaign, texts)
    if texts or comes_back:
        app.open(screen)
    else:
        app.go(screen)
    if one.instant:  # it needs nothing else, and a cell must not be typed into another field
        screen.ask_for_missing_cell()
    return screen


def standalone(app: "TrackerApp", one: Procedure, bare: Table) -> None:
    app.open(form_screen(app, one).start(one, bare))
    for warning in bare.narration.warnings:
        app.notices.warn(warning)
