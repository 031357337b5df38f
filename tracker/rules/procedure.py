"""A procedure: one definition that gives a rule its form, its command, its help and its odds."""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from tracker import words
from tracker.errors import Question, Refusal, Sealed
from tracker.rules.fields import (
    Choice,
    Each,
    Faction,
    Field,
    Given,
    Numbers,
    Roster,
    Row,
    Text,
    YesNo,
)
from tracker.rules.odds import Odds
from tracker.state.common import DONE, Owed
from tracker.state.table import Table

Outcome = dict[str, Any] | None
M = TypeVar("M", bound="Inputs")
WIDEST_LABEL = 26  # that a form shows whole


class Inputs:
    """A procedure's inputs, each annotated with its field, which parses and checks it.

    One with no default here and none from its `fill` must be given. These are plain classes
    because a game has dozens, and building as many pydantic models slows every start.
    """

    def __init__(self, **given: Any) -> None:
        vars(self).update({name: getattr(self, name, None) for name in self.fields()} | given)

    @classmethod
    def fields(cls) -> dict[str, Field | Each | Roster]:
        """Collect the fields by name, with those of base classes first."""
        hints = {
            k: x for base in cls.__mro__[::-1] for k, x in inspect.get_annotations(base).items()
        }
        return {name: x.__metadata__[0] for name, x in hints.items() if hasattr(x, "__metadata__")}

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def changed(self, **changes: Any) -> Self:
        return type(self)(**self.as_dict() | changes)


class InputsWithCells(Inputs):
    """The inputs of a procedure that may ask the players for a printed table's cells."""

    cell: Annotated[
        str, Text("Chart values", asked=True, help="Any that it asks for, with ; between them")
    ] = ""


@dataclass
class FormField:
    """One line of a form: an input, with what is typed in it and what that means."""

    key: str
    field: Field
    text: str
    default: str  # what leaving it empty means
    value: Any  # None while it has none
    required: bool
    options: Mapping[str, str]
    problem: Refusal | None
    row: Row | None = None  # set if the line is a row of a roster
    reading: str = ""  # a force in words
    people: Mapping[str, str] | None = None  # players' names, if the options are factions

    def player(self, option: str) -> str:
        return (self.people or {}).get(option, "")


@dataclass
class EveryRoll:
    """Odds found by running the rule on every roll of its dice field, and reading its "result"."""

    field: str = "die"
    dice: int = 1
    ignore: tuple[str, ...] = ()  # inputs that hold only for the roll that was made
    apart: bool = False  # tried as if there were no campaign, which could refuse some results
    applies: Callable[[Any], bool] = lambda given: True  # whether these inputs call for a roll
    summed: Sequence[int] = ()  # the faces of dice of any size, of which only the total counts


@dataclass
class OneOrAll:
    """Lets a procedure take the inputs of one row, or else the rows that its model adds to them.

    While nothing is typed, its id stands for one row and its synonym for all of them.
    """

    one: type[Inputs]
    enter_opens_all: Callable[[Table], bool] = lambda table: False  # at its own step


@dataclass
class Declaration:
    """What a rule is declared with, as in `@procedure("Recruit", instant=True)`."""

    name: str
    _: KW_ONLY
    id: str = ""
    battle: bool = False
    instant: bool = False  # its shortcut applies it without a form
    asks: Callable[[Table], bool] = field(default=lambda table: False)  # then it opens one anyway
    offered: Callable[[Table], bool] = field(default=lambda table: True)
    # Refuses if no inputs could make it apply now, so that its form is not opened in vain.
    check_now: Callable[[Table], None] = field(default=lambda table: None)
    odds: Callable[[Table, Any], Odds] | EveryRoll | None = None
    gives_go: bool = False  # it names who acts next, whoever had the go
    interrupts: bool = False  # it may be entered in the middle of a battle
    synonyms: tuple[str, ...] = ()  # other ids that it answers to, which no list shows
    # By id or synonym, the inputs that the name implies, as "peace" implies terms=peace.
    implies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    titles: Mapping[str, str] = field(default_factory=dict)  # for such a synonym, its own name
    rows: OneOrAll | None = None
    # Those who still wait for it at its step. While any do, Enter leads from one to the next.
    queue: Callable[[Table], Collection[str]] = field(default=lambda table: ())

    def __call__(self, rule: Callable[[Table, M], Outcome]) -> "Procedure":
        """Make a procedure of `rule(table, given)`. Its name is the id, its docstring the help."""
        declared = replace(self, id=self.id or key_of(rule.__name__))
        text = " ".join((inspect.getdoc(rule) or "").split())
        model = rule.__annotations__["given"]
        return Procedure(**vars(declared), help=text, model=model, rule=rule)


procedure = Declaration


@dataclass
class Procedure(Declaration):
    help: str
    model: type[Inputs]
    rule: Callable[[Table, Any], Outcome]
    starts_with_all: bool = False  # it was asked for by the name that stands for all its rows
    synonym_used: str = ""  # it was asked for by this synonym, which implies some inputs

    @cached_property
    def for_all_rows(self) -> "Procedure":
        return replace(self, starts_with_all=True) if self.rows else self

    @cached_property
    def _by_synonym(self) -> dict[str, "Procedure"]:
        found = {}
        for key in (*self.implies, *self.titles):
            form = self if key in self.implies else self.for_all_rows
            found[key] = replace(form, synonym_used=key, name=self.titles.get(key, self.name))
        return found

    @property
    def offered_as(self) -> str:
        """The id under which the home screen lists it, and gives it a key."""
        return self.synonym_used if self.synonym_used in self.titles else self.id

    def called(self, name: str) -> "Procedure":
        """Return the procedure as this name means it: with implied inputs, or for all rows."""
        if name not in self.synonyms:
            return self
        return self._by_synonym.get(name, self.for_all_rows)

    @property
    def implied_inputs(self) -> dict[str, str]:
        return dict(self.implies.get(self.synonym_used or self.id, {}))

    @property
    def command_name(self) -> str:
        return self.synonyms[0] if self.starts_with_all else self.synonym_used or self.id

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.synonyms)

    def is_ticked(self, table: Table) -> bool:
        """Whether to show it as done: it has been used at this step, and nobody waits for it."""
        return table.is_ticked(self.id) and not self.queue(table)

    @cached_property
    def roster(self) -> Roster | None:
        """The roster that its form shows as rows of one number, if it has one."""
        rosters = (spec for _, spec, _ in self._fields if isinstance(spec, Roster))
        return next((each for each in rosters if not isinstance(each.field, Numbers)), None)

    @cached_property
    def is_sealed(self) -> bool:
        """Whether it takes a face-down answer, which the screen must hide."""
        return any(isinstance(spec, Field) and spec.unseen for _, spec, _ in self._fields)

    @cached_property
    def hides_typing(self) -> bool:
        """Whether it takes anything that others at the keyboard must not see typed."""
        specs = (spec if isinstance(spec, Field) else spec.field for _, spec, _ in self._fields)
        return any(spec.unseen or spec.hidden_as_typed for spec in specs)

    @cached_property
    def actor_key(self) -> str:
        """The key of the input that says who acts. A replay keeps it, even if filled in."""
        for name, spec, _ in self._fields:
            if isinstance(spec, Field) and spec.names_actor:
                return key_of(name)
        return "by"

    @cached_property
    def _fields(self) -> list[tuple[str, Field | Each | Roster, bool]]:
        return [(k, spec, not hasattr(self.model, k)) for k, spec in self.model.fields().items()]

    def takes_all_rows(self, texts: Mapping[str, str]) -> bool:
        """Whether a procedure for one row or all is being given all of them."""
        if self.rows is None:
            return False
        typed = {key for key, text in texts.items() if text.strip()} - {"cell"}
        if not typed:
            return self.starts_with_all
        return typed.isdisjoint(map(key_of, self.rows.one.fields()))

    def _fields_in_use(
        self, texts: Mapping[str, str]
    ) -> list[tuple[str, Field | Each | Roster, bool]]:
        """Leave out the inputs of one row or of all, whichever is not being given."""
        if self.rows is None:
            return self._fields
        of_one = self.rows.one.fields().keys() - {"cell"}
        if not self.takes_all_rows(texts):
            return [each for each in self._fields if each[0] in of_one or each[0] == "cell"]
        of_all = [each for each in self._fields if each[0] not in of_one]
        only = Faction(
            "Only for", help="Leave it empty for all. Name one to enter it alone, in more detail"
        )
        return [("by", only, False), *of_all] if "by" in of_one else of_all

    def keys(self, table: Table) -> dict[str, Field]:
        """Map every key that a command may give to its field."""
        found: dict[str, Field] = {}
        for name, spec, _ in self._fields:
            if isinstance(spec, Each):
                found |= {
                    spec.key(row): spec.field for row in (*table.factions, *spec.names(table))
                }
            elif isinstance(spec, Roster):
                for key, label in spec.every(table).items():
                    found[key] = replace(spec.field, label=label)
            else:
                found[key_of(name)] = spec
        return found

    def read(
        self, table: Table, texts: Mapping[str, str]
    ) -> tuple[list[FormField], dict[str, Any]]:
        """Parse what has been typed so far, top to bottom. Each error stays with its field."""
        fields: list[FormField] = []
        given: dict[str, Any] = {}
        texts = self.implied_inputs | dict(texts)
        for name, spec, required in self._fields_in_use(texts):
            if isinstance(spec, Each):
                given[name] = {}
                for faction, row in rows_of(spec, table, given):
                    fields.append(fill_in(spec.key(faction), row, False, table, given, texts))
                    if fields[-1].value is not None:
                        given[name][faction] = fields[-1].value
            elif isinstance(spec, Roster):
                given[name] = {}
                fields += read_roster(spec, given[name], table, given, texts)
            elif spec.when is None or spec.when(table, given):
                fields.append(fill_in(key_of(name), spec, required, table, given, texts))
                if fields[-1].value is not None:
                    given[name] = fields[-1].value
                    fields[-1].problem = misfit(fields[-1], table, given)
        return fields, given

    def inputs(self, table: Table, texts: Mapping[str, str]) -> Inputs:
        """Parse and record the inputs, or raise the first that is wrong or missing."""
        fields, given = self.read(table, texts)
        for each in sorted(fields, key=lambda each: each.problem is None):
            if each.problem:
                raise each.problem
            if each.required and each.value is None:
                raise Question(f"{self.name} needs: {each.field.label}.", each.key)
        for key in texts.keys() - {each.key for each in fields}:
            if texts[key].strip():
                raise Refusal(f"{self.name} has no use for {key}= here.")
        self._record(table, fields)
        table.roll_name = self.roll_name(table.turn, table.narration.inputs or {})
        return self.model(**given)

    def roll_name(self, turn: int, inputs: Mapping[str, str]) -> str:
        """Identify a roll by its turn, its roller and the choices that it is about.

        Numbers and optional choices are left out, so that a small change does not earn new dice.
        """
        about = [
            key_of(name)
            for name, spec, required in self._fields
            if name == "by" or (isinstance(spec, Choice) and required and not spec.fill)
        ]
        return " ".join([str(turn), self.id, *(inputs.get(key, "") for key in about)])

    def _record(self, table: Table, fields: list[FormField]) -> None:
        filled = [each for each in fields if each.value is not None]
        narration = table.narration
        narration.procedure = self.id
        narration.inputs = {each.key: each.field.write(each.value) for each in filled}
        narration.filled = tuple(each.key for each in filled if not each.text.strip())
        narration.command = " ".join([self.id, *map(written, narration.inputs.items())])
        narration.factions = [
            each.value
            for each in filled
            if isinstance(each.field, Faction) and each.value in table.factions
        ]
        if any(each.field.secret for each in filled):
            narration.private_to = narration.inputs["by"]
            table.require_own(narration.private_to)

    def run(self, table: Table, texts: Mapping[str, str]) -> None:
        given = self.inputs(table, texts)
        if table.step.procedure in self.ids:
            DONE.set(table, to=(self.id,))
        if isinstance(given, InputsWithCells):
            table.answers = [text.strip() for text in given.cell.split(";") if text.strip()]
        awaited = self._follow_ups(table)
        table.narration.outcome = self.rule(table, given)
        # Unless the rule has itself settled one of them, or replaced it with the next question:
        if awaited and awaited.items() <= table.owed().items():
            table.settle(next(iter(awaited)))
        if table.answers:
            text = words.quoted(table.answers[0])
            raise Refusal(f"No chart value is missing for {text}. Correct one with: cells", "cell")

    def _follow_ups(self, table: Table) -> dict[str, Owed]:
        """Find the follow-ups that the inputs just read would answer."""
        waiting: dict[str, Owed] = {}
        for name in self.ids:
            waiting |= table.follow_ups("procedure", name)
        return {key: item for key, item in waiting.items() if self._has_choices_of(table, item)}

    def names_for(self, texts: Mapping[str, str]) -> list[str]:
        """List the procedure's names, without any that implies other inputs than these."""
        given = self.implied_inputs | dict(texts)

        def fits(name: str) -> bool:
            implied = self.implies.get(name, {}).items()
            return all(value.startswith(words.fold(given.get(key, ""))) for key, value in implied)

        return [name for name in self.ids if fits(name)]

    def inputs_of(self, item: Owed) -> dict[str, str]:
        """Give a to-do's inputs, with those that its name for this procedure implies."""
        return {**self.implies.get(item.procedure, {}), **item.inputs}

    def _has_choices_of(self, table: Table, item: Owed) -> bool:
        """Whether the inputs name the same subject as a to-do. Numbers and yes or no may differ."""
        fields = self.keys(table)
        given = table.narration.inputs or {}
        for key, text in self.inputs_of(item).items():
            spec = fields.get(key)
            is_subject = isinstance(spec, Choice) and not isinstance(spec, YesNo)
            if is_subject and text and given.get(key) != text:
                return False
        return True


def by_any_id(procedures: Iterable[Procedure]) -> dict[str, Procedure]:
    """Index procedures by their ids and their synonyms."""
    return {key: one.called(key) for one in procedures for key in one.ids}


def pick_procedure(typed: str, procedures: Iterable[Procedure], what: str) -> Procedure:
    """Find the procedure that a word names: by a whole synonym, or by an id or its prefix."""
    known = by_any_id(procedures)
    if words.fold(typed) in known:
        return known[words.fold(typed)]
    ids = dict.fromkeys(one.id for one in known.values())
    return known[words.pick(typed, ids.keys(), what)]


def key_of(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def written(pair: tuple[str, str]) -> str:
    """Write one input as `key=value`, with quotes if a command would need them."""
    key, text = pair
    if not set(text) & set(' "=“”„'):
        return f"{key}={text}"
    escaped = text.replace('"', '""')
    return f'{key}="{escaped}"'


def row_label(table: Table, faction: str, subject: str = "") -> str:
    """Label a faction's row, with its player's name if that fits."""
    with_player = f"{table.name_and_player(faction)} {subject}".strip()
    if len(with_player) <= WIDEST_LABEL:
        return with_player
    return f"{table.name(faction)} {subject}".strip()


def rows_of(each: Each, table: Table, given: Given) -> Iterator[tuple[str, Field]]:
    for faction in each.among(table, given):

        def fill(table: Table, given: Given, faction: str = faction) -> object:
            return each.fill(table, faction) if each.fill else None

        name = each.names(table).get(faction)
        label = (
            f"{name} {each.field.label}" if name else row_label(table, faction, each.field.label)
        )
        stop = each.stops(table, faction) if each.stops else each.field.stop
        yield faction, replace(each.field, label=label, fill=fill, stop=stop)


def read_roster(
    roster: Roster, values: dict[str, Any], table: Table, given: Given, texts: Mapping[str, str]
) -> list[FormField]:
    """Read a roster's rows into `values`, where the default of a later row can use them."""
    fields = []
    for row in roster.rows(table, given):
        if row.is_spare and row.key not in texts:
            continue
        is_faction = row.key in table.factions and row.label == table.name(row.key)
        label = row_label(table, row.key) if is_faction else row.label
        spec = replace(roster.field, label=label, fill=row.fill, stop=not roster.field.asked)
        of_row = fill_in(row.key, spec, False, table, given, texts)
        of_row.row = row
        fields.append(of_row)
        if of_row.value is not None:
            values[row.key] = of_row.value
    return fields


def fill_in(
    key: str, spec: Field, required: bool, table: Table, given: Given, texts: Mapping[str, str]
) -> FormField:
    text = texts.get(key, "")
    default = ""
    value = None
    problem = None
    try:
        filled = spec.fill(table, given) if spec.fill else None
    except Sealed:
        filled = None
    if spec.asked_if and spec.asked_if(table, given):
        spec = replace(spec, asked=True)
    if spec.stop_if and spec.stop_if(table, given):
        spec = replace(spec, stop=True, asked=False)
    if filled is not None:
        default = spec.write(filled)
    if typed := text.strip() or default:
        try:
            value = spec.parse(typed, table, given)
        except Refusal as refusal:
            if text.strip():
                problem = Refusal(str(refusal), key)
            else:
                default = ""
    options = spec.options(table, given)
    reading = "" if value is None else spec.in_words(value, table, given)
    people = spec.people(table)
    return FormField(
        key, spec, text, default, value, required, options, problem, reading=reading, people=people
    )


def misfit(answered: FormField, table: Table, given: Given) -> Refusal | None:
    """Find why an answer does not fit those above it."""
    try:
        if answered.field.check:
            answered.field.check(table, given)
    except Refusal as refusal:
        return Refusal(str(refusal), answered.key)
    return None


def usage(one: Procedure, table: Table) -> list[tuple[str, str]]:
    """List each key of a procedure, with a line of help."""
    fields = {each.key: each for each in one.read(table, {})[0]}
    lines = []
    for key, spec in one.keys(table).items():
        known = fields[key].options if key in fields else {}
        named = (
            k if words.fold(name).startswith(k) else f"{k} ({name})" for k, name in known.items()
        )
        options = f"Takes {', '.join(named)}" if known else ""
        parts = [fields[key].field.label if key in fields else spec.label, spec.help]
        parts += [spec.hint(), options]
        lines.append((key, " ".join(words.sentence(part) for part in parts if part)))
    return lines
