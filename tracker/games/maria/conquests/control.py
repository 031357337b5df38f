"""What follows when a fortress changes hands (RB 10.3, 15, 19)."""

from tracker.games.maria.conquests import lands, markers
from tracker.games.maria.conquests.lands import RHINE, SILESIAN_FORTRESSES
from tracker.games.maria.conquests.names import CAPITALS, FORTRESSES
from tracker.games.maria.politics.electors import awaits_emperor
from tracker.games.maria.powers import advanced, major_of, majors
from tracker.games.maria.state import Conquest
from tracker.state.table import Table


def name_of(conquest: Conquest) -> str:
    """Give the key of the conquered fortress, or nothing if it was not named."""
    return conquest.name or conquest.elector or (CAPITALS[conquest.land] if conquest.major else "")


def describe(table: Table, conquest: Conquest) -> str:
    key = name_of(conquest)
    if key in FORTRESSES.names(table):
        return FORTRESSES.name(table, key)
    if conquest.land == RHINE:
        return "an elector's fortress"
    return f"a fortress {lands.where(conquest.land)}"


def loser_of(table: Table, conquest: Conquest) -> str:
    """Name the power that controlled the fortress."""
    land = conquest.land
    if land == RHINE:
        return "france" if lands.controller(table, land, conquest.by) == "austria" else "austria"
    return conquest.holder if conquest.holder in table.factions else lands.owner(land)


def conquer(table: Table, conquest: Conquest) -> None:
    land = conquest.land
    key = name_of(conquest)
    loser = loser_of(table, conquest)
    winner = lands.controller(table, land, conquest.by)
    source = f" from {table.name(loser)}" if lands.has_marker(table, land, loser) else ""
    table.say(f"{table.name(conquest.by)} takes {describe(table, conquest)}{source}")

    move_counts(table, land, loser, winner)
    if key in FORTRESSES.names(table):
        FORTRESSES.give(table, key, winner)
        show_changes(table, key, land, loser, winner)
    elif loser in table.factions:
        FORTRESSES.note_unnamed_conquest(table, land, loser)
    if land != RHINE and not lands.has_marker(table, land, winner):
        table.show("A friendly major power's fortress takes no marker.")
        if not any(markers.most_in(table, land, each) for each in majors(table, {})):
            FORTRESSES.give_all(table, land, winner)
    if land == "silesia" and markers.known_in(table, land, winner) >= SILESIAN_FORTRESSES:
        complete_silesia(table, winner)

    power = major_of(table, conquest.by)
    prussia_is_abroad = conquest.by == "prussia" and land not in ("prussia", "silesia")
    france_is_back = power == "france" and conquest.bohemia
    if (prussia_is_abroad or france_is_back) and table.count(power, "aside"):  # RB 19.1, 19.2
        table.set(power, "aside", 0)
        table.warn(f"{table.name(power)}'s set-aside markers go back to its pool.")


def move_counts(table: Table, land: str, loser: str, winner: str) -> None:
    """Count a fortress out of one power's tracks and into another's."""
    for power, change in ((winner, 1), (loser, -1)):
        if lands.has_marker(table, land, power):
            markers.mark(table, land, power, change)
        tally = lands.tally(table, land, power)
        if tally is None:
            continue
        if table.count(tally.faction, tally.track) + change < 0:
            table.warn(f"{table.name(power)} had no marker on a fortress, by the tracker's count.")
            continue
        table.add(tally.faction, tally.track, change)
        FORTRESSES.account_for(table, tally, change)


def show_changes(table: Table, key: str, land: str, loser: str, winner: str) -> None:
    """Say what to do on the board, and what else the named fortress brings."""
    name = FORTRESSES.name(table, key)
    if land == RHINE:
        table.show(f"Turn over the elector marker on {name}.")
    if lands.has_marker(table, land, loser):
        table.show(f"Take {table.name(loser)}'s marker off {name}.")
    if lands.has_marker(table, land, winner):
        table.show(f"Put a marker of {table.name(winner)}'s on {name}.")
    if awaits_emperor(table) and FORTRESSES.has_vote(table, key):  # RB 18
        table.show(f"Its vote goes to {table.name(winner)}: mark that in the Electoral College.")
    if CAPITALS.get(land) == key:  # RB 8
        is_lost = table.value(land, "capital") == "lost"
        draw = "no cards until it is retaken" if is_lost else "cards again"
        table.show(f"{table.name(land)} draws {draw}.")


def complete_silesia(table: Table, power: str) -> None:
    FORTRESSES.give_all(table, "silesia", power)
    if power == "prussia" and advanced(table) and not table.count("prussia", "silesia"):  # RB 19.1
        table.show("Prussia holds all Silesia, and may offer peace as its stage ends.")
