"""What a season's end pays: taxes, and the VP of the key provinces."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Literal

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquest.economy import chaos, provinces
from tracker.games.conquest.season import players
from tracker.games.conquest.state import LAST_PAID, LAST_PAYMENT, OUT_AT_SCORING, UNSCORED
from tracker.rules import printed_tables, sequence, tracks
from tracker.rules.fields import Choice, Each, Given, Number, Numbers, Roster, Row
from tracker.rules.procedure import Inputs, OneOrAll, procedure
from tracker.state.facts import Amounts
from tracker.state.table import UNKNOWN, Table

Due = Literal["taxes", "province-vp"]
"""The id of the derived track that says how much each player is due."""
PAID_INTO = {"taxes": "talents", "province-vp": "vp"}
HEADINGS = {"taxes": "Taxes", "province-vp": "Province VP"}
PAYMENTS = {"taxes": "Players collect taxes", "province-vp": "Players score VP for provinces"}


def is_paid(table: Table, track: Due | Literal["penalty"]) -> bool:
    return LAST_PAID.get(table, track) == table.turn


def paid_so_far(table: Table, due: Due) -> Amounts:
    """Find what each player has been paid this season."""
    return (LAST_PAYMENT.get(table, due) or {}) if is_paid(table, due) else {}


def usual_amount(due: Due, table: Table, faction: str) -> int:
    """Suggest what the player was paid this season, or else what is due."""
    return paid_so_far(table, due).get(faction, table.count(faction, due))


def collect(table: Table, due: Due, typed: Amounts) -> None:
    """Pay each player the amount typed or worked out, in place of any payment this season."""
    before = paid_so_far(table, due)
    paid = dict(before)
    payments = []
    for faction in players.playing(table):
        terms = tracks.breakdown(table, faction, due)
        worked_out = sum(amount for _, amount in terms)
        amount = typed.get(faction, worked_out)
        why = tracks.spell_out(terms) if amount == worked_out else "as typed"
        if before.get(faction, amount) != amount:
            why += f", in place of {before[faction]}"
        table.add(faction, PAID_INTO[due], amount - before.get(faction, 0))
        table.show(f"{table.name(faction)} {amount}: {why}")
        payments.append(f"{table.name(faction)} {amount}")
        paid[faction] = amount
    LAST_PAID.set(table, due, to=table.turn)
    LAST_PAYMENT.set(table, due, to=paid)
    table.say(f"{PAYMENTS[due]}: {', '.join(payments)}")
    if due == "province-vp":
        gains = {faction: amount - before.get(faction, 0) for faction, amount in paid.items()}
        chaos.count_late_vp(table, table.turn, gains)
        chaos.review(table)


def collect_once(table: Table, due: Due) -> None:
    if is_paid(table, due):
        return
    collect(table, due, {})
    if due == "province-vp":
        provinces.owe_unvalued(table)


def collect_typed(table: Table, due: Due, typed: Amounts) -> None:
    heading = HEADINGS[due]
    if is_paid(table, due) and not paid_so_far(table, due):  # a stored campaign may lack the sums
        raise Refusal(f"{heading}: paid this season already. Change the players' tracks by hand.")
    if table.step.stage != "close":
        table.warn(f"{heading}: this pays season {table.turn} now, so its end will pay nothing.")
    # Players who type other figures have counted every province, so none is left to do.
    is_as_worked_out = all(amount == table.count(faction, due) for faction, amount in typed.items())
    if due == "province-vp" and is_as_worked_out:
        provinces.owe_unvalued(table)
    elif due == "province-vp":
        provinces.count_as_scored(table)
    collect(table, due, typed)
    if table.step.procedure == table.narration.procedure and not table.finished:
        sequence.advance(table)


def amounts(due: Due) -> Each:
    return Each(Number("", high=999, stop=True), players.in_game, fill=partial(usual_amount, due))


class Taxes(Inputs):
    amounts: Annotated[Amounts, amounts("taxes")]


class Scoring(Inputs):
    amounts: Annotated[Amounts, amounts("province-vp")]


@procedure("Collect taxes")
def taxes(table: Table, given: Taxes) -> None:
    """Each player collects these talents. Type over any figure that differs from the board."""
    collect_typed(table, "taxes", given.amounts)


@procedure("Score the provinces")
def scoring(table: Table, given: Scoring) -> None:
    """Each player scores these VP. Type over any figure that differs from the board."""
    collect_typed(table, "province-vp", given.amounts)


def wanting_values(table: Table) -> list[str]:
    unvalued = provinces.unvalued(table)
    every = provinces.all_names(table)
    return [key for key in every if key in unvalued or table.is_owed(f"province-{key}")]


def provinces_to_value(table: Table, given: Given) -> list[Row]:
    """Make a row for each province that needs its VP, or else for all."""
    names = provinces.all_names(table)
    rows = []
    for key in wanting_values(table) or names:
        known = table.cell("provinces", key, "VP")
        label = names[key] if known == UNKNOWN else f"{names[key]} ({known})"
        rows.append(Row(key, label))
    return rows


BY_RANK = Numbers(
    "VP by place",
    high=99,
    help="Type first place and then second, as in: 15 5. Type 0 if it scores nothing",
)


class OneProvince(Inputs):
    name: Annotated[str, Choice("Province", provinces.names, open=True, help="Or type a new name")]
    vp: Annotated[list[int], BY_RANK]


class Province(OneProvince):
    rows: Annotated[
        Mapping[str, list[int]], Roster(BY_RANK, provinces_to_value, provinces.all_names)
    ] = {}


@procedure("Provinces' VP", synonyms=("values",), rows=OneOrAll(OneProvince))
def province(table: Table, given: Province) -> None:
    """Copy the VP printed in each key province, and type 0 for a province that has none. The
    tracker remembers them for later games."""
    if given.name:
        key = words.fold(given.name)
        if not key:
            raise Refusal("A province's name needs a letter.", "name")
        if key not in provinces.all_names(table):
            printed_tables.learn(table, "provinces", key, "Name", given.name)
        give_values(table, key, given.vp, "vp")
    elif not given.rows:
        raise Refusal("Give at least one province's VP.")
    for key, by_rank in given.rows.items():
        give_values(table, key, by_rank, key)
    chaos.review(table)


def give_values(table: Table, key: str, by_rank: list[int], field: str) -> None:
    text = "/".join(map(str, by_rank))
    stored = printed_tables.store(table, ("provinces", key, "VP"), text, field)
    name = provinces.all_names(table)[key]
    table.say(f"{name} is worth {stored} VP" if any(by_rank) else f"{name} scores nothing")
    if by_rank != sorted(by_rank, reverse=True):
        table.warn(f"{name} would give more VP for a lower place. Type first place first.")
    was_owed = table.settle(f"province-{key}")
    if was_owed:
        for season, tokens in UNSCORED.all(table, key).items():
            pay_late(table, key, season, tokens)
    UNSCORED.clear(table, key)


def pay_late(table: Table, key: str, season: int, tokens: Amounts) -> None:
    """Score a province for a past season, by the tokens that were there then."""
    # A stored count may be below 0, which stands for no tokens.
    holders = {faction: count for faction, count in tokens.items() if count > 0}
    by_rank = provinces.score(table, key, holders) or {}
    were_out = OUT_AT_SCORING.get(table, season) or ()
    scores = {faction: vp for faction, vp in by_rank.items() if faction not in were_out}
    for faction, vp in scores.items():
        table.add(faction, "vp", vp)
    if gains := [f"{table.name(faction)} +{vp}" for faction, vp in scores.items() if vp]:
        table.say(f"Move the VP markers for season {season}: {words.series(gains)}")
    if season == table.turn and (paid := paid_so_far(table, "province-vp")):
        raised = {faction: vp + scores.get(faction, 0) for faction, vp in paid.items()}
        LAST_PAYMENT.set(table, "province-vp", to=raised)
    chaos.count_late_vp(table, season, scores)
