"""The form for the result of a game that was played without the tracker."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from saves.club import MOST_PLAYERS, EnteredResult, Entrant
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.forms.form import Form
from tracker.rules.fields import Text
from tracker.rules.procedure import FormField
from tracker.views.club import dates, results
from tracker.views.club.players import players
from tracker.views.club.plays import Play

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
        catalog = GameCatalog()
        self._games = [*catalog.names().values(), *(play.game for play in plays)]
        self._people = [player.name for player in players(plays)]
        self._factions_of = cache(partial(results.factions_of, catalog=catalog))
        super().__init__(texts_of(old) if old else None)
        self.key = "game"

    def read(self) -> list[FormField]:
        name_of_game = partial(results.read_name, what="The game's name")
        about_date = "The day on which it ended, like 2026-03-14, 14 March 2026 or yesterday"
        rows = list(self._player_fields())
        entrants = entrants_in(rows)
        read_winners = partial(results.read_winners, players=entrants)
        outcomes = [*(each.name for each in entrants), results.DRAW, results.NOBODY]
        return [
            self._field("game", "Game", name_of_game, "Any game's name", self._games),
            self._field("date", "Date", dates.read_day, about_date, default=str(dates.today())),
            *rows,
            self._field("winners", "Who won", read_winners, ABOUT_WINNERS, outcomes),
        ]

    def _player_fields(self) -> Iterator[FormField]:
        """Yield three fields for each player who has a name, and then one for another name."""
        places = range(1, MOST_PLAYERS + 1)
        named = [place for place in places if self.texts.get(f"name {place}", "").strip()]
        factions = self._factions_of(self.texts.get("game", "")).values()
        read_faction = partial(results.read_name, what="A faction's name")
        about = "Leave it empty if there are no more players"
        for place in places[: max(named, default=0) + 1]:
            read_player = partial(self._read_player, place)
            yield self._field(f"name {place}", f"Player {place}", read_player, about, self._people)
            if place in named:
                yield self._field(
                    f"faction {place}", "  Faction", read_faction, "Optional", factions
                )
                yield self._field(f"score {place}", "  Score", results.read_score, "Optional")

    def _read_player(self, place: int, typed: str) -> str:
        name = results.read_name(typed, "A player's name")
        earlier = (self.texts.get(f"name {each}", "").strip() for each in range(1, place))
        results.refuse_repeats([*filter(None, earlier), name])
        return name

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
