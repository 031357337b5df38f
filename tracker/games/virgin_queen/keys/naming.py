"""The fields in which an assault, a rebellion or a conversion names its keys."""

from dataclasses import dataclass
from typing import Any

from tracker import words
from tracker.games.virgin_queen.keys.register import CATHOLIC, KEYS, PROTESTANT
from tracker.rules.fields import Choice, Given, Number
from tracker.state.table import Table

MOST_KEYS_TAKEN = 5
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
class Fort(Choice):
    """A kind of fort, or a key. A few letters mean a kind first, and then a defender's key."""

    is_searched: bool = False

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
    area = given.get("in_")
    keys = keys_in(table, area)
    rebel, faith = ("spain", CATHOLIC) if area == "england" else ("protestant", PROTESTANT)

    def is_out_of_reach(key: str) -> bool:
        return KEYS.holder(table, key) == rebel or KEYS.religion(table, key) != faith

    return {key: keys[key] for key in sorted(keys, key=is_out_of_reach)}


@dataclass
class AreaKeys(Choice):
    """Any number of keys of the area that the procedure is about."""

    among: Any = keys_of_area
    noun: str = "key in this area"
    many: bool = True
    is_searched: bool = False

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return list(dict.fromkeys(super().parse(text, table, given)))


class AreaKeysOrCount(AreaKeys):
    """Keys by name, or only how many there are."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if text.isdecimal():
            return Number(self.label, high=MOST_KEYS_TAKEN).parse(text, table, given)
        return super().parse(text, table, given)
