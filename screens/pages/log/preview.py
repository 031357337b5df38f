"""What a revision would come to, shown before anything is saved."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Offset

from screens.pages.log.planner import Planner
from screens.pages.log.prospect import NowAndAfterwards, progress_lines, prospect_lines
from screens.shell.base import TrackerScreen
from screens.shell.campaign_screen import CampaignScreen
from screens.shell.play import Change
from screens.shell.reading import ReaderScreen
from screens.text import styled
from screens.text.styled import ERROR
from screens.widgets.binding import Hint, bind
from tracker import words
from tracker.campaigns.campaign import Entry
from tracker.commands.language import Revision
from tracker.corrections.editing import stamp
from tracker.errors import Refusal
from tracker.rules.dice import count_dice
from tracker.views import revision
from tracker.views.revision import Prospect

MOST_TOLD = 3  # things to do, in the message after it is saved


class PreviewScreen(ReaderScreen, CampaignScreen):
    BINDINGS = [
        bind("enter", "accept", "Accept it", "accept", id="revision.accept"),
        bind("o", "switch", "This entry only, or play the later ones again", id="revision.alone"),
        bind("d", "dice", "Type the dice that are lacking", id="revision.dice"),
        bind("escape", "back", "Back, with nothing saved or lost", "back", id="back"),
        Binding("y", "accept"),
        Binding("n", "back"),
    ]
    FOOTER = ["revision.accept", "revision.alone", "back", "help"]
    name_in_words = "Revision"
    holds_typing = True
    planner: Planner

    def __init__(self) -> None:
        super().__init__()
        self.number = 0
        self.prompt: TrackerScreen | None = None  # where its command was typed
        self.behind: TrackerScreen | None = None  # where to go once it is saved
        self._stamp = b""
        self._is_saved = False
        self._prospect: tuple[Planner, Prospect] | None = None

    def start(
        self, command: Revision, *, from_form: bool = False, prompt: TrackerScreen | None = None
    ) -> None:
        """A refusal that is known at once is raised, so that the player stays where they typed."""
        self.campaign.require_player()
        self.number = revision.subject(self.campaign, command)
        self._stamp = stamp(self.campaign, self.number)
        self._is_saved = False
        self.behind = self.tracker.open_screens[-2] if from_form else self.tracker.front
        self.prompt = prompt
        self.work_out(command, is_alone=False)
        if self.planner.problem:
            raise self.planner.problem

    def body(self) -> ComposeResult:
        tracks = NowAndAfterwards(lambda: (self.table, self.prospect()))
        yield Horizontal(self.reader, tracks, id="revision")

    def cursor(self) -> Offset:
        return self.reader.content_region.offset

    # The plan

    def work_out(self, command: Revision, is_alone: bool) -> None:
        self.planner = Planner(self, self.campaign, command, is_alone)
        self.planner.start()
        self.reader.start(self.title_words(), self.lines)

    def work_out_again(self, command: Revision, is_alone: bool) -> None:
        self.planner.call_off()
        self.work_out(command, is_alone)

    def update(self) -> None:
        planner = self.planner
        has_moved = planner.edition != revision.edition(self.campaign)
        if self._is_saved or self.is_outdated() or not (has_moved or planner.is_called_off):
            return
        self.work_out_again(planner.command, planner.is_alone)
        if has_moved:
            self.tracker.notices.warn("Another terminal has played, so this is worked out anew.")

    def is_outdated(self) -> bool:
        return stamp(self.campaign, self.number) != self._stamp

    def prospect(self) -> Prospect | None:
        planner = self.planner
        if planner.plan is None:
            return None
        if self._prospect is None or self._prospect[0] is not planner:
            self._prospect = planner, revision.prospect(self.campaign, planner.plan)
        return self._prospect[1]

    # Words

    def title_words(self) -> str:
        command = self.planner.command
        if command.backdates:
            return "Earlier entries, with the new cells"
        if self.planner.is_alone:
            return f"{'Amend' if command.command else 'Void'} entry {self.number} only"
        return f"{'Revise' if command.command else 'Strike'} entry {self.number}"

    def lines(self, width: int) -> list[Content]:
        if prospect := self.prospect():
            return prospect_lines(prospect, self.planner, self.key_for("revision.dice"), width)
        if self.planner.problem:
            return styled.wrap(f"✗ {self.planner.reason}", width, ERROR, 2)
        return progress_lines(self.planner, width)

    def hints(self) -> list[Hint]:
        """A narrow window has no room for the last, which is the help."""
        return super().hints()[:-1] if self.has_class("-narrow") else super().hints()

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "revision.alone" and self.has_class("-narrow"):
            return "play again" if self.planner.is_alone else "only this"
        if binding.id == "revision.alone":
            return "play the later ones again" if self.planner.is_alone else "this entry only"
        if binding.id == "back" and self.planner.is_working:
            return "call off"
        return binding.description

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "switch":
            return not self.planner.command.backdates
        if action == "dice":
            prospect = self.prospect()
            return prospect is not None and bool(prospect.dice_lacking)
        return action != "accept" or self.planner.problem is None

    def action_switch(self) -> None:
        self.work_out_again(self.planner.command, not self.planner.is_alone)

    def action_dice(self) -> None:
        prospect = self.prospect()
        assert prospect is not None
        number, count = next(iter(prospect.dice_lacking.items()))
        before = self.planner

        def given(typed: str) -> None:
            faces = [each for each in words.plain_marks(typed) if each not in ", "]
            if len(faces) != count:
                raise Refusal(f"Type {count_dice(count)}, not {len(faces)}.")
            dice = {**before.command.dice, number: [*before.command.dice.get(number, ()), *faces]}
            self.work_out_again(replace(before.command, dice=dice), before.is_alone)
            if problem := self.planner.problem:
                self.planner = before
                raise problem

        self.ask(f"{count_dice(count).capitalize()} more for entry {number}:", given)

    def action_back(self) -> None:
        self.planner.call_off()
        self.tracker.back()
        if self.prompt:
            self.tracker.open(self.prompt)

    def action_accept(self) -> None:
        plan = self.planner.plan
        if plan is None:
            raise Refusal("Not yet: it is still being worked out.")
        self.play.require_all_saved()
        self.play.make(Change(partial(self.campaign.accept, plan), partial(self.saved, plan.to_do)))

    def saved(self, to_do: list[str], entry: Entry) -> None:
        app = self.tracker
        self._is_saved = True
        if self in app.open_screens:
            while app.front is not self.behind and len(app.open_screens) > 1:
                app.back()
        app.notices.tell(entry.text)
        if len(to_do) > MOST_TOLD:
            to_do = [*to_do[: MOST_TOLD - 1], f"{len(to_do) - MOST_TOLD + 1} more in the log"]
        if to_do:
            app.notices.tell(f"At the table: {'; '.join(to_do)}")
