"""Every way to win: RB 25.1 and 25.3."""

from dataclasses import dataclass
from typing import Annotated

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.points import Totals
from tracker.games.virgin_queen.powers import full_game, seated
from tracker.games.virgin_queen.religion import preference
from tracker.games.virgin_queen.state import TURN_TOTALS
from tracker.rules.fields import Number
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.tracks import total
from tracker.state.table import Table

# RB 25.1: counts of Protestant spaces
PROTESTANT_WIN = 50
CATHOLIC_WIN = 9
MOST_FOR_FRENCH_WIN = 3  # in France and Scotland

# RB 25.3
STANDARD_VP = 25
DOMINATION_TURN = 4
DOMINATION_LEAD = 5

TUTORIAL_VP = 20  # SB, "Tutorial Scenario"


@dataclass(frozen=True)
class Ending:
    winners: list[str]
    reason: str


def totals(table: Table) -> Totals:
    return {power: total(table, power, "vp") for power in table.factions}


def winning_vp(table: Table) -> int:
    return STANDARD_VP if full_game(table) else TUTORIAL_VP


def contenders(table: Table) -> list[str]:
    """List the powers that can win by keys or by VP."""
    return seated(table) if full_game(table) else ["ottoman"]


def highest(table: Table, powers: list[str], now: Totals) -> list[str]:
    """Find the powers with the most VP, breaking a tie by earlier turns, latest first (RB 25.3)."""
    sheet = points.turn_totals(table)
    earlier = [sheet[turn] for turn in sorted(sheet, reverse=True) if turn < table.turn]
    records = {power: [each[power] for each in (now, *earlier)] for power in powers}
    best = max(records.values())
    return [power for power in powers if records[power] == best]


def lead(now: Totals, power: str) -> int:
    """Count how many VP a power is ahead of the best of the others."""
    return now[power] - max(vp for other, vp in now.items() if other != power)


# At a turn's end


def tutorial_ending(now: Totals, is_last_turn: bool) -> Ending | None:
    if now["ottoman"] >= TUTORIAL_VP:
        return Ending(["ottoman"], f"{now['ottoman']} VP")
    if is_last_turn:
        return Ending(["spain"], f"the Ottoman was held below {TUTORIAL_VP} VP")
    return None


def ending(table: Table, now: Totals, is_last_turn: bool) -> Ending | None:
    """Find a standard, domination or time limit victory, if these totals give one (RB 25.3)."""
    if not full_game(table):
        return tutorial_ending(now, is_last_turn)
    winners = highest(table, seated(table), now)
    vp = now[winners[0]]
    margin = lead(now, winners[0])
    level = [power for power in seated(table) if now[power] == vp]
    tie_break = ", ahead on earlier turns" if len(level) > len(winners) else ""
    if vp >= STANDARD_VP:
        return Ending(winners, f"a standard victory with {vp} VP{tie_break}")
    if table.turn >= DOMINATION_TURN and margin >= DOMINATION_LEAD:
        return Ending(winners, f"a domination victory, {margin} VP ahead")
    if is_last_turn:
        return Ending(winners, f"the most VP at the end, {vp}{tie_break}")
    return None


def winners_with(table: Table, now: Totals, is_last_turn: bool) -> list[str]:
    found = ending(table, now, is_last_turn)
    return found.winners if found else []


def would_reveal(table: Table, choice: str, is_last_turn: bool) -> bool:
    """Say whether this preference wins for the Holy Roman or stops a domination (RB 23.5)."""
    hidden = totals(table)
    shown = dict(hidden)
    shown["holy-roman"] += points.preference_points(table, choice)
    return winners_with(table, hidden, is_last_turn) != winners_with(table, shown, is_last_turn)


def check_preference(table: Table, is_last_turn: bool) -> None:
    """Reveal the preference if it changes who wins, or warn that one kept on paper might."""
    if not preference.is_undeclared(table):
        return
    if preference.is_kept(table):
        if would_reveal(table, preference.chosen(table), is_last_turn):
            preference.declare(table)
    elif any(would_reveal(table, choice, is_last_turn) for choice in preference.CHOICES):
        table.warn("The Holy Roman preference could change this check: reveal it first.")


def check_turn(table: Table, is_last_turn: bool) -> None:
    """Record the turn's totals, and end the game if they give a victory."""
    check_preference(table, is_last_turn)
    now = totals(table)
    TURN_TOTALS.set(table, table.turn, to=now)
    found = ending(table, now, is_last_turn)
    if found:
        table.finish(found.winners, found.reason, by_score=True)
    else:
        table.say("Nobody wins this turn")


def recheck_winner(table: Table) -> None:
    """Decide the winner again, after VP were entered in a game that had ended."""
    now = totals(table)
    if now == TURN_TOTALS.get(table, table.turn):
        return
    TURN_TOTALS.set(table, table.turn, to=now)
    has_turns_left = table.turn < table.rules.last_turn(table)
    if has_turns_left and ending(table, now, is_last_turn=False) is None:
        table.warn("These totals would not end the game. To play on, use goto.")
    found = ending(table, now, is_last_turn=True)
    if found:
        table.finish(found.winners, found.reason, by_score=True)


# In the Action Phase: RB 25.1


def keys_short(table: Table, power: str) -> int:
    """Count the keys that a power still needs for a military victory."""
    return table.setup.tracks["keys"].of[power] - table.count(power, "keys")


def catholics_have_won(table: Table) -> bool:
    return full_game(table) and table.count("protestant", "spaces") <= CATHOLIC_WIN


def religious_winner(table: Table) -> str | None:
    """Name the winner of a religious victory. Ask for the French count if that is needed."""
    if table.count("protestant", "spaces") >= PROTESTANT_WIN:
        return "protestant"
    if not catholics_have_won(table):
        return None
    if not table.keeps("protestant", "french-spaces"):
        text = "A Catholic victory: count the Protestant spaces in France and Scotland"
        table.owe_later("catholic-victory", text, "catholic-victory")
        table.warn(f"{text}.")
        return None
    in_france = table.count("protestant", "french-spaces")
    return "france" if in_france <= MOST_FOR_FRENCH_WIN else "spain"


def check_sudden(table: Table, by_rebellion: bool = False) -> None:
    """End the game on a military or religious victory, or on Spain's Catholic Rebellion."""
    reasons = {
        power: "a military victory" for power in contenders(table) if keys_short(table, power) <= 0
    }
    if by_rebellion:
        reasons["spain"] = "a Catholic Rebellion in England"
    by_religion = religious_winner(table)
    if by_religion:
        reasons[by_religion] = "a religious victory"
    if reasons:
        winners = highest(table, list(reasons), totals(table))
        table.finish(winners, reasons[winners[0]])


class CatholicVictory(Inputs):
    spaces: Annotated[
        int, Number("In France, Scotland", high=CATHOLIC_WIN, help="Protestant spaces there")
    ]


@procedure("Catholic victory", offered=catholics_have_won)
def catholic_victory(table: Table, given: CatholicVictory) -> None:
    """With 9 Protestant spaces left, France wins if it and Scotland hold 3 at most; else Spain."""
    table.set("protestant", "french-spaces", given.spaces)
    table.settle("catholic-victory")
    check_sudden(table)
