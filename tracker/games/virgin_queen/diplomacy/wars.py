"""Wars between major powers: those that rules begin and end, and what the rules bar."""

from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.royals import mary
from tracker.games.virgin_queen.state import (
    ALLIANCE,
    EXCOMMUNICATED,
    LEAGUE_TURN,
    PEACE_MADE,
    WAR,
)
from tracker.rules import once
from tracker.state.table import Table

# RB 9.5: the CP that war between England and Spain costs, and what comes off them.
ENGLAND_AND_SPAIN = {"england", "spain"}
ANGLO_SPANISH_COST = 5
OFF_FOR_EXCOMMUNICATION = 2
OFF_FOR_MARY = {"free": 0, "captured": 2, "executed": 3}
TOO_CHEAP_TO_ALLY = 3  # RB 9.2

# SB pp. 7 and 10: the wars that a scenario's first talks cannot end
LASTING_WARS = {
    "campaign": [("ottoman", "spain"), ("england", "france")],
    "tournament": [("ottoman", "spain")],
}


def at_war(table: Table, one: str, other: str) -> bool:
    return WAR.get(table, *powers.pair(table, one, other))


def allied(table: Table, one: str, other: str) -> bool:
    return ALLIANCE.get(table, *powers.pair(table, one, other))


def set_war(table: Table, pair: tuple[str, str], is_on: bool, field: str | None = None) -> None:
    """Begin a war, which ends any alliance, or end one. Refuse what is so already."""
    what = f"{'War' if is_on else 'Peace'} between {table.names(pair)}"
    is_repeat = WAR.get(table, *pair) == is_on
    once.record(table, f"war/{pair[0]}/{pair[1]}", what, field=field, already=is_repeat)
    WAR.set(table, *pair, to=is_on)
    if is_on:
        ALLIANCE.set(table, *pair, to=False)


def begin_war(table: Table, one: str, other: str) -> None:
    """Begin a war that a rule brings about, unless the two are at war already (RB 9.4)."""
    if at_war(table, one, other):
        return
    pair = powers.pair(table, one, other)
    set_war(table, pair, is_on=True)
    table.say(f"{table.names(pair)} are now at war")


def end_war(table: Table, one: str, other: str) -> None:
    """End a war that a rule ends, if the two are at war."""
    if not at_war(table, one, other):
        return
    pair = powers.pair(table, one, other)
    set_war(table, pair, is_on=False)
    table.say(f"{table.names(pair)} are at peace")


def end_alliances(table: Table) -> None:
    for pair in ALLIANCE.all(table):
        table.say(f"The alliance of {table.names(pair)} ends")
    ALLIANCE.clear(table)


def marys_status_for_cost(table: Table) -> str:
    """Give Mary's status for the cost of war, which only her capture or execution lowers."""
    status = mary.status(table)
    return status if status in ("captured", "executed") else "free"


def anglo_spanish_cost(marys_fate: str, excommunicated: bool) -> int:
    """Work out the CP that war between England and Spain costs (RB 9.5)."""
    cost = ANGLO_SPANISH_COST - OFF_FOR_MARY[marys_fate]
    if excommunicated:
        cost -= OFF_FOR_EXCOMMUNICATION
    return max(1, cost)


def anglo_spanish_cost_now(table: Table) -> int:
    """Work out the CP that war between England and Spain would cost now."""
    return anglo_spanish_cost(marys_status_for_cost(table), EXCOMMUNICATED.get(table))


# What the rules bar. A table may bend any of it, so each is a warning.


def check_war(table: Table, by: str, against: str) -> None:
    """Warn of a declaration of war that RB 9.4 or SB p. 12 bars."""
    pair = powers.pair(table, by, against)
    if ALLIANCE.get(table, *pair):
        table.warn("They were allies this turn.")
    elif table.step.stage == "diplomacy" and PEACE_MADE.get(table, *pair) == table.turn:
        table.warn("They made peace in this turn's talks, which bars a declaration.")
    if powers.share_a_player(table, by, against):
        table.warn("One player runs both, so they may not go to war.")
    powers.check_active(table, by)


def check_peace(table: Table, pair: tuple[str, str]) -> None:
    scenario = table.setup.scenario
    is_first_talks = table.turn == scenario.first_turn and table.step.stage in ("draw", "diplomacy")
    if set(pair) == ENGLAND_AND_SPAIN:  # RB 9.5
        table.warn("By the rules, that war never ends.")
    elif is_first_talks and pair in LASTING_WARS.get(scenario.id, []):
        table.warn("That war cannot end in the first turn's talks.")


def check_alliance(table: Table, pair: tuple[str, str]) -> None:
    """Warn of an alliance that RB 9.2 bars."""
    if WAR.get(table, *pair):
        table.warn(f"{table.names(pair)} are at war.")
    if pair == ("spain", "protestant"):
        table.warn("Spain and the Protestant may never be allies.")
    is_second_for_spain = pair == ("spain", "france") and allied(table, "france", "protestant")
    is_second_for_protestant = pair == ("france", "protestant") and allied(table, "spain", "france")
    if is_second_for_spain or is_second_for_protestant:
        table.warn("France may not ally with both Spain and the Protestant in one turn.")
    cost = anglo_spanish_cost_now(table)
    if set(pair) == ENGLAND_AND_SPAIN and cost <= TOO_CHEAP_TO_ALLY:
        table.warn(f"England and Spain may not ally: their war costs {cost} CP.")
    for power in pair:
        powers.check_active(table, power)


def league_formed_last_winter(table: Table) -> bool:
    return LEAGUE_TURN.get(table) == table.turn - 1


def check_league(table: Table, pair: tuple[str, str]) -> None:
    """Warn of Spain's deals that the Catholic League bars in the next turn (RB 20.10 step 4)."""
    is_next_talks = league_formed_last_winter(table) and table.step.stage == "diplomacy"
    if is_next_talks and pair in (("spain", "france"), ("spain", "protestant")):
        table.warn("The Catholic League has just formed: they may make no deal this turn.")
