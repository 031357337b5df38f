"""What field battles, assaults, naval battles and both kinds of piracy share."""

from tracker.errors import Refusal
from tracker.forces.writing import counted
from tracker.games.virgin_queen.powers import Against, MaybeBy, only_enemy, side_name
from tracker.rules.fields import Force, Given
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

BEST_RATING = 9

Source = tuple[int, str]  # some dice, and what they are for


class Sides(Inputs):
    by: MaybeBy = None
    against: Against = None

    @property
    def powers(self) -> tuple[str | None, str | None]:
        return self.by, self.against

    def name(self, table: Table, side: str) -> str:
        power = self.by if side == "attacker" else self.against
        return side_name(table, power, side)


def enemy_in_doubt(table: Table, given: Given) -> bool:
    return not table.standalone and only_enemy(table, given) is None


def check_ships_owner(table: Table, power: str | None, force: Force) -> None:
    """Refuse corsairs, and warn of the Armada, in another power's fleet (RB 5.4 and 9.2)."""
    if power is None:
        return
    name = table.name(power)
    if force.get("corsair") and power != "ottoman":
        raise Refusal(
            f"{name} has no corsairs, which is what a number alone means. "
            f"Name its ships, as in: {counted(force['corsair'], 'galleon', {})}"
        )
    if force.get("armada") and power != "spain":
        table.warn(f"The Armada is Spain's, and is never lent to {name}.")


def warn_of_extra_alone(table: Table, side: str, force: Force) -> None:
    if list(force) == ["extra"]:
        table.warn(f"The {side} was read as nothing but extra dice. If so, put a 0 first.")


def dice_if(applies: bool, count: int, why: str) -> Source:
    return count if applies else 0, why


def leader_and_extra(force: Force) -> list[Source]:
    """List the dice that a force has from its best leader and from cards."""
    rating = force.get("leader", 0)
    if rating > BEST_RATING:
        raise Refusal(f"No leader is rated {rating}: give the best one's rating.")
    return [(rating, "leader"), (force.get("extra", 0), "extra")]


def spared_side(attacker_dice: int, defender_dice: int) -> str:
    """Name the side that keeps a unit when both would be wiped out (RB 14 and 16.2)."""
    return "attacker" if attacker_dice > defender_dice else "defender"
