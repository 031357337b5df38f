"""The form for the result of a game that was played without the tracker."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from saves.club import MOST_PLAYERS, EnteredResult, Entrant
from tracker.errors import Refusal
from tracker.forms.form import Form
from tracker.rules.fields import Text
from tracker.rules.procedure import FormField
from tracker.state.people import identity
from tracker.views.club import dates, results
from tracker.views.club.names import NEW, KnownNames, if_new, is_completed
from tracker.views.club.plays import Play

ABOUT_NEW = f"Put {NEW} before a new name that begins like a known one"
ABOUT_WINNERS = "Name the winners, with commas between. Or type draw, or nobody if all lost"


def texts_of(result: EnteredResult) -> dict[str, str]:
    outcome = results.outcome_of(result)
    winners = outcome if isinstance(outcome, str) else ", ".join(outcome)
    texts = {"game": result.game, "date": result.date, "winners": winners}
    for place, player in enumerate(result.players, 1):
        texts[f"name {place}"] = player.name
        texts[f"faction {place}"] = player.faction or ""
        texts[f"score {place}"] = "" if player.score is None else str(player.score)
    return texts


class ResultForm(Form):
    def __init__(self, plays: list[Play], old: EnteredResult | None = None) -> None:
        """`plays` gives the names to suggest, and `old` is the result to correct."""
        self.title = "Correct a result" if old else "A game played without the tracker"
        self._known = KnownNames(plays)
        super().__init__(texts_of(old) if old else None)
        self.key = "game"

    def read(self) -> list[FormField]:
        about_game = f"Any game's name. {ABOUT_NEW}"
        game = self._name("game", "Game", self._known.game, about_game, self._known.games)
        about_date = "The day on which it ended, like 2026-03-14, 14 March 2026 or yesterday"
        rows = list(self._player_fields(game.value or ""))
        entrants = entrants_in(rows)
        read_winners = partial(results.read_winners, players=entrants)
        outcomes = [*(each.name for each in entrants), results.DRAW, results.NOBODY]
        return [
            game,
            self._field("date", "Date", dates.read_day, about_date, default=str(dates.today())),
            *rows,
            self._field("winners", "Who won", read_winners, ABOUT_WINNERS, outcomes),
        ]

    def _player_fields(self, game: str) -> Iterator[FormField]:
        """Yield three fields for each player who has a name, and then one for another name."""
        places = range(1, MOST_PLAYERS + 1)
        named = [place for place in places if self.texts.get(f"name {place}", "").strip()]
        factions = self._known.factions(game)
        read_faction = partial(self._known.faction, game)
        about = f"Leave it empty if there are no more players. {ABOUT_NEW}"
        people = self._known.people
        for place in places[: max(named, default=0) + 1]:
            read_player = partial(self._read_player, place)
            yield self._name(f"name {place}", f"Player {place}", read_player, about, people)
            if place in named:
                yield self._name(
                    f"faction {place}",
                    "  Faction",
                    read_faction,
                    f"Optional. {ABOUT_NEW}",
                    factions,
                )
                yield self._field(f"score {place}", "  Score", results.read_score, "Optional")

    def _read_player(self, place: int, typed: str) -> str:
        name = self._known.player(typed)
        earlier = []
        for each in range(1, place):
            with suppress(Refusal):  # it is empty, or its own row tells what is wrong
                earlier.append(self._known.player(self.texts.get(f"name {each}", "")))
        if name in earlier and is_completed(typed, name):
            raise Refusal(f"{name} is named twice. {if_new(typed, 'player')}")
        results.refuse_repeats([*dict.fromkeys(earlier), name])
        return name

    def _name(
        self, key: str, label: str, read: Callable[[str], str], about: str, known: list[str]
    ) -> FormField:
        """Make a field that shows the name which its first letters are taken for."""
        field = self._field(key, label, read, about, {identity(x): x for x in known}.values())
        if field.value and is_completed(field.text, field.value):
            field.reading = field.value
        return field

    def _field(
        self,
        key: str,
        label: str,
        read: Callable[[str], object],
        about: str,
        known: Iterable[str] = (),
        default: str = "",
    ) -> FormField:
        text = self.texts.get(key, "")
        value = problem = None
        try:
            value = read(text.strip() or default) if text.strip() or default else None
        except Refusal as refusal:
            problem = Refusal(str(refusal), key)
        is_required = key in ("game", "date", "winners")
        options = {name: name for name in known}
        field = Text(label, help=about, stop=True)
        return FormField(key, field, text, default, value, is_required, options, problem)

    def finish(self) -> bool:
        fields = self.read()
        if not entrants_in(fields):
            self.refuse(Refusal("Name at least one player.", "name 1"))
            return False
        return self.is_complete(fields)

    def result(self) -> EnteredResult:
        fields = self.read()
        given = {field.key: field.value for field in fields}
        day = str(given["date"])
        return results.make_result(given["game"], day, entrants_in(fields), given["winners"])


def entrants_in(fields: list[FormField]) -> list[Entrant]:
    given = {field.key: field.value for field in fields}
    return [
        Entrant(name=name, faction=given[f"faction {place}"], score=given[f"score {place}"])
        for place in range(1, MOST_PLAYERS + 1)
        if (name := given.get(f"name {place}"))
    ]
