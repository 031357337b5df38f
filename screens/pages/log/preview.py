"""What a correction would come to, shown before anything is saved."""

from collections.abc import Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from screens.pages.log.planner import Planner
from screens.pages.log.preview_panels import NowAndAfterwards, progress_lines, prospect_lines
from screens.shell import saving
from screens.shell.base import TrackerScreen, key_in_prose
from screens.shell.campaign_screen import CampaignScreen
from screens.shell.reading import ReaderScreen
from screens.text import styled
from screens.text.styled import ERROR, WARNING
from screens.widgets.binding import bind
from tracker import words
from tracker.campaigns.campaign import Entry
from tracker.commands.language import Correction
from tracker.corrections.editing import stamp
from tracker.errors import Refusal, explain
from tracker.rules.dice import count_dice
from tracker.views import correction
from tracker.views.correction import Prospect


class PreviewScreen(ReaderScreen, CampaignScreen):
    BINDINGS = [
        bind("enter", "accept", "Save the correction", "accept", id="revision.accept"),
        bind("d", "dice", "Type the missing dice yourself", id="revision.dice"),
        bind("escape", "back", "Go back without saving", "back", id="back"),
        Binding("y", "accept"),
        Binding("n", "back"),
    ]
    FOOTER = ["revision.accept", "back", "help"]
    name_in_words = "Correction"
    holds_typing = True
    planner: Planner

    def __init__(self) -> None:
        super().__init__()
        self.number = 0
        self.prompt: TrackerScreen | None = None  # where its command was typed
        self.then: Callable[[Entry], object] | None = None  # what follows once it is saved
        self._stamp = b""
        self._is_saved = False
        self._may_show = False  # the secrets that it would make public
        self._prospect: tuple[Planner, Prospect] | None = None

    def start(
        self,
        command: Correction,
        *,
        prompt: TrackerScreen | None = None,
        then: Callable[[Entry], object] | None = None,
    ) -> None:
        """Work it out. A refusal is raised here, so that the player stays where they typed."""
        self.campaign.require_player()
        self.number = correction.subject(self.campaign, command)
        self._stamp = stamp(self.campaign, self.number)
        self._is_saved = False
        self._may_show = False
        self.prompt = prompt
        self.then = then
        self.work_out(command)
        if problem := self.problem():
            raise problem

    def body(self) -> ComposeResult:
        tracks = NowAndAfterwards(lambda: (self.table, self.prospect()))
        yield Horizontal(self.reader, tracks, id="revision")

    # The plan

    def work_out(self, command: Correction) -> None:
        self.planner = Planner(self, self.campaign, command)
        self.planner.start()
        self.reader.start(self.title_words(), self.lines)

    def update(self) -> None:
        planner = self.planner
        has_moved = planner.edition != correction.edition(self.campaign)
        if self._is_saved or self.is_outdated() or not (has_moved or planner.is_called_off):
            return
        planner.call_off()
        self.work_out(planner.command)
        if has_moved:
            self.tracker.notices.warn(
                "Someone has played on another terminal, so this preview is new."
            )

    def is_outdated(self) -> bool:
        return stamp(self.campaign, self.number) != self._stamp

    def problem(self) -> Exception | None:
        """Return why the correction cannot be made, once any dice that it tells are on record."""
        if isinstance(self.planner.problem, Refusal):
            self.campaign.note_previewed(self.planner.problem)
        return self.planner.problem

    def secrets_to_show(self) -> str:
        """Name whose secrets the preview would show, if the table has yet to be asked."""
        plan = self.planner.plan
        return "" if plan is None or self._may_show else correction.unseen(self.campaign, plan)

    def prospect(self) -> Prospect | None:
        planner = self.planner
        if planner.plan is None or self.secrets_to_show():
            return None
        if self._prospect is None or self._prospect[0] is not planner:
            self.campaign.note_previewed(planner.plan)
            self._prospect = planner, correction.prospect(self.campaign, planner.plan)
        return self._prospect[1]

    # Words

    def title_words(self) -> str:
        command = self.planner.command
        if command.backdates:
            return "Earlier entries, with the new chart values"
        if command.due_at:
            return "Recording this late changes later entries"
        if command.inserts:
            return f"Insert before entry {self.number}"
        return f"{'Correct' if command.command else 'Remove'} entry {self.number}"

    def lines(self, width: int) -> list[Content]:
        if prospect := self.prospect():
            return prospect_lines(prospect, self.planner, self.key_for("revision.dice"), width)
        if problem := self.problem():
            return styled.wrap(f"✗ {explain(problem)}", width, ERROR, 2)
        if names := self.secrets_to_show():
            said = f"This shows everyone a secret of {names}, even if you do not save it."
            how = f"{key_in_prose('revision.accept', 'Enter')} shows it, and the log will say so."
            return styled.wrap(f"{said} {how}", width, WARNING)
        return progress_lines(self.planner, width)

    def footer_word(self, binding: Binding) -> str:
        if binding.id == "back" and self.planner.is_working:
            return "cancel"
        if binding.id == "revision.accept" and self.secrets_to_show():
            return "show it"
        if binding.id == "revision.accept" and self.planner.plan and self.planner.plan.need:
            return "ask"
        return binding.description

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "dice":
            prospect = self.prospect()
            return prospect is not None and bool(prospect.dice_lacking)
        return action != "accept" or self.planner.problem is None

    def action_dice(self) -> None:
        prospect = self.prospect()
        assert prospect is not None
        number, count = next(iter(prospect.dice_lacking.items()))
        before = self.planner

        def given(typed: str) -> None:
            faces = words.plain_marks(typed).replace(",", " ").split()
            if len(faces) != count:  # they are run together, with one key for each
                faces = list("".join(faces))
            if len(faces) != count:
                raise Refusal(f"Type {count_dice(count)}, not {len(faces)}.")
            dice = {**before.command.dice, number: [*before.command.dice.get(number, ()), *faces]}
            self.work_out(replace(before.command, dice=dice))
            if problem := self.problem():
                self.planner = before
                raise problem

        self.ask(f"{count_dice(count).capitalize()} more for entry {number}:", given, does="go on")

    def action_back(self) -> None:
        self.planner.call_off()
        self.tracker.back()
        if self.prompt:
            self.tracker.open(self.prompt)

    def action_accept(self) -> None:
        plan = self.planner.plan
        if plan is None:
            raise Refusal("Wait a moment: the correction is still being calculated.")
        if names := self.secrets_to_show():
            self.campaign.log_look(correction.look_at(names))
            self._may_show = True
            self._stamp = stamp(self.campaign, self.number)
            self.work_out(plan.command)
            return
        saving.accept(self.tracker, plan, self.saved)

    def saved(self, entry: Entry) -> None:
        self._is_saved = True
        if self.tracker.front is self:
            self.tracker.back()
        if self.then:
            self.then(entry)
