"""Land battles, and invasions from the sea."""

from fractions import Fraction
from math import ceil

from tracker.games.conquistador.combat import forces, outcomes, prizes
from tracker.games.conquistador.combat.battle import (
    ODDS,
    Losses,
    announce,
    apply_losses,
    by_side,
    find_column,
    opponents,
    roll_on_table,
)
from tracker.games.conquistador.combat.battle_inputs import Land
from tracker.games.conquistador.combat.results import ELIMINATED, loss_of_side
from tracker.games.conquistador.expeditions.units import TROOP_STRENGTH, TROOPS, count_of
from tracker.games.conquistador.spain import holding
from tracker.rules.battles import boards
from tracker.rules.battles.losses import in_order
from tracker.rules.battles.pools import SIDES
from tracker.rules.fields import Force
from tracker.rules.procedure import Outcome, procedure
from tracker.state.table import Table


def allied_points(table: Table, given: Land, nation: str | None, force: Force) -> int:
    points = forces.allies(table, nation, given.area, force)
    if nation and points and "natives" not in force:
        boards.note(table, f"{table.name(nation)}'s native allies add {points}.")
    return points


def land_strengths(table: Table, given: Land) -> tuple[int, int]:
    """Return the attack and the defence. A colonist counts 1, in defence only (SPI 11.13)."""
    attack = TROOP_STRENGTH * count_of(given.attacker, *TROOPS)
    defence = holding.strength(given.defender)
    if given.invasion:
        attack += count_of(given.attacker, "carrack")  # SPI 8.54
        defence *= 2  # SPI 8.53
    else:
        attack += allied_points(table, given, given.by, given.attacker)  # 23.10
        defence += allied_points(table, given, given.against, given.defender)
    return attack, defence


def land_losses(force: Force, part: str) -> Force:
    """Return a share of the troops, rounded up, or of the colonists if alone (SPI 11.21)."""
    kinds = TROOPS if count_of(force, *TROOPS) else ("colonist",)
    share = Fraction(1) if part == ELIMINATED else Fraction(part)
    return in_order(force, kinds, ceil(count_of(force, *kinds) * share))


def land_loser(given: Land, lost: Losses) -> str | None:
    """Return the side that retreats (SPI 11.23).

    It is the only side with losses, or else the one with fewer troops left. The attacker loses a
    tie.
    """
    hurt = [side for side in SIDES if lost[side]]
    if not hurt:
        return None
    if len(hurt) == 1:
        return hurt[0]
    attackers_left = count_of(given.attacker, *TROOPS) - count_of(lost["attacker"], *TROOPS)
    defenders_left = count_of(given.defender, *TROOPS) - count_of(lost["defender"], *TROOPS)
    return "defender" if attackers_left > defenders_left else "attacker"


# SPI 11.0, and SPI 8.5 for an invasion
@procedure("Land battle or invasion", battle=True, odds=ODDS)
def land(table: Table, given: Land) -> Outcome:
    """Gives the column and the modified roll, then takes the chart's result or just the losses."""
    armies = given.attacker, given.defender
    battle = boards.draw_up(table, opponents(table, given), armies, (*TROOPS, "colonist"))
    if given.invasion:
        boards.note(table, "From the sea: the defence is doubled, and allies do not count.")
    column = find_column(table, "land", given, *land_strengths(table, given))

    leaders = count_of(given.attacker, "leader")
    leader_counts = given.invasion or given.against == "spain"  # 16.6.4
    if leaders and not leader_counts:
        boards.note(table, "A leader counts only from the sea, or against Spain.")
    led = prizes.is_led(table, leaders > 0 and leader_counts, given.attacker)
    total, result = roll_on_table(table, "land", given, column, led)
    title = announce(table, given, "invasion" if given.invasion else "land battle", column)
    table.say(f"{title}, roll {total}: {result or '?'}")

    usual = None
    loser = None
    if result:
        usual = {
            "attacker": land_losses(given.attacker, loss_of_side(result, "attacker")),
            "defender": land_losses(given.defender, loss_of_side(result, "defender")),
        }
        if given.attacker:  # Spain attacks on a column, with no force
            loser = land_loser(given, usual)
        if given.against == "spain":  # 27.3.4
            usual["defender"].pop("colonist", None)
    if loser == "defender" and given.against == "spain":  # 27.3.4
        falls = "The town falls. Take its soldiers off the board, and leave its colonists."
        boards.remind(table, falls)
        table.say("The town falls")
    elif loser:  # SPI 11.22
        swap = "Two colonists may be lost for one soldier."
        table.show(f"The {loser} retreats a hex. {swap}")
        retreat = f"{battle.side(loser).subject} retreats a hex"
        table.say(retreat)
        battle.orders += [f"{retreat}.", swap]
    losses = apply_losses(table, given, usual)
    lost = by_side(losses)
    outcomes.after_land_battle(table, given, lost, loser if result else land_loser(given, lost))
    return {"column": column, "roll": total, "result": result, "loser": loser} | losses
