"""The closed set of input types. Each has one parser, one hint and one list of completions.

A procedure's model names them: `troops: Annotated[int, Number("Troops", high=8)]`.
Fields are never compared or printed, and making the methods for that would slow every start.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeVar

from data.format.dice import MOST_DICE as MOST_DICE
from tracker import words
from tracker.errors import Refusal
from tracker.forces.reading import ForceReader
from tracker.forces.writing import UNCOUNTED, write_force
from tracker.forces.writing import Force as Force
from tracker.state.table import Table

T = TypeVar("T")
Given = Mapping[str, Any]
"""The values of the fields above this one, by their names in the model."""
Lookup = Callable[[Table, Given], T]
Options = Mapping[str, str] | Sequence[str]
MOST_ROUNDS = 200
OPEN_ROUND = "-"
MOST_NUMBERS = 60
MOST_CHOICES = 100
LEAST_TYPING_LIMIT = 20


@dataclass(eq=False, repr=False)
class Field:
    label: str
    _: KW_ONLY
    help: str = ""
    fill: Lookup[object] | None = None  # a default from the campaign; None where there is none
    when: Lookup[bool] | None = None  # whether it applies at all
    # Refuses an answer that does not fit those above it. It gets them with this one.
    check: Lookup[None] | None = None
    stop: bool = False  # Enter stops here even though it may be left alone
    stop_if: Lookup[bool] | None = None  # as `stop`, but only where the answer is in doubt
    needed: bool = False  # a form wants an answer, though a command may leave it out
    asked: bool = False  # a form shows it only once the procedure asks
    asked_if: Lookup[bool] | None = None  # as `asked`, but only in some cases
    secret: bool = False  # of the faction in the procedure's "by"
    unseen: bool = False  # a sealed answer: a screen that others can see shows dots for it
    hidden_as_typed: bool = False  # a secret that the shared screen shows only to one who peeks
    names_actor: bool = False  # in place of "by", which is then filled in from it

    def parse(self, text: str, table: Table, given: Given) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        """Write the value as a command would give it."""
        return str(value)

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        """List the words that the field accepts, each with its name."""
        return {}

    def hint(self) -> str:
        return ""

    def people(self, table: Table) -> Mapping[str, str]:
        """Name the player behind each option that has one."""
        return {}

    def in_words(self, value: Any, table: Table, given: Given) -> str:
        """Say a value back to the player, where `write` would be hard to read. Else empty."""
        return ""


def answer_is(name: str, value: str) -> Lookup[bool]:
    """Make the condition that an earlier field has this answer."""
    return lambda table, given: given.get(name) == value


def named(options: Options | Lookup[Options], table: Table, given: Given) -> Mapping[str, str]:
    found = options(table, given) if callable(options) else options
    return found if isinstance(found, Mapping) else {key: key for key in found}


@dataclass(eq=False, repr=False)
class Number(Field):
    low: int = 0
    high: int = words.LARGEST_NUMBER
    span: str = ""  # its range in words, where only the rule knows the true limit

    def parse(self, text: str, table: Table, given: Given) -> Any:
        number = words.whole_number(text, self.label)
        if not self.low <= number <= self.high:
            raise Refusal(f"{self.label} must be {self.limits()}, not {number}.")
        return number

    def hint(self) -> str:
        """Give the range if a rule sets it. A round limit, such as 40 or 99, only catches slips."""
        is_round = self.high >= LEAST_TYPING_LIMIT and self.high % 10 in (0, 9)
        if self.span or not is_round:
            return self.limits()
        return f"{self.low} or more" if self.low > 1 else ""

    def limits(self) -> str:
        if self.span:
            return self.span
        if self.high == self.low + 1:
            return f"{self.low} or {self.high}"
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


@dataclass(eq=False, repr=False)
class Text(Field):
    longest: int = 200

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return words.kept_text(text, self.label, self.longest)


def listed_words(text: str) -> list[str]:
    return re.findall(r"[^\s,+]+", text)[:MOST_CHOICES]


@dataclass(eq=False, repr=False)
class Choice(Field):
    among: Options | Lookup[Options] = ()
    noun: str = ""  # what a refusal calls it
    many: bool = False
    open: bool = False  # a new name is welcome too, and comes as typed
    is_searched: bool = True  # a search for one of its options leads to this form
    moves_on: bool = False  # a form goes to its next field as soon as this one is answered
    lists_names: bool = False  # a form lists the options by their full names, and not by id

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        return named(self.among, table, given)

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        noun = self.noun or "choice"
        if self.open and not words.matches(text, options):
            return words.kept_text(text, self.label, 40)
        if not self.many:
            return words.pick(text, options, noun)
        return [words.pick(piece, options, noun) for piece in listed_words(text)]

    def write(self, value: Any) -> str:
        return ",".join(value) if isinstance(value, list) else str(value)


def in_play(table: Table, given: Given) -> Options:
    return table.factions


def others(table: Table, given: Given) -> list[str]:
    """List every faction but the one in the procedure's "by"."""
    return [faction for faction in table.factions if faction != given.get("by")]


@dataclass(eq=False, repr=False)
class Faction(Choice):
    among: Options | Lookup[Options] = in_play

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        found = super().options(table, given)
        return {key: table.setup.names.get(key, name) for key, name in found.items()}

    def people(self, table: Table) -> Mapping[str, str]:
        return {each: person for each in table.factions if (person := table.player(each))}

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        if not self.many:
            return self._pick(text, options, table)
        for faction, person in self.people(table).items():
            if " " in person:  # or each of its words would count as a name
                whole_name = rf"(?<!\w){re.escape(person)}(?!\w)"
                text = re.sub(whole_name, words.fold(person) or faction, text, flags=re.IGNORECASE)
        return [self._pick(piece, options, table) for piece in listed_words(text)]

    def _pick(self, text: str, options: Mapping[str, str], table: Table) -> str:
        """Find the option that a word means: by its own name, or else by its player's."""
        noun = self.noun or table.setup.game.faction_name.lower()
        if words.matches(text, options):
            return words.pick(text, options, noun)
        played = words.matches(text, self.people(table))
        offered = {key: person for key, person in self.people(table).items() if key in options}
        if words.matches(text, offered):
            return words.pick(text, offered, noun)
        if barred := words.matches(text, table.names_by_id()) or played:
            choices = words.series(options, "or") or "nobody just now"
            raise Refusal(f"{self.label} cannot be {table.name(barred[0])}: only {choices}.")
        return words.pick(text, options, noun)


@dataclass(eq=False, repr=False)
class YesNo(Choice):
    among: Options | Lookup[Options] = ("yes", "no")

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return super().parse(text, table, given) == "yes"

    def write(self, value: Any) -> str:
        return "yes" if value else "no"


def letters_hint(letters: Sequence[tuple[str, int | str]], lead: str = "Keys") -> str:
    if not letters:
        return ""
    if len(letters) == 1:
        [(letter, word)] = letters
        return f"Type {letter} for {word}"
    return f"{lead}: " + ", ".join(f"{letter} {word}" for letter, word in letters)


@dataclass(eq=False, repr=False)
class Units(Field):
    """A force: `4 infantry and a leader`, `infantry:4+leader:1`, or for short `4l1`."""

    kinds: Options | Lookup[Options] = ()
    noun: str = "kind of unit"
    most: int = 60
    bare: int = 1  # the count of a kind that is named alone
    grows: tuple[str, ...] = ()  # kinds for which odds show the worth of one more
    letters: tuple[tuple[str, str], ...] = ()  # short names that are not unique prefixes
    owner: Callable[[Table, str], str] | None = None  # of a kind that is one faction's general
    needs: tuple[str, ...] = ()  # kinds of which it must have some piece
    piece: str = "unit"  # what a refusal calls one of those
    usual: Lookup[str | None] | None = None  # the kind of a number alone, if not the first kind
    supports: tuple[str, ...] = ("leader", "extra")  # kinds that make no force alone
    marks: tuple[str, ...] = ()  # kinds that describe the number before them, as in "2 damaged"

    def options(self, table: Table, given: Given) -> Mapping[str, str]:
        return named(self.kinds, table, given)

    def parse(self, text: str, table: Table, given: Given) -> Any:
        reader = self._reader(table, given)
        force = reader.read(text)
        for kind, count in force.items():
            if count > self.most:
                raise Refusal(f"{reader.kinds[kind]} can have 0 to {self.most}, not {count}.")
        if self.needs and not any(force.get(kind) for kind in self.needs):
            example = reader.in_words({self.needs[0]: 2})
            raise Refusal(
                f"The {self.label.lower()} needs at least one {self.piece}, as in: {example}"
            )
        return force

    def in_words(self, value: Any, table: Table, given: Given) -> str:
        return self._reader(table, given).in_words(value)

    def _reader(self, table: Table, given: Given) -> ForceReader:
        kinds = named(self.kinds, table, given)
        return ForceReader(
            label=self.label,
            noun=self.noun,
            kinds=kinds,
            names=table.setup.game.unit_names,
            letters=dict(self.letters),
            usual=self._usual_kind(kinds, table, given),
            unnumbered=self.bare,
            supports=self.supports,
            marks=self.marks,
        )

    def _usual_kind(self, kinds: Mapping[str, str], table: Table, given: Given) -> str | None:
        if self.usual:
            return self.usual(table, given)
        if self.bare == UNCOUNTED:  # each kind is one person, so none is the usual one
            return None
        return next(iter(kinds), None)

    def write(self, value: Any) -> str:
        return write_force(value)

    def hint(self) -> str:
        return letters_hint(self.letters, "For short")


def usually(kind: str | None) -> Lookup[str | None]:
    """Make a number with no name count this kind. With None, every number needs a name."""
    return lambda table, given: kind


@dataclass(eq=False, repr=False)
class Dice(Field):
    """Dice or cards in the order they fell: `1,3,5`, or one key each, `135`."""

    faces: Sequence[int | str] = (1, 2, 3, 4, 5, 6)
    letters: tuple[tuple[str, int | str], ...] = ()
    rule: str = "a die shows 1 to 6"
    in_turn: bool = False  # they are cards, which two sides play in turn
    spellings: Mapping[str, int] | None = None  # other ways to type a face, as 0 for 10

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if len(text) > 10 * MOST_DICE:
            raise Refusal(f"{self.label}: that is more than the limit of {MOST_DICE}.")
        faces = {str(face).lower(): face for face in self.faces} | dict(self.letters)
        faces |= self.spellings or {}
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
        return letters_hint(self.letters) or self.rule


class ManySidedDice(Dice):
    """Dice of more than ten sides. Their numbers cannot be run together."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return super().parse(re.sub(r"\s+", ",", text) + ",", table, given)


def numbered_dice(label: str, faces: Sequence[int], **more: Any) -> Dice:
    """Make the field for dice of any size, which takes each number as such a die prints it."""
    rule = f"a die shows {faces[0]} to {faces[-1]}"
    spellings: dict[str, int] = {}
    if tuple(faces) == tuple(range(1, 11)):
        spellings = {"0": 10}
        rule += ", and 0 counts as 10"
    elif len(faces) > 10:
        spellings = {f"{face % 100:02}": face for face in faces if face < 10 or face == 100}
    if faces[0] == 1 and faces[-1] == 100:
        rule += ", and 00 counts as 100"
    kind = ManySidedDice if faces[-1] > 10 else Dice
    return kind(label, tuple(faces), rule=rule, spellings=spellings, **more)


@dataclass(eq=False, repr=False)
class Rounds(Field):
    """A field that is answered once a round, with slashes between. An open round is "-", or None.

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

    def in_words(self, value: Any, table: Table, given: Given) -> str:
        rounds = [self.each.in_words(each, table, given) for each in value if each is not None]
        return ", then ".join(filter(None, rounds))


def by_round(each: Field) -> Rounds:
    return Rounds(each.label, each, help=each.help, stop=each.stop, asked=each.asked)


@dataclass(eq=False, repr=False)
class Each:
    """One field per faction, keyed by its id. The model gets a dict of those that were given."""

    field: Field
    among: Lookup[Sequence[str]] = lambda table, given: table.order
    fill: Callable[[Table, str], object] | None = None
    suffix: str = ""  # "england-dice" where a form has two rows per faction
    stops: Callable[[Table, str], bool] | None = None  # whose rows Enter stops at, if not all
    prefix: str = ""  # "with-red", where a key that began with the faction would be in the way
    names: Callable[[Table], Mapping[str, str]] = lambda table: {}  # of rows that are no faction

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


@dataclass(eq=False, repr=False)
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
    """Fill a faction field with whoever has the step."""
    return next(iter(table.active), None)
