"""The standing facts of a game of Maria, and its reports."""

from tracker import words
from tracker.games.maria import powers
from tracker.games.maria.conquests import fortresses, markers
from tracker.games.maria.display import politics
from tracker.games.maria.politics import deals, election, subsidies
from tracker.games.maria.politics.saxony import SIDES
from tracker.games.maria.powers import MAJORS, advanced
from tracker.games.maria.state import (
    AWAY,
    DEALS,
    FACE_DOWN,
    HELD_CARDS,
    LAST_WINNER,
    NEUTRAL_UNTIL,
)
from tracker.rules.game import Report
from tracker.state.table import Table


def standing(table: Table) -> list[str]:
    """List what is in force, for the home screen, with the most pressing first."""
    lines = [
        f"? {text}"
        for number, text in fortresses.pending(table, {}).items()
        if not table.is_owed(fortresses.owed_key(number))
    ]
    if election.is_election_due(table):
        lines.append("The election is at the end of this turn")
    lines += politics.saved_cards(table)
    if until := NEUTRAL_UNTIL.get(table):
        lines.append(f"Prussia is neutral until its stage in turn {until}")
    for deal in sorted(DEALS.all(table).values(), key=lambda deal: deal.until):
        ends = "ends this turn" if deal.until == table.turn else f"to turn {deal.until}"
        lines.append(f"Deal, {ends}: {deal.text}")
    if advanced(table):
        lines.append(f"Saxony is {SIDES[powers.saxon_side(table)]}")
    lines += [f"{each.text} through turn {each.until}" for each in subsidies.as_deals(table)]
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
    rows = [(str(deal.until), deal.text) for deal in deals.with_subsidies(table)]
    return Report("Deals", ["Last turn", "Terms"], rows)
