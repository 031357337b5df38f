"""What the five kinds of combat share."""

from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import Against, MaybeBy, who
from tracker.rules.fields import Force
from tracker.rules.pools import SIDES
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

BEST_RATING = 9
PRIZES = {"fortress": "no key", "key": "a key", "dutch-key": "Amsterdam, Antwerp or Brussels"}


class Sides(Inputs):
    by: MaybeBy = None
    against: Against = None

    @property
    def powers(self) -> tuple[str | None, str | None]:
        return self.by, self.against

    def name(self, table: Table, side: int) -> str:
        return who(table, self.powers[side], SIDES[side])


def bonuses(force: Force) -> list[tuple[int, str]]:
    if force.get("leader", 0) > BEST_RATING:
        raise Refusal(f"No leader is rated {force['leader']}: give the best one's rating.")
    return [(force.get("leader", 0), "leader"), (force.get("extra", 0), "extra")]


def spared(attacker_dice: int, defender_dice: int) -> int:
    """The side that keeps a unit when both would vanish."""
    return 0 if attacker_dice > defender_dice else 1


def take_key(table: Table, sides: Sides, prize: str | None) -> None:
    """A captured key moves both powers' counts in the same entry."""
    if table.standalone or sides.by is None:
        return
    table.offer("key", "Was it a key?", "fortress")
    if prize in ("key", "dutch-key"):
        for power, change in zip(sides.powers, (1, -1), strict=True):
            if power:
                dutch = prize == "dutch-key" and power == "protestant"
                table.drop(power, "dutch-keys" if dutch else "keys", -change)
        if sides.against is None:
            table.warn("Nobody was named as losing the key.")
