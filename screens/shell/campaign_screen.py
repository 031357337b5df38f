"""What every screen of an open campaign shares: the title bar, and the keys that play."""

from functools import lru_cache
from string import ascii_letters

from textual import events
from textual.binding import Binding
from textual.content import Content

from screens.shell import saving
from screens.shell.base import TrackerScreen, key_in_prose
from screens.shell.forms import launch
from screens.shell.standing_notices import (
    battle_notice,
    request_notices,
    sealed_notices,
    waiting_notice,
)
from screens.shell.title_bar import title_bar
from screens.text.notices import Notice
from screens.text.styled import BOLD, WARNING, wrap
from screens.widgets.binding import bind
from screens.widgets.glance.now import next_move
from tracker.campaigns.campaign import Entry
from tracker.commands import language
from tracker.commands.language import Call, Command, Correction, Reply, Timing
from tracker.errors import Unfilled
from tracker.rules.game import NEXT
from tracker.rules.procedure import Procedure
from tracker.state.table import Table
from tracker.views import clock, now, requests

PLAY_KEYS = [
    bind("space", "do('next')", "Go on to the next step", "next", id="next"),
    bind("N", "do('next stage')", "Finish this stage or phase", id="next-stage"),
    bind("u", "undo", "Undo", "undo", id="undo"),
    bind("U", "do('redo')", "Redo", id="redo"),
    bind("b", "battle", "Fight a battle", "battle", id="battle"),
    bind("a", "go('procedures')", "Record something else", "record", id="procedures"),
    bind("o", "go('owed')", "The to-do list", id="owed"),
    bind("n", "note", "Add a note to the log", id="note"),
    bind("colon", "command_line", "Type a command", "command", id="command-line"),
    bind("s", "go('sequence')", "The steps of the turn", id="sequence"),
    bind("t", "go('tracks')", "All tracks and reports", id="tracks"),
    bind("l", "go('log')", "The log, to read or correct", "log", id="log"),
    bind("c", "charts", "Graphs, and luck with the dice", "graphs", id="charts"),
    bind("r", "go('reference')", "Reference: look up a rule", id="reference"),
    bind("S", "go('scoreboard')", "Scoreboard, to read across a room", id="scoreboard"),
    bind("T", "go('clock')", "Time taken, by player and phase", id="clock"),
    bind("exclamation_mark", "agree", "Agree to a request", id="request.agree"),
    bind("percent_sign", "refuse", "Refuse a request, or withdraw yours", id="request.refuse"),
    bind("ampersand", "requests", "Read the requests in full", id="request.read"),
    bind("Z", "pause", "Pause the clock, or resume", "pause", id="pause"),
    bind("C", "countdown", "Countdown for this step", "countdown", id="countdown"),
    bind("at", "go('joining')", "Let friends join", id="host"),
]
# A game's shortcuts may take any other letter.
OWN_LETTERS = {each.key for each in Binding.make_bindings([*TrackerScreen.BINDINGS, *PLAY_KEYS])}

spare_keys = lru_cache(maxsize=1)(now.spare_keys)  # every letter's binding asks, at each key


class CampaignScreen(TrackerScreen):
    """A screen that shows the open campaign and can change it, but has no keys for play."""

    def __init__(self) -> None:
        super().__init__()
        self.play = self.tracker.require_play()
        self.campaign = self.play.campaign

    @property
    def table(self) -> Table:
        return self.play.table

    def heading(self, width: int) -> Content:
        return title_bar(self.play, width)

    def messages(self) -> list[Notice]:
        standing = waiting_notice(self.play) + self.battle_notice() + self.request_notices()
        return standing + super().messages()

    def request_notices(self) -> list[Notice]:
        """Only point to a request, since the keys that answer it do not work here."""
        if not requests.to_answer(self.campaign):
            return []
        return [Notice("→ A request waits for an answer on the home screen.", BOLD)]

    def battle_notice(self) -> list[Notice]:
        return battle_notice(self.play)

    def perform(self, command: str | Command, then: saving.Then = lambda entry: None) -> None:
        saving.perform(self.tracker, command, then)


class PlayScreen(CampaignScreen):
    BINDINGS = [
        *PLAY_KEYS,
        *(Binding(key, f"shortcut('{key}')") for key in ascii_letters if key not in OWN_LETTERS),
    ]

    def messages(self) -> list[Notice]:
        if self.play.earlier:
            escape = key_in_prose("back", "Escape")
            hint = f"Enter what was forgotten, with the usual keys. {escape} cancels."
            return [*super().messages(), Notice(hint, BOLD)]
        return super().messages() + sealed_notices(self.campaign)

    def request_notices(self) -> list[Notice]:
        answered = [Notice(f"! {said}", WARNING) for said in self.play.answered_in_name]
        return answered + ([] if self.play.earlier else request_notices(self.play))

    def before_key(self, event: events.Key) -> None:
        self.play.answered_in_name = []
        super().before_key(event)

    def shortcuts(self) -> dict[str, Procedure]:
        """Index by their keys the procedures that have one now: the game's, and the step's."""
        changed = self.tracker.user_settings.keys
        taken = frozenset({*OWN_LETTERS, *changed.values()})
        found = spare_keys(self.table, taken) | self.play.shortcuts()
        if changed:
            for _, binding in self._bindings:
                found.pop(changed.get(binding.id or "", ""), None)
        return found

    def procedure_keys(self) -> dict[str, str]:
        return {one.offered_as: key for key, one in self.shortcuts().items()}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "agree":
            return bool(requests.to_answer(self.campaign))
        if action == "refuse":
            return bool(requests.to_answer(self.campaign) or requests.own(self.campaign))
        if action == "requests":
            return bool(self.campaign.open_requests())
        return action != "shortcut" or parameters[0] in self.shortcuts()

    def action_shortcut(self, key: str) -> None:
        launch.run_shortcut(self.tracker, self.shortcuts()[key])

    def action_battle(self) -> None:
        launch.open_battle(self.tracker)

    def action_do(self, command: str) -> None:
        def saved(entry: Entry) -> None:
            if command == NEXT and self.table.setup.game.own:  # its upkeep may name what comes next
                launch.open_follow_up(self.tracker, entry)

        try:
            self.perform(next_move(self.table).command if command == NEXT else command, saved)
        except Unfilled as unfilled:
            start = unfilled.command

            def give(typed: str) -> None:
                self.perform(start + typed, lambda entry: self.action_do(command))

            self.ask(unfilled.question, give, does="go on")

    def action_undo(self) -> None:
        if self.play.waiting:
            self.play.waiting.pop()
            self.tracker.notices.tell("The change that was waiting is taken back.")
        else:
            self.perform("undo")

    def action_agree(self) -> None:
        self.perform(Reply("agree", requests.to_answer(self.campaign)[0].number))

    def action_refuse(self) -> None:
        request = (requests.to_answer(self.campaign) or requests.own(self.campaign))[0]
        self.perform(Reply("refuse", request.number))

    def action_requests(self) -> None:
        def lines(width: int) -> list[Content]:
            said = requests.lines(self.campaign)
            return [line for each in said for line in wrap(each, width, indent=2)]

        self.tracker.open_page("text", "Requests", lines)

    def action_pause(self) -> None:
        self.perform(Timing("resume" if clock.is_paused(self.campaign) else "pause"))

    def action_countdown(self) -> None:
        """Start the countdown that the step suggests, or else ask for the minutes."""
        self.campaign.require_player()

        def start(typed: str) -> None:
            self.perform(language.parse_timing("countdown", typed.strip(), self.table))

        if clock.countdown(self.campaign):
            self.ask("Minutes, or 0 to cancel:", start, "0", does="set")
        elif self.table.step.minutes:
            start("")
        else:
            self.ask("Minutes to count down:", start, does="start")

    def chosen_track(self) -> str:
        return ""

    def action_charts(self) -> None:
        self.tracker.open_page("charts", self.chosen_track())

    def action_note(self) -> None:
        self.ask("Note:", lambda typed: self.perform(f"note {typed}"))

    def action_command_line(self) -> None:
        from screens.shell.prompts import CommandLine
        from tracker.forms import battle_words

        def run(line: str) -> None:
            if not self.play.earlier and (done := battle_words.run(self.campaign, line)):
                self.tracker.notices.tell(done[-1] if isinstance(done, list) else done.text)
            elif isinstance(command := language.parse(line, self.table), Correction):
                self.tracker.open_page("correction", command, prompt=self.tracker.kept(CommandLine))
            elif isinstance(command, Call) and launch.opens_a_screen(self.table, command):
                launch.open_procedure(self.tracker, command.procedure, dict(command.texts))
            else:
                self.perform(line)
                if isinstance(command, Call) and command.procedure.hides_typing:
                    return  # or the next player at this keyboard could call it back
            self.play.commands.append(line)

        def complete(line: str) -> list[str]:
            return language.completions(line, self.table)

        prompt = self.tracker.kept(CommandLine)
        prompt.begin(run, complete, self.play.commands)
        self.tracker.open(prompt)
