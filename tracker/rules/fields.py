"""The closed set of input types. Each has one parser, one hint and one list of completions.

A procedure's model names them: `troops: Annotated[int, Number("Troops", high=8)]`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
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


@dataclass
class Field:
    label: str
    _: KW_ONLY
    help: str = ""
    fill: Lookup[object] | None = None  # a default from the campaign; None where there is none
    when: Lookup[bool] | None = None  # whether it applies at all
    stop: bool = False  # Enter stops here even though it may be left alone
    asked: bool = False  # a form shows it only once the procedure asks
    secret: bool = False  # of the faction in the procedure's "by"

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

    def parse(self, text: str, table: Table, given: Given) -> Any:
        number = words.whole_number(text, self.label)
        if not self.low <= number <= self.high:
            raise Refusal(f"{self.label} must be {self.hint()}, not {number}.")
        return number

    def hint(self) -> str:
        if self.high < words.LARGEST_NUMBER:
            return f"{self.low} to {self.high}"
        return f"{self.low} or more"


class Numbers(Number):
    """Several numbers, with commas, spaces or slashes between."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        pieces = re.findall(r"[^\s,/]+", text)
        if len(pieces) > 60:
            raise Refusal(f"{self.label} takes 60 numbers at most.")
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

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        return named(self.among, table, given)

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options, noun = self.options(table, given), self.noun or "choice"
        if self.open and not words.matches(text, options):
            return words.kept_text(text, self.label, 40)
        if not self.many:
            return words.pick(text, options, noun)
        return [words.pick(piece, options, noun) for piece in re.findall(r"[^\s,+]+", text)[:100]]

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
            if barred := words.matches(text, {key: table.name(key) for key in table.factions}):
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


def spelled(letters: Sequence[tuple[str, str]]) -> str:
    return "Keys: " * bool(letters) + ", ".join(f"{letter} {word}" for letter, word in letters)


def write_force(force: Force) -> str:
    """As a command would give it."""
    return "+".join(kind if n == UNCOUNTED else f"{kind}:{n}" for kind, n in force.items())


@dataclass
class Units(Field):
    """A force: `infantry:4+leader:1`, or for short `i4l1`. A bare number is of the first kind."""

    kinds: Options | Lookup[Options] = ()
    noun: str = "kind of unit"
    most: int = 60
    bare: int = 1  # the count of a kind that is named alone
    grows: tuple[str, ...] = ()  # kinds for which odds show the worth of one more
    letters: tuple[tuple[str, str], ...] = ()  # short names that are not unique prefixes

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        return named(self.kinds, table, given)

    def parse(self, text: str, table: Table, given: Given) -> Any:
        kinds, force = self.options(table, given), Force()
        piece = re.compile(r"([^\W\d](?:[^\W\d]|[-'’.](?!\d))*)?\s*:?\s*(-?\d+)?[\s+,]*")
        at, text = 0, self._kinds_first(words.plain_marks(text).strip(), kinds)
        while at < len(text):
            found = piece.match(text, at)
            if not found or not (found[1] or (found[2] and at == 0 and self.bare == 1 and kinds)):
                example = next(iter(kinds), "kind")
                raise Refusal(f"{words.quoted(text)} is not a force. Write it as {example}:2+...")
            typed = found[1] or next(iter(kinds))
            short = dict(self.letters).get(typed.lower(), "")
            kind = short if short in kinds else words.pick(typed, kinds, self.noun)
            if kind in force:
                raise Refusal(f"{self.label} names {kinds[kind]} twice.")
            force[kind] = words.whole_number(found[2], kinds[kind]) if found[2] else self.bare
            if found[2] and not 0 <= force[kind] <= self.most:
                raise Refusal(f"{kinds[kind]} can have 0 to {self.most}, not {force[kind]}.")
            at = found.end()
        return force

    def _kinds_first(self, text: str, kinds: Mapping[str, str]) -> str:
        """`8i2c` can only mean that each number comes before its kind."""
        counted = r"(\d+)\s*([a-z-]+)[\s+,]*"
        if re.fullmatch(f"(?:{counted})+", text, re.IGNORECASE):
            pairs = re.findall(counted, text, re.IGNORECASE)
            named = [dict(self.letters).get(word.lower()) or word for _, word in pairs]
            if any(words.matches(word, kinds) == list(kinds)[:1] for word in named):
                return "+".join(f"{word}:{count}" for count, word in pairs)
        return text

    def write(self, value: Any) -> str:
        return write_force(value)

    def hint(self) -> str:
        return spelled(self.letters)


@dataclass
class Dice(Field):
    """Dice or cards in the order they fell: `1,3,5`, or one key each, `135`."""

    faces: Sequence[int | str] = (1, 2, 3, 4, 5, 6)
    letters: tuple[tuple[str, str], ...] = ()
    rule: str = "a die shows 1 to 6"

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if len(text) > 10 * MOST_DICE:
            raise Refusal(f"{self.label}: that is more than the limit of {MOST_DICE}.")
        faces = {str(face).lower(): face for face in self.faces} | dict(self.letters)
        one_face = re.compile("|".join(sorted(faces, key=len, reverse=True)))
        thrown: list[int | str] = []
        for piece in re.findall(r"[^\s,]+", words.plain_marks(text).lower()):
            keys = one_face.findall(piece)
            if "".join(keys) != piece or ("," in text and len(keys) > 1):
                wrong = piece if "," in text or len(piece) < 4 else one_face.sub("", piece)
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
        return [None if x in ("", OPEN_ROUND) else self.each.parse(x, table, given) for x in parts]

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


def active(table: Table, given: Given) -> str | None:
    """Fills a faction field with whoever has the step."""
    return next(iter(table.active), None)
