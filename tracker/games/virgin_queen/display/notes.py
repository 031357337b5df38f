"""The home screen's notes on what is in force, with an alarm for any victory that is near."""

from collections.abc import Iterable

from tracker import words
from tracker.games.virgin_queen import powers, victory
from tracker.games.virgin_queen.combat import captives, foreign_wars
from tracker.games.virgin_queen.display.relations import minor_wars
from tracker.games.virgin_queen.points import Totals
from tracker.games.virgin_queen.state import ACTIVATED, ALLIANCE, BETROTHED, SPONSORED, WAR
from tracker.games.virgin_queen.world import colonies, suez
from tracker.state.table import Table

# How near a victory must be to raise an alarm.
ALARM_VP_SHORT = 3
ALARM_LEAD = 3
ALARM_FEW_SPACES = 12
ALARM_MANY_SPACES = 45


def standing(table: Table) -> list[str]:
    lines = alarms(table)
    if wars := WAR.all(table):
        lines.append(f"War: {paired(table, wars)}")
    lines += [f"War: {enemy}-{minor}" for enemy, minor in minor_wars(table)]
    if alliances := ALLIANCE.all(table):
        lines.append(f"Allied: {paired(table, alliances)}")
    for power in powers.seatless(table):
        activation = ACTIVATED.get(table, power)
        role = f"{table.name(activation.ally)}'s ally" if activation else "inactive"
        lines.append(f"{table.name(power)} is {role}")
    lines += foreign_wars.standing(table) + captives.standing(table) + suez.standing(table)
    lines += colonies.standing(table)
    markers = [
        f"{table.name(power)} {table.count(power, 'cards'):+}"
        for power in table.factions
        if table.count(power, "cards")
    ]
    if markers:
        lines.append(f"Next deal: {', '.join(markers)}")
    if betrothed := BETROTHED.all(table):
        lines.append(words.count(len(betrothed), "betrothal"))
    if sponsored := SPONSORED.all(table):
        lines.append(f"{len(sponsored)} sponsored")
    return lines


def paired(table: Table, pairs: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{table.name(one)}-{table.name(other)}" for one, other in pairs)


def alarms(table: Table) -> list[str]:
    """List a warning for each victory that is near."""
    now = victory.totals(table)
    found = []
    for power in victory.contenders(table):
        found.append(keys_alarm(table, power))
        found.append(vp_alarm(table, power, now))
    found.append(spaces_alarm(table))
    return [f"! {alarm}" for alarm in found if alarm]


def keys_alarm(table: Table, power: str) -> str | None:
    short = victory.keys_short(table, power)
    if short == 1:
        return f"{table.name(power)} is 1 key short of a win"
    if short <= 0:
        return f"{table.name(power)} has the keys for a win"
    return None


def vp_alarm(table: Table, power: str, now: Totals) -> str | None:
    goal = victory.winning_vp(table)
    if now[power] >= goal - ALARM_VP_SHORT:
        return f"{table.name(power)} has {now[power]} VP, and {goal} wins"
    lead = victory.lead(now, power)
    may_dominate = powers.full_game(table) and table.turn >= victory.DOMINATION_TURN
    if may_dominate and lead >= ALARM_LEAD:
        return f"{table.name(power)} leads by {lead}, and {victory.DOMINATION_LEAD} wins"
    return None


def spaces_alarm(table: Table) -> str | None:
    if not powers.full_game(table):
        return None
    spaces = table.count("protestant", "spaces")
    if spaces >= ALARM_MANY_SPACES:
        return f"{spaces} Protestant spaces: {victory.PROTESTANT_WIN} ends the game"
    if spaces <= ALARM_FEW_SPACES:
        return f"{spaces} Protestant spaces: {victory.CATHOLIC_WIN} ends the game"
    return None
