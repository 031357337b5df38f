"""The whole turn. Enter plays forward to the chosen step."""

from screens import ink
from screens.ink import Line
from screens.page import Key, moved
from screens.pages.playing import PlayPage, perform
from screens.pages.steps import outline
from tracker.rules import sequence
from tracker.state.setup import Step


class SequencePage(PlayPage):
    title = "Sequence"
    ahead = 0  # how far the cursor is from the present step

    def chosen(self) -> Step | None:
        """None stands for the next turn, at the foot of the list."""
        plan = [*sequence.plan(self.table), None]
        return plan[max(0, min(len(plan) - 1, plan.index(self.table.step) + self.ahead))]

    def take(self, key: str) -> bool:
        plan = sequence.plan(self.table)
        now = plan.index(self.table.step)
        at = moved(now + self.ahead, key, len(plan) + 1)
        self.ahead = self.ahead if at is None else at - now
        return at is not None

    def bindings(self) -> list[Key]:
        return [Key("enter", "Play forward to the chosen step", self.run), *super().bindings()]

    def hints(self) -> list[tuple[str, str]]:
        return [("↑↓", "choose"), ("enter", "play on to it"), ("space", "next"), *super().hints()]

    def run(self) -> None:
        step = self.chosen()
        if step == self.table.step:
            self.desk.back()
        else:
            command = f"next to {step.id}" if step else "next turn"
            perform(self.desk, self.campaign, command, then_back=True)

    def body(self, width: int, height: int) -> list[Line]:
        table, chosen, left = self.table, self.chosen(), min(36, width // 2)
        steps = outline(table, unfold_all=True)
        lines = [line for _, line in steps]
        lines.append([ink.span(f"  Next {table.setup.game.turn_name.lower()}")])
        at = next((n for n, (step, _) in enumerate(steps) if step and step == chosen), len(steps))
        shown = ink.window(len(lines), at, height - 2)
        rows = [ink.marked(lines[n], n == at, left - 2) for n in shown]
        room = width - left - 4
        text = ink.wrap(chosen.remind if chosen else "Applies all the upkeep that is left.", room)
        if chosen and (actors := table.rules.actors(table, chosen)):
            text = [*ink.wrap(table.names(actors), room, ink.DIM), [], *text]
        return ink.beside(
            ink.box("Sequence", rows, left, height, ink.place_note(shown, len(lines))),
            ink.box(chosen.name if chosen else "", ink.inset(text), width - left, height),
        )
