"""How a finished game ended."""

from screens import ink
from screens.ink import BOLD, DIM, Line, span
from screens.pages import scoreboard
from screens.pages.charts import luck_lines
from screens.pages.playing import PlayPage, color
from tracker import words
from tracker.views import summary


class ResultPage(PlayPage):
    title = "Result"
    is_result = True

    def hints(self) -> list[tuple[str, str]]:
        return [("c", "charts"), ("l", "log"), ("u", "undo"), *super().hints()]

    def body(self, width: int, height: int) -> list[Line]:
        table, winners = self.table, summary.winners(self.table)
        style = BOLD + color(table, winners[0]) if winners else BOLD
        entries = words.count(len(self.campaign.ledger.in_force()), "entry", "entries")
        lines = [[], *ink.wrap(summary.verdict(table), width - 6, style)]
        lines += [[span(f"{summary.when(table)} · {entries}", DIM)]]
        if owed := len(summary.owed(table)):
            lines.append(
                [span(f"! {words.count(owed, 'thing')} still owed (o) may change it.", ink.WARNING)]
            )
        lines += [[], *scoreboard.draw(table, ("", ""), width - 6), []]
        if len(luck := luck_lines(self.campaign, width - 6)) > 1:
            lines += luck[: luck.index([])]
        return ink.box("Result", ink.inset(ink.inset(lines)), width, height)
