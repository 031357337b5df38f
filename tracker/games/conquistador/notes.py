"""What the screens say of a game of Conquistador, beyond its tracks."""

from tracker import words
from tracker.games.conquistador import (
    areas,
    books,
    common,
    gold,
    income,
    leaders,
    natives,
    spain,
    towns,
    uprisings,
)
from tracker.games.conquistador.common import EVENTS, per_nation, waiting
from tracker.games.conquistador.planning import FIRST_BUCCANEERS, MISSIONS
from tracker.rules import tracks
from tracker.rules.game import Report
from tracker.state.table import Table

TO_DO_BY_HAND = ("civil-war", "resentful-natives", "oppressive-policy", "plague", "carib-rampage")


def rows(table: Table, texts: dict[str, str]) -> list[str]:
    return [f"{table.name(nation)}: {text}." for nation, text in texts.items() if text]


def advice(table: Table) -> list[str]:
    step, order = table.step.id, table.order
    if step == "council.events":
        setting_up = ["Set up the Spanish towns: the reference lists them."] * (table.turn == 1)
        return setting_up or [f"{news}." for news in [leaders.arrivals(table)] if news]
    if step == "council.charters":
        return [
            f"Profit: {table.names(n for n in order if books.made_profit(table, n)) or 'nobody'}."
        ]
    if step == "council.planning":
        sending = [nation for nation in order if table.count(nation, "available")]
        lines = [f"Colonists: {per_nation(table, sending, lambda n: table.count(n, 'available'))}."]
        new = "From now on: buccaneers, and one ship a turn built in a New World port."
        return lines * bool(sending) + [new] * (table.turn == FIRST_BUCCANEERS)
    if step == "land.gold" and (mines := gold.mines(table)) and waiting(table, "mining"):
        return [f"Enter works {words.count(len(mines), 'mine')}."]
    if step == "land.natives":
        where = {
            n: words.series(areas.name(table, x) for x in natives.rights(table, n)) for n in order
        }
        return rows(
            table, {nation: text and f"may attack in {text}" for nation, text in where.items()}
        )
    if step == "land.uprising":
        return rows(
            table,
            {
                n: words.series(areas.name(table, x) for x in uprisings.at_risk(table, n))
                for n in order
            },
        )
    if step == "land.resource":
        fallen = [t for t, held in table.under(areas.TOWN).items() if held["turn"] == table.turn]
        left = [towns.towns(table, {})[t] for t in fallen if not table.get(towns.LOOTED + t)]
        banked = "Key i banks it all." if waiting(table, "income") else "Income is banked."
        return [banked] + [f"To loot: {words.series(left)}."] * bool(left)
    if step == "maintenance" and table.turn == table.rules.last_turn(table):
        return ["This ends the game: enter who controls each area first."]
    return []


def standing(table: Table) -> list[str]:
    lines = []
    present = [one for one in leaders.in_play(table) if not leaders.is_waiting(table, one)]
    for nation in table.order:
        facts = [
            str(table.cell("events", event, "Name")) for event in table.get(EVENTS + nation, [])
        ]
        facts += [f"at war with {enemy.title()}" for enemy in table.under(f"{spain.WAR}{nation}/")]
        facts += [one.name for one in present if one.owner == nation]
        lines += [f"{table.name(nation)}: {', '.join(facts)}"] * bool(facts)
    if lord := income.master(table):
        lines.append(f"{table.name(lord)} commands the seas")
    if closer := income.closer(table):
        lines.append(f"{table.name(closer)} has closed the fisheries")
    return lines + [
        f"{books.describe_loan(table, x)} in turn {x['due']}"
        for x in books.open_loans(table).values()
    ]


def reminders(table: Table) -> list[str]:
    """Events that are played out on the board."""
    return [
        f"{table.name(nation)}: {table.cell('events', event, 'Effect')}"
        for nation in table.order
        for event in TO_DO_BY_HAND
        if common.has_event(table, nation, event)
    ]


def book_reports(table: Table) -> list[Report]:
    every = {nation: list(books.statements(table, nation)) for nation in table.order}
    now = [next(x for x in each if x.turn == table.turn) for each in every.values()]
    categories = [c for c in (*books.CATEGORIES, books.BY_HAND) if any(c in x.lines for x in now)]
    statement: list[list[object]] = [["Opening", *(x.opening for x in now)]]
    statement += [[c.capitalize(), *(x.lines.get(c, 0) for x in now)] for c in categories]
    statement.append(["Closing", *(x.closing for x in now)])
    history = [
        (x.turn, table.name(nation), x.opening, x.closing, tracks.spell_out(list(x.lines.items())))
        for nation, each in every.items()
        for x in each
        if x.lines
    ]
    return [
        Report("Statement", [f"Turn {table.turn}", *map(table.name, every)], statement),
        Report(
            "Books", ["Turn", "Nation", "From", "To", "By"], sorted(history, key=lambda x: -x[0])
        ),
    ]


def reports(table: Table) -> list[Report]:
    order, sheets, record = table.order, [], []
    for area, name in areas.names(table, {}).items():
        held = {nation: areas.describe(table, nation, area) for nation in order}
        sheets += [(table.name(n), name, text) for n, text in held.items() if text != "nothing"]
        level, allies = natives.known_level(table, area), natives.allies(table, area)
        angry = table.names(nation for nation in order if area in natives.rights(table, nation))
        if level or allies:
            record.append((name, level or "?", per_nation(table, list(allies), allies.get), angry))
    people = [
        (one.name, one.kind, table.name(one.owner), one.last, leaders.condition(table, one))
        for one in leaders.in_play(table)
    ]
    missions = " ".join(f"{rating:+}" for rating in table.get(MISSIONS, []))
    held_by = [
        (towns.towns(table, {})[t], table.name(x["by"])) for t, x in table.under(areas.TOWN).items()
    ]
    held_by += [
        (areas.whole_areas(table, {}).get(x, x), table.name(n))
        for x, n in table.under(areas.CONTROL).items()
    ]
    return [
        *book_reports(table),
        Report("Sheets", ["Nation", "Area", "Has"], sorted(sheets)),
        Report("Natives", ["Area", "Level", "Allies", "May be attacked by"], record),
        Report(
            "Leaders",
            ["Name", "Kind", "Nation", "Until", ""],
            people,
            f"Missionaries out: {missions or 'none'}",
        ),
        Report("Held", ["Town or area", "By"], held_by),
    ]
