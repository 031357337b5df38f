"""The home screen's notes on what is in force, with an alarm for any victory that is near."""

from tracker import words
from tracker.games.virgin_queen import powers, victory
from tracker.games.virgin_queen.combat import captives, foreign_wars
from tracker.games.virgin_queen.diplomacy import allies, gifts, influence
from tracker.games.virgin_queen.display import religion_notes
from tracker.games.virgin_queen.display.relations import minor_wars
from tracker.games.virgin_queen.points import Totals
from tracker.games.virgin_queen.state import (
    ACTIVATED,
    ALLIANCE,
    BETROTHED,
    COLONIES,
    SPONSORED,
    WAR,
)
from tracker.games.virgin_queen.world import suez
from tracker.rules.game import Note
from tracker.state.table import Table

# How near a victory must be to raise an alarm.
ALARM_VP_SHORT = 3
ALARM_LEAD = 3
ALARM_FEW_SPACES = 12
ALARM_MANY_SPACES = 45


def standing(table: Table) -> list[Note | str]:
    notes: list[Note | str] = [*alarms(table)]
    wars = [*(map(table.name, pair) for pair in WAR.all(table)), *minor_wars(table)]
    notes += [Note(" – ".join(names), label="War") for names in wars]
    notes += [Note(text, label="War") for text in foreign_wars.standing(table)]
    for pair in ALLIANCE.all(table):
        notes.append(Note(" – ".join(map(table.name, pair)), label="Allied"))
    for target, name in influence.targets(table).items():
        if ally := allies.ally_of(table, target):
            notes.append(Note(f"{table.name(ally)} – {name}", label="Allied"))
    for lender, borrower, what in gifts.loans(table):
        notes.append(Note(f"{lender} to {borrower}: {what}", label="Loan"))
    for power in powers.seatless(table):
        if not ACTIVATED.get(table, power):
            notes.append(Note(table.name(power), label="Inactive"))
    notes += religion_notes.unrest(table)
    notes += [Note(text, label="Captive") for text in captives.standing(table)]
    for power in table.factions:
        if count := COLONIES.get(table, power):
            notes.append(Note(f"{table.name(power)} {count}", label="Colonies"))
    for power in table.factions:
        if cards := table.count(power, "cards"):
            notes.append(Note(f"{table.name(power)} {cards:+}", label="Next deal"))
    if betrothed := BETROTHED.all(table):
        notes.append(Note(words.count(len(betrothed), "couple"), label="To wed"))
    if sponsored := SPONSORED.all(table):
        notes.append(Note(f"{len(sponsored)} sponsored", label="Patron"))
    return notes + suez.standing(table)


def alarms(table: Table) -> list[str]:
    """List a warning for each victory that is near, and for hands that are not yet right."""
    now = victory.totals(table)
    found = []
    for power in victory.contenders(table):
        found.append(keys_alarm(table, power))
        found.append(vp_alarm(table, power, now))
    found.append(spaces_alarm(table))
    if undealt := [power for power in table.factions if table.is_owed(f"deal-{power}")]:
        found.append(f"Hand lacks this turn's cards: {table.names(undealt)}")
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
    if spaces >= victory.PROTESTANT_WIN:
        return f"{spaces} Protestant spaces give a Protestant victory"
    if spaces <= victory.CATHOLIC_WIN:
        return f"{spaces} Protestant spaces give a Catholic victory"
    if spaces >= ALARM_MANY_SPACES:
        return f"{spaces} Protestant spaces: {victory.PROTESTANT_WIN} ends the game"
    if spaces <= ALARM_FEW_SPACES:
        return f"{spaces} Protestant spaces: {victory.CATHOLIC_WIN} ends the game"
    return None
