"""Each player's results: a table of them all, and the chosen one's games."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from screens.shell.base import TrackerScreen
from screens.text import styled
from screens.text.notices import Notice
from screens.text.styled import BOLD, DIM, GOOD, PLAIN, WARNING, span
from screens.widgets.binding import bind
from screens.widgets.long_list import LongList
from screens.widgets.pane import Pane
from screens.widgets.report import side_by_side, tinted_lines
from tracker import words
from tracker.views.clock import duration
from tracker.views.club import dates
from tracker.views.club.head_to_head import HeadToHead, find_player
from tracker.views.club.listing import Listings
from tracker.views.club.players import NOBODY_YET, Record, players

HEADINGS = ["Plays", "Wins", "Rate", "Time"]
NARROWEST_NAME = 8
WIDEST_NAME = 24
FRAME_AND_HEADING = 3  # lines
BAR = 10  # cells for a rate of 100%
NARROWEST_FACTIONS = 12
ROOM_FOR_LAST_COLUMN = 60  # of the tables on a player's page

Rows = list[list[object]]


def figures(record: Record) -> list[object]:
    """Return a record's values for the columns of HEADINGS."""
    return [record.plays, record.wins, record.percent_won, duration(record.seconds)]


def bar(rate: float | None) -> Content:
    if rate is None:
        return span(" " * BAR)
    filled = round(rate * BAR)
    return styled.line(span("■" * filled, GOOD), span("·" * (BAR - filled), DIM))


def tints_of(player: Record) -> dict[str, str]:
    sides = (side for part in player.parts for side in part.sides if side.color)
    outcomes = {"won": GOOD, "shared": GOOD, "under way": DIM}
    return outcomes | {side.name: styled.faction_style(side.color) for side in sides}


def in_short(player: Record) -> list[str]:
    facts = [f"{player.wins} won of {words.count(player.plays, 'play')}"]
    if player.shared_wins:
        facts.append(f"{words.count(player.shared_wins, 'win')} shared")
    if player.draws:
        facts.append(words.count(player.draws, "draw"))
    if player.unfinished:
        facts.append(f"{player.unfinished} under way")
    if player.own_seconds:
        facts.append(f"{duration(player.own_seconds)} on their own turns")
    return facts


def game_rows(player: Record) -> Rows:
    """Return a row for each game, and under it a row for each faction played."""
    rows: Rows = [["Game", *HEADINGS, "Own turns"]]
    for game in player.by_game():
        rows.append([game.name, *figures(game), duration(game.own_seconds)])
        for each in game.by_faction():
            results = each.plays, each.wins, each.percent_won
            rows.append([f"  {each.name}", *results, "", duration(each.own_seconds)])
    return rows


def campaign_rows(player: Record) -> Rows:
    rows: Rows = [["Campaign", "Date", "Result", "As"]]
    for part in player.parts:
        factions = ", ".join(dict.fromkeys(side.name for side in part.sides))
        play = part.play
        name = f"{play.name} {play.game}" if play.is_entered else play.name
        rows.append([name, play.day, part.outcome, factions])
    return rows


def player_lines(player: Record, width: int) -> list[Content]:
    tables = [game_rows(player), campaign_rows(player)]
    if width < ROOM_FOR_LAST_COLUMN:
        tables = [[row[:-1] for row in rows] for rows in tables]
    drawn = [tinted_lines(rows, tints_of(player), width) for rows in tables]
    facts = styled.flow(map(span, in_short(player)), width, " · ")
    return styled.paragraphs([facts, side_by_side(drawn, width)])


def versus_lines(found: HeadToHead, width: int) -> list[Content]:
    tables = (tinted_lines(rows, {"won": GOOD, "shared": GOOD}, width) for rows in found.tables())
    return styled.paragraphs([styled.wrap(found.in_short(), width), *tables])


class PlayerList(LongList):
    def __init__(self) -> None:
        super().__init__()
        self.players: list[Record] = []
        self._name_width = 0  # for the longest
        self._figure_widths: list[int] = []

    def start(self, found: list[Record], period: dates.Period) -> None:
        """Show these players. Whoever was chosen stays so."""
        chosen = self.chosen.name if self.players else ""
        self.players = found
        self.heading = f"Players {period}".strip()
        is_always = period == dates.ALWAYS
        self.if_empty = NOBODY_YET if is_always else "No named player ended a game in these dates."
        longest = max((span(player.name).cell_length for player in found), default=0)
        self._name_width = max(NARROWEST_NAME, min(longest, WIDEST_NAME))
        columns = zip(HEADINGS, *map(figures, found), strict=True)
        self._figure_widths = [max(len(str(cell)) for cell in column) for column in columns]
        self.styles.height = len(found) + FRAME_AND_HEADING if found else "1fr"
        self.go_to(next((at for at, each in enumerate(found) if each.name == chosen), 0))

    @property
    def chosen(self) -> Record:
        return self.players[self.place()]

    def count(self) -> int:
        return len(self.players)

    def draw(self, width: int, height: int) -> list[Content]:
        if not self.players:
            return super().draw(width, height)
        heading = self._row("Player", HEADINGS, bar(None), span("Factions"), width - 3)
        return [span(f"  {heading.plain}", BOLD), *super().draw(width, height - 1)]

    def item(self, at: int, width: int) -> list[Content]:
        player = self.players[at]
        tints = tints_of(player)
        factions = styled.join(
            (span(x.name, tints.get(x.name, PLAIN)) for x in player.by_faction()), ", "
        )
        return [self._row(player.name, figures(player), bar(player.win_rate), factions, width)]

    def _row(
        self, name: str, cells: Sequence[object], rate: Content, factions: Content, width: int
    ) -> Content:
        """Draw a name and its figures, with the factions and then the bar if there is room."""
        pairs = zip(cells, self._figure_widths, strict=True)
        numbers = span("  ".join(str(cell).rjust(room) for cell, room in pairs))
        name_width = min(self._name_width, width - numbers.cell_length - 2)
        parts = [styled.fit(span(name), name_width), numbers]
        left = width - styled.join(parts).cell_length - 2
        if left >= BAR + 2 + NARROWEST_FACTIONS:
            parts.append(rate)
            left -= BAR + 2
        if left >= NARROWEST_FACTIONS:
            parts.append(styled.fit(factions, left))
        return styled.join(parts)


class PlayerPanel(Pane[Record | None]):
    """Shows as much of the chosen player's page as there is room for."""

    def draw(self, width: int, height: int) -> list[Content]:
        player = self.data
        if player is None:
            return []
        lines = player_lines(player, width)
        more = styled.key_hint(self.key_for("players.read"), "more")
        self.caption(player.name, more if len(lines) > height else styled.BLANK)
        return lines[:height]


class PlayersScreen(TrackerScreen):
    BINDINGS = [
        bind("enter", "read", "All this player's games", "details", id="players.read"),
        bind("v", "versus", "This player head to head with another", "versus", id="players.versus"),
        bind("d", "dates", "Count only the games of some dates", "dates", id="players.dates"),
        bind("g", "games", "List the games, to leave out or correct", "games", id="players.games"),
        bind("a", "add", "Add a game played without the tracker", "add", id="players.add"),
    ]
    FOOTER = [
        "players.read",
        "players.versus",
        "players.dates",
        "players.games",
        "players.add",
        "back",
        "help",
    ]
    name_in_words = "Players"

    def __init__(self) -> None:
        super().__init__()
        self.list = PlayerList()
        self.main_widget = self.list
        self.panel = PlayerPanel(
            lambda: self.list.chosen if self.list.players else None, self.key_for
        )
        self.warnings: list[str] = []

    def start(self) -> None:
        self.period = dates.ALWAYS
        self.typed_period = ""
        self.list.players = []

    def shown(self) -> None:
        self.reload()

    def reload(self) -> None:
        listings = Listings(self.tracker.campaigns)
        self.list.start(players(listings.plays(self.period.holds)), self.period)
        self.warnings = listings.warnings()

    def body(self) -> ComposeResult:
        yield Container(self.list, self.panel, id="players")

    def update(self) -> None:
        self.panel.display = bool(self.list.players)

    def messages(self) -> list[Notice]:
        return super().messages() or [Notice(text, WARNING) for text in self.warnings]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("read", "versus") or bool(self.list.players)

    def action_read(self) -> None:
        player = self.list.chosen
        self.tracker.open_page("text", player.name, partial(player_lines, player))

    def action_versus(self) -> None:
        player = self.list.chosen

        def compare(typed: str) -> None:
            everyone = players(Listings(self.tracker.campaigns).plays())
            found = HeadToHead(player, find_player(typed, everyone))
            title = f"{found.title} {self.period}".strip()
            self.tracker.open_page("text", title, partial(versus_lines, found))

        self.ask(f"{player.name} against:", compare, does="compare")

    def action_dates(self) -> None:
        def choose(typed: str) -> None:
            self.period = dates.read_period(typed)
            self.typed_period = typed
            self.reload()

        question = "Which dates? Type 2026, 2026-03 to 2026-06-14, from 2025, or nothing for all."
        self.ask(question, choose, self.typed_period, does="show")

    def action_games(self) -> None:
        self.tracker.open_page("games", self.period)

    def action_add(self) -> None:
        self.tracker.open_page("entered-result", lambda key: None)
