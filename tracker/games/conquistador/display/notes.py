"""The advice for each step, and the list of what is in force, such as wars and loans."""

from collections.abc import Callable, Sequence

from tracker import words
from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas, claims, control, ledger, sheet
from tracker.games.conquistador.common import FRANCE, per_nation, waiting
from tracker.games.conquistador.economy import books, fisheries, gold, seas, upkeep
from tracker.games.conquistador.expeditions import leaders
from tracker.games.conquistador.map_cells import GUIDE
from tracker.games.conquistador.natives import relations, uprisings
from tracker.games.conquistador.spain import holding
from tracker.games.conquistador.spain.buccaneers import FIRST_BUCCANEERS
from tracker.games.conquistador.state import DONE, WAR
from tracker.rules.game import Note, Offer
from tracker.state.table import Table

SHORT_LABELS = {
    "post": "Trading post",
    "seas": "Command of the Seas",
    "pay": "Pay or lend",
    "missionary": "Missionary",
    "rent": "Rent a leader",
}
# These are over as soon as they are rolled, or the variant ignores them.
EVENTS_NOT_IN_FORCE = ("middle-class", "rutter", "metallurgy", "cibola", "el-dorado")
UNDER_WAY = "For a game under way, first set each treasury, monarch, VP and fleet, and the ledger."


def offers(table: Table, usual: Sequence[Offer | str]) -> list[Offer | str]:
    """Keep those of the step's usual procedures that can be of use in this turn."""
    left_out = set()
    if table.turn < FIRST_BUCCANEERS:  # 22
        left_out.add("buccaneers")
    if FRANCE not in table.factions:
        left_out.add("missionary")
    kept = [each for each in usual if isinstance(each, str) and each not in left_out]
    may_place_post = any(sheet.places_for_posts(table, nation) for nation in table.factions)
    if table.step.id == "council.planning" and may_place_post:  # 24.7
        kept.append(sheet.POST)
    found: list[Offer | str] = [Offer(each, SHORT_LABELS.get(each, "")) for each in kept]
    if table.step.id == "council.events" and GUIDE.unfinished(table):
        found.append(Offer("cells", f"Copy the map's charts ({GUIDE.progress(table)})"))
    return found


def advice(table: Table) -> list[Note]:
    weak = [
        Note(holding.describe_weakness(table, town), "hold") for town in holding.weakly_held(table)
    ]
    return [*at_step(table), *weak]


def at_step(table: Table) -> list[Note]:
    match table.step.id:
        case "council.events":
            return at_events(table)
        case "council.initiative":
            return civil_war_reminders(table)
        case "council.charters":
            profitable = [nation for nation in table.order if books.made_profit(table, nation)]
            return [Note(f"Made a profit last turn: {table.names(profitable) or 'nobody'}.")]
        case "council.planning":
            return at_planning(table) + civil_war_reminders(table)
        case "land.gold":
            return at_mining(table)
        case "land.natives":
            return areas_by_nation(table, relations.areas_open_to_attack, "may attack in ")
        case "land.uprising":
            return areas_by_nation(table, uprisings.areas_to_check) or no_uprisings_left(table)
        case "land.resource":
            return at_resources(table)
        case "maintenance" if upkeep.is_last_turn(table):
            return [Note("This ends the game. Any area in doubt is asked about before the score.")]
    return []


def has_skipped_turns(table: Table) -> bool:
    """Check whether play jumped to this turn, and no nation has had its council yet."""
    was_played = table.turn == 1 or DONE.get(table, table.turn - 1, "upkeep")
    return not was_played and waiting(table, "taxes") == table.order


def at_events(table: Table) -> list[Note]:
    found = [Note(UNDER_WAY)] if has_skipped_turns(table) else []
    if news := leaders.arrivals(table):
        found.append(Note(f"{news}."))
    if upkeep.is_last_turn(table):
        found.append(Note("This is the last turn. Gold that does not reach Europe scores nothing."))
    for nation in table.order:
        for event in common.events_of(table, nation):
            name, effect = (table.cell("events", event, each) for each in ("Name", "Effect"))
            found.append(Note(f"{table.name(nation)}: {name}. {effect}"))
    return found


def at_planning(table: Table) -> list[Note]:
    found = []
    available = common.track_by_nation(table, "available")
    to_send = {nation: count for nation, count in available.items() if count}
    if to_send:
        found.append(Note(f"Colonists to send: {per_nation(table, to_send)}."))
    if table.turn == FIRST_BUCCANEERS:  # 22, 26.7
        text = "From now on: buccaneers, and one ship a turn built in a New World port."
        found.append(Note(text))
    return found


def at_mining(table: Table) -> list[Note]:
    mines = gold.mines(table)
    if mines and waiting(table, "mining"):
        return [Note(f"{words.count(len(mines), 'mine')} to work.", "mining")]
    return []


def no_uprisings_left(table: Table) -> list[Note]:
    if any(areas.occupied(table, nation) for nation in table.factions):
        return [Note("By the ledger, no area is left to check.")]
    return []


def at_resources(table: Table) -> list[Note]:
    if waiting(table, "income"):
        return []
    return [Note("Income is banked.")]


def areas_by_nation(
    table: Table, find_areas: Callable[[Table, str], list[str]], lead_in: str = ""
) -> list[Note]:
    """Write a note for each nation that lists its areas, if `find_areas` gives any."""
    found = []
    for nation in table.order:
        names = [areas.name(table, area) for area in find_areas(table, nation)]
        if names:
            found.append(Note(f"{table.name(nation)}: {lead_in}{words.series(names)}."))
    return found


def civil_war_reminders(table: Table) -> list[Note]:
    return [
        Note(f"{table.name(nation)}: {table.cell('events', 'civil-war', 'Effect')}")
        for nation in table.order
        if common.has_event(table, nation, "civil-war")
    ]


def areas_controlled(table: Table, nation: str) -> list[str]:
    """Name the nation's areas, or only count them if the players have set another number."""
    if control.unnamed(table, nation):
        count = table.count(nation, "areas")
        return [words.count(count, "area")] if count else []
    return [areas.whole_name(table, area) for area in control.held_by(table, nation)]


def in_force(table: Table) -> list[Note]:
    """List the wars, open loans, what each nation controls, and this turn's events."""
    notes = [
        Note(f"{table.name(nation)} – {enemy.title()}", label="War")
        for nation in table.order
        for enemy in WAR.all(table, nation)
    ]
    for loan in books.open_loans(table).values():
        notes.append(Note(f"{books.describe_loan(table, loan)} in turn {loan.due}", label="Loan"))
    if master := seas.master(table):
        notes.append(Note("commands the seas", label=table.name(master)))
    if closed_by := fisheries.fisheries_closed_by(table):
        notes.append(Note("has closed the fisheries", label=table.name(closed_by)))
    doubts = control.in_doubt(table)
    near_misses = ledger.near_misses(table)
    for nation in table.order:
        label = table.name(nation)
        if controlled := areas_controlled(table, nation):
            notes.append(Note(f"controls {words.series(controlled)}", label=label))
        if possible := [area for area in doubts if nation in doubts[area]]:
            text = f"may control {words.series(areas.whole_name(table, x) for x in possible)}"
            if len(possible) == 1:
                text += f", {claims.conditions(table, possible[0], nation)}"
            notes.append(Note(text, label=label, is_forecast=True))
        for text in near_misses.get(nation, []):
            notes.append(Note(text, label=label, is_forecast=True))
        for event in common.events_of(table, nation):
            if event not in EVENTS_NOT_IN_FORCE:
                notes.append(Note(f"event: {table.cell('events', event, 'Name')}", label=label))
    return notes
