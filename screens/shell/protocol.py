"""What a screen may ask of the app. Screens know the app only through this protocol."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from screens.shell.play import Play
from screens.terminal.gate import Gate
from screens.text.notices import Notices
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns

if TYPE_CHECKING:
    from screens.shell.base import TrackerScreen
    from screens.shell.user_settings import UserSettings

S = TypeVar("S", bound="TrackerScreen")


class Shell(Protocol):
    campaigns: Campaigns
    play: Play | None  # the open campaign
    notices: Notices
    user_settings: "UserSettings"
    gate: Gate
    ignored_letters: str  # the rest of a name that was picked by its first letter

    @property
    def front(self) -> "TrackerScreen":
        """The screen that gets the keys."""

    @property
    def open_screens(self) -> list["TrackerScreen"]:
        """The stack of screens, from the home screen or the campaign list to the one in front."""

    def open_page(self, name: str, *args: Any, **kwargs: Any) -> None:
        """Start the page of this name in `app/routes.py` with the arguments, and show it."""

    def page(self, name: str) -> "TrackerScreen":
        """Return the page of this name without starting or showing it."""

    def kept(self, kind: type[S]) -> S:
        """Return the one screen of this class, which is made on first use."""

    def open(self, screen: "TrackerScreen", over_home: bool = False) -> None:
        """Show a screen. Escape leads to the one that was in front, or home if `over_home`."""

    def back(self) -> None:
        """Close the screen in front."""

    def home(self) -> None:
        """Close every screen but the first."""

    def redraw(self) -> None:
        """Redraw the screens in view. The app does this by itself after each key."""

    def guard(self) -> AbstractContextManager[None]:
        """Turn any exception in the block into a message, so that play goes on."""

    def require_play(self) -> Play:
        """Return the open campaign, or refuse if there is none."""

    def start_play(self, campaign: Campaign) -> None:
        """Show this campaign's home screen, closing any other campaign."""

    def leave_play(self) -> None:
        """Close the campaign and show the campaign list. A lesson ends where it was started."""

    def choose_lesson(self) -> None:
        """Ask which game to teach, and teach it in a campaign that is thrown away afterwards."""

    @property
    def is_in_lesson(self) -> bool:
        """Whether the open campaign is a lesson's."""
