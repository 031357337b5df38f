"""What every screen of an open campaign shares: the title bar, and the keys that play."""

from collections.abc import Callable
from functools import partial
from string import ascii_letters

from textual.binding import Binding
from textual.content import Content

from screens.app import routes
from screens.shell import saving
from screens.shell.base import TrackerScreen
from screens.shell.keys import bind, named
from screens.shell.play import Play
from screens.shell.sealed_notices import sealed_notices
from screens.text import styled
from screens.text.notices import Notice
from screens.text.styled import BOLD, DIM, ERROR, KEY, WARNING, span
from screens.widgets.clock import clock_mark
from tracker.commands import language
from tracker.commands.language import Call, Command, Revision, Timing
from tracker.errors import Refusal
from tracker.rules.game import NEXT, rules_of
from tracker.state.table import Table
from tracker.views import battles, clock, summary

OWN_LETTERS = "NuUbaonstlcrSqTZC"  # a game's shortcuts may take any other
SHORTEST_NAME = 8  # columns of the campaign's name that the title bar keeps


def save_state(play: Play) -> Content:
    peeking = play.campaign.viewer.peeking
    if play.notices.unsaved:
        return span("NOT SAVED", ERROR)
    if play.waiting:
        return span("WAITING", WARNING)
    if play.grid and play.grid.typed:
        return span(f"{len(play.grid.typed)} to save", BOLD)
    if peeking:
        return span(f"PEEKING: {play.campaign.view.name(peeking)}", WARNING)
    return span("saved", DIM)


def dates(table: Table) -> list[Content]:
    """Ways to say where the game stands, from the fullest to none."""
    if table.finished:
        return [span("Game over", BOLD), styled.BLANK]
    when = summary.when(table)
    outlook = rules_of(table).outlook(table)
    turn = f"{table.setup.game.turn_name} {table.turn}"
    shorter = [span(each, BOLD) for each in (when, when.partition(" · ")[0], turn, "")]
    return [styled.line(shorter[0], f" · {outlook}"), *shorter] if outlook else shorter


def seat_mark(play: Play) -> Content:
    viewer = play.campaign.viewer
    role = "watching" if viewer.watch else play.campaign.setup.seat_name(viewer.seat)
    return span(f" [{role}]", KEY) if role else styled.BLANK


def title_bar(play: Play, width: int) -> Content:
    """The seat, the clock's mark and the save state are never cut.

    The date gives way, and then the name.
    """
    campaign = play.campaign
    table = campaign.view
    seat = seat_mark(play)
    name = span(f" {campaign.name}", BOLD)
    state = styled.join(filter(None, [clock_mark(campaign), save_state(play)]))
    room = width - seat.cell_length - state.cell_length - 4
    least = min(name.cell_length, max(SHORTEST_NAME, width // 4))
    when = next((each for each in dates(table) if each.cell_length + least < room), styled.BLANK)
    room -= when.cell_length + 1
    game = table.setup.game.name
    with_game = styled.line(name, span(f" · {game}", DIM))
    if game not in campaign.name and with_game.cell_length < room:
        name = with_game
    return styled.line(seat, styled.fit(name, room), " ", when, "   ", state, " ")


def mending_bar(play: Play, number: int, then: Table, width: int) -> Content:
    """The title bar of a form that mends an old entry, on the table as it stood then."""
    left = styled.line(seat_mark(play), span(f" MENDING entry {number}", WARNING))
    state = save_state(play)
    room = width - state.cell_length - 4
    turn = f"{then.setup.game.turn_name} {then.turn}"
    ways = [f"as things stood in {turn} · {then.step.name}", turn]
    when = next((each for each in ways if left.cell_length + len(each) < room), "")
    return styled.line(styled.fit(left, room - len(when)), span(when, BOLD), "   ", state, " ")


def waiting_notice(play: Play) -> list[Notice]:
    if not play.waiting:
        return []
    changes = "this change" if len(play.waiting) == 1 else f"{len(play.waiting)} changes"
    said = (
        f"! Waiting to save {changes}: another tracker holds this campaign. "
        "If it is stopped, as by Ctrl+Z, resume it or end it. Outside a form, undo takes it back."
    )
    return [Notice(said, WARNING)]


def battle_notice(play: Play) -> list[Notice]:
    """For a screen that does not show the battle under way."""
    campaign = play.campaign
    battle = campaign.battle
    if battle is None or not play.shows_battle:
        return []
    key = named("battle", "b")
    if battle.owed_by in campaign.own_answers():
        return [Notice(f"▶ Your answer is due (key {key}). {battle.title}.", WARNING)]
    return [Notice(f"→ {battles.status(campaign)} Key {key} shows it.", BOLD)]


class CampaignScreen(TrackerScreen):
    """It shows the open campaign and can change it, but binds none of the keys that play."""

    def __init__(self) -> None:
        super().__init__()
        self.play = routes.open_play(self.tracker)
        self.campaign = self.play.campaign

    @property
    def table(self) -> Table:
        return self.campaign.view

    def heading(self, width: int) -> Content:
        return title_bar(self.play, width)

    def messages(self) -> list[Notice]:
        return waiting_notice(self.play) + self.battle_notice() + super().messages()

    def battle_notice(self) -> list[Notice]:
        return battle_notice(self.play)

    def perform(self, command: str | Command, then: Callable[[], object] | None = None) -> None:
        """Saves a command. It asks before undoing what another seat did."""
        apply = partial(saving.perform, self.tracker, command, then)
        theirs = self.campaign.others_entry(command)
        if theirs is None:
            apply()
            return
        who = self.table.setup.seat_name(theirs.seat) or "the shared screen"
        question = f"Entry {theirs.id} is from {who}: {theirs.text}. Undo it?"
        if theirs.seat == self.campaign.viewer.seat:
            question = f"Entry {theirs.id} showed the others' answers. Undo it? They will be told."
        self.confirm(question, self.unless_moved(apply))

    def unless_moved(self, action: Callable[[], object]) -> Callable[[], None]:
        """An answer holds only for the entries that the question was about."""
        length = self.campaign.length

        def checked() -> None:
            if self.campaign.length != length:
                raise Refusal("Not done: another terminal has made an entry since.")
            action()

        return checked


class PlayScreen(CampaignScreen):
    BINDINGS = [
        bind("space", "do('next')", "Next step", "next", id="next"),
        bind("N", "do('next stage')", "Finish this stage or phase", id="next-stage"),
        bind("u", "undo", "Undo", "undo", id="undo"),
        bind("U", "do('redo')", "Redo", id="redo"),
        bind("b", "go('battle')", "Battle", "battle", id="battle"),
        bind("a", "go('procedures')", "All procedures", "all", id="procedures"),
        bind("o", "go('owed')", "What is owed", id="owed"),
        bind("n", "note", "Add a note to the log", id="note"),
        bind("colon", "command_line", "Command line", "cmd", id="command-line"),
        bind("s", "go('sequence')", "Sequence", id="sequence"),
        bind("t", "go('tracks')", "Tracks", id="tracks"),
        bind("l", "go('log')", "Log", "log", id="log"),
        bind("c", "charts", "Charts and luck", id="charts"),
        bind("r", "go('reference')", "Reference", id="reference"),
        bind("S", "go('scoreboard')", "Scoreboard, to read across a room", id="scoreboard"),
        bind("T", "go('clock')", "Time taken, by player and phase", id="clock"),
        bind("Z", "pause", "Pause the clock, or resume", "pause", id="pause"),
        bind("C", "countdown", "Countdown for this step", "countdown", id="countdown"),
        *(Binding(key, f"shortcut('{key}')") for key in ascii_letters if key not in OWN_LETTERS),
    ]

    def messages(self) -> list[Notice]:
        return super().messages() + sealed_notices(self.campaign)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "shortcut" or parameters[0] in self.play.shortcuts()

    def action_shortcut(self, key: str) -> None:
        saving.by_own_key(self.tracker, self.play.shortcuts()[key])

    def action_go(self, route: str) -> None:
        getattr(routes, route)(self.tracker)

    def action_do(self, command: str) -> None:
        self.perform(rules_of(self.table).opens(self.table, NEXT) if command == NEXT else command)

    def action_undo(self) -> None:
        if self.play.waiting:
            self.play.waiting.pop()
            self.tracker.notices.tell("The change that was waiting is taken back.")
        else:
            self.perform("undo")

    def action_pause(self) -> None:
        self.perform(Timing("resume" if clock.is_paused(self.campaign) else "pause"))

    def action_countdown(self) -> None:
        """It starts the one that the step suggests, or else asks."""
        self.campaign.require_player()

        def start(typed: str) -> None:
            self.perform(language.parse_timing("countdown", typed.strip(), self.table))

        if clock.countdown(self.campaign):
            self.ask("Minutes, or 0 to cancel:", start, "0")
        elif self.table.step.minutes:
            start("")
        else:
            self.ask("Minutes to count down:", start)

    def chosen_track(self) -> str:
        return ""

    def action_charts(self) -> None:
        routes.charts(self.tracker, self.chosen_track())

    def action_note(self) -> None:
        self.ask("Note:", lambda typed: self.perform(f"note {typed}"))

    def action_command_line(self) -> None:
        from screens.shell.prompts import CommandLine
        from tracker.forms import battle_words

        def run(line: str) -> None:
            if done := battle_words.run(self.campaign, line):
                self.tracker.notices.tell(done[-1] if isinstance(done, list) else done.text)
            elif isinstance(command := self.campaign.parse(line), Revision):
                routes.revision(self.tracker, command, prompt=self.tracker.kept(CommandLine))
            elif isinstance(command, Call) and routes.opens_a_screen(self.table, command):
                routes.procedure(self.tracker, command.procedure, dict(command.texts))
            else:
                self.perform(line)
                if isinstance(command, Call) and command.procedure.is_sealed:
                    return  # or the next player at this keyboard could call it back
            self.play.commands.append(line)

        def complete(line: str) -> list[str]:
            return language.completions(line, self.table)

        self.tracker.open(self.tracker.kept(CommandLine).begin(run, complete, self.play.commands))
