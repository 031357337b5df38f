"""What the players are told of a game of Maria, beyond its tracks."""

from collections.abc import Iterator

from tracker import words
from tracker.games.maria import (
    bidding,
    display,
    electors,
    fortresses,
    markers,
    politics,
    powers,
    subsidies,
    treaties,
)
from tracker.games.maria.armies import without_sheet
from tracker.games.maria.powers import MAJORS, advanced
from tracker.games.maria.saxony import SIDES
from tracker.games.maria.state import (
    AWAY,
    DEALS,
    ELECTION_TURN,
    FACE_DOWN,
    HELD_CARDS,
    LAST_WINNER,
    NEUTRAL_UNTIL,
    OBJECTIVES_REDUCED,
    PENDING,
    RECRUITED,
)
from tracker.rules.game import Note, Report
from tracker.state.table import Table

Advice = Iterator[Note | str]


def advice(table: Table) -> list[Note | str]:
    stage, _, phase = table.step.id.partition(".")
    if stage == "politics":
        return list(politics_advice(table))
    advise = ADVICE_BY_PHASE.get(phase)
    return list(advise(table)) if advise else []


def politics_advice(table: Table) -> Advice:
    if table.is_owed(bidding.CHOOSING) and (power := bidding.next_chooser(table)):
        yield f"It is {table.name(power)}'s turn to take a Political Card, or to save."
    yield from display.advice(table)
    if table.did("bid"):
        return
    winner = LAST_WINNER.get(table)  # RB 17.2
    if winner is None:
        yield "No combat won yet: the first suit card off the deck sets trumps."
    else:
        yield f"{table.name(winner)} won the last combat and names trumps."
    if table.turn == 1 and without_sheet(table):
        yield Note("Army sheets can be kept here if you wish.", "muster")
    is_card_unseen = electors.awaits_emperor(table) and ELECTION_TURN.get(table) is None
    if is_card_unseen and table.turn in politics.ELECTION_TURNS:
        yield Note("Record the election card if it comes up.", "election-card")


def draw_advice(table: Table) -> Advice:
    is_first_free_draw = (
        table.step.stage == "france" and table.turn == subsidies.COMPULSORY_TURNS + 1
    )
    if is_first_free_draw and ("france", "bavaria") not in subsidies.in_force(table):
        yield Note("Bavaria's subsidy has ended: renew it first if France wishes.", "subsidy")


def face_down_generals(table: Table) -> list[str]:
    return [
        general.name
        for key, general in sorted(powers.generals(table).items())
        if general.power in table.active and FACE_DOWN.get(table, key)
    ]


def supply_advice(table: Table) -> Advice:
    if face_down := face_down_generals(table):
        yield f"Face down: {', '.join(face_down)}."
    if table.step.stage != "austria":  # RB 9
        yield Note("A path through a hussar is paid for in cards.", "hussars")


def neutrality_advice(table: Table) -> Advice:
    for power in table.active:
        if powers.is_neutral(table, power):
            yield f"{table.name(power)} is neutral."


def movement_advice(table: Table) -> Advice:
    yield from neutrality_advice(table)
    may_leave = table.step.stage == "prussia" and not powers.is_neutral(table, "prussia")
    if may_leave and table.count("prussia", "aside"):  # RB 19.1
        yield Note("If a piece leaves Prussia, its set-aside markers go back.", "return-markers")
    if face_down := face_down_generals(table):  # RB 9
        yield f"Face down, so taking no fortress: {', '.join(face_down)}."


def combat_advice(table: Table) -> Advice:
    yield from neutrality_advice(table)
    if table.step.stage == "austria" and advanced(table) and table.setup.players > 2:
        yield "Austria's combats come before the Pragmatic Army's."  # RB 11.1, 24


def retro_advice(table: Table) -> Advice:
    if not PENDING.all(table) and not table.did("retro"):
        yield Note("None is noted here: record any fortress that falls.", "fortress")


def stage_end_advice(table: Table) -> Advice:
    stage = table.step.stage
    may_hold_silesia = table.count("prussia", "fortresses") >= treaties.SILESIAN_FORTRESSES
    if stage == "prussia" and may_hold_silesia and not table.count("prussia", "silesia"):
        yield Note("If it holds all Silesia, Prussia may offer peace now.", "annex")  # RB 19.1
    may_reduce = table.count("france", "fortresses") and not OBJECTIVES_REDUCED.get(table)
    if stage == "france" and may_reduce:
        text = "With no general in Core-Austria, France may reduce its objectives now."
        yield Note(text, "reduce")  # RB 19.2


def recruit_advice(table: Table) -> Advice:
    done = RECRUITED.get(table)
    if done:
        yield f"Done: {table.names(dict.fromkeys(done))}."
    generals = powers.generals(table).values()
    if removed := [each.name for each in generals if powers.is_removed(table, each.id)]:  # RB 13
        yield f"May return: {', '.join(removed)}."


ADVICE_BY_PHASE = {
    "draw": draw_advice,
    "supply": supply_advice,
    "movement": movement_advice,
    "combat": combat_advice,
    "retro": retro_advice,
    "victory": stage_end_advice,
    "recruit": recruit_advice,
}


def standing(table: Table) -> list[str]:
    lines = [
        f"? {text}"
        for number, text in fortresses.pending(table, {}).items()
        if not table.is_owed(fortresses.owed_key(number))
    ]
    if politics.is_election_due(table):
        lines.append("The election is at the end of this turn")
    lines += display.saved_cards(table)
    if until := NEUTRAL_UNTIL.get(table):
        lines.append(f"Prussia is neutral until its stage in turn {until}")
    for deal in sorted(DEALS.all(table).values(), key=lambda deal: deal.until):
        ends = "ends this turn" if deal.until == table.turn else f"to turn {deal.until}"
        lines.append(f"Deal, {ends}: {deal.text}")
    if advanced(table):
        lines.append(f"Saxony is {SIDES[powers.saxon_side(table)]}")
    for (giver, taker), last in subsidies.in_force(table).items():
        lines.append(f"{table.name(giver)} subsidises {table.name(taker)} through turn {last}")
    for power in table.factions:
        if subsidies.is_cut_off(table, power):
            lines.append(f"{table.name(power)} has lost its major fortress")
        if held := HELD_CARDS.get(table, power):
            lines.append(f"{table.name(power)} has {words.count(held, 'card')} face down")
        if aside := table.count(power, "aside"):
            lines.append(f"{table.name(power)} has {aside} set aside")
        if income := table.count(power, "income"):
            lines.append(f"{table.name(power)}'s income is {income:+}")
    winner = LAST_WINNER.get(table)
    if winner and advanced(table):
        lines.append(f"{table.name(winner)} won the last combat")
    return lines


def reports(table: Table) -> list[Report]:
    of_both_games = [generals_report(table), deals_report(table)]
    return [markers_report(table), *of_both_games] if advanced(table) else of_both_games


def markers_report(table: Table) -> Report:
    terms = {power: dict(markers.pool_terms(table, power)) for power in MAJORS}
    places = dict.fromkeys(place for power in MAJORS for place in terms[power])
    rows = [[place, *(abs(terms[power].get(place, 0)) for power in MAJORS)] for place in places]
    rows.append(["in the pool", *(table.count(power, "pool") for power in MAJORS)])
    return Report("Markers", ["", *map(table.name, MAJORS)], rows)


def generals_report(table: Table) -> Report:
    rows: list[tuple[str, str, str]] = []
    for general in powers.generals(table).values():
        away = AWAY.get(table, general.id)
        if away or FACE_DOWN.get(table, general.id):
            rows.append((general.name, table.name(general.power), away or "face down"))
    return Report("Generals", ["General", "Power", "Now"], rows, "Those not face up on the map.")


def deals_report(table: Table) -> Report:
    rows = [(str(deal.until), deal.text) for deal in DEALS.all(table).values()]
    for (giver, taker), last in subsidies.in_force(table).items():
        rows.append((str(last), f"{table.name(giver)} subsidises {table.name(taker)}"))
    return Report("Deals", ["Last turn", "Terms"], rows)
