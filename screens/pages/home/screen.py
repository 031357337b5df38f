"""The table at a glance: who acts and what they can do, the scores, and what is in force."""

from string import ascii_letters

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from screens.pages.home.greeting import greeting
from screens.shell.forms import launch
from screens.shell.peeking import ask_to_peek
from screens.shell.track_keys import TrackGrid, TrackKeysScreen
from screens.widgets.binding import Hint, bind
from screens.widgets.figures import Cell, shown_tracks
from screens.widgets.glance.layout import AtAGlance, Glance
from tracker.errors import Refusal
from tracker.rules.name_checks import in_use
from tracker.state import paths
from tracker.state.setup import TABLE
from tracker.views import summary


class HomeScreen(TrackKeysScreen):
    BINDINGS = [
        bind("enter", "step_procedure", "Do this step: the first thing offered", id="step"),
        bind(
            "tab",
            "go('overview')",
            "All that does not fit: the step, what is in force, the panels",
            id="overview",
        ),
        bind("slash", "by_name", "Places and cards by name", id="named"),
        bind("number_sign", "go('set-up')", "The set-up checklist", id="set-up"),
        bind("escape", "back", "Back to the campaign list", id="back"),
    ]
    FOOTER = [
        "next",
        "raise",
        "battle",
        "procedures",
        "undo",
        "log",
        "command-line",
        "help",
        "quit",
    ]
    ALSO_IN_HELP = ["named", "scoreboard", "charts"]
    name_in_words = "Home"
    gives_way_to_battle = True

    def __init__(self) -> None:
        super().__init__()
        self._followed: object = None
        self._has_chosen_track = False  # the player has moved the cursor to another track

    def body(self) -> ComposeResult:
        yield AtAGlance(self.glance, self.key_for)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "by_name":
            return bool(self.campaign.rules.ledger_name or in_use(self.table))
        return super().check_action(action, parameters)

    def action_by_name(self) -> None:
        self.action_go("ledger" if self.campaign.rules.ledger_name else "named")

    def hints_for(self, binding_ids: list[str]) -> list[Hint]:
        """Leave out battles in a game that has none, and moving on while the rules forbid it."""
        rules = self.campaign.rules
        left_out = set()
        if not any(one.battle for one in rules.procedures):
            left_out.add("battle")
        if self.table.finished or rules.forbids_next(self.table):
            left_out.add("next")
        return super().hints_for([each for each in binding_ids if each not in left_out])

    def shown(self) -> None:
        self.campaign.peek(None)

    def glance(self) -> Glance:
        earlier = self.play.earlier
        last_entry = earlier.insertion.number - 1 if earlier else self.campaign.length
        return Glance(
            self.campaign, self.table, last_entry, self.cell, self.procedure_keys(), self.greeting
        )

    def greeting(self, width: int) -> list[Content]:
        return greeting(self, width)

    def grid(self) -> TrackGrid:
        table = self.table
        tracks = shown_tracks(table)
        of_factions = [
            [(faction, each.id) if table.setup.has(faction, each.id) else None for each in tracks]
            for faction in summary.in_order(table)
        ]
        return [*of_factions, [(TABLE, each.id) for each in summary.shared_tracks(table)]]

    def update(self) -> None:
        self.move_cursor_with_play()

    def move_cursor_with_play(self) -> None:
        """When play moves, put the cursor on the step's track for the acting faction."""
        table = self.table
        where = paths.position(table.state), table.active
        if where == self._followed and self.has_cell():
            return
        self._followed = where
        self._has_chosen_track = False
        self.amount = ""
        cells = [cell for row in self.grid() for cell in row if cell]
        mains = [(faction, table.setup.main_track(faction)) for faction in table.factions]
        wanted = summary.cursor_cells(table)
        wanted += [cell for cell in cells if cell[0] in table.active]
        self.cell = next(cell for cell in (*wanted, self.cell, *mains, *cells) if cell in cells)

    def before_key(self, event: events.Key) -> None:
        self.move_cursor_with_play()
        super().before_key(event)
        if event.key in set(ascii_letters) and event.key not in self.active_bindings:
            self.tracker.notices.warn(
                f"Key {event.key} does nothing here. Key {self.key_for('help')} lists the keys."
            )

    def select(self, cell: Cell) -> None:
        if any(cell in row for row in self.grid()):
            self.cell = cell
            self._has_chosen_track = True
        else:
            self.tracker.open_page("tracks", cell)

    def action_move(self, down: int, right: int) -> None:
        track = self.cell[1]
        super().action_move(down, right)
        if self.cell[1] != track:
            self._has_chosen_track = True

    def chosen_track(self) -> str:
        return self.cell[1] if self._has_chosen_track else ""

    def action_peek(self) -> None:
        faction = self.cell[0]
        tracks = self.table.setup.tracks_of(faction)
        secret = [track for track in tracks if track.secret and not track.rows]
        kept = [track for track in secret if self.table.keeps(faction, track.id)]
        on_own_sheet = [track for track in kept if track.optional]
        first = on_own_sheet[:1] or (kept or secret)[-1:]
        cell = (faction, first[0].id) if first else self.cell
        ask_to_peek(self, faction, lambda: self.tracker.open_page("tracks", cell))

    def action_back(self) -> None:
        """Ask before leaving the campaign, since one Escape too many is easily pressed."""
        if self.play.earlier:
            self.tracker.open_page("log", self.play.earlier.insertion.number)
            return
        if not self.campaign.viewer.is_host:
            raise Refusal(
                f"This terminal has only this campaign. Key {self.key_for('quit')} quits."
            )
        self.play.require_all_saved()
        question = "Leave the lesson?" if self.tracker.is_in_lesson else "Go to the campaign list?"
        self.confirm(self.play.guests_warning() + question, self.tracker.leave_play)

    def takes_enter_after_saving(self) -> bool:
        """Go straight on only if someone is waiting for this step, such as the next couple."""
        one = summary.step_procedure(self.table)
        return bool(one and one.queue(self.table))

    def action_step_procedure(self) -> None:
        if one := summary.step_procedure(self.table):
            launch.open_procedure(self.tracker, one)
        elif self.table.finished:
            self.tracker.open_page("result")
        elif summary.owed(self.table):
            self.tracker.open_page("owed")
        else:
            self.campaign.require_player()
            key = self.key_for("next").capitalize()
            raise Refusal(f"This step has nothing to record. Press {key} when it is done.")
