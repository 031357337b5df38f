"""What the screens say of a game of Maria, beyond its tracks."""

from tracker.games.maria import armies, cards, fortresses, markers, politics, powers, treaties
from tracker.games.maria.battle import LAST_WINNER
from tracker.games.maria.powers import AWAY, FACE_DOWN, NEUTRAL_UNTIL, advanced
from tracker.games.maria.saxony import SIDES
from tracker.rules.game import Report
from tracker.state import paths
from tracker.state.table import Table


def trumps(table: Table) -> str:
    winner = table.get(LAST_WINNER)
    if winner is None:
        return "No combat won yet: the first suit card off the deck sets trumps."
    return f"{table.name(winner)} won the last combat and names trumps."


def face_down(table: Table, of: list[str]) -> list[str]:
    known = powers.generals(table)
    return [known[key].name for key in table.under(FACE_DOWN) if known[key].power in of]


def advice(table: Table) -> list[str]:
    stage, _, phase = table.step.id.partition(".")
    lines = [f"{table.name(p)} is neutral." for p in table.active if powers.is_neutral(table, p)]
    lines = lines if phase in ("movement", "combat") else []
    if stage == "politics" and not table.did("bid"):
        lines.append(trumps(table))
        if table.turn == 1:
            lines.append("Army sheets can be kept here if you wish (a, Army sheet).")
    elif phase == "draw" and stage == "france" and table.turn == cards.COMPULSORY_TURNS + 1:
        if ("france", "bavaria") not in cards.subsidies(table):
            lines.append(
                "Bavaria's subsidy has ended: renew it first if France wishes (a, Subsidy)."
            )
    elif phase == "supply" and (names := face_down(table, table.active)):
        lines.append(f"Face down: {', '.join(names)}.")
    elif phase == "combat" and stage == "austria" and advanced(table) and table.setup.players > 2:
        lines.append("Austria's combats come before the Pragmatic Army's.")
    elif phase == "retro" and not table.under(fortresses.PENDING):
        lines.append("None is noted here; key f takes one.")
    elif phase == "victory":
        lines += stage_end(table, stage)
    elif phase == "recruit" and (done := table.get(armies.RECRUITED)):
        lines.append(f"Done: {table.names(dict.fromkeys(done))}.")
    return lines


def stage_end(table: Table, stage: str) -> list[str]:
    held = table.count(stage, "fortresses")
    if stage == "prussia" and held >= treaties.SILESIAN_FORTRESSES:
        if not table.count(stage, "silesia"):
            return ["If it holds all Silesia, Prussia may offer peace now (a, Prussia annexes)."]
    elif stage == "france" and held and not table.get(treaties.REDUCED):
        return ["With no general in Core-Austria, France may reduce its objectives now."]
    return []


def standing(table: Table) -> list[str]:
    lines = [
        f"? {text}"
        for key, text in fortresses.pending(table, {}).items()
        if not table.get(f"{paths.OWED}retro-{key}")
    ]
    if politics.awaits_emperor(table) and table.get(politics.ELECTION) == table.turn:
        lines.append("The election is at the end of this turn")
    if until := table.get(NEUTRAL_UNTIL):
        lines.append(f"Prussia is neutral until its stage in turn {until}")
    for terms in sorted(table.under(treaties.DEAL).values(), key=lambda terms: terms["until"]):
        ends = "ends this turn" if terms["until"] == table.turn else f"to turn {terms['until']}"
        lines.append(f"Deal, {ends}: {terms['text']}")
    if advanced(table):
        lines.append(f"Saxony is {SIDES[powers.saxon_side(table)]}")
    for (giver, taker), last in cards.subsidies(table).items():
        lines.append(f"{table.name(giver)} subsidises {table.name(taker)} through turn {last}")
    for power in table.factions:
        if cards.is_cut_off(table, power):
            lines.append(f"{table.name(power)} has lost its major fortress")
        if aside := table.count(power, "aside"):
            lines.append(f"{table.name(power)} has {aside} set aside")
        if income := table.count(power, "income"):
            lines.append(f"{table.name(power)}'s income is {income:+}")
    if advanced(table) and (winner := table.get(LAST_WINNER)):
        lines.append(f"{table.name(winner)} won the last combat")
    return lines


def reports(table: Table) -> list[Report]:
    known = powers.generals(table)
    absent = [
        (general.name, table.name(general.power), table.get(AWAY + key) or "face down")
        for key, general in known.items()
        if table.get(AWAY + key) or table.get(FACE_DOWN + key)
    ]
    terms = [(str(deal["until"]), deal["text"]) for deal in table.under(treaties.DEAL).values()]
    terms += [
        (str(last), f"{table.name(giver)} subsidises {table.name(taker)}")
        for (giver, taker), last in cards.subsidies(table).items()
    ]
    found = [
        Report("Generals", ["General", "Power", "Now"], absent, "Those not face up on the map."),
        Report("Deals", ["Last turn", "Terms"], terms),
    ]
    if advanced(table):
        places = {power: dict(markers.pool_terms(table, power)) for power in powers.MAJORS}
        kinds = dict.fromkeys(kind for found in places.values() for kind in found)
        rows = [[kind, *(abs(places[p].get(kind, 0)) for p in places)] for kind in kinds]
        rows.append(["in the pool", *(table.count(power, "pool") for power in places)])
        found.insert(0, Report("Markers", ["", *map(table.name, places)], rows))
    return found
