"""Who and what arrives in each turn: RB 8.1 and 19, and SB pp. 33-34."""

from tracker.games.virgin_queen.combat.leaders import every_leader, is_alive
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.religion import operatives
from tracker.games.virgin_queen.royals import roster
from tracker.games.virgin_queen.world.captains import every_captain
from tracker.rules.game import Report
from tracker.state.table import Table


def arrivals(table: Table, turn: int) -> dict[str, list[str]]:
    """List a turn's arrivals by heading. A scenario's first turn has none beyond its set-up."""
    if turn <= table.setup.scenario.first_turn:
        return {}
    found = {"Leaders": leaders(table, turn)}
    if full_game(table):
        found["Captains"] = captains(table, turn)
        found["Royals"] = roster.arriving(table, turn)
        if turn == operatives.FIRST_TURN:
            found["Each power"] = ["2 informants", "an assassination marker", "a cipher key"]
    return {heading: names for heading, names in found.items() if names}


def leaders(table: Table, turn: int) -> list[str]:
    return [
        f"{leader.name} ({table.name(leader.power)})"
        for key, leader in every_leader(table).items()
        if leader.turn == turn and leader.power in table.factions and is_alive(table, key)
    ]


def captains(table: Table, turn: int) -> list[str]:
    return [
        f"{captain.name} ({table.names(captain.powers.split())})"
        for captain in every_captain(table).values()
        if captain.turn == turn
    ]


def advice(table: Table) -> list[str]:
    coming = arrivals(table, table.turn)
    return [f"{heading}: {', '.join(names)}." for heading, names in coming.items()]


def arrivals_report(table: Table) -> Report:
    rows = [
        (str(turn), heading, name)
        for turn in range(table.turn, table.setup.scenario.last_turn + 1)
        for heading, names in arrivals(table, turn).items()
        for name in names
    ]
    about = "Artists, scientists and new cards have their turns printed on them."
    return Report("Arrivals", ["Turn", "", "Who or what"], rows, about)
