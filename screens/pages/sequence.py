"""The whole turn. Enter plays forward to the chosen step."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from screens.shell.campaign_screen import PlayScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, WARNING, span
from screens.widgets.binding import bind
from screens.widgets.pane import Pane
from screens.widgets.steps import outline
from tracker.rules import sequence
from tracker.state.setup import Step
from tracker.state.table import Table
from tracker.views import summary

PAGE = 10  # steps
FAR = 1000


class TurnPlan(NamedTuple):
    table: Table
    choices: list[Step | None]
    chosen: Step | None  # None stands for the next turn


class SequenceScreen(PlayScreen):
    BINDINGS = [
        bind(
            "enter",
            "play",
            "Go on to the chosen step, finishing those before it",
            "go on to it",
            id="sequence.play",
        ),
        bind("up", "move(-1)", "The step above", "choose", id="sequence.up", shown_as="↑↓"),
        bind("down", "move(1)", "The step below", id="sequence.down"),
        bind("pageup", f"move(-{PAGE})", f"{PAGE} steps up", id="sequence.page-up"),
        bind("pagedown", f"move({PAGE})", f"{PAGE} steps down", id="sequence.page-down"),
        bind("home", f"move(-{FAR})", "The first step", id="sequence.first"),
        bind("end", f"move({FAR})", "The next turn", id="sequence.last"),
    ]
    FOOTER = ["sequence.play", "sequence.up", "next", "back", "help"]
    name_in_words = "Sequence"

    def __init__(self) -> None:
        super().__init__()
        self.distance = 0  # of the cursor from the present step, so that it moves on with play

    def start(self) -> None:
        self.distance = 0

    def body(self) -> ComposeResult:
        yield Container(
            TurnList(self.turn_plan),
            StepList(self.turn_plan),
            StepDetail(self.turn_plan, self.key_for),
            id="sequence",
        )

    def turn_plan(self) -> TurnPlan:
        return TurnPlan(self.table, self.choices(), self.chosen())

    def choices(self) -> list[Step | None]:
        """List this turn's steps, followed by None for the next turn."""
        return [*sequence.plan(self.table), None]

    def chosen(self) -> Step | None:
        choices = self.choices()
        at = choices.index(self.table.step) + self.distance
        return choices[max(0, min(len(choices) - 1, at))]

    def action_move(self, by: int) -> None:
        choices = self.choices()
        at = max(0, min(len(choices) - 1, choices.index(self.chosen()) + by))
        self.distance = at - choices.index(self.table.step)

    def action_play(self) -> None:
        step = self.chosen()
        if step == self.table.step:
            self.tracker.back()
        else:
            self.perform(
                f"next to {step.id}" if step else "next turn", lambda _: self.tracker.home()
            )


def next_turn(table: Table) -> str:
    return f"Next {table.setup.game.turn_name.lower()}"


class TurnList(Pane[TurnPlan]):
    def draw(self, width: int, height: int) -> list[Content]:
        table = self.data.table
        game = table.setup.game
        self.caption(f"{game.turn_name}s")
        last = max(table.turn, table.rules.last_turn(table))
        turns = range(min(table.turn, table.setup.scenario.first_turn), last + 1)
        lines = []
        for at in styled.window(len(turns), turns.index(table.turn), height):
            turn = turns[at]
            name = "  ".join([f"{turn:>{len(str(last))}}", *game.turn_labels[turn - 1 : turn]])
            if turn == table.turn:
                lines.append(span(f"▶ {name}", BOLD))
            else:
                lines.append(span(f"✓ {name}", DIM) if turn < table.turn else span(f"  {name}"))
        return lines


class StepList(Pane[TurnPlan]):
    def draw(self, width: int, height: int) -> list[Content]:
        table = self.data.table
        chosen = self.data.chosen
        steps = outline(table)
        lines = [each.line for each in steps]
        lines.append(span(f"  {next_turn(table)}"))
        at = next((n for n, each in enumerate(steps) if chosen and each.step == chosen), len(steps))
        shown = styled.window(len(lines), at, height)
        self.caption("Sequence", styled.place_note(shown, len(lines)))
        return [styled.marked(lines[n], n == at, width) for n in shown]


class StepDetail(Pane[TurnPlan]):
    def draw(self, width: int, height: int) -> list[Content]:
        step = self.data.chosen
        on_the_way = self.on_the_way(step, width)
        if step is None:
            self.caption(next_turn(self.data.table))
            about = styled.wrap(
                "Finishes every step that is left, with its income and upkeep.", width
            )
            return styled.at_most(styled.paragraphs([about, on_the_way]), height, width)
        self.caption(self.title(step))
        reminder = self.reminder(step, width)
        for with_help in (True, False):
            procedures = self.procedures(step, width, with_help)
            lines = styled.paragraphs([reminder, procedures, on_the_way])
            if len(lines) <= height:
                return lines + self.steps_after(step, width, height - len(lines))
        return styled.at_most([line for line in lines if line], height, width)

    def steps_after(self, step: Step, width: int, height: int) -> list[Content]:
        """Draw the reminders of the following steps, as many as fit whole."""
        table = self.data.table
        choices = self.data.choices
        heading = [styled.BLANK, span("The steps after it", DIM)]
        lines: list[Content] = []
        for each in filter(None, choices[choices.index(step) + 1 :]):
            is_for_another = each.place is not None and each.stage != step.stage
            whose = f"{table.names(table.rules.actors(table, each))}: " if is_for_another else ""
            said = styled.line(span(whose + each.name, BOLD), span(f"  {each.remind}", DIM))
            more = styled.wrap(said, width, indent=2)
            if len(heading + lines + more) > height:
                break
            lines += more
        return heading + lines if lines else []

    def title(self, step: Step) -> Content:
        table = self.data.table
        actors = table.rules.actors(table, step)
        tinted = (span(table.name(each), styled.tint(table, each, bold=True)) for each in actors)
        names = styled.join(tinted, ", ")
        return styled.join(filter(None, [span(step.name, BOLD), names]), " · ")

    def reminder(self, step: Step, width: int) -> list[Content]:
        table = self.data.table
        lines = styled.wrap(step.remind, width)
        if step == table.step and not table.finished:
            advice = summary.advice(table, self.key_for("procedures"))
            lines += styled.wrap(" ".join(advice), width, BOLD)
        return lines

    def procedures(self, step: Step, width: int, with_help: bool) -> list[Content]:
        table = self.data.table
        usual = summary.procedures_of(table, step)
        listing = self.key_for("procedures")
        battle = self.key_for("battle")
        lines = []
        names_by_key: dict[str, list[str]] = {}
        for one in usual:
            key = summary.shortcut(table, one.id) or (battle if one.battle else listing)
            names_by_key.setdefault(key, []).append(one.name)
            lines.append(styled.line(styled.key_hint(key, one.name), span(f"  {one.help}", DIM)))
        if not with_help:
            hints = [styled.key_hint(key, ", ".join(names)) for key, names in names_by_key.items()]
            return styled.flow(hints, width)
        return [part for line in lines for part in styled.wrap(line, width, indent=2)]

    def on_the_way(self, step: Step | None, width: int) -> list[Content]:
        """Draw the upkeep and warnings that playing forward to a step would bring."""
        upkeep, warnings = summary.on_the_way(self.data.table, step)
        if not upkeep and not warnings:
            return []
        key = self.key_for("sequence.play").capitalize()
        heading = styled.line(span(f"{key}:", KEY), " this happens on the way")
        lines = [heading if key else span("On the way there")]
        for warning in warnings:
            lines += styled.wrap(f"! {warning}", width, WARNING, indent=2)
        for said in upkeep:
            lines += styled.wrap(f"• {said}", width, indent=2)
        return lines
