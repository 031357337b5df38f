"""A battle as it lies on the table. Its rule fills it in as it runs, and it is never saved.

A rule may stop at any point, for want of an answer or of dice, so every part may still be empty.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

Face = int | str


@dataclass
class Unit:
    """All of one kind in a force, or one general with his troops."""

    kind: str
    name: str
    count: int | None  # None while it is a secret
    is_piece: bool = True  # False for a figure such as a leader's rating
    lost: int = 0  # in this battle, or in this round of it
    lost_earlier: int = 0  # in the rounds before
    withdrawn: int = 0  # of both of those, the ones that only fled or left
    damaged: int = 0  # of those left, the ones that have taken the first of two hits

    @property
    def left(self) -> int:
        return (self.count or 0) - self.lost - self.lost_earlier


class Die(NamedTuple):
    face: Face
    is_hit: bool = False


@dataclass
class Roll:
    """One side's throw, with as many of its dice as are down."""

    key: str  # the field that takes its dice
    count: int
    why: str = ""  # where the dice come from
    dice: list[Die] = field(default_factory=list)
    counted: int | None = None  # the hits, where they were given in place of the dice
    miss: Face | None = None  # a face that never hits; None where the dice do not score hits
    round: int = 1
    next_up: str = ""  # what the next die is for, where dice hit on different numbers
    harmless: list[int] = field(default_factory=list)  # the places of hits that cause no loss
    has_pips: bool = True  # or else its dice show numerals

    @property
    def faces(self) -> list[Face]:
        return [die.face for die in self.dice]

    @property
    def hits(self) -> int:
        if self.counted is not None:
            return self.counted
        return sum(die.is_hit for die in self.dice)

    @property
    def due(self) -> int:
        """How many dice are still to come."""
        return 0 if self.counted is not None else self.count - len(self.dice)

    @property
    def has_begun(self) -> bool:
        return bool(self.dice) or self.counted is not None


@dataclass
class Side:
    role: str  # "attacker" or "defender", which also begins the keys of its fields
    faction: str | None
    name: str  # its faction's, or else its role's
    title: str
    units: list[Unit] = field(default_factory=list)
    note: str = ""  # such as its strength
    roll: Roll | None = None
    cards: list[Face] = field(default_factory=list)
    lost: str = ""  # the pieces that it takes off, as in "2 infantry and 1 galley"
    allies: dict[str, str] = field(default_factory=dict)  # the same for each ally, by its name

    @property
    def removal(self) -> str:
        lost = {self.subject: self.lost, **self.allies}
        return " ".join(f"{who} removes {pieces}." for who, pieces in lost.items() if pieces)

    @property
    def subject(self) -> str:
        """The side's name, worded to begin a sentence."""
        return self.name if self.faction else f"The {self.name.lower()}"


@dataclass
class Duel:
    score: int  # below 0 while the attacker is behind
    standing: str  # the score in words
    to_play: str | None = None  # a role; None where only the final score was given


@dataclass
class Round:
    """A round that has been fought. Each pair is the attacker's and the defender's."""

    number: int
    hits: tuple[int, int]
    left: tuple[str, str]


@dataclass
class Lookup:
    """An odds-ratio table, with the column that the battle is fought on."""

    name: str
    corner: str
    columns: list[str]
    rows: dict[str, list[str]]
    column: str
    row: str | None = None  # once the die is down


class Prospect(NamedTuple):
    """An outcome of the odds, as the board names it."""

    label: str
    favours: str | None  # a role


class Afterthought(NamedTuple):
    """Something that players may find only as they carry a result out, such as no retreat."""

    label: str
    inputs: dict[str, str]  # that the battle should have had. An empty one is taken out


@dataclass
class Board:
    attacker: Side
    defender: Side
    duel: Duel | None = None
    lookup: Lookup | None = None
    round: int | None = None  # the one being fought, in a battle that has several
    rounds: list[Round] = field(default_factory=list)
    verdict: str = ""  # a sentence, once the battle is decided
    winner: str | None = None  # a role, where it won by more than the dice, as by a retreat
    orders: list[str] = field(default_factory=list)  # whatever follows besides the removals
    on_tracks: list[str] = field(default_factory=list)  # those orders that only move a track
    notes: list[str] = field(default_factory=list)  # rules at work that nothing else here shows
    afterthoughts: list[Afterthought] = field(default_factory=list)
    lists_changes: bool = True  # False where the orders say all that the changed tracks would
    prospects: dict[str, Prospect] = field(default_factory=dict)  # those that are not a role
    # Choices of losses that a form asks only on request: by field, the question and usual answer.
    loss_choices: dict[str, tuple[str, str]] = field(default_factory=dict)
    deciders: dict[str, str | None] = field(default_factory=dict)  # who answers a field
    seconders: dict[str, str | None] = field(default_factory=dict)  # who may then change that

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attacker, self.defender

    def side(self, role: str) -> Side:
        return self.attacker if role == "attacker" else self.defender

    @property
    def removals(self) -> list[str]:
        return [side.removal for side in self.sides if side.removal]

    @property
    def to_do(self) -> list[str]:
        """What the players do on the board, in whole sentences."""
        return [*self.removals, *self.orders]

    @property
    def rolls(self) -> dict[str, Roll]:
        return {side.role: side.roll for side in self.sides if side.roll}

    def decider(self, key: str) -> str | None:
        """The faction that owes the answer to a field, or None if anyone may give it."""
        if key in self.deciders:
            return self.deciders[key]
        role = key.partition("-")[0]
        return next((side.faction for side in self.sides if side.role == role), None)

    def deciders_of(self, key: str) -> list[str]:
        """All who have a say in a field, in the order that they are asked."""
        return [each for each in (self.decider(key), self.seconders.get(key)) if each]
