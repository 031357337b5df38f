"""Naval battles."""

from tracker.errors import Refusal
from tracker.games.conquistador import common
from tracker.games.conquistador.combat import at_sea, forces, outcomes, prizes
from tracker.games.conquistador.combat.battle import (
    ODDS,
    announce,
    apply_losses,
    by_side,
    find_column,
    opponents,
    roll_on_table,
)
from tracker.games.conquistador.combat.battle_inputs import Naval
from tracker.games.conquistador.combat.results import ELIMINATED, loss_of_side
from tracker.games.conquistador.expeditions.ships import SHIPS, attack_strength, defence_strength
from tracker.games.conquistador.expeditions.units import count_of
from tracker.rules.battles import boards
from tracker.rules.battles.losses import in_order
from tracker.rules.fields import Force
from tracker.rules.procedure import Outcome, procedure
from tracker.state.table import Table


def naval_losses(force: Force, part: str) -> Force:
    """Return the ships that a result sinks, and the troops lost with them (SPI 8.31)."""
    ships = count_of(force, *SHIPS) if part == ELIMINATED else int(part)
    sunk = in_order(force, SHIPS, ships)
    return sunk | forces.drowned(force, sunk)


def logged_fleets(table: Table, given: Naval) -> dict[str, at_sea.Fleet]:
    """Find the expeditions of each side that has any at sea."""
    found = {}
    for side, nation, named, force in (
        ("attacker", given.by, given.attacker_expedition, given.attacker),
        ("defender", given.against, given.defender_expedition, given.defender),
    ):
        if nation and forces.expedition_names(table, given.as_dict(), side):
            found[side] = at_sea.Fleet.find(table, nation, named, force)
    return found


def owe_galleon_raid(table: Table, given: Naval, part: str) -> None:
    """Add a to-do for the gold that a galleon fleet loses in place of ships (7.1.3)."""
    loss = f"D{part}" if part in ("1", "2", "3") else "DE"
    text = f"A galleon fleet's gold, at {loss}"
    nations = {"by": given.by or "", "against": given.against or ""}
    key = common.new_owed_key(table, "galleon-raid-")
    table.follow_up(key, text, "galleon-raid", "never", loss=loss, **nations)


# SPI 8.0
@procedure("Naval battle", battle=True, odds=ODDS)
def naval(table: Table, given: Naval) -> Outcome:
    """Ships and the soldiers aboard. A galleon fleet defends with 50, and loses gold, not ships."""
    fleets = given.attacker, given.defender
    battle = boards.draw_up(table, opponents(table, given), fleets, (*SHIPS, "galleon"))
    if given.attacker.get("galleon"):  # 7.1.3
        raise Refusal("A galleon fleet never attacks.", "attacker")
    galleons = count_of(given.defender, "galleon")
    attack = attack_strength(given.attacker)
    defence = defence_strength(given.defender)
    column = find_column(table, "naval", given, attack, defence)
    led = prizes.is_led(table, count_of(given.attacker, "leader") > 0, given.attacker)
    total, result = roll_on_table(table, "naval", given, column, led)
    title = announce(table, given, "naval battle", column)
    table.say(f"{title}, roll {total}: {result or '?'}")

    logged = logged_fleets(table, given)
    usual = None
    if result:
        defenders_part = loss_of_side(result, "defender")
        usual = {
            "attacker": naval_losses(given.attacker, loss_of_side(result, "attacker")),
            "defender": naval_losses(given.defender, defenders_part),
        }
        for side, fleet in logged.items():
            usual[side] |= fleet.drowned_colonists(usual[side]) if usual[side] else {}
        if "*" in result and given.attacker:  # SPI 8.32
            prize = "The winner may take one lost ship, with its cargo, as a prize."
            boards.remind(table, prize)
        if galleons and defenders_part != "0":
            owe_galleon_raid(table, given, defenders_part)
            battle.orders.append("The galleon fleet loses gold in place of ships.")
    losses = apply_losses(table, given, usual)
    gold_lost = {"attacker": given.attacker_gold, "defender": given.defender_gold}
    for side, fleet in logged.items():
        fleet.lose(table, side, losses[f"{side}_loses"], gold_lost[side])
    outcomes.after_naval_battle(table, given, by_side(losses), result)
    return {"column": column, "roll": total, "result": result} | losses
