"""How costs grow with a script's lines, the number of campaigns and a campaign's turns."""

import io
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, redirect_stdout
from itertools import cycle, islice
from statistics import median
from unittest.mock import patch

from saves.digests import SETTLING
from screens import cli
from screens.text.layout import columns
from tests.benchmarks.campaigns import play_out
from tests.benchmarks.timing import time_to
from tests.support.terminal import TRACKER
from tracker.campaigns.collection import Campaigns
from tracker.catalog.opening import game_ids

RUNS = 5
LINES = (1_000, 10_000)
SCRIPT = (
    "france troops +1",
    "note The rain goes on",
    "france troops -1",
    "austria hand +1",
    "undo",
)
CAMPAIGNS = (20, 200)
ENTRIES = 300  # in each of them
TURNS = 12
NOTES_A_TURN = (0, 50)


@contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as home, at_home(home):
        yield home


def at_home(home):
    return patch.dict(os.environ, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)


def timed(*arguments, stdin=b""):
    began = time.perf_counter()
    subprocess.run([TRACKER, *arguments], input=stdin, check=True, capture_output=True)
    return time.perf_counter() - began


def timed_here(*arguments, stdin):
    """In this process, so with nothing to start or import."""
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin))), redirect_stdout(io.StringIO()):
        began = time.perf_counter()
        assert cli.main(arguments) == 0
        return time.perf_counter() - began


def growth(measure, sizes):
    """The two sizes take turns, so that the machine's moods fall on both alike."""
    runs = [[measure(size) for size in sizes] for _ in range(RUNS)]
    small, large = map(median, zip(*runs, strict=True))
    return f"{large / small:.2f}x", f"{small:.2f} s; {large:.2f} s"


def script_rows():
    def time_script(timer, count):
        lines = "\n".join(islice(cycle(SCRIPT), count)).encode()
        with new_home():
            Campaigns().create("maria", "g", seed=1)
            return timer("do", "g", "-", stdin=lines)

    yield "do -, 10,000 lines against 1,000", "11x", *growth(lambda n: time_script(timed, n), LINES)
    yield "The same without start-up", "11x", *growth(lambda n: time_script(timed_here, n), LINES)


def list_rows():
    with new_home() as few, new_home() as many:
        homes = dict(zip(CAMPAIGNS, (few, many), strict=True))
        with new_home():
            documents = list(model_documents())
        for count, home in homes.items():
            with at_home(home):
                fill(documents, count)
        time.sleep(SETTLING)

        def row(name, target, measure):
            def at_size(count):
                with at_home(homes[count]):
                    return measure()

            for count in CAMPAIGNS:
                at_size(count)  # the first fills the cache
            return name, target, *growth(at_size, CAMPAIGNS)

        yield row("tracker list, 200 campaigns against 20", "2x", lambda: timed("list"))
        yield row("The app's list", "2x", lambda: time_to("Wins by faction", TRACKER))
        yield row("tracker list --json", "", lambda: timed("list", "--json"))
        yield row("tracker players", "", lambda: timed("players"))
        yield row("tracker list with no cache", "", time_list_with_no_cache)


def model_documents():
    """One under way and one finished, of each game."""
    for game in game_ids():
        play_out(game, [ENTRIES])
        campaign = Campaigns().open(f"{game} {ENTRIES}")
        for number, seat in enumerate(campaign.setup.seats):
            campaign.do(f"player seat={seat.id} name=Player {number}")
        yield campaign.ledger.document.first(campaign.length)
        campaign.do(f"end winner={campaign.view.factions[0]}")
        yield campaign.ledger.document


def fill(documents, count):
    """Each is a game of its own, and no copy."""
    store = Campaigns().store
    for number, document in enumerate(islice(cycle(documents), count)):
        header = document.header.model_copy(update={"id": str(number), "origin": str(number)})
        store.create(f"Soirée {number}", document.with_header(header))


def time_list_with_no_cache():
    shutil.rmtree(Campaigns().store.root / "cache")
    return timed("list")


def backup_rows():
    for notes in NOTES_A_TURN:
        with new_home():
            campaigns = Campaigns()
            path = campaigns.create("maria", "g", seed=1).path
            for _ in range(TURNS):
                timed("do", "g", *["note The rain goes on"] * notes, "next turn")
            kept = sum(map(size_of, campaigns.store.backup_folder("g").path.iterdir()))
            sizes = f"{size_of(path) // 1024} KB; {kept // 1024} KB"
            name = f"Backups after {TURNS} turns, with {notes} notes in each"
            yield name, "3x", f"{kept / size_of(path):.2f}x", sizes


def size_of(path):
    return path.stat().st_size


def main():
    rows = [*script_rows(), *list_rows(), *backup_rows()]
    print(*columns([["Growth", "target", "ratio", "of"], *rows]), "", sep="\n")
