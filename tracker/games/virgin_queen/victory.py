"""Every way to win."""

from typing import Annotated

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.points import HISTORY
from tracker.games.virgin_queen.powers import full_game, seated
from tracker.rules.fields import Number
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.tracks import total
from tracker.state.table import Table

LATE_VP = ("awards", "virgin-queen", "wedding", "patronage")  # they may change earlier totals
STANDARD, TUTORIAL = 25, 20
DOMINATION_TURN, DOMINATION_LEAD = 4, 5
PROTESTANT_WIN, CATHOLIC_WIN, FRANCE_CLEARED = 50, 9, 3

Totals = dict[str, int]
Ending = tuple[list[str], str]


def totals(table: Table) -> Totals:
    return {power: total(table, power, "vp") for power in table.factions}


def best(table: Table, powers: list[str], now: Totals) -> list[str]:
    """The highest now, then in each earlier turn. Those who never differed share the win."""
    earlier = [table.get(f"{HISTORY}{turn}", {}) for turn in range(table.turn - 1, 0, -1)]
    records = {power: [each.get(power, 0) for each in (now, *earlier)] for power in powers}
    return [power for power in powers if records[power] == max(records.values())]


def lead(now: Totals, power: str) -> int:
    return now[power] - max(vp for other, vp in now.items() if other != power)


def ending(table: Table, now: Totals, last: bool) -> Ending | None:
    if not full_game(table):
        if now["ottoman"] >= TUTORIAL:
            return ["ottoman"], f"{now['ottoman']} VP"
        return (["spain"], f"the Ottoman was held below {TUTORIAL} VP") if last else None
    top = best(table, seated(table), now)
    vp = now[top[0]]
    tied = ", ahead on earlier turns" * (sum(now[p] == vp for p in seated(table)) > len(top))
    if vp >= STANDARD:
        return top, f"a standard victory with {vp} VP{tied}"
    if table.turn >= DOMINATION_TURN and lead(now, top[0]) >= DOMINATION_LEAD:
        return top, f"a domination victory, {lead(now, top[0])} VP ahead"
    return (top, f"the most VP at the end, {vp}{tied}") if last else None


def would_reveal(table: Table, choice: object, last: bool) -> bool:
    """Whether this preference, if shown, wins for the Holy Roman or stops another's domination."""
    now = totals(table)
    gain = points.religion_points(table, f"if-{choice}")
    before, after = (
        ending(table, now, last),
        ending(table, now | {"holy-roman": now["holy-roman"] + gain}, last),
    )
    return (before and before[0]) != (after and after[0])


def check_turn(table: Table, last: bool) -> None:
    if points.is_undeclared(table):
        if not table.keeps("holy-roman", "preference"):
            if any(would_reveal(table, choice, last) for choice in points.PREFERENCES):
                table.warn("The Holy Roman preference could change this check: reveal it first.")
        elif would_reveal(table, table.value("holy-roman", "preference"), last):
            points.show_preference(table)
    now = totals(table)
    table.put(f"{HISTORY}{table.turn}", now)
    if found := ending(table, now, last):
        table.finish(*found, by_score=True)
    else:
        table.say("Nobody wins this turn")


def check_again(table: Table) -> None:
    """For VP that were entered after the end."""
    now, was_last = totals(table), table.turn >= table.rules.last_turn(table)
    if now != table.get(f"{HISTORY}{table.turn}") or table.narration.procedure in LATE_VP:
        table.put(f"{HISTORY}{table.turn}", now)
        if not (was_last or ending(table, now, False)):
            table.warn("These totals would not end the game. To play on, use goto.")
        if found := ending(table, now, True):
            table.finish(*found, by_score=True)


def keys_short(table: Table, power: str) -> int:
    return table.setup.tracks["keys"].of[power] - table.count(power, "keys")


def winning_vp(table: Table) -> int:
    return STANDARD if full_game(table) else TUTORIAL


def contenders(table: Table) -> list[str]:
    return seated(table) if full_game(table) else ["ottoman"]


def check_sudden(table: Table, claims: dict[str, str] | None = None) -> None:
    """The victories of the Action Phase. `claims` are any that the tracks do not show."""
    found = {p: "a military victory" for p in contenders(table) if keys_short(table, p) <= 0}
    found |= claims or {}
    spaces = table.count("protestant", "spaces")
    if spaces >= PROTESTANT_WIN:
        found["protestant"] = "a religious victory"
    elif full_game(table) and spaces <= CATHOLIC_WIN:
        if table.keeps("protestant", "french-spaces"):
            cleared = table.count("protestant", "french-spaces") <= FRANCE_CLEARED
            found["france" if cleared else "spain"] = "a religious victory"
        else:
            text = "A Catholic victory: count the Protestant spaces in France and Scotland"
            table.owe("catholic-victory", text, "catholic-victory")
            table.warn(f"{text} (o).")
    if found:
        winners = best(table, list(found), totals(table))
        table.finish(winners, found[winners[0]])


class Catholic(Inputs):
    spaces: Annotated[
        int, Number("In France, Scotland", high=CATHOLIC_WIN, help="Protestant spaces there")
    ]


@procedure(
    "Catholic victory",
    offered=lambda table: full_game(table) and table.count("protestant", "spaces") <= CATHOLIC_WIN,
)
def catholic_victory(table: Table, given: Catholic) -> None:
    """With 9 Protestant spaces left, France wins if it and Scotland hold 3 at most; else Spain."""
    table.set("protestant", "french-spaces", given.spaces)
    table.settle("catholic-victory")
    check_sudden(table)


def alarms(table: Table) -> list[str]:
    """Whoever is near a victory of any kind."""
    now, lines = totals(table), []
    goal = winning_vp(table)
    for power in contenders(table):
        name, short = table.name(power), keys_short(table, power)
        if short <= 1:
            lines.append(
                f"! {name} {'is 1 key short of' if short > 0 else 'has the keys for'} a win"
            )
        if now[power] >= goal - 3:
            lines.append(f"! {name} has {now[power]} VP, and {goal} wins")
        elif full_game(table) and table.turn >= DOMINATION_TURN and lead(now, power) >= 3:
            lines.append(f"! {name} leads by {lead(now, power)}, and {DOMINATION_LEAD} wins")
    spaces = table.count("protestant", "spaces")
    if full_game(table) and not CATHOLIC_WIN + 3 < spaces < PROTESTANT_WIN - 5:
        mark = PROTESTANT_WIN if spaces > 30 else CATHOLIC_WIN
        lines.append(f"! {spaces} Protestant spaces: {mark} ends the game")
    return lines
