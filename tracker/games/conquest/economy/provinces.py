"""Influence and cities by province, and the taxes and VP that they give."""

import re
from functools import lru_cache

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquest.season import players
from tracker.games.conquest.state import OUT_AT_SCORING, UNSCORED
from tracker.rules import printed_tables
from tracker.rules.fields import Given
from tracker.rules.tracks import shared_by_totals
from tracker.state.common import ADJUSTMENT
from tracker.state.facts import Amounts
from tracker.state.table import UNKNOWN, Table, Term

TAX = 5  # for each token
CITY_TAX = 10  # in place of that, where the token's owner has a city
MOST_RANKS = 6


@shared_by_totals
def all_names(table: Table) -> dict[str, str]:
    return table.row_names("provinces")


def names(table: Table, given: Given) -> dict[str, str]:
    return all_names(table)


def holdings(table: Table, faction: str, track: str) -> list[Term]:
    known = all_names(table)
    held = table.by_row(faction, track)
    return [(f"in {known.get(province, province)}", count) for province, count in held.items()]


def contested(table: Table) -> dict[str, dict[str, int]]:
    """Map each province that holds influence to the tokens of each player there."""
    found: dict[str, dict[str, int]] = {}
    for faction in table.factions:
        for province, count in table.by_row(faction, "tokens").items():
            found.setdefault(province, {})[faction] = count
    return found


def tax_terms(table: Table, faction: str) -> list[Term]:
    known = all_names(table)
    cities = table.by_row(faction, "city")
    terms = []
    for province, count in table.by_row(faction, "tokens").items():
        name = known.get(province, province)
        if not cities.get(province):
            terms.append((name, TAX * count))
        else:
            paying = count if table.option("city-tax") == "token" else 1
            terms.append((f"{name} (city)", CITY_TAX * paying))
    in_no_province = ADJUSTMENT.get(table, faction, "influence")
    if in_no_province:
        terms.append(("in no province", TAX * in_no_province))
    return terms


def read_values(text: str) -> str:
    values = re.findall(r"[^\s/]+", text)
    are_numbers = all(re.fullmatch("[0-9]{1,2}", value) for value in values)
    if not are_numbers or not 0 < len(values) <= MOST_RANKS:
        raise Refusal(
            f"Type the VP as the board prints them, as in 15/5, not {words.quoted(text)}."
        )
    return "/".join(values)


def score(table: Table, province: str, tokens: Amounts) -> dict[str, int] | None:
    """Work out each holder's VP in a province. None while a value that it needs is unknown."""
    values = str(table.cell("provinces", province, "VP"))
    scores = vp_by_count(values, table.option("vp-ties"), tuple(tokens.values()))
    return None if scores is None else dict(zip(tokens, scores, strict=True))


@lru_cache(maxsize=1024)
def vp_by_count(values: str, tie_rule: str, counts: tuple[int, ...]) -> tuple[int, ...] | None:
    by_rank = values.split("/")
    scores = []
    for count in counts:
        ahead = [other for other in counts if other > count]
        rank = len(set(ahead)) if tie_rule == "next" else len(ahead)
        sharing = counts.count(count) if tie_rule == "split" else 1
        if UNKNOWN in by_rank[: rank + sharing]:
            return None
        shared_values = by_rank[rank : rank + sharing]
        scores.append(sum(map(int, shared_values)) // sharing)
    return tuple(scores)


def paid_scores(table: Table, province: str, tokens: Amounts) -> dict[str, int] | None:
    """Score a province, where a player who has dropped out holds a rank but gets no VP."""
    gone = players.dropped_out(table)
    if all(faction in gone for faction in tokens):
        return dict.fromkeys(tokens, 0)
    scores = score(table, province, tokens)
    if scores is None:
        return None
    return {faction: 0 if faction in gone else vp for faction, vp in scores.items()}


@shared_by_totals
def all_scores(table: Table) -> dict[str, dict[str, int] | None]:
    """Score every province that holds influence."""
    return {key: paid_scores(table, key, tokens) for key, tokens in contested(table).items()}


def vp_terms(table: Table, faction: str) -> list[Term]:
    known = all_names(table)
    terms = []
    for province, scores in all_scores(table).items():
        if scores and scores.get(faction):
            terms.append((known.get(province, province), scores[faction]))
    return terms


def unvalued(table: Table) -> list[str]:
    """List the provinces that cannot be scored until their VP are given."""
    return [key for key, scores in all_scores(table).items() if scores is None]


def owe_unvalued(table: Table) -> None:
    OUT_AT_SCORING.set(table, table.turn, to=tuple(players.dropped_out(table)) or None)
    for key in unvalued(table):
        UNSCORED.set(table, key, table.turn, to=contested(table)[key])
        text = f"Enter the VP of {all_names(table).get(key, key)}"
        table.owe_later(f"province-{key}", text, "province", name=key)


def count_as_scored(table: Table) -> None:
    """Stop waiting for values for this season, since the players have counted it by hand."""
    for key in all_names(table):
        UNSCORED.set(table, key, table.turn, to=None)
        if not UNSCORED.all(table, key):
            table.settle(f"province-{key}")


def keep_name(table: Table, province: str) -> None:
    """Copy into the campaign the name of an added province, which may be only in the settings."""
    if province not in table.printed("provinces").rows:
        printed_tables.learn(table, "provinces", province, "Name", all_names(table)[province])


def add_token(table: Table, faction: str, province: str, count: int) -> None:
    keep_name(table, province)
    table.add(faction, f"tokens:{province}", count)
