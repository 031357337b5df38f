"""Makes the manual's pictures from the running app. See scripts/screenshot."""

import asyncio
import io
import re
import sys
from pathlib import Path

from rich.console import Console
from rich.segment import Segment, Segments
from rich.terminal_theme import TerminalTheme

from screens.app import TrackerApp
from screens.desk import Desk
from tests.driving import keys_of
from tracker.campaigns.collection import Campaigns

COLORS = [(0, 0, 0), (224, 108, 117), (152, 195, 121), (229, 192, 123)]
COLORS += [(97, 175, 239), (198, 120, 221), (86, 182, 194), (220, 220, 220)]


async def picture(game, keys):
    app = TrackerApp(Desk(Campaigns.demo(game)))
    app.desk.recap, app.canvas.ascii = [], False
    console = Console(record=True, width=80, file=io.StringIO(), color_system="truecolor")
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press(*("space" if key == " " else key for key in keys_of(keys)))
        await pilot.pause(0.5)
        for y in range(24):
            console.print(Segments([*app.canvas.render_line(y), Segment.line()]))
    svg = console.export_svg(title="tracker", theme=TerminalTheme((24, 26, 32), COLORS[7], COLORS))
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code, monospace", '"DejaVu Sans Mono", Menlo, Consolas, monospace')


if __name__ == "__main__":
    Path(sys.argv[3]).write_text(asyncio.run(picture(*sys.argv[1:3])))
