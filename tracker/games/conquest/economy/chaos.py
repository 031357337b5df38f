"""The price of chaos at a season's end, and the rulings that it may need."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.games.conquest.season import players
from tracker.games.conquest.state import LAST_PAID, RECKONING, Reckoning
from tracker.rules import printed_tables, tracks
from tracker.rules.fields import Choice, Given, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import ADJUSTMENT
from tracker.state.facts import Amounts
from tracker.state.table import UNKNOWN, Table

CITY_RELIEF = 3
PENALTIES = (10, 5)  # VP lost for the most chaos, and for the second most

Rulings = Mapping[str, int | str]
"""The answer to each question in the table of rulings. One that is not known counts as no."""


@tracks.shared_by_totals
def rulings(table: Table) -> Rulings:
    return {key: table.cell("rulings", key, "Answer") for key in table.printed("rulings").rows}


@tracks.shared_by_totals
def after_cities(table: Table) -> dict[str, int]:
    """Work out each player's chaos, less this season's relief for cities."""
    is_relieved = LAST_PAID.get(table, "penalty") == table.turn
    stops_at_zero = table.option("chaos-floor") == "zero"
    found = {}
    for faction in players.contenders(table):
        chaos = table.count(faction, "chaos")
        if not is_relieved:
            chaos -= CITY_RELIEF * tracks.total(table, faction, "cities")
        found[faction] = max(0, chaos) if stops_at_zero else chaos
    return found


def penalties(chaos: Amounts, ruled: Rulings) -> dict[str, int]:
    """Give the most chaos a penalty of 10 VP and the second most 5. All who tie take it."""
    liable = [level for level in chaos.values() if level > 0 or ruled["calm"] == "yes"]
    levels = sorted(set(liable), reverse=True)
    is_tied_for_most = bool(levels) and liable.count(levels[0]) > 1
    if is_tied_for_most and ruled["second"] != "yes":
        levels = levels[:1]
    by_level = dict(zip(levels, PENALTIES, strict=False))
    return {faction: by_level.get(level, 0) for faction, level in chaos.items()}


def vp_lost(reckoning: Reckoning, ruled: Rulings) -> dict[str, int]:
    """Work out the VP that each player loses to a season's penalties, under these rulings."""
    lost = {}
    for faction, penalty in penalties(reckoning.chaos, ruled).items():
        due = penalty + reckoning.extra.get(faction, 0)
        if ruled["negative"] == "yes":
            lost[faction] = due
        else:
            can_lose = max(0, reckoning.vp.get(faction, 0))
            lost[faction] = min(due, can_lose)
    return lost


def reckon(table: Table) -> Reckoning:
    """Work out this season's penalties as things stand."""
    chaos = after_cities(table)
    ruled = rulings(table)
    vp = {faction: table.count(faction, "vp") for faction in chaos}
    extra = {faction: ADJUSTMENT.get(table, faction, "penalty") for faction in chaos}
    reckoning = Reckoning(chaos, vp, extra, lost={})
    return replace(reckoning, lost=vp_lost(reckoning, ruled))


def describe(table: Table, reckoning: Reckoning) -> list[str]:
    """Say who loses VP, with the most chaos first, and why any lose less than their penalty."""
    due = penalties(reckoning.chaos, rulings(table))
    alike: dict[tuple[int, bool], list[str]] = {}
    for faction in sorted(due, key=lambda faction: -reckoning.chaos[faction]):
        penalty = due[faction] + reckoning.extra.get(faction, 0)
        lost = reckoning.lost[faction]
        if penalty:
            alike.setdefault((lost, lost < penalty), []).append(faction)
    return [
        describe_loss(table, factions, lost, is_short)
        for (lost, is_short), factions in alike.items()
    ]


def describe_loss(table: Table, factions: list[str], lost: int, is_short: bool) -> str:
    has, loses = ("has", "loses") if len(factions) == 1 else ("have", "each lose")
    if not is_short:
        return f"{table.names(factions)} {loses} {lost} VP"
    if lost:
        return f"{table.names(factions)} {has} only {lost} VP to lose"
    return f"{table.names(factions)} {has} no VP to lose"


def punish(table: Table) -> None:
    """Apply the cities' relief and then the penalties, once a season."""
    if RECKONING.get(table, table.turn):
        return
    reckoning = reckon(table)
    for faction in players.playing(table):
        chaos = reckoning.chaos[faction]
        lost = reckoning.lost[faction]
        working = f"{table.name(faction)} has {table.count(faction, 'chaos')} chaos"
        if cities := tracks.total(table, faction, "cities"):
            working += f", which is {chaos} after {words.count(cities, 'city', 'cities')}"
        table.show(f"{working}, and loses {lost} VP." if lost else f"{working}.")
        table.set(faction, "chaos", chaos)
        table.add(faction, "vp", -lost)
        tracks.clear_adjustment(table, faction, "penalty")
    LAST_PAID.set(table, "penalty", to=table.turn)
    table.say(f"Chaos: {'. '.join(describe(table, reckoning)) or 'nobody loses VP'}")
    RECKONING.set(table, table.turn, to=reckoning)
    review(table)


def review(table: Table) -> None:
    """Work out past penalties again by today's rulings, and ask for each ruling that matters."""
    ruled = rulings(table)
    for season, reckoning in RECKONING.all(table).items():
        lost = vp_lost(reckoning, ruled)
        for faction in lost:
            refund = reckoning.lost.get(faction, 0) - lost[faction]
            if refund:
                table.add(faction, "vp", refund)
                change = f"gets back {refund}" if refund > 0 else f"loses {-refund}"
                table.say(f"{table.name(faction)} {change} VP for chaos in season {season}")
        RECKONING.set(table, season, to=replace(reckoning, lost=lost))
    for key, question in questions(table, {}).items():
        if ruled[key] == UNKNOWN and would_change_vp(table, key):
            table.owe_later(f"ruling-{key}", question, "ruling", question=key)
        else:
            table.settle(f"ruling-{key}")


def would_change_vp(table: Table, question: str) -> bool:
    """Whether answering yes would change what anyone has lost in a past season."""
    with_yes = {**rulings(table), question: "yes"}
    return any(vp_lost(each, with_yes) != each.lost for each in RECKONING.all(table).values())


def count_late_vp(table: Table, season: int, scores: Amounts) -> None:
    """Count VP as scored before a season's penalty, which may have stopped at 0 without them."""
    reckoning = RECKONING.get(table, season)
    if reckoning:
        raised = {faction: vp + scores.get(faction, 0) for faction, vp in reckoning.vp.items()}
        RECKONING.set(table, season, to=replace(reckoning, vp=raised))


def questions(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("rulings")


class Ruling(Inputs):
    question: Annotated[str, Choice("Question", questions, "question")]
    answer: Annotated[bool, YesNo("Your rulebook says")]


@procedure("Answer a question on chaos")
def ruling(table: Table, given: Ruling) -> None:
    """The tracker does not know this rule, so look it up in your rulebook. Your answer is
    remembered, and corrects any VP already lost."""
    answer = "yes" if given.answer else "no"
    printed_tables.learn(table, "rulings", given.question, "Answer", answer)
    table.say(f"{questions(table, {})[given.question]} {answer.capitalize()}")
    review(table)
