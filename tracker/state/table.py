"""The table: a scratch copy of the state that rules read and change, and what they say of it.

Nothing here is saved. A campaign turns the difference that a command made into an entry, so a
rule may refuse halfway and leave no trace.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from math import inf
from typing import TYPE_CHECKING, Any

from saves.models import Effect
from tracker import words
from tracker.errors import Refusal, Sealed
from tracker.state import paths
from tracker.state.narration import Narration
from tracker.state.setup import PrintedTable, Setup, Step

if TYPE_CHECKING:
    from tracker.rules.game import Rules


UNKNOWN = "?"  # a cell that the sources lack


class Table:
    def __init__(self, setup: Setup, rules: "Rules", state: Mapping[str, Any]) -> None:
        self.setup = setup
        self.rules = rules
        self.state = dict(state)
        self.narration = Narration()
        self.masked: frozenset[str] = frozenset()  # secrets left out of this view
        self.own: frozenset[str] = frozenset(setup.factions)  # whose secrets may be changed
        self.remembered: Mapping[str, int | str] = {}  # cells from the user's settings
        self.answers: list[str] = []  # missing cells that the command gives, in the order needed
        self.roll_limit = inf  # how many of the campaign's dice may be seen
        self.standalone = False  # no campaign: the state is only the game's opening
        self._before: dict[str, Any] = {}
        self._paths: list[str] = []  # the state's, sorted; empty until needed

    def scratch(self, roll_limit: float = 0) -> "Table":
        """A copy to try a command on. It shows none of the app's dice beyond the limit."""
        copy = Table(self.setup, self.rules, self.state)
        copy.masked, copy.own, copy.standalone = self.masked, self.own, self.standalone
        copy.remembered, copy.roll_limit = self.remembered, roll_limit
        return copy

    def mask(self, visible: Iterable[str]) -> None:
        """Takes out the unrevealed secrets of all factions but these."""
        allowed = set(visible)
        self.masked = frozenset(
            path
            for path in self.state
            if path.startswith(paths.SECRET)
            and paths.audience(path) not in allowed
            and paths.SHOWN + path not in self.state
        )
        for path in self.masked:
            del self.state[path]
        self._paths = []

    # Any JSON value, by path. A value is replaced whole, never changed in place.

    def get(self, path: str, default: Any = None) -> Any:
        if path in self.masked:
            raise Sealed
        return self.state.get(path, default)

    def put(self, path: str, value: Any) -> None:
        self._before.setdefault(path, self.state.get(path))
        if (value is None) == (path in self.state):
            self._paths = []
        if value is None:
            self.state.pop(path, None)
        else:
            self.state[path] = value

    def under(self, prefix: str) -> dict[str, Any]:
        """The values whose paths start so, by the rest of the path, in a fixed order."""
        known = self._paths = self._paths or sorted(self.state)
        found = known[bisect_left(known, prefix) : bisect_left(known, prefix + "\U0010ffff")]
        return {path[len(prefix) :]: self.state[path] for path in found}

    def append(self, prefix: str, value: Any) -> str:
        """Puts a value under the next free number, and returns that number."""
        key = str(max(map(int, self.under(prefix)), default=0) + 1)
        self.put(prefix + key, value)
        return key

    def clear(self, prefix: str) -> None:
        for key in self.under(prefix):
            self.put(prefix + key, None)

    def effects(self) -> list[Effect]:
        return [
            (path, before, self.state.get(path))
            for path, before in self._before.items()
            if before != self.state.get(path)
        ]

    # Tracks

    def path(self, faction: str, track: str) -> str:
        return paths.track(faction, track, self.setup.track(track).secret)

    def value(self, faction: str, track: str) -> int | str | None:
        if not self.setup.has(faction, track):
            return None
        found: int | str | None = self.get(self.path(faction, track), 0 if ":" in track else None)
        return found

    def keeps(self, faction: str, track: str) -> bool:
        """Whether an optional track has a value, which is no secret even if the value is."""
        if not self.setup.has(faction, track):
            return False
        return self.path(faction, track) in self.state or self.path(faction, track) in self.masked

    def count(self, faction: str, track: str) -> int:
        """A track's number; 0 where the faction has none."""
        value = self.value(faction, track)
        return value if isinstance(value, int) else 0

    def set(self, faction: str, track_id: str, value: int | str | None) -> None:
        """Stores a value, or refuses one that cannot exist."""
        track = self.setup.track(track_id)
        if isinstance(value, int):
            label = self.label(faction, track_id)
            if track.max is not None and value > track.max:
                raise Refusal(f"{label} cannot go above {track.max}.")
            if not track.signed and track.min is not None and value < track.min:
                now = self.count(faction, track_id)
                short = "" if track.secret else f": it is {now}, which is {track.min - value} short"
                raise Refusal(f"{label} cannot go below {track.min}{short}.")
            if abs(value) > words.LARGEST_NUMBER:
                raise Refusal(f"{label} would pass the limit of {words.LARGEST_NUMBER:,}.")
        self.put(self.path(faction, track_id), None if ":" in track_id and value == 0 else value)

    def add(self, faction: str, track: str, amount: int) -> None:
        self.set(faction, track, self.count(faction, track) + amount)

    def drop(self, faction: str, track: str, amount: int) -> None:
        """Lowers a track as far as 0."""
        self.set(faction, track, max(0, self.count(faction, track) - amount))

    def nudge(self, faction: str, track_id: str, amount: int) -> None:
        """Moves a track as far as its limits allow."""
        track, value = self.setup.track(track_id), self.count(faction, track_id) + amount
        value = value if track.max is None else min(value, track.max)
        self.set(
            faction, track_id, value if track.signed or track.min is None else max(value, track.min)
        )

    def disclose(self, *tracks: tuple[str, str]) -> None:
        """Says that a rule is about to make these secret tracks public."""
        sealed = tuple(path for each in tracks if (path := self.path(*each)) in self.masked)
        if sealed:
            raise Sealed(sealed)
        self.narration.reveals += [
            faction for faction, track in tracks if self.keeps(faction, track)
        ]

    def reveal(self, faction: str, track: str, shown: bool = True) -> None:
        self.put(paths.SHOWN + self.path(faction, track), shown or None)
        self.narration.reveals += [faction] * shown

    def require_own(self, faction: str) -> None:
        if faction not in self.own:
            raise Refusal(f"That is a secret of {self.name(faction)}, whose seat is not yours.")

    def rows(self, track_id: str) -> dict[str, str]:
        """The ids and names of a track's rows: the game's own, then any that players added."""
        key = self.setup.track(track_id).rows
        return self.row_names(key) if key else {}

    def row_names(self, key: str) -> dict[str, str]:
        printed = {row: str(cells[0]) for row, cells in self.grid(key).rows.items()}
        if not self.grid(key).editable:
            return printed
        known = {place.removeprefix(f"{key}/"): x for place, x in self.remembered.items()}
        typed = (known | self.under(f"{paths.CELL}{key}/")).items()
        added = {p.partition("/")[0]: str(x) for p, x in typed if p.partition("/")[2] == "Name"}
        return printed | added

    # Where play stands

    @property
    def factions(self) -> tuple[str, ...]:
        return self.setup.factions

    @property
    def turn(self) -> int:
        return int(self.state[paths.TURN])

    @property
    def step(self) -> Step:
        return self.setup.steps[self.state[paths.STEP]]

    @property
    def active(self) -> list[str]:
        return list(self.state.get(paths.ACTIVE, []))

    @property
    def order(self) -> list[str]:
        return list(self.state.get(paths.ORDER, self.factions))

    @property
    def finished(self) -> bool:
        return paths.RESULT in self.state

    @property
    def go(self) -> int:
        return int(self.state.get(paths.GO, 0))

    def did(self, procedure: str) -> bool:
        return procedure in self.state.get(paths.DONE, [])

    def finish(self, winners: Iterable[str], reason: str, by_score: bool = False) -> None:
        """A result by score follows any points that come in late."""
        names = list(winners)
        result = {"winner": names, "reason": reason, "by_score": by_score}
        if result == self.state.get(paths.RESULT):
            return
        self.put(paths.RESULT, result)
        self.rules.close(self)
        verdict = f"{self.names(names)} win{'s' * (len(names) == 1)}" if names else "No winner"
        self.say(f"{verdict}: {reason}")

    # The game's facts

    def option(self, key: str) -> str:
        return self.setup.options.get(key, "")

    def grid(self, key: str) -> PrintedTable:
        return self.setup.game.tables[key]

    def cell(self, key: str, row: object, column: object) -> int | str:
        grid = self.grid(key)
        place = f"{key}/{row}/{column}"
        cells = grid.rows.get(str(row))
        printed = cells[grid.columns.index(str(column))] if cells else UNKNOWN
        if not grid.editable:
            return printed
        usual = self.remembered.get(place, printed) if printed == UNKNOWN else printed
        found: int | str = self.state.get(paths.CELL + place, usual)
        return found

    def mark(self, key: str, row: object, column: object) -> None:
        """Has a form show the table, with this cell marked."""
        self.narration.marked = key, str(row), str(column)

    def figure(self, key: str, row: object, column: object) -> int:
        return int(self.cell(key, row, column))

    def name(self, faction: str) -> str:
        return self.setup.names.get(faction, faction)

    def names(self, factions: Iterable[str]) -> str:
        return words.series(map(self.name, factions))

    def few_names(self, factions: list[str]) -> str:
        """For a line with little room."""
        return self.names(factions) if len(factions) < 3 else f"{len(factions)} are level"

    def label(self, faction: str, track_id: str) -> str:
        track, _, row = track_id.partition(":")
        name = self.setup.tracks[track].name
        if name[1:2].islower() and not self.setup.tracks[track].optional:
            name = name[0].lower() + name[1:]
        where = f" in {self.rows(track).get(row, row)}" if row else ""
        return f"{self.name(faction)} {name}{where}"

    def seat(self, faction: str) -> str | None:
        seat: str | None = self.state.get(paths.SEAT + faction)
        return seat

    def player(self, faction: str) -> str:
        """The name of the person who runs a faction, if one was given."""
        return str(self.state.get(f"{paths.PLAYER}{self.seat(faction)}", ""))

    # What a rule tells the players

    def say(self, text: str) -> None:
        """Adds to the entry's line in the log, which everyone reads."""
        self.narration.said.append(text)

    def whisper(self, faction: str, text: str) -> None:
        self.narration.whispered.setdefault(faction, []).append(text)

    def show(self, *lines: str) -> None:
        """Adds to the working, by which players check the result."""
        self.narration.working += lines

    def warn(self, text: str) -> None:
        """For a rule that a table may bend: the command still goes through."""
        self.narration.warnings.append(text)

    def hint(self, *lines: str) -> None:
        """For a player who is still filling in the form. It is not kept."""
        self.narration.hints += filter(None, lines)

    def offer(self, key: str, text: str, answer: str = "") -> None:
        """A choice that a form stops at, suggesting `answer`. A typed command may leave it out."""
        self.narration.offers.setdefault(key, (text, answer))

    def owe(self, key: str, text: str, procedure: str, **inputs: object) -> None:
        """Keeps something skipped on the home screen until it is settled or dismissed."""
        texts = {name.replace("_", "-"): str(value) for name, value in inputs.items()}
        self.put(paths.OWED + key, {"text": text, "procedure": procedure, "inputs": texts})

    @property
    def repeated(self) -> bool:
        """Whether the step's own procedure had been used before this command."""
        return bool(self._before.get(paths.DONE, self.state.get(paths.DONE)))

    def settle(self, key: str) -> bool:
        was_owed = paths.OWED + key in self.state
        self.put(paths.OWED + key, None)
        return was_owed
