"""What every page of an open campaign shares: the title bar, and the keys that play."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from rich.style import Style

from screens import ink
from screens.ink import BOLD, DIM, ERROR, KEY, WARNING, Line, span
from screens.page import Key, Page
from screens.prompts import Ask, CommandLine, Confirm
from tracker.campaigns.campaign import Campaign
from tracker.commands import language
from tracker.commands.language import Command
from tracker.errors import Refusal
from tracker.rules.game import rules_of
from tracker.rules.general import procedures
from tracker.state.table import Table
from tracker.views import summary

if TYPE_CHECKING:
    from screens.desk import Desk


def color(table: Table, faction: str) -> Style:
    return ink.COLORS[table.setup.colors.get(faction, "white")]


def title_bar(desk: "Desk", campaign: Campaign, width: int) -> Line:
    table, viewer = campaign.view, campaign.viewer
    state = span("NOT SAVED", ERROR) if desk.lasting else span("saved", DIM)
    if viewer.peeking:
        state = span(f"PEEKING: {table.name(viewer.peeking)}", WARNING)
    when = "Game over" if table.finished else summary.when(table)
    outlook = "" if table.finished else rules_of(table).outlook(table)
    right = [span(when, BOLD), span(f" · {outlook}" * bool(outlook)), span("   "), state, span(" ")]
    role = "watching" if viewer.watch else table.setup.seat_name(viewer.seat)
    left = [span(f" [{role}]" * bool(role), KEY), span(f" {campaign.name}", BOLD)]
    game = span(f" · {table.setup.game.name}", DIM)
    room = width - ink.length(right) - 1
    if table.setup.game.name not in campaign.name and ink.length([*left, game]) < room:
        left.append(game)
    return [*ink.fit(left, room), span(" "), *right]


def perform(
    desk: "Desk", campaign: Campaign, command: str | Command, then_back: bool = False
) -> None:
    """Saves a command, and tells the player what the page in front may not show."""
    entry = campaign.do(command, as_seen=True)
    desk.lasting = ""
    if then_back:
        desk.back()
    if len(desk.pages) > 1:
        desk.tell(entry.text)
    for warning in filter(None, (*entry.warnings, campaign.take_notice())):
        desk.warn(warning)


class PlayPage(Page):
    def __init__(self, desk: "Desk", campaign: Campaign) -> None:
        super().__init__(desk)
        self.campaign = campaign

    @property
    def table(self) -> Table:
        return self.campaign.view

    def heading(self, width: int) -> Line:
        return title_bar(self.desk, self.campaign, width)

    def perform(self, command: str | Command) -> None:
        """It asks before undoing what another seat did."""
        apply = partial(perform, self.desk, self.campaign, command)
        if theirs := self.campaign.others_entry(command):
            who = self.table.setup.seat_name(theirs.seat) or "the shared screen"
            self.ask(
                Confirm(
                    f"Entry {theirs.id} is from {who}: {theirs.text}. Undo it?",
                    self.unless_moved(apply),
                )
            )
        else:
            apply()

    def unless_moved(self, action: Callable[[], object]) -> Callable[[], None]:
        """An answer holds only for the ledger that the question was about."""
        length = self.campaign.ledger.length

        def checked() -> None:
            if self.campaign.ledger.length != length:
                raise Refusal("Not done: another terminal has made an entry since.")
            action()

        return checked

    def bindings(self) -> list[Key]:
        routes, do = self.desk.routes, self.perform
        quick = {
            summary.shortcut(self.table, key): one for key, one in procedures(self.table).items()
        }
        return [
            Key(" ", "Next step", partial(do, "next")),
            Key("N", "Finish this stage or phase", partial(do, "next stage")),
            Key("u", "Undo", partial(do, "undo")),
            Key("U", "Redo", partial(do, "redo")),
            Key("b", "Battle", routes.battle),
            Key("a", "All procedures", routes.procedures),
            *(Key(key, one.name, partial(routes.quick, one)) for key, one in quick.items() if key),
            Key("o", "What is owed", routes.owed),
            Key("n", "Add a note to the log", self.note),
            Key(":", "Command line", self.command_line),
            Key("s", "Sequence", routes.sequence),
            Key("t", "Tracks", routes.tracks),
            Key("l", "Log", routes.log),
            Key("c", "Charts and luck", lambda: routes.charts(self.chosen_track())),
            Key("r", "Reference", routes.reference),
            *super().bindings(),
        ]

    def chosen_track(self) -> str:
        return ""

    def note(self) -> None:
        self.ask(Ask("Note:", lambda text: self.perform(f"note {text}")))

    def command_line(self) -> None:
        def run(line: str) -> None:
            self.perform(line)
            self.desk.history.append(line)

        def complete(line: str) -> list[str]:
            return language.completions(line, self.table)

        self.ask(CommandLine(run, complete, self.desk.history))
