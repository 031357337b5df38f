"""The table of pages. Each is imported on first use, which keeps the start quick.

To add a page, write a `TrackerScreen` under `screens/pages` and give it a row here.
"""

from pkgutil import resolve_name
from typing import NamedTuple, cast

from screens.shell.base import TrackerScreen


class Route(NamedTuple):
    path: str  # of the screen's class, inside the `screens` package
    styles: str = ""  # the files in `styles/` that it needs beside `base`
    over_home: bool = False  # Escape leads home, and not to the screen that opened it

    def screen_class(self) -> type[TrackerScreen]:
        return cast(type[TrackerScreen], resolve_name(f"screens.{self.path}"))


ROUTES = {
    # Outside a campaign
    "campaigns": Route("pages.campaigns.listing:CampaignsScreen", "lists"),
    "backups": Route("pages.campaigns.copies:BackupsScreen", "lists"),
    "bin": Route("pages.campaigns.copies:BinScreen", "lists"),
    "players": Route("pages.campaigns.players:PlayersScreen", "lists"),
    "games": Route("pages.campaigns.games:GamesScreen", "lists"),
    "entered-result": Route("pages.forms.entered_result:EnteredResultScreen", "flows forms"),
    "new-campaign": Route("pages.forms.new_campaign:NewCampaignScreen", "flows forms"),
    # In a campaign
    "home": Route("pages.home.screen:HomeScreen"),
    "overview": Route("pages.home.overview:OverviewScreen", over_home=True),
    "set-up": Route("pages.set_up:SetUpScreen", over_home=True),
    "scoreboard": Route("pages.scoreboard:ScoreboardScreen", "scoreboard battle", over_home=True),
    "sequence": Route("pages.sequence:SequenceScreen", "sheets", over_home=True),
    "tracks": Route("pages.tracks.screen:TracksScreen", "sheets", over_home=True),
    "charts": Route("pages.charts:ChartsScreen", "sheets", over_home=True),
    "clock": Route("pages.clock:ClockScreen", over_home=True),
    "joining": Route("pages.joining.screen:JoiningScreen", "flows", over_home=True),
    "result": Route("pages.result:ResultScreen", "sheets", over_home=True),
    "reference": Route("pages.reference:ReferenceScreen", "sheets", over_home=True),
    "procedures": Route("pages.procedures:ProceduresScreen", "flows", over_home=True),
    "named": Route("pages.named:NamedScreen", "flows", over_home=True),
    "ledger": Route("pages.ledger:LedgerScreen", "flows", over_home=True),
    "owed": Route("pages.to_dos:OwedScreen", "flows", over_home=True),
    "tables": Route("pages.tables.listing:TablesScreen", "sheets"),
    "grid": Route("pages.tables.grid:GridScreen", "sheets"),
    "log": Route("pages.log.screen:LogScreen", "lists", over_home=True),
    "entry": Route("pages.log.screen:EntryScreen"),
    "history": Route("pages.log.history:HistoryScreen", "lists"),
    "update": Route("pages.update:UpdateScreen", over_home=True),
    "correction": Route("pages.log.preview:PreviewScreen", "lists"),
    # A procedure's form. `shell/forms/launch.py` picks the layout.
    "form": Route("pages.forms.plain:PlainScreen", "forms"),
    "roster": Route("pages.forms.roster:RosterScreen", "forms"),
    "sealed": Route("pages.forms.sealed:SealedScreen", "forms"),
    "battle": Route("pages.battle.screen:BattleScreen", "battle"),
    "aftermath": Route("pages.battle.aftermath:AftermathScreen", "battle"),
    # Anywhere
    "help": Route("pages.help:HelpScreen"),
    "settings": Route("pages.settings:SettingsScreen", "sheets"),
    "text": Route("shell.reading:TextScreen"),
    "ask": Route("shell.prompts:Ask"),
    "confirm": Route("shell.prompts:Confirm"),
    "pick": Route("shell.prompts:Pick"),
}
