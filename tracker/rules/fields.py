"""The closed set of input types. Each has one parser, one hint and one list of completions.

A procedure's model names them: `troops: Annotated[int, Number("Troops", high=8)]`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeVar

from tracker import words
from tracker.errors import Refusal
from tracker.state.table import Table

T = TypeVar("T")
Given = Mapping[str, Any]
"""The values of the fields above this one, by their names in the model."""
Lookup = Callable[[Table, Given], T]
Options = Mapping[str, str] | Sequence[str]
Force = dict[str, int]
UNCOUNTED = -1
"""In a force, a kind that was named without a number."""
MOST_DICE = 400
MOST_ROUNDS = 200
OPEN_ROUND = "-"
MOST_NUMBERS = 60
MOST_CHOICES = 100
LONGEST_PAIR = 40  # letters of two names with nothing between

KIND_THEN_COUNT = r"([^\W\d](?:[^\W\d]|[-'’.](?!\d))*)?\s*:?\s*(-?\d+)?[\s+,]*"
"""One piece of a force, as in `infantry:4+` or `i4`. Either part may be missing."""
COUNT_THEN_KIND = r"(\d+)\s*([a-z-]+)[\s+,]*"


@dataclass
class Field:
    label: str
    _: KW_ONLY
    help: str = ""
    fill: Lookup[object] | None = None  # a default from the campaign; None where there is none
    when: Lookup[bool] | None = None  # whether it applies at all
    stop: bool = False  # Enter stops here even though it may be left alone
    stop_if: Lookup[bool] | None = None  # as `stop`, but only where the answer is in doubt
    asked: bool = False  # a form shows it only once the procedure asks
    secret: bool = False  # of the faction in the procedure's "by"
    unseen: bool = False  # a sealed answer: a screen that others can see shows dots for it
    names_actor: bool = False  # in place of "by", which is then filled in from it

    def parse(self, text: str, table: Table, given: Given) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        """The value as a command would give it."""
        return str(value)

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        """The words it accepts, each with its name."""
        return {}

    def hint(self) -> str:
        return ""


def named(options: Options | Lookup[Options], table: Table, given: Given) -> Mapping[str, str]:
    found = options(table, given) if callable(options) else options
    return found if isinstance(found, Mapping) else {key: key for key in found}


@dataclass
class Number(Field):
    low: int = 0
    high: int = words.LARGEST_NUMBER
    span: str = ""  # its range in words, where only the rule knows the true limit

    def parse(self, text: str, table: Table, given: Given) -> Any:
        number = words.whole_number(text, self.label)
        if not self.low <= number <= self.high:
            raise Refusal(f"{self.label} must be {self.hint()}, not {number}.")
        return number

    def hint(self) -> str:
        if self.span:
            return self.span
        if self.high < words.LARGEST_NUMBER:
            return f"{self.low} to {self.high}"
        return f"{self.low} or more"


class Numbers(Number):
    """Several numbers, with commas, spaces or slashes between."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        pieces = re.findall(r"[^\s,/]+", text)
        if len(pieces) > MOST_NUMBERS:
            raise Refusal(f"{self.label} takes {MOST_NUMBERS} numbers at most.")
        return [Number.parse(self, piece, table, given) for piece in pieces]

    def write(self, value: Any) -> str:
        return ",".join(map(str, value))


@dataclass
class Text(Field):
    longest: int = 200

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return words.kept_text(text, self.label, self.longest)


@dataclass
class Choice(Field):
    among: Options | Lookup[Options] = ()
    noun: str = ""  # what a refusal calls it
    many: bool = False
    open: bool = False  # a new name is welcome too, and comes as typed
    moves_on: bool = False  # a form goes to its next field as soon as this one is answered

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        return named(self.among, table, given)

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        noun = self.noun or "choice"
        if self.open and not words.matches(text, options):
            return words.kept_text(text, self.label, 40)
        if not self.many:
            return words.pick(text, options, noun)
        pieces = re.findall(r"[^\s,+]+", text)[:MOST_CHOICES]
        return [words.pick(piece, options, noun) for piece in pieces]

    def write(self, value: Any) -> str:
        return ",".join(value) if isinstance(value, list) else str(value)


def in_play(table: Table, given: Given) -> Options:
    return table.factions


def others(table: Table, given: Given) -> list[str]:
    """Every faction but the one in the procedure's "by"."""
    return [faction for faction in table.factions if faction != given.get("by")]


@dataclass
class Faction(Choice):
    among: Options | Lookup[Options] = in_play
    noun: str = "faction"

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        found = super().options(table, given)
        return {key: table.setup.names.get(key, name) for key, name in found.items()}

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        if not self.many and not words.matches(text, options):
            people = {key: table.player(key) for key in options if key in table.factions}
            by_player = words.matches(text, people)
            if len(by_player) == 1:
                return by_player[0]
            barred = words.matches(text, {key: table.name(key) for key in table.factions})
            if barred:
                choices = words.series(options, "or") or "nobody just now"
                raise Refusal(f"{self.label} cannot be {table.name(barred[0])}: only {choices}.")
        return super().parse(text, table, given)


@dataclass
class YesNo(Choice):
    among: Options | Lookup[Options] = ("yes", "no")

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return super().parse(text, table, given) == "yes"

    def write(self, value: Any) -> str:
        return "yes" if value else "no"


def spelled(letters: Sequence[tuple[str, int | str]]) -> str:
    if not letters:
        return ""
    if len(letters) == 1:
        [(letter, word)] = letters
        return f"Type {letter} for {word}"
    return "Keys: " + ", ".join(f"{letter} {word}" for letter, word in letters)


def write_force(force: Force) -> str:
    """As a command would give it."""
    pieces = [kind if count == UNCOUNTED else f"{kind}:{count}" for kind, count in force.items()]
    return "+".join(pieces)


@dataclass
class Units(Field):
    """A force: `infantry:4+leader:1`, or for short `i4l1`. A bare number is of the first kind."""

    kinds: Options | Lookup[Options] = ()
    noun: str = "kind of unit"
    most: int = 60
    bare: int = 1  # the count of a kind that is named alone
    grows: tuple[str, ...] = ()  # kinds for which odds show the worth of one more
    letters: tuple[tuple[str, str], ...] = ()  # short names that are not unique prefixes
    owner: Callable[[Table, str], str] | None = None  # of a kind that is one faction's general
    needs: tuple[str, ...] = ()  # kinds of which it must have some piece
    piece: str = "unit"  # what a refusal calls one of those

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        return named(self.kinds, table, given)

    def parse(self, text: str, table: Table, given: Given) -> Any:
        kinds = self.options(table, given)
        text = self._kinds_first(words.plain_marks(text).strip(), kinds)
        force: Force = {}
        for typed_kind, typed_count in self._pieces(text, kinds):
            kind = self._kind(typed_kind, kinds)
            if kind in force:
                raise Refusal(f"{self.label} names {kinds[kind]} twice.")
            force[kind] = self._count(typed_count, kinds[kind])
        if self.needs and not any(force.get(kind) for kind in self.needs):
            raise Refusal(
                f"The {self.label.lower()} needs at least one {self.piece}, "
                f"as in {self.needs[0]}:2."
            )
        return force

    def _pieces(self, text: str, kinds: Mapping[str, str]) -> Iterator[tuple[str, str | None]]:
        """Each kind as it was typed, with its count if it has one."""
        pattern = re.compile(KIND_THEN_COUNT)
        at = 0
        while at < len(text):
            found = pattern.match(text, at)
            kind, count = found.groups() if found else (None, None)
            may_be_bare_number = at == 0 and self.bare == 1
            if count and not kind and may_be_bare_number:
                kind = next(iter(kinds), None)
            if not found or not kind:
                example = next(iter(kinds), "kind")
                raise Refusal(f"{words.quoted(text)} is not a force. Write it as {example}:2+...")
            *firsts, last = self._run_together(kind, kinds)
            for first in firsts:
                yield first, None
            yield last, count
            at = found.end()

    def _run_together(self, typed: str, kinds: Mapping[str, str]) -> tuple[str, ...]:
        """Parts `frsc` into two kinds that need no count, if it can be read in only one way."""
        if self.bare != UNCOUNTED or words.matches(typed, kinds):
            return (typed,)
        pairs = set()
        for cut in range(1, min(len(typed), LONGEST_PAIR) - 1):
            first = words.matches(typed[:cut], kinds)
            second = words.matches(typed[cut:], kinds)
            if len(first) == len(second) == 1 and first != second:
                pairs.add((first[0], second[0]))
        return pairs.pop() if len(pairs) == 1 else (typed,)

    def _kind(self, typed: str, kinds: Mapping[str, str]) -> str:
        by_letter = dict(self.letters).get(typed.lower(), "")
        return by_letter if by_letter in kinds else words.pick(typed, kinds, self.noun)

    def _count(self, typed: str | None, name: str) -> int:
        if not typed:
            return self.bare
        count = words.whole_number(typed, name)
        if not 0 <= count <= self.most:
            raise Refusal(f"{name} can have 0 to {self.most}, not {count}.")
        return count

    def _kinds_first(self, text: str, kinds: Mapping[str, str]) -> str:
        """Turns `8i2c` round, to `i:8+c:2`.

        The 8 cannot be a bare number there, since the first kind would then be named twice.
        """
        if not re.fullmatch(f"(?:{COUNT_THEN_KIND})+", text, re.IGNORECASE):
            return text
        pairs = re.findall(COUNT_THEN_KIND, text, re.IGNORECASE)
        spelt_out = [dict(self.letters).get(word.lower()) or word for _, word in pairs]
        first_kind = list(kinds)[:1]
        if not any(words.matches(word, kinds) == first_kind for word in spelt_out):
            return text
        return "+".join(f"{word}:{count}" for count, word in pairs)

    def write(self, value: Any) -> str:
        return write_force(value)

    def hint(self) -> str:
        return spelled(self.letters)


@dataclass
class Dice(Field):
    """Dice or cards in the order they fell: `1,3,5`, or one key each, `135`."""

    faces: Sequence[int | str] = (1, 2, 3, 4, 5, 6)
    letters: tuple[tuple[str, int | str], ...] = ()
    rule: str = "a die shows 1 to 6"
    in_turn: bool = False  # they are cards, which two sides play in turn

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if len(text) > 10 * MOST_DICE:
            raise Refusal(f"{self.label}: that is more than the limit of {MOST_DICE}.")
        faces = {str(face).lower(): face for face in self.faces} | dict(self.letters)
        one_face = re.compile("|".join(sorted(faces, key=len, reverse=True)))
        has_commas = "," in text  # then each piece is one die
        thrown: list[int | str] = []
        for piece in re.findall(r"[^\s,]+", words.plain_marks(text).lower()):
            keys = one_face.findall(piece)
            if "".join(keys) != piece or (has_commas and len(keys) > 1):
                is_long_run = not has_commas and len(piece) >= 4
                wrong = one_face.sub("", piece) if is_long_run else piece
                raise Refusal(f"{self.label} cannot be {words.quoted(wrong)}: {self.rule}.")
            thrown += [faces[key] for key in keys]
        return thrown

    def write(self, value: Any) -> str:
        return ",".join(map(str, value))

    def hint(self) -> str:
        return spelled(self.letters) or self.rule


@dataclass
class Rounds(Field):
    """Another field once a round, with slashes between. A round left open is "-", and None.

    A form shows one round at a time.
    """

    each: Field

    def parse(self, text: str, table: Table, given: Given) -> Any:
        parts = [part.strip() for part in words.plain_marks(text).rstrip("/ ").split("/")]
        if len(parts) > MOST_ROUNDS:
            raise Refusal(f"{self.label}: that is more than the limit of {MOST_ROUNDS} rounds.")
        return [
            None if part in ("", OPEN_ROUND) else self.each.parse(part, table, given)
            for part in parts
        ]

    def write(self, value: Any) -> str:
        return "/".join(OPEN_ROUND if each is None else self.each.write(each) for each in value)

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        return self.each.options(table, given)

    def hint(self) -> str:
        return self.each.hint()


def by_round(each: Field) -> Rounds:
    return Rounds(each.label, each, help=each.help, stop=each.stop, asked=each.asked)


@dataclass
class Each:
    """One field per faction, keyed by its id. The model gets a dict of those that were given."""

    field: Field
    among: Lookup[Sequence[str]] = lambda table, given: table.order
    fill: Callable[[Table, str], object] | None = None
    suffix: str = ""  # "england-dice" where a form has two rows per faction
    stops: Callable[[Table, str], bool] | None = None  # whose rows Enter stops at, if not all
    prefix: str = ""  # "with-red", where a key that began with the faction would be in the way

    def key(self, faction: str) -> str:
        return f"{self.prefix}{faction}{self.suffix}"


@dataclass
class Row:
    """One line of a roster."""

    key: str  # as a command names it
    label: str
    note: str = ""  # what the campaign knows of it
    fill: Lookup[object] | None = None
    needs_level: bool = False  # it is typed before the die, unless `fill` has it
    group: str = ""  # rows that are alike, of which players may add more or strike some out
    is_spare: bool = False  # it is left out until it is added


@dataclass
class Roster:
    """A number or dice for each stack, general or power. The model gets a dict of those given.

    A form takes a row in as few keys as its value has, and moves on by itself.
    """

    field: Number | Dice
    rows: Lookup[Sequence[Row]]
    every: Callable[[Table], Mapping[str, str]]  # the key and label of any row that there can be
    _: KW_ONLY
    dice: int = 1  # in a row, where the field is dice
    tally: Lookup[str] | None = None  # where the rows stand so far, as in "3 troops left"
    to_share: Lookup[int | None] | None = None  # once the rows add up to it, the rest are skipped


def active(table: Table, given: Given) -> str | None:
    """Fills a faction field with whoever has the step."""
    return next(iter(table.active), None)
