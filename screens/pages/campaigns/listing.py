"""The campaign list, where the app starts."""

from collections.abc import Callable
from functools import cached_property, partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from screens.pages.campaigns.panels import CampaignList, Welcome, tally_lines
from screens.shell.base import TrackerScreen
from screens.shell.forms import launch
from screens.shell.play import PATIENCE
from screens.widgets.binding import Hint, bind
from screens.widgets.glance.layout import AtAGlance, Glance
from screens.widgets.pane import Drawn
from tracker.campaigns.collection import Campaigns
from tracker.catalog import standalone
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import PROBLEMS, Damaged, NameTaken, Refusal
from tracker.views.club.players import tally as tally_of_wins

EXPORTS = {
    "html": "Report (HTML)",
    "csv": "Spreadsheet (CSV)",
    "json": "Whole campaign (JSON)",
    "tracks": "Tracks by turn (CSV)",
}
FOOTER_WITH_NONE = [
    "campaigns.learn",
    "campaigns.new",
    "campaigns.bin",
    "campaigns.demo",
    "help",
    "quit",
]


class CampaignsScreen(TrackerScreen):
    BINDINGS = [
        bind("enter", "resume", "Resume the chosen campaign", "resume", id="campaigns.resume"),
        bind("n", "go('new-campaign')", "New campaign", "new", id="campaigns.new"),
        bind("r", "rename", "Rename it", "rename", id="campaigns.rename"),
        bind("c", "copy", "Copy it", "copy", id="campaigns.copy"),
        bind("d", "delete", "Move it to the bin", "delete", id="campaigns.delete"),
        bind("B", "backups", "List its backups", "backups", id="campaigns.backups"),
        bind("D", "go('bin')", "Open the bin of deleted campaigns", "bin", id="campaigns.bin"),
        bind("P", "go('players')", "See each player's results", "players", id="campaigns.players"),
        bind("i", "import", "Import a campaign from a file", "import", id="campaigns.import"),
        bind("e", "export", "Export it to a file", "export", id="campaigns.export"),
        bind("l", "learn", "Learn the tracker, in a lesson", "learn", id="campaigns.learn"),
        bind("p", "demo", "Practise on a demo game", "demo", id="campaigns.demo"),
        bind(
            "b", "battle", "Resolve one battle, with no campaign", "battle", id="campaigns.battle"
        ),
    ]
    FOOTER = [
        "campaigns.resume",
        "campaigns.new",
        "campaigns.rename",
        "campaigns.copy",
        "campaigns.delete",
        "campaigns.export",
        "campaigns.import",
        "campaigns.players",
        "campaigns.backups",
        "campaigns.bin",
        "campaigns.learn",
        "campaigns.demo",
        "campaigns.battle",
        "help",
        "quit",
    ]
    name_in_words = "Campaigns"
    glance: Glance  # of the chosen campaign, for the panels beside the list

    def __init__(self) -> None:
        super().__init__()
        self.campaigns = self.tracker.campaigns
        self.campaigns.store.patience = PATIENCE
        self.list = CampaignList(self.campaigns, self.key_for)
        self.welcome = Welcome(lambda: self.games, self.key_for)
        self.tallies: list[str] = []
        self.wins = Drawn(lambda width, height: tally_lines(self.tallies, width, height), id="wins")
        self.beside = Vertical(AtAGlance(lambda: self.glance), id="glimpse")
        self._glimpsed: str | None = None

    def body(self) -> ComposeResult:
        yield Horizontal(self.welcome, self.list, self.beside, id="campaigns")
        yield self.wins

    @cached_property
    def games(self) -> list[str]:
        return list(GameCatalog().names().values())

    def shown(self) -> None:
        self.reload()

    def reload(self, wanted: str | None = None) -> None:
        self.list.reload(wanted)
        self.tallies = tally_of_wins(self.list.listings.finished_plays())
        if self.list.listings.club_problem:
            self.tallies = [self.list.listings.club_problem]
        self._glimpsed = None

    def update(self) -> None:
        name = self.list.chosen
        self.list.display = name is not None
        self.welcome.display = name is None
        self.wins.display = bool(self.tallies)
        self.beside.display = name is not None and self.has_class("-wide") and self.look_at(name)

    def look_at(self, name: str) -> bool:
        """Open a campaign for the panels beside the list. Return False if it does not open."""
        if name != self._glimpsed:
            try:
                campaign = self.campaigns.open_listed(name)
            except PROBLEMS:
                return False
            self.glance = Glance(campaign, campaign.view, campaign.length)
            self._glimpsed = name
        return True

    def focus_place(self) -> Widget | None:
        return self.list if self.list.names else None

    def hints(self) -> list[Hint]:
        return self.hints_for(self.FOOTER if self.list.names else FOOTER_WITH_NONE)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back"

    def chosen(self) -> str:
        if self.list.chosen is None:
            key = self.key_for("campaigns.new")
            raise Refusal(f"There is no campaign yet. Press {key} to start one.")
        return self.list.chosen

    def done(self, name: str, said: str) -> None:
        self.reload(name)
        self.tracker.notices.unsaved = ""
        self.tracker.notices.tell(said)

    # Playing

    def action_resume(self) -> None:
        if not self.list.names:
            self.action_go("new-campaign")
            return
        try:
            campaign = self.campaigns.open(self.chosen())
        except Damaged as problem:
            self.action_backups()
            self.tracker.notices.warn(str(problem).partition(" It is left")[0])
        else:
            self.tracker.start_play(campaign)

    def action_learn(self) -> None:
        self.tracker.choose_lesson()

    def action_demo(self) -> None:
        app = self.tracker
        self.pick("Game:", GameCatalog().names(), lambda game: app.start_play(Campaigns.demo(game)))

    def action_battle(self) -> None:
        def start(game: str) -> None:
            launch.open_battle(self.tracker, standalone.bare_table(game))

        self.pick("Game:", GameCatalog().names(), start)

    # Keeping

    def action_rename(self) -> None:
        self.ask_for_name("Rename to:", self.campaigns.rename)

    def action_copy(self) -> None:
        self.ask_for_name("Copy as:", self.copy)

    def copy(self, old: str, typed: str) -> str:
        """Copy a campaign. If the name was left as it was, add the next free number."""
        if typed.strip() != old:
            return self.campaigns.copy(old, typed)
        number = 2
        while True:
            try:
                return self.campaigns.copy(old, f"{old} {number}")
            except NameTaken:
                number += 1

    def ask_for_name(self, question: str, action: Callable[[str, str], str]) -> None:
        old = self.chosen()

        def named(typed: str) -> None:
            new = action(old, typed)
            self.done(new, f"Saved as {new}")

        self.ask(question, named, old)

    def action_delete(self) -> None:
        name = self.chosen()

        def delete() -> None:
            self.campaigns.delete(name)
            self.done(name, f"{name} is in the bin, which {self.key_for('campaigns.bin')} opens")

        self.confirm(f"Move {name} to the bin?", delete)

    def action_backups(self) -> None:
        self.tracker.open_page("backups", self.chosen())

    # Files

    def action_import(self) -> None:
        self.ask_for_path("Import file:", self.bring_in)

    def bring_in(self, file: str) -> None:
        try:
            self.bring_in_as(file, None)
        except NameTaken as taken:
            self.tracker.notices.warn(str(taken))
            self.ask("Import it as:", partial(self.bring_in_as, file))

    def bring_in_as(self, file: str, name: str | None) -> None:
        name = self.campaigns.bring_in(file, name)
        self.done(name, f"Imported {name}")

    def action_export(self) -> None:
        from screens.export import export

        campaign = self.campaigns.open(self.chosen())

        def write(tracks: bool, file: str, replace: bool) -> None:
            self.done(campaign.name, export(self.campaigns, campaign, file, replace, tracks))

        def ask_for_file(kind: str) -> None:
            ending = "-tracks.csv" if kind == "tracks" else f".{kind}"
            usual = self.campaigns.export_name(campaign) + ending
            self.ask_where_to_write("Export to:", partial(write, kind == "tracks"), usual)

        self.pick("Export:", EXPORTS, ask_for_file)
