"""Installed trackers, each with a folder of its own, and long campaigns for them to open."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from tests.support.terminal import Terminal

NAME = "bench"  # of every campaign
HOME_SCREEN = "saved"  # in the title once the campaign is open


class Game(NamedTuple):
    faction: str
    track: str  # one that can be raised with no warning
    happenings: tuple[str, ...]  # commands that can be repeated for ever, in any release
    battle_keys: str  # from the home screen to the battle board
    form_key: str  # opens a procedure's form


GAMES = {
    "maria": Game(
        "france",
        "hand",
        (
            "battle attacker=karl:8 defender=moritz:6 cards=3",
            "fortress by=prussia land=silesia",
            "fortress by=austria land=silesia from=prussia",
            "austria troops =28",
            "france troops =26",
        ),
        "b",
        "d",
    ),
    "virgin-queen": Game(
        "ottoman",
        "hand",
        (
            "field by=spain against=france attacker=infantry:6+leader:1 defender=infantry:4",
            "naval by=ottoman against=spain attacker=galley:3 defender=galley:3 where=med",
            "spain keys +1",
            "spain keys -1",
        ),
        "bf",
        "i",
    ),
    "conquest": Game(
        "red",
        "talents",
        (
            "special-tax by=blue talents=10",
            "recruit by=blue units=infantry:2",
            "land by=blue against=green attacker=infantry:3 defender=infantry:1 "
            "attacker-rolls=iii defender-rolls=bbb",
            "blue chaos =0",
            "green chaos =0",
        ),
        "bl",
        "p",
    ),
    "conquistador": Game(
        "england",
        "treasury",
        (
            "money by=france for=resources ducats=10",
            "buy by=france units=carrack:1",
            "pay by=france to=holland ducats=2",
            "france carrack -1",
        ),
        "bl",
        "m",
    ),
    "friedrich": Game(
        "prussia",
        "hand",
        (
            "battle attacker=richelieu:7 defender=cumberland:5 cards=4,9,5",
            "undo",
            "russia first +1",
            "russia first -1",
        ),
        "b",
        "f",
    ),
}


def raising(game):
    """Return the command that adds 1 to the game's measured track."""
    return f"{GAMES[game].faction} {GAMES[game].track} +1"


def script(game, length):
    """Return so many commands, which go through the first steps of turn 1 over and over."""
    lowering = raising(game).replace("+", "-")
    moves = ["next"] * 4
    lap = ["goto 1", raising(game), *moves, *GAMES[game].happenings, "note Rain", lowering]
    return "\n".join(islice(cycle([*lap, "note A slip", "undo"]), length))


@dataclass
class Tracker:
    """A `tracker` command, and the folder in which it keeps its campaigns and settings."""

    program: str
    folder: Path

    @property
    def environment(self):
        return {"XDG_DATA_HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder)}

    @property
    def file(self):
        return self.folder / "play-tracker" / "campaigns" / f"{NAME}.json"

    def run(self, *arguments, stdin=""):
        ran = subprocess.run(
            [self.program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            env=os.environ | self.environment | {"PYTHONPATH": ""},
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    def time(self, *arguments):
        began = time.perf_counter()
        self.run(*arguments)
        return time.perf_counter() - began

    def open(self):
        return Terminal(self.program, "open", NAME, PYTHONPATH="", **self.environment)

    def make_campaign(self, game, length):
        self.run("new", game, NAME, "--seed", 1)
        self.run("do", NAME, "-", stdin=script(game, length))

    def time_revision(self, game, reach):
        """Time the removal of a track change that is about so far back, and then put it back."""
        saved = self.file.read_bytes()
        entries = json.loads(saved)["entries"]
        changes = [each["id"] for each in entries if each.get("command") == raising(game)]
        number = min(changes, key=lambda each: abs(len(entries) - reach - each))
        seconds = self.time("do", NAME, f"revise {number}")
        self.file.write_bytes(saved)
        return seconds
