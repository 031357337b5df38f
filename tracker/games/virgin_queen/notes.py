"""What the screens say of a game of Virgin Queen, beyond its tracks."""

from tracker.games.virgin_queen import court, diplomacy, impulses, points, powers, victory
from tracker.games.virgin_queen.powers import ACTIVATED, ALLIANCE, WAR
from tracker.rules.game import Report
from tracker.rules.tracks import breakdown
from tracker.state.table import Table


def advice(table: Table) -> list[str]:
    step = table.step.id
    if step == "action":
        return impulses.advice(table)
    if step == "marriage.weddings":
        return [f"Betrothed: {'; '.join(court.couples(table, {}).values()) or 'nobody'}."]
    if table.step.stage == "patronage":
        waiting = court.waiting(table, step.endswith("scientists"))
        return [f"Sponsored: {'; '.join(waiting.values()) or 'nobody'}."]
    if step == "victory.check" and points.is_undeclared(table):
        vp = table.count("holy-roman", "vp")
        could = (
            f"{vp + points.religion_points(table, f'if-{x}')} if {x}" for x in points.PREFERENCES
        )
        return [f"The Holy Roman has {', '.join(could)}."]
    return []


def joined(table: Table, prefix: str) -> str:
    return ", ".join("-".join(map(table.name, pair)) for pair in powers.pairs(table, prefix))


def standing(table: Table) -> list[str]:
    lines = victory.alarms(table)
    lines += [
        f"{x}: {both}"
        for x, key in (("War", WAR), ("Allied", ALLIANCE))
        if (both := joined(table, key))
    ]
    for power in diplomacy.seatless(table, {}):
        terms = table.get(ACTIVATED + power)
        role = f"{table.name(terms['ally'])}'s ally" if terms else "inactive"
        lines.append(f"{table.name(power)} is {role}")
    if marked := [power for power in table.factions if table.count(power, "cards")]:
        cards = (f"{table.name(power)} {table.count(power, 'cards'):+}" for power in marked)
        lines.append(f"Next deal: {', '.join(cards)}")
    queues = (("betrothed", court.BETROTHED), ("sponsored", court.SPONSORED))
    return lines + [f"{len(table.under(key))} {what}" for what, key in queues if table.under(key)]


def reports(table: Table) -> list[Report]:
    names = [table.name(power) for power in table.factions]
    bonuses = {power: dict(breakdown(table, power, "bonus")) for power in table.factions}
    sources = dict.fromkeys(name for ledger in bonuses.values() for name in ledger)
    ledger = [[name, *(each.get(name, 0) for each in bonuses.values())] for name in sources]
    turns = [
        [turn, *(vp[p] for p in table.factions)] for turn, vp in table.under(points.HISTORY).items()
    ]
    found = [
        Report("Bonuses", ["", *names], ledger),
        Report("Turns", ["Turn", *names], turns, "VP at each turn's end, which break ties."),
    ]
    if powers.full_game(table):
        minors = [
            (
                name,
                table.name(table.get(diplomacy.MINOR_ALLY + key, "")),
                "yes" * bool(table.get(diplomacy.RESOLVED + key)),
            )
            for key, name in table.row_names("minors").items()
        ]
        queue = [("Wedding", name) for name in court.couples(table, {}).values()]
        queue += [("Patronage", name) for name in court.proteges(table, {}).values()]
        found.append(Report("Minors", ["Minor power", "Ally", "Resolved this turn"], minors))
        found.append(Report("Court", ["Awaiting", "Who"], queue))
    return found
