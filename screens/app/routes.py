"""The table of pages. Each is imported on first use, which keeps the start quick.

To add a page, write a `TrackerScreen` under `screens/pages` and give it a row here.
"""

from pkgutil import resolve_name
from typing import NamedTuple, cast

from screens.shell.base import TrackerScreen


class Route(NamedTuple):
    path: str  # of the screen's class, inside the `screens` package
    over_home: bool = False  # Escape leads home, and not to the screen that opened it

    def screen_class(self) -> type[TrackerScreen]:
        return cast(type[TrackerScreen], resolve_name(f"screens.{self.path}"))


ROUTES = {
    # Outside a campaign
    "campaigns": Route("pages.campaigns.listing:CampaignsScreen"),
    "backups": Route("pages.campaigns.backups:BackupsScreen"),
    "bin": Route("pages.campaigns.bin:BinScreen"),
    "players": Route("pages.campaigns.players:PlayersScreen"),
    "new-campaign": Route("pages.forms.new_campaign:NewCampaignScreen"),
    # In a campaign
    "home": Route("pages.home.screen:HomeScreen"),
    "overview": Route("pages.home.overview:OverviewScreen", over_home=True),
    "set-up": Route("pages.set_up:SetUpScreen", over_home=True),
    "scoreboard": Route("pages.scoreboard:ScoreboardScreen", over_home=True),
    "sequence": Route("pages.sequence:SequenceScreen", over_home=True),
    "tracks": Route("pages.tracks.screen:TracksScreen", over_home=True),
    "charts": Route("pages.charts:ChartsScreen", over_home=True),
    "clock": Route("pages.clock:ClockScreen", over_home=True),
    "result": Route("pages.result:ResultScreen", over_home=True),
    "reference": Route("pages.reference:ReferenceScreen", over_home=True),
    "procedures": Route("pages.procedures:ProceduresScreen", over_home=True),
    "owed": Route("pages.to_dos:OwedScreen", over_home=True),
    "tables": Route("pages.tables.listing:TablesScreen"),
    "grid": Route("pages.tables.grid:GridScreen"),
    "log": Route("pages.log.screen:LogScreen", over_home=True),
    "entry": Route("pages.log.entry:EntryScreen"),
    "history": Route("pages.log.history:HistoryScreen"),
    "revision": Route("pages.log.preview:PreviewScreen"),
    # A procedure's form. `shell/forms/launch.py` picks the layout.
    "form": Route("pages.forms.plain:PlainScreen"),
    "roster": Route("pages.forms.roster:RosterScreen"),
    "sealed": Route("pages.forms.sealed:SealedScreen"),
    "battle": Route("pages.battle.screen:BattleScreen"),
    "aftermath": Route("pages.battle.aftermath:AftermathScreen"),
    # Anywhere
    "help": Route("pages.help:HelpScreen"),
    "settings": Route("pages.settings:SettingsScreen"),
    "text": Route("shell.reading:TextScreen"),
    "ask": Route("shell.prompts:Ask"),
    "confirm": Route("shell.prompts:Confirm"),
    "pick": Route("shell.prompts:Pick"),
}
