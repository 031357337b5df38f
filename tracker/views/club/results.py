"""Reading the result of a game that was played without the tracker, from what was typed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from saves.club import LARGEST_SCORE, LONGEST_NAME, MOST_PLAYERS
from saves.club import EnteredResult as EnteredResult
from saves.club import Entrant as Entrant
from tracker import words
from tracker.errors import Refusal
from tracker.state.people import identity, tidy
from tracker.views.club.dates import read_day

DRAW = "draw"
NOBODY = "nobody"
NO_WINNER = {DRAW: DRAW, "a draw": DRAW, NOBODY: NOBODY, "no one": NOBODY}


def read_name(typed: str, what: str) -> str:
    name = tidy(words.kept_text(typed, what, LONGEST_NAME))
    if not identity(name):
        raise Refusal(f"{what} is empty.")
    return name


def read_score(typed: str) -> int | float:
    text = words.plain_marks(unicodedata.normalize("NFKC", typed)).strip()
    if not re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", text):
        raise Refusal(f"A score is a number like 1200, -3 or 7.5, not {words.quoted(typed)}.")
    if len(text) > 20 or abs(float(text)) > LARGEST_SCORE:
        raise Refusal(f"That score is beyond the limit of {LARGEST_SCORE:,}.")
    return float(text) if "." in text else int(text)


def find_entrants(typed: str, players: Sequence[Entrant]) -> list[str]:
    """Find the names that the text means: a player's, or those of all who played a faction."""
    names = [each.name for each in players]
    named = [name for name in names if identity(name) == identity(typed)]
    teamed = [x.name for x in players if x.faction and identity(x.faction) == identity(typed)]
    return named or teamed or [words.pick(typed, names, "player")]


def read_winners(typed: str, players: Sequence[Entrant]) -> list[str] | str:
    """Read a list of winners, or else DRAW or NOBODY."""
    if any(identity(each.name) == identity(typed) for each in players):
        return find_entrants(typed, players)
    if identity(typed) in NO_WINNER:
        return NO_WINNER[identity(typed)]
    parts = [part for part in re.split(r"[,;&+]|\sand\s", typed) if part.strip()]
    return [name for part in parts or [typed] for name in find_entrants(part.strip(), players)]


def outcome_of(result: EnteredResult) -> list[str] | str:
    winners = [each.name for each in result.players if each.won]
    return winners or (NOBODY if result.all_lose else DRAW)


def refuse_repeats(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if identity(name) in seen:
            raise Refusal(f"{name} is named twice. Give two friends of one name an initial.")
        seen.add(identity(name))


def make_result(
    game: str, day: str, players: Sequence[Entrant], outcome: list[str] | str
) -> EnteredResult:
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise Refusal(f"A result has from 1 to {MOST_PLAYERS} players.")
    refuse_repeats(each.name for each in players)
    winners = [] if isinstance(outcome, str) else outcome
    entrants = [each.model_copy(update={"won": each.name in winners}) for each in players]
    date = read_day(day).isoformat()
    return EnteredResult(game=game, date=date, players=entrants, all_lose=outcome == NOBODY)
