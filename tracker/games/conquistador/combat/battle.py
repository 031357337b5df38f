"""What all battles share: the column, the cell of the map's table, and the losses."""

from tracker.games.conquistador import common
from tracker.games.conquistador.areas import areas
from tracker.games.conquistador.combat import forces, results
from tracker.games.conquistador.combat.battle_inputs import Land, Naval
from tracker.games.conquistador.common import modifier_if
from tracker.games.conquistador.expeditions import units
from tracker.rules import printed_tables
from tracker.rules.battles import boards, ratios
from tracker.rules.battles.pools import SIDES
from tracker.rules.fields import Force
from tracker.rules.procedure import EveryRoll
from tracker.state.table import UNKNOWN, Table

ODDS = EveryRoll(apart=True, ignore=("attacker_loses", "defender_loses"))

Losses = dict[str, Force]  # by side


def opponents(table: Table, given: Land | Naval) -> tuple[str | None, str | None]:
    """Return the attacker and defender. A column with no attacking force is a Spanish attack."""
    is_spanish = given.column and not given.attacker and given.against in table.factions
    return given.by or ("spain" if is_spanish else None), given.against


def announce(table: Table, given: Land | Naval, kind: str, column: str) -> str:
    """Begin a battle's log line, with who attacks whom if both sides are named."""
    attacker, defender = opponents(table, given)
    if not attacker or not defender:
        return f"{kind.capitalize()} at {column}"
    sides = [boards.name_of(table, side) for side in (attacker, defender)]
    return f"{sides[0]} attacks {sides[1]}: {kind} at {column}"


def privateer_shift(given: Land | Naval) -> int:
    """Return the column shift: a privateer moves the odds one in his favour (SPI 15.45)."""
    if isinstance(given, Land) and not given.invasion:
        return 0
    shift = 0
    if given.attacker.get("privateer"):
        shift += 1
    if given.defender.get("privateer"):
        shift -= 1
    return shift


def find_column(table: Table, key: str, given: Land | Naval, attack: int, defence: int) -> str:
    if given.column:
        return given.column
    ratios.compare(table, attack, defence)
    ratio = ratios.odds_ratio(attack, defence)  # SPI 8.25, 11.12
    table.show(f"{attack} against {defence} is {ratio}")
    printed = table.printed(key).columns
    column = ratios.column_reached(printed, attack, defence)
    if column != ratio and key == "land":  # SPI 8.25 gives the end column only for naval combat
        table.warn("The chart has no column for those odds, so the nearest is used.")
    if shift := privateer_shift(given):
        column = ratios.shifted(printed, column, shift)
        boards.note(table, f"A privateer shifts it to {column}")
    return column


def roll_on_table(
    table: Table, key: str, given: Land | Naval, column: str, led: bool
) -> tuple[int, str | None]:
    """Roll on the combat table. Return the modified roll, and the result if it is known."""
    roller = given.by
    if roller is None and given.against in table.factions:
        roller = given.against
    leader = modifier_if(led, -1, "leader")  # 16.6.4
    modifiers = leader, (given.modifier, "other")
    results.show_column(table, key, column)
    ratios.show_dice(table, roller, given.die, modifiers)
    total = common.roll(table, given.die, roller, *modifiers)
    place = common.mark_cell(table, key, total, column)
    ratios.show_row(table, place[1])
    if (given.attacker_loses or given.defender_loses) and not table.answers:
        results.show_cell(table, place)
        known = table.cell(*place)  # with the losses typed, there is no need to ask for it
        return total, None if known == UNKNOWN else str(known)
    cell = printed_tables.wish(table, *place)
    results.show_cell(table, place)
    return total, None if cell is None else str(cell)


def place_of_losses(table: Table, given: Land | Naval, side: str, lost: Force) -> str | None:
    """Return the place that a side's losses are taken from: an area, or its ships."""
    if isinstance(given, Naval):
        return units.SHIPS
    if side == "attacker" and given.invasion and given.by:
        return forces.place_of_invaders_losses(table, given.by, lost, given.area)
    return given.area


def as_seas_ships(lost: Force) -> Force:
    """Rename ships to the tracks that count them in the Command of the Seas (28.2)."""
    tracks = {"caravel": "seas-caravel", "carrack": "seas-carrack"}
    return {tracks.get(kind, kind): ships for kind, ships in lost.items()}


def by_side(outcome: Losses) -> Losses:
    """Key the result of `apply_losses` by side, with ships in the Seas under their plain names."""
    lost = {}
    for side in SIDES:
        counts = units.present(outcome[f"{side}_loses"])
        lost[side] = {kind.removeprefix("seas-"): count for kind, count in counts.items()}
    return lost


def apply_losses(table: Table, given: Land | Naval, usual: Losses | None) -> Losses:
    """Remove each side's typed losses, or else the usual ones, and return what was removed.

    `usual` is None if the result is not known.
    """
    outcome = {}
    for side, nation, typed in (
        ("attacker", given.by, given.attacker_loses),
        ("defender", given.against, given.defender_loses),
    ):
        suggested = usual[side] if usual else {}
        if isinstance(given, Naval) and given.seas:
            suggested = as_seas_ships(suggested)
            typed = as_seas_ships(typed)
        lost = typed or suggested
        if nation in table.factions:
            ask = usual is None or bool(suggested)
            place = place_of_losses(table, given, side, lost)
            areas.apply_losses(table, nation, place, suggested, typed, ask, f"{side}-loses")
        for kind, count in lost.items():
            untracked = 0 if nation in table.factions else count  # a nation's tracks show its own
            table.change_pieces(boards.current(table).side(side).subject, kind, -untracked)
        boards.lose(table, side, {kind.removeprefix("seas-"): lost[kind] for kind in lost})
        outcome[f"{side}_loses"] = lost
    boards.say_losses(table)
    return outcome
