"""The club's file: results of games played without the tracker, and which games are left out."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from saves import files, locks
from saves.errors import SaveError
from saves.models import Record
from saves.settings import LARGEST_RECORD, read_record, write_record
from saves.store import Store

CLUB_FORMAT = 1
MOST_PLAYERS = 20
LONGEST_NAME = 200
LARGEST_SCORE = 10**9

Name = Annotated[str, Field(max_length=LONGEST_NAME, pattern=r"\S")]
Day = Annotated[str, AfterValidator(lambda text: date.fromisoformat(text).isoformat())]


class Entrant(Record):
    name: Name
    faction: Name | None = None
    score: Annotated[int | float, Field(ge=-LARGEST_SCORE, le=LARGEST_SCORE)] | None = None
    won: bool = False


class EnteredResult(Record):
    game: Name
    date: Day
    players: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_PLAYERS)]
    all_lose: bool = False  # without this, a game that nobody has won is a draw

    @model_validator(mode="after")
    def check_outcome(self) -> Self:
        if self.all_lose and any(player.won for player in self.players):
            raise ValueError("a player has won a game that all lose")
        return self


class Club(Record):
    format: int = CLUB_FORMAT
    last_number: int = 0  # so that a removed result's id is never given again
    results: dict[str, EnteredResult] = {}  # by id, such as "R1"
    left_out: list[str] = []  # ids of results, and the keys that a campaign's copies share

    def next_number(self) -> int:
        number = self.last_number + 1
        while f"R{number}" in self.results:
            number += 1
        return number


class ClubFile:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.path = store.root / "club.json"

    def read(self) -> Club:
        fate = "It is left untouched. Put it right, or move it away to start afresh."
        return read_record(self.path, Club, CLUB_FORMAT, fate) or Club.model_construct()

    def change(self, changed: Callable[[Club], Club]) -> Club:
        """Store and return what `changed` makes of the file. It may raise to refuse."""
        store = self._store
        with locks.locked([store.root / "locks" / "club"], store.patience, store.on_wait):
            club = changed(self.read())
            if len(club.model_dump_json(indent=2).encode()) >= LARGEST_RECORD:
                limit = LARGEST_RECORD // files.MEGABYTE
                raise SaveError(f"Not saved: {self.path} would pass its limit of {limit} MB.")
            write_record(self.path, club)
        return club
