"""Once the cards are face up, each power in turn takes a Political Card or saves (RB 17.5)."""

from tracker.errors import Question, Refusal
from tracker.games.maria.politics.bids import (
    CHOOSING,
    POLITICAL_CARDS,
    influence,
    present_order,
    settle_display,
    standings,
)
from tracker.games.maria.state import TAKES_CARD
from tracker.rules.procedure import Outcome
from tracker.rules.sealed import is_shared_screen, require_answerer
from tracker.state.table import Table


def is_under_way(table: Table) -> bool:
    return table.is_owed(CHOOSING)


def is_for_all_at_once(table: Table) -> bool:
    """Whether the takers are named together, as on a shared screen until one has chosen alone."""
    return is_shared_screen(table) and not TAKES_CARD.all(table)


def takers_so_far(table: Table) -> list[str]:
    return [power for power in present_order(table) if TAKES_CARD.get(table, power)]


def next_chooser(table: Table) -> str | None:
    if len(takers_so_far(table)) == POLITICAL_CARDS:
        return None
    order = present_order(table)
    return next((power for power in order if TAKES_CARD.get(table, power) is None), None)


def own_chooser(table: Table) -> list[str]:
    """List the power whose turn it is to choose, if this terminal plays it."""
    power = next_chooser(table)
    return [power] if is_under_way(table) and power and power in table.own else []


def begin(table: Table) -> None:
    """Give the order of influence, and ask who takes a Political Card."""
    ranked = ", ".join(standings(table, influence(table, {})))
    if not ranked:
        table.say("Nobody can take a Political Card")
        return
    table.say(f"The order of influence is {ranked}")
    if is_shared_screen(table):
        table.follow_up(CHOOSING, f"Who takes a Political Card? {ranked}", "bid", "step")
    else:
        ask_next_chooser(table)


def ask_next_chooser(table: Table) -> None:
    power = next_chooser(table) or ""
    text = f"{table.name(power)} takes a Political Card, or saves"
    if power in table.own:
        table.follow_up(CHOOSING, text, "bid", "step", by=power)
    else:
        table.owe_later(CHOOSING, text, "bid", by=power)


def choose_for_all(table: Table, takers: list[str]) -> Outcome:
    if not is_shared_screen(table):
        raise Refusal("A seat chooses only for itself, when its turn comes.")
    return settle_display(table, [*takers_so_far(table), *takers], "take")


def choose_for_one(table: Table, power: str, takes: bool | None) -> Outcome:
    if takes is None:
        raise Question(f"Does {table.name(power)} take a card?", "takes")
    due = next_chooser(table)
    if due and power != due:
        raise Refusal(f"It is {table.name(due)}'s turn to choose.", "by")
    require_answerer(table, power, "by")
    TAKES_CARD.set(table, power, to=takes)
    if next_chooser(table) is None:
        return settle_display(table, takers_so_far(table), "takes")
    choice = "takes a Political Card" if takes else "saves its cards"
    table.say(f"{table.name(power)} {choice}")
    ask_next_chooser(table)
    return None


def close(table: Table) -> None:
    """End the choosing. A power that has not chosen by now saves its cards."""
    if takers := takers_so_far(table):
        settle_display(table, takers, "")
    TAKES_CARD.clear(table)
    table.settle(CHOOSING)
