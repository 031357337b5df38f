"""The campaign list, and the bin."""

from collections.abc import Callable
from time import localtime, strftime

from screens import ink
from screens.export import export
from screens.ink import BOLD, DIM, ERROR, Line, span
from screens.page import Key, ListPage
from screens.pages.backups import BackupsPage
from screens.pages.new import NewCampaignPage
from screens.prompts import Ask, Confirm, Pick
from tracker.campaigns.collection import Campaigns
from tracker.catalog import standalone
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Damaged, NameTaken, Refusal
from tracker.forms.new_campaign import NewCampaignForm
from tracker.views import wins
from tracker.views.listing import Listing, listing

WELCOME = (
    "The board stays on the table. The tracker knows whose step it is, keeps every track, "
    "resolves battles, and saves each change as you make it."
)


class CampaignsPage(ListPage):
    title = "Campaigns"

    def shown(self) -> None:
        self.names = self.desk.campaigns.names()
        self.at = max(0, min(self.at, len(self.names) - 1))
        self._listings: dict[str, Listing] = {}
        self.wins = wins.tally(self.desk.campaigns)

    def listing(self, name: str) -> Listing:
        """Read only when it comes into view."""
        if name not in self._listings:
            self._listings[name] = listing(self.desk.campaigns, name)
        return self._listings[name]

    def chosen(self) -> str:
        if not self.names:
            raise Refusal("There is no campaign yet. Press n to start one.")
        return self.names[self.at]

    def count(self) -> int:
        return len(self.names)

    def bindings(self) -> list[Key]:
        campaigns, some = self.desk.campaigns, bool(self.names)
        return [
            Key("enter", "Resume the chosen campaign", self.resume, "resume" * some),
            Key("n", "New campaign", self.new, "new"),
            Key(
                "r", "Rename", lambda: self.name_it("Rename to:", campaigns.rename), "rename" * some
            ),
            Key("c", "Copy", lambda: self.name_it("Copy as:", campaigns.copy), "copy" * some),
            Key("d", "Delete, to the bin", self.delete, "delete" * some),
            Key("B", "Its backups", self.backups),
            Key("D", "Open the bin", lambda: self.desk.open(BinPage(self.desk))),
            Key(
                "i", "Import a file", lambda: self.ask(Ask("Import file:", self.bring_in)), "import"
            ),
            Key("e", "Export to a file", self.export, "export" * some),
            Key("p", "Practise on a demo game", self.demo, "demo" * (not some)),
            Key("b", "A battle, with no campaign", self.battle),
            Key("?", "Help", self.desk.help, "help"),
            Key("q", "Quit", self.desk.quit, "quit"),
        ]

    def resume(self) -> None:
        if self.names:
            try:
                self.desk.play(self.desk.campaigns.open(self.chosen()))
            except Damaged as problem:
                self.backups()
                self.desk.warn(str(problem).partition(" It is left")[0])
        else:
            self.new()

    def backups(self) -> None:
        self.desk.open(BackupsPage(self.desk, self.chosen()))

    def new(self) -> None:
        form = NewCampaignForm(self.desk.campaigns)
        self.desk.open(NewCampaignPage(self.desk, form))
        for text in form.catalog.warnings():
            self.desk.warn(text)

    def for_a_game(self, then: Callable[[str], object]) -> None:
        self.ask(Pick("Game:", GameCatalog().names(), then))

    def demo(self) -> None:
        self.for_a_game(lambda game: self.desk.play(Campaigns.demo(game)))

    def battle(self) -> None:
        self.for_a_game(lambda game: self.desk.routes.battle(standalone.bare_table(game)))

    def done(self, name: str, text: str) -> None:
        self.shown()
        self.at = self.names.index(name) if name in self.names else self.at
        self.desk.lasting = ""
        self.desk.tell(text)

    def name_it(self, question: str, action: Callable[[str, str], str]) -> None:
        old = self.chosen()

        def then(typed: str) -> None:
            new = action(old, typed)
            self.done(new, f"Saved as {new}")

        self.ask(Ask(question, then, old))

    def delete(self) -> None:
        name = self.chosen()

        def then() -> None:
            self.desk.campaigns.delete(name)
            self.done(name, f"{name} is in the bin, which D opens")

        self.ask(Confirm(f"Move {name} to the bin?", then))

    def bring_in(self, file: str, name: str | None = None) -> None:
        try:
            name = self.desk.campaigns.bring_in(file, name)
        except NameTaken as taken:
            self.desk.warn(str(taken))
            self.ask(Ask("Import it as:", lambda typed: self.bring_in(file, typed)))
        else:
            self.done(name, f"Imported {name}")

    def export(self) -> None:
        campaigns = self.desk.campaigns
        campaign = campaigns.open(self.chosen())

        def write(file: str) -> None:
            self.done(campaign.name, export(campaigns, campaign, file))

        def then(file: str) -> None:
            if campaigns.would_replace(file):
                self.ask(Confirm(f"{file} exists. Replace it?", lambda: write(file)))
            else:
                write(file)

        def name_file(ending: str) -> None:
            self.ask(Ask("Export to:", then, f"{campaigns.export_name(campaign)}.{ending}"))

        kinds = {"html": "Report (HTML)", "csv": "Ledger (CSV)", "json": "Whole campaign (JSON)"}
        self.ask(Pick("Export:", kinds, name_file))

    def body(self, width: int, height: int) -> list[Line]:
        if not self.names:
            lines = [[], *ink.wrap(WELCOME, width - 8), [], ink.key_hint("n", " Start a campaign")]
            lines.append(ink.key_hint("p", " Practise on a game that is under way"))
            lines.append(ink.key_hint("b", " Resolve a battle, with no campaign"))
            return ink.box("Welcome", ink.inset(ink.inset(lines)), width, height)
        won = ink.inset(
            line for text in self.wins for line in ink.wrap(text, width - 2, indent=2)[:2]
        )
        height -= len(won)
        shown, rows = ink.window(len(self.names), self.at, (height - 2) // 2), []
        for at in shown:
            listing = self.listing(self.names[at])
            head = ink.spread([span(listing.name, BOLD)], [span(listing.game, DIM)], width - 5)
            status = span(f"    {listing.status}", DIM if listing.game else ERROR)
            rows += [ink.marked(head, at == self.at, width - 2), [status]]
        return (
            ink.box("Campaigns", rows, width, height, ink.place_note(shown, len(self.names))) + won
        )


class BinPage(ListPage):
    title = "Bin"

    def shown(self) -> None:
        self.copies = self.desk.campaigns.binned()

    def count(self) -> int:
        return len(self.copies)

    def bindings(self) -> list[Key]:
        return [Key("enter", "Bring it back", self.restore, "bring back"), *super().bindings()]

    def restore(self) -> None:
        def then(name: str) -> None:
            name = self.desk.campaigns.undelete(self.copies[self.at], name)
            self.desk.back()
            self.desk.tell(f"{name} is back")

        if self.copies:
            self.ask(Ask("Bring it back as:", then, self.copies[self.at].label))

    def row(self, at: int, width: int) -> Line:
        played = strftime("last played %Y-%m-%d %H:%M", localtime(self.copies[at].time))
        return ink.spread([span(self.copies[at].label)], [span(played, DIM)], width)

    def body(self, width: int, height: int) -> list[Line]:
        return self.listed("Bin", width, height, "The bin is empty.")
