"""Makes the manual's pictures from the running app. See scripts/screenshot."""

import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

from pytest import MonkeyPatch
from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import TerminalTheme

from tests.support.driving import Hands
from tests.support.joining import pretend_to_host
from tests.support.wall import Wall
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns

COLORS = [(0, 0, 0), (224, 108, 117), (152, 195, 121), (229, 192, 123)]
COLORS += [(97, 175, 239), (198, 120, 221), (86, 182, 194), (220, 220, 220)]


def picture(hands):
    """What the app shows, as SVG."""
    width = hands.app.size.width
    console = Console(record=True, width=width, file=io.StringIO(), color_system="truecolor")
    for line in hands.strips:
        console.print(Segments([*line, Segment.line()]))
    svg = console.export_svg(title="tracker", theme=TerminalTheme((24, 26, 32), COLORS[7], COLORS))
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("<text ", '<text xml:space="preserve" ').replace(
        "font-size: 20px", "font-size: 20.25px"
    )
    return svg.replace("Fira Code, monospace", '"DejaVu Sans Mono", Menlo, Consolas, monospace')


class Scene(NamedTuple):
    game: str | None  # its demo is opened; with none, the app starts on the welcome screen
    keys: str
    size: tuple[int, int] = (80, 24)
    theme: str = "dark"


PICTURES = {
    "home": Scene("maria", "fwien<enter>"),
    "lesson": Scene(None, "lc"),
    "search": Scene("virgin-queen", "asiege", (80, 16)),
    "form": Scene("conquest", "e2 infantry, 1 general", (80, 18)),
    "rows": Scene("maria", "mpru<enter>84", (80, 16)),
    "correction": Scene("conquest", "l/special<enter>e10<enter>", (80, 16)),
    "named": Scene("virgin-queen", "/france", (80, 16)),
    "graph": Scene("virgin-queen", "<left>c"),
    "scoreboard": Scene("virgin-queen", "S"),
    "clock": Scene("virgin-queen", "T"),
    "battle": Scene("virgin-queen", "bf4l1<enter>2<enter>15162<enter>64"),
    "maria": Scene("maria", "bfr<enter>ne<enter>9568"),
    "friedrich": Scene("friedrich", "bhe<enter>ri7 so5<enter>t59"),
    "virgin-queen": Scene("virgin-queen", "/<tab>"),
    "conquest": Scene("conquest", "x15<enter>"),
    "conquistador": Scene("conquistador", "/"),
    "joining": Scene("maria", ""),
    "wide": Scene("virgin-queen", "h", (130, 41), "light"),
}


def timed_demo(game):
    """As if each entry had taken three minutes. Time then stands still."""
    with MonkeyPatch.context() as patch:
        do = Campaign.do
        clock = Wall(MonkeyPatch())
        patch.setattr(Campaign, "do", lambda *given: clock.wait(minutes=3) or do(*given))
        return Campaigns.demo(game)


def main(folder, *names):
    for name in names or PICTURES:
        game, keys, size, theme = PICTURES[name]
        hands = Hands(game and timed_demo(game), size, theme)
        if name == "joining":
            hands.app.play.campaign.file.store.is_throwaway = False  # a demo is not hosted
            pretend_to_host(hands)
        hands.type(keys)
        Path(folder, f"{name}.svg").write_text(picture(hands), encoding="utf-8")
        hands.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
