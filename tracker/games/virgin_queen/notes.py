"""What the players are told of a game of Virgin Queen, beyond its tracks."""

from collections.abc import Iterable, Sequence

from tracker import words
from tracker.games.virgin_queen import (
    allies,
    betrothals,
    briefing,
    captives,
    cards,
    colonies,
    faith_notes,
    foreign_wars,
    impulses,
    influence,
    patronage,
    points,
    powers,
    preference,
    royal_views,
    rulers,
    suez,
    victory,
)
from tracker.games.virgin_queen.points import Totals
from tracker.games.virgin_queen.standing import minor_wars
from tracker.games.virgin_queen.state import (
    ACTIVATED,
    ALLIANCE,
    BETROTHED,
    MINOR_RESOLVED,
    SPONSORED,
    TURN_TOTALS,
    WAR,
)
from tracker.rules.game import Note, Report
from tracker.rules.tracks import breakdown
from tracker.state.table import UNKNOWN, Table

# How near a victory must be to raise an alarm.
ALARM_VP_SHORT = 3
ALARM_LEAD = 3
ALARM_FEW_SPACES = 12
ALARM_MANY_SPACES = 45


# Advice for a step


def advice(table: Table) -> Sequence[Note | str]:
    step = table.step
    if step.id == "draw.personages":
        return briefing.advice(table)
    if step.id == "diplomacy.ransom":
        return captives_advice(table) or ["No captive is on record."]
    if step.id == "diplomacy.war":
        return [Note("A war on a minor power has its own form.", "minor-war")]
    if step.id == "draw.deck" and rulers.selims_card_is_due(table):
        return ["If Selim II is still in the deck, the Ottoman takes that card."]
    if step.id == "draw.deal" and rulers.selim_is_overdue(table):
        return [Note("Selim II always rules by turn 3: record him before the deal.", "ruler")]
    if step.id == "winter.regulars":
        return regulars_advice(table)
    if step.id == "action":
        return impulse_advice(table)
    if step.id == "diplomacy.negotiation":
        return [*cards.dealt_note(table), *captives_advice(table)]
    if dealt := cards.dealt_note(table):
        return dealt
    if step.id == "marriage.weddings":
        return [f"Betrothed: {listed(betrothals.couples(table, {}).values())}."]
    if step.stage == "patronage":
        waiting = patronage.waiting(table, patronage.is_science_step(table))
        return [f"Sponsored: {listed(waiting.values())}."]
    if step.id == "victory.check" and preference.is_undeclared(table):
        return [preference_advice(table)]
    return []


def captives_advice(table: Table) -> list[Note | str]:
    if not captives.any_held(table):
        return []
    free_return = Note("Or a leader is returned by agreement.", "release")
    return [f"{listed(captives.standing(table))}.", free_return]


def regulars_advice(table: Table) -> list[str]:
    """RB 20.6, and SB p. 13."""
    playing = powers.taking_part(table)
    inactive = [power for power in table.factions if power not in playing]
    lines = [f"{table.name(power)} is inactive, and adds none." for power in inactive]
    if "holy-roman" in playing:
        lines.append("The Holy Roman may take 2 mercenaries instead, or 4 for hire.")
    return lines


def listed(names: Iterable[str]) -> str:
    return "; ".join(names) or "nobody"


def impulse_advice(table: Table) -> list[Note | str]:
    power = impulses.whose(table)
    lines: list[Note | str] = [Note(f"A card ends {table.name(power)}'s impulse.", "play")]
    has_home_card = table.count(power, "home") > 0
    if has_home_card:
        lines.append(Note("Or its Home card.", "home-card"))
    passes = impulses.passes_in_a_row(table)
    if passes:
        needed = len(powers.taking_part(table))
        lines.append(f"{words.count(passes, 'pass', 'passes')} of {needed}.")
    if table.value(power, "hand") == 0 and not has_home_card:
        lines.append("An empty hand must pass.")
    return lines


def preference_advice(table: Table) -> str:
    vp = table.count("holy-roman", "vp")
    possible = [
        f"{vp + points.preference_points(table, choice)} if {choice}"
        for choice in preference.CHOICES
    ]
    return f"The Holy Roman has {', '.join(possible)}."


# Standing facts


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
    """Whoever is near a victory of any kind."""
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


# Reports


def reports(table: Table) -> list[Report]:
    found = [bonuses_report(table), turns_report(table)]
    if powers.full_game(table):
        found += [minors_report(table), court_report(table), faith_notes.report(table)]
        found += [briefing.arrivals_report(table), briefing.captains_report()]
        found += royal_views.reports(table)
    return found


def bonuses_report(table: Table) -> Report:
    by_power = [dict(breakdown(table, power, "bonus")) for power in table.factions]
    sources = dict.fromkeys(name for bonuses in by_power for name in bonuses)
    rows = [
        [name.removeprefix("for "), *(bonuses.get(name, 0) for bonuses in by_power)]
        for name in sources
    ]
    return Report("Bonuses", ["", *map(table.name, table.factions)], rows)


def turns_report(table: Table) -> Report:
    sheet = points.turn_totals(table)
    rows = []
    for turn in TURN_TOTALS.all(table):
        totals = sheet.get(turn, {})
        rows.append([str(turn), *(totals.get(power, UNKNOWN) for power in table.factions)])
    columns = ["Turn", *map(table.name, table.factions)]
    return Report("Turns", columns, rows, "VP at each turn's end, which break ties.")


def minors_report(table: Table) -> Report:
    rows = []
    for minor, name in influence.targets(table).items():
        ally = allies.ally_of(table, minor)
        resolved = "yes" if MINOR_RESOLVED.get(table, minor) else ""
        rows.append((name, table.name(ally) if ally else "", resolved))
    return Report("Minors", ["Minor power", "Ally", "Resolved this turn"], rows)


def court_report(table: Table) -> Report:
    weddings = [("Wedding", name) for name in betrothals.couples(table, {}).values()]
    proteges = [("Patronage", name) for name in patronage.proteges(table, {}).values()]
    return Report("Court", ["Awaiting", "Who"], weddings + proteges)
