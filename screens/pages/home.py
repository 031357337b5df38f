"""The table at a glance: whose step it is, what to remember, and who is closest to winning."""

from screens import ink
from screens.ink import BOLD, DIM, KEY, WARNING, Line, span
from screens.page import Key
from screens.pages import scoreboard
from screens.pages.cells import Cell, CellsPage, TrackGrid
from screens.pages.log import log_row
from screens.pages.playing import color
from screens.pages.steps import outline
from screens.prompts import Confirm
from tracker.errors import Refusal
from tracker.rules.game import rules_of
from tracker.state import paths
from tracker.views import log, summary

TOP_HEIGHT = 13


class HomePage(CellsPage):
    title = "Home"
    is_live = True
    _followed: object = None

    def shown(self) -> None:
        self.campaign.peek(None)

    def grid(self) -> TrackGrid:
        table, tracks = self.table, summary.home_tracks(self.table)
        return [
            [(faction, t.id) if table.setup.has(faction, t.id) else None for t in tracks]
            for faction in summary.in_order(table)
        ]

    def follow(self) -> None:
        """When play moves, the cursor goes to the main track of whoever has the step."""
        table = self.table
        where = paths.position(table.state), table.active
        if where != self._followed:
            self._followed, self.amount = where, ""
            cells = [cell for row in self.grid() for cell in row if cell]
            wanted = [(f, table.setup.main_track(f)) for f in table.active]
            wanted += [cell for cell in cells if cell[0] in table.active]
            wanted += [self.cell, *((f, table.setup.main_track(f)) for f in table.factions)]
            self.cell = next(cell for cell in (*wanted, *cells) if cell in cells)

    def press(self, key: str) -> None:
        self.follow()
        super().press(key)

    def select(self, cell: Cell) -> None:
        if any(cell in row for row in self.grid()):
            self.cell = cell
        else:
            self.desk.routes.tracks(cell)

    def peek(self) -> None:
        faction = self.cell[0]
        secret = [t.id for t in self.table.setup.tracks_of(faction) if t.secret and not t.rows]
        kept = [track for track in secret if self.table.keeps(faction, track)]
        self.campaign.peek(faction)
        self.desk.routes.tracks((faction, (kept or secret)[-1]) if secret else self.cell)

    def bindings(self) -> list[Key]:
        return [
            Key("enter", "The procedure that this step calls for", self.step_procedure),
            Key("escape", "Back to the campaign list", self.leave),
            *(key for key in super().bindings() if key.key != "escape"),
        ]

    def leave(self) -> None:
        """It asks, since one Escape too many is easily pressed after a form."""
        if not self.campaign.viewer.is_host:
            raise Refusal("This terminal has only this campaign. Key q quits.")
        self.ask(Confirm("Go to the campaign list?", self.desk.leave_campaign))

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("space", "next"),
            ("+/-", "change"),
            ("b", "battle"),
            ("a", "all"),
            ("u", "undo"),
            ("l", "log"),
            (":", "cmd"),
            ("?", "help"),
            ("q", "quit"),
        ]

    def step_procedure(self) -> None:
        if one := summary.step_procedure(self.table):
            self.desk.routes.procedure(one)
        elif self.table.finished:
            self.desk.routes.result()
        elif summary.owed(self.table):
            self.desk.routes.owed()
        else:
            raise Refusal("This step has no procedure. Space moves on, and a lists them all.")

    def body(self, width: int, height: int) -> list[Line]:
        self.follow()
        now = self.now(width - 4)
        top = max(TOP_HEIGHT, min(height - 13, 24))
        recap = self.desk.recap if height >= top + 8 else []
        now_height = max(5 if height >= top + 5 else 3, min(len(now) + 2, height - top))
        top = min(top, height - now_height - len(recap))
        left = max(24, min(34, width - 62)) if width >= 72 else 0
        lines = self.tracks(width - left, top)
        lines = ink.beside(self.sequence(left, top), lines) if left else lines
        lines += ink.box(self.now_title(), ink.inset(now), width, now_height, self.now_keys())
        if recap:
            return lines + [
                [span(f" {text}", BOLD if not at else ink.PLAIN)] for at, text in enumerate(recap)
            ]
        recent = self.recent(height - len(lines))
        return lines + [log_row(log.line(self.campaign, n), width, n == recent[-1]) for n in recent]

    def recent(self, count: int) -> list[int]:
        last = self.campaign.ledger.length
        return list(range(max(0, last - count) + 1, last + 1))

    def key_hint(self, key: str, text: str) -> Line:
        return ink.key_hint(key, text) if self.is_live else []

    def sequence(self, width: int, height: int) -> list[Line]:
        steps = outline(self.table, unfold_all=False)
        at = next((n for n, (step, _) in enumerate(steps) if step == self.table.step), 0)
        shown = [steps[n][1] for n in ink.window(len(steps), at, height - 2)]
        return ink.box("Sequence", ink.inset(shown), width, height, self.key_hint("N", "end stage"))

    def tracks(self, width: int, height: int) -> list[Line]:
        table = self.table
        lines = scoreboard.draw(table, self.cell, width - 2)
        owed = [[span(f"! Owed (o): {item.text}", WARNING)] for item in summary.owed(table)]
        if len(owed) > 2:
            owed[1:] = [[span(f"! and {len(owed) - 1} more", WARNING)]]
        notes = owed + ink.flow(([span(x)] for x in summary.notes(table)), width - 4, " · ")
        room = height - 3 - len(lines)
        if len(notes) > room > 0:
            notes[room - 1] = ink.spread(notes[room - 1], [span("…", DIM)], width - 4)
        notes = [[], *notes] if len(notes) < room else notes
        lines += ink.inset(ink.tall(notes, room))
        if not table.finished:
            lines.append(
                [span(" Closest to winning: ", DIM), span(rules_of(table).leader(table), BOLD)]
            )
        return ink.box("Tracks", lines, width, height, self.key_hint("t", "all tracks"))

    def now_title(self) -> Line:
        table = self.table
        if table.finished:
            return [span("Game over", BOLD)]
        people = set(map(table.player, table.active))
        who = ink.join(([span(table.name(f), BOLD + color(table, f))] for f in table.active), ", ")
        who += [span(f" ({person})") for person in people if person and len(people) == 1]
        return [span(f"Now: {table.step.name}", BOLD), *([span(" · ", DIM), *who] if who else [])]

    def now(self, width: int) -> list[Line]:
        table = self.table
        if table.finished:
            return ink.wrap(summary.verdict(table), width, BOLD)
        lines = ink.wrap(" ".join(summary.advice(table)), width, BOLD)
        said, warnings = summary.upcoming(table) if self.is_live else ("", [])
        if said:
            first, *rest = ink.wrap(f"Space: {said}", width)
            lines += [[span("Space:", KEY), span(first[0].text[6:])], *rest[:1]]
        lines += ink.wrap(" ".join(f"! {text}" for text in warnings), width, WARNING)[:1]
        return ink.wrap(table.step.remind, width) + lines

    def now_keys(self) -> Line:
        one = summary.step_procedure(self.table)
        if one is None:
            return []
        shortcut = summary.shortcut(self.table, one.id)
        key = f" or {shortcut}" if shortcut else ""
        return self.key_hint(f"enter{key}", one.name + " ✓" * self.table.did(one.id))
