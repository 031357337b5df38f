"""The file beside a campaign that holds what is not an entry yet: a battle, dice, requests."""

from typing import Annotated

from pydantic import Field

from saves import files
from saves.models import Record
from saves.settings import read_record
from saves.store import Store

FORMAT = 1


class SeenDice(Record):
    """Dice that the app has shown for a roll that was never saved, or was undone."""

    roll: str | None  # None if no roll is to get them
    numbers: list[int]  # which of the campaign's dice they are


class Battle(Record):
    """The answers so far to a battle's form."""

    id: str
    procedure: str
    title: str  # who fights, in words
    position: str  # where play stood at the last answer
    seats: list[str]  # that began it or have answered; "" is the shared screen
    due: str  # the key of the open question
    owed_by: str | None
    texts: dict[str, str]
    rounds: list[dict[str, str]]  # the answers of the rounds that are over
    agreed: dict[str, list[str]]  # by field, the factions that have confirmed its answer
    asked: list[str]
    offered: dict[str, Annotated[list[str], Field(min_length=2, max_length=2)]]
    by_hits: list[str]
    cells: list[Annotated[list[str], Field(min_length=4, max_length=4)]]  # a place, and its text
    roll_limit: int


class Answer(Record):
    """When a battle's question was answered, for the clock."""

    entry: int  # the next one, which will record it
    time: str
    awaited: list[str]  # the factions that the table had been waiting for


class AskedCorrection(Record):
    """A correction that waits for consent. Its command may hold the asker's secrets."""

    number: int
    command: str
    inserts: bool
    backdates: bool
    due_turn: int
    due_step: str  # empty unless it is a to-do that is done late
    dice: dict[Annotated[str, Field(pattern=r"^[0-9]{1,9}$")], list[str]]  # by entry


class Request(Record):
    """Something that a seat may do only if others agree."""

    number: int
    seat: str  # that asks
    command: str | AskedCorrection
    text: str  # what it would do, in words that anyone may read
    details: list[str]
    basis: str  # a digest of what it would do
    awaits: list[str]  # the seats that have yet to agree
    agreed: list[str] = []
    entry: int | None = None  # the entry that it is saved as
    outcome: str = ""  # if it was closed with no entry, as in "is withdrawn"


class Ongoing(Record):
    format: int = FORMAT
    dice: list[SeenDice] = []
    battle: Battle | None = None
    battle_entry: int | None = None  # the entry that it is being saved as
    answers: list[Answer] = []  # to battles, since the latest entry
    requests: list[Request] = []


NOTHING = Ongoing.model_construct()  # building the model would slow every start


class OngoingFile:
    """Reads and writes that file. It exists only while something is under way."""

    def __init__(self, store: Store, name: str) -> None:
        self.path = store.ongoing(name)
        self._seen: tuple[int, ...] = ()

    def looks_changed(self) -> bool:
        return files.stamp(self.path) != self._seen

    def ignore_changes(self) -> None:
        self._seen = files.stamp(self.path)

    def read(self) -> Ongoing:
        self._seen = files.stamp(self.path)
        return read_record(self.path, Ongoing, FORMAT, "It will be written anew.") or NOTHING

    def write(self, ongoing: Ongoing) -> None:
        """Write the file, or remove it if nothing is under way. The caller holds the lock."""
        if ongoing == NOTHING:
            files.discard(self.path)
        else:
            files.keep(self.path, ongoing.model_dump_json().encode() + b"\n")
        self._seen = files.stamp(self.path)
