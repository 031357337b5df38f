"""What the five kinds of combat share."""

from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import Against, MaybeBy, who
from tracker.rules.fields import Force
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
        return who(table, power, side)


def dice_if(applies: bool, count: int, why: str) -> Source:
    return count if applies else 0, why


def leader_and_extra(force: Force) -> list[Source]:
    rating = force.get("leader", 0)
    if rating > BEST_RATING:
        raise Refusal(f"No leader is rated {rating}: give the best one's rating.")
    return [(rating, "leader"), (force.get("extra", 0), "extra")]


def spared_side(attacker_dice: int, defender_dice: int) -> str:
    """RB 14 and 16.2: the side that keeps a unit when both would vanish."""
    return "attacker" if attacker_dice > defender_dice else "defender"
