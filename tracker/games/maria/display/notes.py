"""The standing facts of a game of Maria, and its reports."""

from collections.abc import Iterator

from tracker import words
from tracker.games.maria import powers
from tracker.games.maria.conquests import fortresses, markers
from tracker.games.maria.display import politics
from tracker.games.maria.politics import deals, election, subsidies
from tracker.games.maria.politics.saxony import SIDES
from tracker.games.maria.powers import MAJORS, advanced
from tracker.games.maria.state import DEALS, FACE_DOWN, HELD_CARDS, LAST_WINNER, NEUTRAL_UNTIL
from tracker.rules.armies.generals import AWAY, generals
from tracker.rules.game import Note, Report
from tracker.state.table import Table


def standing(table: Table) -> list[Note]:
    """List what is in force, for the home screen, with the most pressing first."""
    notes = [
        Note(text, label="Marked ?")
        for number, text in fortresses.pending(table, {}).items()
        if not table.is_owed(fortresses.owed_key(number))
    ]
    if election.is_election_due(table):
        notes.append(Note("at the end of this turn", label="Election"))
    for (giver, taker), last in subsidies.in_force(table).items():
        text = f"{table.name(giver)} to {table.name(taker)}, {until(table, last)}"
        notes.append(Note(text, label="Subsidy"))
    for deal in sorted(DEALS.all(table).values(), key=lambda deal: deal.until):
        notes.append(Note(f"{deal.text}, {until(table, deal.until)}", label="Deal"))
    if turn := NEUTRAL_UNTIL.get(table):
        notes.append(Note(f"neutral until its stage in turn {turn}", label="Prussia"))
    if advanced(table):
        notes.append(Note(SIDES[powers.saxon_side(table)], label="Saxony"))
    for power in table.factions:
        notes += [Note(text, label=table.name(power)) for text in of_power(table, power)]
    return notes + [Note(text, label="Saved cards") for text in politics.saved_cards(table)]


def until(table: Table, turn: int) -> str:
    return "until this turn ends" if turn == table.turn else f"through turn {turn}"


def of_power(table: Table, power: str) -> Iterator[str]:
    if subsidies.is_cut_off(table, power):
        yield "major fortress lost"
    if held := HELD_CARDS.get(table, power):
        yield f"{words.count(held, 'card')} face down"
    if aside := table.count(power, "aside"):
        yield f"{words.count(aside, 'marker')} set aside"
    if income := table.count(power, "income"):
        yield f"draws {words.count(abs(income), 'card')} {'more' if income > 0 else 'fewer'}"
    if advanced(table) and power == LAST_WINNER.get(table):
        yield "won the last combat"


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
    for general in generals(table).values():
        away = AWAY.get(table, general.id)
        if away or FACE_DOWN.get(table, general.id):
            rows.append((general.name, table.name(general.power), away or "face down"))
    return Report(
        "Generals",
        ["General", "Power", "Now"],
        rows,
        "The generals who are not face up on the map.",
    )


def deals_report(table: Table) -> Report:
    rows = [(str(deal.until), deal.text) for deal in deals.with_subsidies(table)]
    return Report("Deals", ["Last turn", "Terms"], rows)
