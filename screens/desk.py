"""The stack of open pages, and what they share."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rich.style import Style

from screens import ink
from screens.ink import ERROR, GOOD, WARNING, Line
from screens.keyboard import NOT_ESCAPE
from screens.page import Page
from screens.pages.help import help_page
from screens.pages.home import HomePage
from screens.pages.routes import Routes
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import NotWritten, explain
from tracker.views.recap import recap

if TYPE_CHECKING:
    from tracker.forms.procedure_form import ProcedureForm

NARROWEST, LOWEST = 40, 12


class Desk:
    def __init__(
        self, campaign: Campaign | None = None, campaigns: Campaigns | None = None
    ) -> None:
        self.campaigns = campaigns or Campaigns()
        self.campaign: Campaign | None = None
        self.routes = Routes(self)
        self.pages: list[Page] = []
        self.messages: list[tuple[str, Style]] = []  # until the next key
        self.recap: list[str] = []  # until the first key
        self._was_over = False
        self.lasting = ""  # until a change is saved again
        self.history: list[str] = []
        self.drafts: dict[str, tuple[object, ProcedureForm]] = {}  # left with Escape, and when
        self.finished = False
        self.wake: Callable[[], object] = lambda: None  # asks for a repaint, from any thread
        self.ring: Callable[[], object] = lambda: None
        self._unescape: Callable[[], object] = lambda: None
        if campaign:
            self.play(campaign)
        else:
            self.leave_campaign()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def open(self, page: Page) -> None:
        self.pages.append(page)
        page.shown()

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop()
            self.page.shown()

    def home(self) -> None:
        del self.pages[1:]
        self.page.shown()

    def play(self, campaign: Campaign) -> None:
        self.close()
        self.campaign, self.pages, self.drafts, self._was_over = campaign, [], {}, False
        self.open(HomePage(self, campaign))
        self.recap = recap(campaign)
        if notice := campaign.take_notice():
            self.warn(notice)
        self._follow_ending()

    def _follow_ending(self) -> None:
        """The result comes up as the game ends, and goes when that is undone."""
        is_over = bool(self.campaign and self.campaign.view.finished)
        if is_over and not self._was_over and not self.page.is_form and not self.page.prompt:
            self.routes.result()
        elif not is_over and self.page.is_result:
            self.home()
        self._was_over = is_over

    def leave_campaign(self) -> None:
        from screens.pages.campaigns import CampaignsPage  # not needed by a seat, or to resume

        self.close()
        self.campaign, self.pages, self.lasting = None, [], ""
        self.open(CampaignsPage(self))

    def help(self) -> None:
        self.open(help_page(self))

    def quit(self) -> None:
        self.finished = True

    def close(self) -> None:
        if self.campaign:
            self.campaign.close()

    def tell(self, text: str) -> None:
        self.messages.append((f"✓ {text}", GOOD))

    def warn(self, text: str) -> None:
        self.messages.append((f"! {text}", WARNING))

    def guarded(self, action: Callable[[], object]) -> None:
        """Whatever goes wrong becomes a message, and play goes on."""
        try:
            action()
        except NotWritten as problem:
            self.lasting = str(problem)
        except Exception as problem:
            self.messages = [(f"✗ {explain(problem)}", ERROR)]

    def press(self, key: str) -> None:
        unescape, self._unescape = self._unescape, lambda: None
        if key == NOT_ESCAPE:
            unescape()
        elif key in ("ctrl+c", "ctrl+q"):
            self.quit()
        else:
            self.messages, self.recap = [], []
            self._unescape = self._bookmark() if key == "escape" else self._unescape
            self.guarded(lambda: self.page.press(key))
            self._follow_ending()

    def _bookmark(self) -> Callable[[], None]:
        """A way back to the pages as they are. Escape saves nothing, so that is all it changes."""
        pages, fields, drafts = list(self.pages), dict(vars(self.page)), dict(self.drafts)

        def go_back() -> None:
            self.pages, self.drafts = pages, drafts
            vars(self.page).update(fields)

        return go_back

    def paste(self, text: str) -> None:
        self.guarded(lambda: self.page.paste(" ".join(text.splitlines())))

    def rest(self) -> None:
        if self.campaign:
            self.campaign.rest()

    def poll(self) -> bool:
        """Picks up other terminals' entries. True if there is something new to draw."""
        campaign = self.campaign
        if campaign is None or not campaign.file.looks_changed():
            return False
        before = campaign.own_step()
        self.guarded(campaign.refresh)
        if campaign.own_step() not in (None, before):
            self.ring()
        self.recap = []
        self._follow_ending()
        return True

    def draw(self, width: int, height: int) -> list[Line]:
        if width < NARROWEST or height < LOWEST:
            text = f"Too small: the tracker needs {NARROWEST}x{LOWEST}, and is best at 80x24."
            return ink.tall(ink.wrap(text, max(2, width)), height)
        try:
            return self.page.draw(width, height)
        except Exception as fault:
            text = f"{explain(fault)} Escape goes back, u undoes and q quits."
            return ink.tall(ink.wrap(text, width, ERROR), height)
