"""The fixed facts of a named place or card: reading them, wording them and asking for them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Annotated, Any

from data.format.named import NOBODY, FactKind, Listed
from tracker import words
from tracker.errors import Refusal
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Field, Given, Lookup, Number, YesNo
from tracker.rules.named.things import NamedThings, NewName, name_field
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

Facts = Mapping[str, int | str]


def any_faction(table: Table, given: Given) -> list[str]:
    return [*(faction.id for faction in table.setup.game.factions), NOBODY]


def field_for(fact: str, kind: FactKind, when: Lookup[bool] | None = None) -> Field:
    label = words.title(fact)
    match kind:
        case "number":
            most = printed_tables.LARGEST_CELL
            return Number(label, -most, most, when=when)
        case "faction":
            return Faction(label, any_faction, when=when)
        case "yes-no":
            return YesNo(label, when=when)
    return Choice(label, kind, label.lower(), when=when)


def read_fact(table: Table, fact: str, kind: FactKind, text: str) -> int | str:
    """Read a fact that is typed as a chart value, or that an earlier campaign learnt."""
    if kind == "yes-no" and text.strip() in ("0", "1"):
        return int(text)
    return as_cell(field_for(fact, kind).parse(text, table, {}))


def as_cell(value: bool | int | str) -> int | str:
    return int(value) if isinstance(value, bool) else value


def attribute(key: str) -> str:
    """Name the attribute for one of the file's ids, so that it can hide none of `Inputs`."""
    return f"{key}_"


def inputs_class(
    fields: Mapping[str, Field], optional: Iterable[str], base: type[Inputs] = Inputs
) -> type[Inputs]:
    """Make a procedure's inputs from its fields, of which some may be left out."""
    annotations = {name: Annotated[Any, field] for name, field in fields.items()}
    return type("Given", (base,), {"__annotations__": annotations, **dict.fromkeys(optional)})


class ListedInFile(NamedThings):
    """What a file's registers and decks share."""

    def __init__(self, key: str, described: Listed) -> None:
        self.id = key
        self.procedure = key
        self.kinds = described.fact_kinds
        self.is_open = described.is_open

    def field(self, label: str) -> Choice:
        """Make the field that names one of its things."""
        return name_field(self, label, open=self.is_open, stop=True, lists_names=True)

    def fact_fields(
        self, is_asked: Callable[[str, Given], bool], prefix: str = ""
    ) -> dict[str, Field]:
        def field(fact: str) -> Field:
            made = field_for(fact, self.kinds[fact], lambda table, given: is_asked(fact, given))
            return replace(made, help="With a new name, it is asked only once")

        return {attribute(prefix + fact): field(fact) for fact in self.kinds}

    def model(self, fields: Mapping[str, Field], base: type[Inputs] = Inputs) -> type[Inputs]:
        """Make its own command's inputs. Only the facts that it asks for must be given."""
        return inputs_class(fields, fields.keys() - set(map(attribute, self.kinds)), base)

    def given_facts(self, given: Given, prefix: str = "") -> Facts:
        typed = {fact: given.get(attribute(prefix + fact)) for fact in self.kinds}
        return {fact: as_cell(value) for fact, value in typed.items() if value is not None}

    def key_for(self, table: Table, name: str | NewName, facts: Facts) -> str:
        """Give a typed name's key. A new name is learnt first, with these facts."""
        if isinstance(name, str):
            return name
        key = self.learn(table, name.text, facts)
        table.show(f"{self.name(table, key)} is a new name, and will be remembered.")
        return key

    def amounts_in(self, table: Table, key: str) -> list[tuple[str, str, int]]:
        """List what the factions have in a thing, on the tracks that are kept by its rows."""
        return [
            (faction, track.id, amount)
            for faction in table.factions
            for track in table.setup.tracks_of(faction)
            if track.rows == self.id and not track.derived
            if (amount := table.count(faction, f"{track.id}:{key}"))
        ]

    def forget(self, table: Table, key: str) -> None:
        for faction, track, amount in self.amounts_in(table, key):
            label = table.label(faction, f"{track}:{key}")
            raise Refusal(f"{label} is {amount}. Set that to 0 first.", "forget")
        super().forget(table, key)

    def facts(self, table: Table, key: str) -> Facts:
        return {fact: table.cell(self.id, key, fact) for fact in self.kinds}

    def facts_in_words(self, table: Table, key: str) -> list[str]:
        said = []
        for fact, value in self.facts(table, key).items():
            label = fact.replace("-", " ")
            if self.kinds[fact] == "yes-no":
                said += [label] if value == 1 else []
            elif value != NOBODY:
                said.append(f"{label} {table.name(str(value))}")
        return said
