"""The conditions that events.toml puts on cards, as in "not war:ottoman:spain"."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from data import bands
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.cards import early_entries
from tracker.games.virgin_queen.cards.deck import CARDS
from tracker.games.virgin_queen.combat import captives, leaders
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.powers import NOBODY, full_game, seated, taking_part
from tracker.games.virgin_queen.state import (
    BETROTHED,
    DEAD,
    EXCOMMUNICATED,
    FOREIGN_WAR,
    INFORMANT,
    LEAGUE_FORMED,
    MARY,
    MINOR_ALLY,
    MINOR_RESOLVED,
    PRAGUE_LOST,
    RULER,
)
from tracker.state.table import Table


@dataclass
class Play:
    """A card's event as it is carried out, with the answers that the players gave."""

    table: Table
    card: str
    by: str
    target: str = ""
    count: int = 0
    die: int = 0
    spread: dict[str, int] = field(default_factory=dict)
    takes: str = ""
    captain: str | None = None

    @property
    def name(self) -> str:
        return CARDS.name(self.table, self.card)

    def power(self, word: str) -> str:
        """Find the power that a word of events.toml stands for. It is empty if there is none."""
        kind, _, subject = word.partition(":")
        if kind == "ally":
            return MINOR_ALLY.get(self.table, subject) or ""
        if kind == "holder":
            return holder_of(self.table, subject)
        return {"by": self.by, "target": self.target}.get(word, word)


def holder_of(table: Table, key: str) -> str:
    """Name a key's holder. While its name is unconfirmed, it goes with its minor power."""
    holder = KEYS.holder(table, key) or MINOR_ALLY.get(table, KEYS.minor(table, key))
    return "" if holder in (None, NOBODY) else str(holder)


def navarre_has_french_bride(play: Play) -> bool:
    couples = BETROTHED.all(play.table).values()
    return any("navarre" in couple.royals and couple.with_ == "france" for couple in couples)


def has_prague(play: Play) -> bool:
    return RULER.get(play.table, "holy-roman") == "rudolf" and not PRAGUE_LOST.get(play.table)


def was_resolved(play: Play, minor: str) -> bool:
    """Whether a power has had its roll for status, and not as a part of this card's event."""
    is_its_roll = early_entries.of_form(play.table, "minor-status", {"minor": minor})
    own_roll = early_entries.find(play.table, play.card, is_its_roll)
    return MINOR_RESOLVED.get(play.table, minor) and own_roll is None


class Condition(NamedTuple):
    test: Callable[..., object]  # of the play, and of the words after the condition's name
    wording: str = ""  # for a warning, with those words in place of {0} and {1}


CONDITIONS = {
    "by": Condition(lambda play, power: play.by == power, "{0} plays it"),
    "target": Condition(lambda play, power: play.target == power, "it names {0}"),
    "roll": Condition(lambda play, faces: play.die in bands.numbers_in(faces)),
    "count": Condition(lambda play, counts: play.count in bands.numbers_in(counts)),
    "tutorial": Condition(lambda play: not full_game(play.table)),
    "seated": Condition(lambda play, power: power in seated(play.table)),
    "active": Condition(lambda play, power: power in taking_part(play.table), "{0} is active"),
    "discarded": Condition(lambda play, card: CARDS.place(play.table, card) == "discards"),
    "war": Condition(lambda play, *pair: wars.at_war(play.table, *pair), "{0} and {1} are at war"),
    "allied": Condition(
        lambda play, *pair: wars.allied(play.table, *pair), "{0} and {1} are allies"
    ),
    "foreign-war": Condition(lambda play, power: FOREIGN_WAR.is_set(play.table, power)),
    "ally": Condition(lambda play, minor, power: MINOR_ALLY.get(play.table, minor) == power),
    "resolved": Condition(was_resolved, "that power has had its roll for status this turn"),
    "held": Condition(lambda play, key: KEYS.holder(play.table, key) not in (None, NOBODY)),
    "holds": Condition(lambda play, power, key: KEYS.holder(play.table, key) == power),
    "vp": Condition(
        lambda play, power, vp: play.table.count(power, "vp") >= int(vp), "{0} has {1} VP or more"
    ),
    "scored": Condition(
        lambda play, power, source: points.gained(play.table, power, source) > 0,
        "{0} has VP for {1}",
    ),
    "league": Condition(lambda play: LEAGUE_FORMED.get(play.table)),
    "excommunicated": Condition(lambda play: EXCOMMUNICATED.get(play.table)),
    "informant": Condition(lambda play, owner, on: INFORMANT.get(play.table, owner, on)),
    "may-assassinate": Condition(
        lambda play, power: not play.table.count(power, "assassinations"),
        "{0} has its assassination left",
    ),
    "mary": Condition(lambda play, status: MARY.get(play.table) == status, "Mary is {0}"),
    "dead": Condition(lambda play, person: DEAD.get(play.table, person), "that ruler is dead"),
    "arrived": Condition(lambda play, leader: leaders.is_in_play(play.table, leader)),
    "exposed": Condition(lambda play, leader: leader in captives.free_leaders(play.table, {})),
    "ruler": Condition(
        lambda play, power, ruler: RULER.get(play.table, power) == ruler, "its ruler is in power"
    ),
    "prague": Condition(has_prague),
    "navarre-betrothed": Condition(navarre_has_french_bride),
}


def read(play: Play, text: str) -> tuple[Condition, list[str]]:
    name, *subjects = text.removeprefix("not ").split(":")
    return CONDITIONS[name], [play.power(subject) for subject in subjects]


def is_true(play: Play, text: str) -> bool:
    condition, subjects = read(play, text)
    is_so = bool(condition.test(play, *subjects))
    return not is_so if text.startswith("not ") else is_so


def holds(play: Play, conditions: Iterable[str]) -> bool:
    """Whether every condition holds. Each may be several, with "or" between them."""
    return all(any(is_true(play, text) for text in each.split(" or ")) for each in conditions)


def in_words(play: Play, text: str) -> str:
    condition, subjects = read(play, text)
    return condition.wording.format(*map(play.table.name, subjects))


def warn_of_unmet(play: Play, conditions: Iterable[str]) -> None:
    for each in conditions:
        if holds(play, [each]):
            continue
        wording = " or ".join(in_words(play, text) for text in each.split(" or "))
        rule = "has no such event if" if each.startswith("not ") else "has this event only if"
        play.table.warn(f"{play.name} {rule} {wording}.")
