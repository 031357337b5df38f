"""Finds the form, track or rule that a player means, from the words that players use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from data import loader
from data.schema import SearchWords
from tracker import words
from tracker.rules.fields import Choice, Faction, YesNo
from tracker.rules.game import rules_of
from tracker.rules.procedure import Procedure, by_any_id, written
from tracker.state.table import Table
from tracker.views import guide, summary

FORM = "form"
TRACK = "track"
RULES = "in the reference"
NOTE = "kept at the table"
NOT_NOW = "not available now"
KEY = "a key of the tracker"

SMALL_WORDS = {"a", "an", "the", "to", "of"}
SHORTEST_CHOICE = 3  # letters typed before the forms' choices are searched


@dataclass(frozen=True, eq=False)
class Result:
    kind: str
    name: str
    text: str
    procedure: Procedure | None = None
    inputs: tuple[tuple[str, str], ...] = ()  # the choice that its form opens with
    cell: tuple[str, str] | None = None  # a track's holder and key
    binding: str = ""  # the id of a key's binding

    @property
    def command(self) -> str:
        if self.procedure is None:
            return ""
        return " ".join([self.procedure.command_name, *map(written, self.inputs)])


Named = tuple[str, Result]
"""A word or phrase, and the result that it leads to."""


def form_result(one: Procedure) -> Result:
    return Result(FORM, one.name, one.help, one)


def split(text: str) -> list[str]:
    every = words.fold(text).split("-")
    return [word for word in every if word not in SMALL_WORDS] or every


def is_same(text: str, typed: str) -> bool:
    """Whether two phrases have the same words, apart from their endings."""
    return list(map(words.stem, split(text))) == list(map(words.stem, split(typed)))


def mentions(text: str, typed: str) -> bool:
    """Whether each typed word starts a word of the text, or differs from one only in its ending."""
    known = words.fold(text).split("-")
    return all(
        any(word.startswith(wanted) or words.stem(word) == words.stem(wanted) for word in known)
        for wanted in split(typed)
    )


class Index:
    """Everything that can be found at one table. By default its forms are those that apply now.

    A screen adds `keys`, which lead to the tracker's own pages.
    """

    def __init__(
        self, table: Table, forms: Sequence[Procedure] = (), keys: Sequence[Named] = ()
    ) -> None:
        self.table = table
        self._given_forms = forms
        self._keys = keys

    def find(self, typed: str) -> list[Result]:
        """List the results, best first: whole names and words, then parts of them, then help."""
        if not words.fold(typed):
            return []
        forms = list(self._forms.values())
        ids = list(self._forms_by_any_id.items())
        names = [(each.name, each) for each in forms]
        others = [(each.name, each) for each in (*self._tracks.values(), *self._rules)]
        choices = self._choices if len(typed.strip()) >= SHORTEST_CHOICE else []
        texts = [(each.text, each) for each in (*forms, *self._rules)]
        whole = [*self._players_words, *ids, *names, *others, *choices]
        partial = [*names, *self._players_words, *others, *self._keys, *choices]
        partial += [*self._groups, *texts]
        found = [
            *(each for key, each in ids if key == words.fold(typed)),
            *(each for text, each in whole if is_same(text, typed)),
            *(each for key, each in ids if key.startswith(words.fold(typed))),
            *(each for text, each in partial if mentions(text, typed)),
            *self._not_now(typed),
        ]
        best: dict[tuple[str, str, object], Result] = {}  # a form is listed once, by any name
        for each in (*self._keys_first(typed, found), *found):
            best.setdefault((each.kind, each.name, each.inputs), each)
        return list(best.values())

    def _keys_first(self, typed: str, found: list[Result]) -> list[Result]:
        """List the keys with that word, after a form of that name if this step still needs it."""
        keys = [each for text, each in self._keys if is_same(text, typed)]
        best = found[0].procedure if keys and found else None
        if best and mentions(best.name, typed) and best in summary.step_procedures(self.table):
            return keys if best.is_ticked(self.table) else [found[0], *keys]
        return keys

    def by_players_word(self, typed: str) -> list[Result]:
        return [each for text, each in self._players_words if is_same(text, typed)]

    @cached_property
    def _procedures(self) -> Sequence[Procedure]:
        if self._given_forms:
            return self._given_forms
        return [one for group in guide.grouped_procedures(self.table) for one in group.procedures]

    @cached_property
    def _forms(self) -> dict[str, Result]:
        return {one.id: form_result(one) for one in self._procedures}

    @cached_property
    def _forms_by_any_id(self) -> dict[str, Result]:
        """Lead each synonym to its form, with the inputs that it implies."""
        found = {}
        for one in self._procedures:
            for key in one.ids:
                if key in one.implies and key != one.command_name:
                    found[key] = form_result(by_any_id(rules_of(self.table).procedures)[key])
                else:
                    found[key] = self._forms[one.id]
        return found

    @cached_property
    def _tracks(self) -> dict[str, Result]:
        """Lead to each track, at the acting faction's figure if it has one."""
        table = self.table
        found = {}
        for track in table.setup.tracks.values():
            holders = (*table.active, *table.setup.holders)
            holder = next((each for each in holders if table.setup.has(each, track.id)), None)
            rows = summary.track_rows(table, track)
            if holder and rows:
                text = track.help or "The tracker keeps this with the other tracks."
                found[track.id] = Result(TRACK, track.name, text, cell=(holder, rows[0][0]))
        return found

    @cached_property
    def _rules(self) -> list[Result]:
        game = self.table.setup.game
        topics = [Result(RULES, each.name, " ".join(each.text.split())) for each in game.reference]
        return topics + [Result(RULES, each.name, each.about) for each in game.tables.values()]

    @cached_property
    def _groups(self) -> list[Named]:
        groups = self.table.setup.game.groups
        listed = [(group.name, key) for group in groups for key in group.procedures]
        return [(name, self._forms[key]) for name, key in listed if key in self._forms]

    @cached_property
    def _search_words(self) -> SearchWords:
        game = self.table.setup.game
        return game.search if game.own else loader.search_words(game.id)

    @cached_property
    def _players_words(self) -> list[Named]:
        known = self._search_words
        meanings = [
            *((said, self._forms_by_any_id.get(key)) for key, said in known.forms.items()),
            *((said, self._tracks.get(key)) for key, said in known.tracks.items()),
            *(([x.name, *x.words], Result(NOTE, x.name, x.text)) for x in known.notes),
        ]
        return [(word, result) for said, result in meanings if result for word in said]

    @cached_property
    def _choices(self) -> list[Named]:
        return [named for one in self._procedures for named in choices_of(self.table, one)]

    def _not_now(self, typed: str) -> Iterator[Result]:
        """Yield the forms of that name which do not apply now, so as to say so."""
        for one in rules_of(self.table).procedures:
            said = (one.id, one.name, *self._search_words.forms.get(one.id, ()))
            if one.id not in self._forms and any(is_same(text, typed) for text in said):
                text = "It does not apply now, or not in this scenario and its options."
                yield Result(NOT_NOW, one.name, text)


def choices_of(table: Table, one: Procedure) -> Iterator[Named]:
    """Yield the awards, cards, people and places that a form lets a player choose from."""
    seen = set()
    for line in one.read(table, {})[0]:
        field = line.field
        if not isinstance(field, Choice) or isinstance(field, Faction | YesNo) or field.unseen:
            continue
        if not field.is_searched:
            continue
        for key, name in line.options.items():
            if name not in seen:
                seen.add(name)
                yield name, Result(FORM, f"{one.name}: {name}", one.help, one, ((line.key, key),))
