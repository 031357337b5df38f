"""The fields in which an assault, a rebellion or a conversion names its keys."""

from dataclasses import dataclass
from typing import Any

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.keys.register import CATHOLIC, KEYS, PROTESTANT
from tracker.rules.fields import Choice, Given, Number, listed_words
from tracker.state.table import Table

MOST_KEYS_TAKEN = 5
HOW_TO_ADD = 'To add a new key, enter "A key changes hands" first: the command is key.'
FORTS = {
    "fortress": "no key",
    "key": "a key, unnamed",
    "dutch-key": "a Dutch key, unnamed",
    "independent": "an independent key, unnamed",
    "cyprus": "the fortress with the Cyprus VP marker",
}


def defenders_keys(table: Table, given: Given) -> dict[str, str]:
    return {key: KEYS.name(table, key) for key in KEYS.held_by(table, given.get("against", ""))}


def forts(table: Table, given: Given) -> dict[str, str]:
    return FORTS | defenders_keys(table, given) | KEYS.names(table)


@dataclass
class KeyChoice(Choice):
    """A choice among keys, which says how to add one that is not listed."""

    is_searched: bool = False

    def parse(self, text: str, table: Table, given: Given) -> Any:
        try:
            return super().parse(text, table, given)
        except Refusal as refusal:
            known = KEYS.names(table) | dict(self.options(table, given))
            if all(words.matches(name, known) for name in listed_words(text)):
                raise
            raise Refusal(f"{refusal} {HOW_TO_ADD}") from refusal


class Fort(KeyChoice):
    """A kind of fort, or a key. A few letters mean a kind first, and then a defender's key."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        for likely in (FORTS.keys() - {"cyprus"}, defenders_keys(table, given)):
            found = [each for each in likely if each.startswith(words.fold(text))]
            if len(found) == 1 and words.fold(text):
                return found[0]
        return super().parse(text, table, given)


def keys_in(table: Table, area: str | None) -> dict[str, str]:
    """Name the keys of one area of religious struggle, or with None those of all four."""
    areas = {key: KEYS.area(table, key) for key in KEYS.names(table)}
    return {key: KEYS.name(table, key) for key, its in areas.items() if its and area in (its, None)}


def keys_of_area(table: Table, given: Given) -> dict[str, str]:
    """Name the area's keys, with those first that its rebels could take."""
    area = KEYS.area_named(table, given["in_"]) if given.get("in_") else None
    keys = keys_in(table, area)
    rebel, faith = ("spain", CATHOLIC) if area == "england" else ("protestant", PROTESTANT)

    def is_out_of_reach(key: str) -> bool:
        return KEYS.holder(table, key) == rebel or KEYS.religion(table, key) != faith

    return {key: keys[key] for key in sorted(keys, key=is_out_of_reach)}


@dataclass
class AreaKeys(KeyChoice):
    """Any number of keys of the area that the procedure is about."""

    among: Any = keys_of_area
    noun: str = "key in this area"
    many: bool = True

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return list(dict.fromkeys(super().parse(text, table, given)))


class AreaKeysOrCount(AreaKeys):
    """Keys by name, or only how many there are."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if text.isdecimal():
            return Number(self.label, high=MOST_KEYS_TAKEN).parse(text, table, given)
        return super().parse(text, table, given)


class AreaOrKey(Choice):
    """One of some areas, or a key in one of them. A few letters mean an area first."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        areas = self.options(table, given)
        keys = {key: name for area in areas for key, name in keys_in(table, area).items()}
        if words.matches(text, keys) and not words.matches(text, areas):
            return words.pick(text, keys, "key")
        return super().parse(text, table, given)
