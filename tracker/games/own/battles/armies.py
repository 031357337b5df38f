"""What a user's battles share: who fights, their forces, and where their losses go."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated

from data.format.battles import Battle
from tracker import words
from tracker.errors import Refusal
from tracker.rules.battles import boards, losses
from tracker.rules.battles.pools import SIDES, Pool
from tracker.rules.fields import Faction, Force, Given, Number, Units, active, others
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

EXTRA = "extra"  # in a force, dice that are not units
HIGHEST_FACE = 6


def is_attacker_in_doubt(table: Table, given: Given) -> bool:
    return table.standalone or len(table.active) != 1


def only_enemy(table: Table, given: Given) -> str | None:
    enemies = others(table, given)
    return enemies[0] if len(enemies) == 1 and "by" in given else None


ATTACKING = Faction("Attacking", stop_if=is_attacker_in_doubt, fill=active)
AGAINST = Faction(
    "Against", others, stop_if=lambda table, given: not only_enemy(table, given), fill=only_enemy
)


class Sides(Inputs):
    """The inputs that every battle has. Each kind of battle gives the forces their fields."""

    by: Annotated[str | None, ATTACKING] = None
    against: Annotated[str | None, AGAINST] = None
    attacker: Force
    defender: Force

    @property
    def factions(self) -> tuple[str | None, str | None]:
        return self.by, self.against


def name_of(key: str, rules: Battle) -> str:
    return rules.name or words.title(key)


def worth(rules: Battle, side: str) -> dict[str, int]:
    """Map each kind of unit and leader to its dice or strength on this side."""
    defending = rules.defending if side == "defender" else {}
    return rules.units | defending | rules.leaders


def dice_army(label: str, rules: Battle) -> Units:
    kinds = tuple(dict.fromkeys([*rules.units, *rules.leaders, EXTRA]))
    text = "Each kind with its number. Extra is dice that are not units"
    supports = (*rules.leaders, EXTRA)
    return Units(label, kinds, grows=tuple(rules.units), supports=supports, help=text)


@dataclass
class Army:
    rules: Battle
    side: str  # "attacker" or "defender"
    faction: str | None
    force: Force
    modifier: int = 0  # in its favour, on each of its dice

    @property
    def units(self) -> Force:
        """The units that can be lost, without leaders and extra dice."""
        return {kind: count for kind, count in self.force.items() if kind in self.rules.units}

    @property
    def size(self) -> int:
        return sum(self.units.values())

    @property
    def pool(self) -> Pool:
        rules = self.rules
        each = worth(rules, self.side)
        kinds = [kind for kind in self.force if kind in each]
        sources = [(self.force[kind] * each[kind], f"for {kind}") for kind in kinds]
        if EXTRA not in each:  # a game may have a unit of that name
            sources.append((self.force.get(EXTRA, 0), EXTRA))
        if self.side == "defender":
            sources.append((rules.defender_dice, "defending"))
        else:
            sources.append((rules.attacker_dice, "attacking"))
        hitting = [self.hitting_faces(kind) for kind in kinds]
        hitting += [self.hitting_faces(None)] * (len(sources) - len(kinds))
        if self.modifier or rules.hit_on_for or rules.defending_hit_on:
            pairs = zip(sources, hitting, strict=True)
            sources = [(count, f"{why} {in_words(faces)}") for (count, why), faces in pairs]
        return Pool(tuple(sources), hitting=tuple(hitting))

    def hitting_faces(self, kind: str | None) -> range:
        rules = self.rules
        by_kind = rules.hit_on_for | (rules.defending_hit_on if self.side == "defender" else {})
        needed = by_kind.get(kind or "") or rules.hit_on or HIGHEST_FACE
        if rules.hit_low:
            return range(1, min(HIGHEST_FACE, needed + self.modifier) + 1)
        return range(max(1, needed - self.modifier), HIGHEST_FACE + 1)

    def choose_losses(self, table: Table, given: Inputs, hits: int, may_ask: bool = True) -> Force:
        count = min(hits, self.size)
        order = tuple(self.rules.units)
        return losses.choose(table, given, self.side, self.units, order, count, may_ask)

    def without(self, lost: Force) -> "Army":
        left = {kind: count - lost.get(kind, 0) for kind, count in self.force.items()}
        return replace(self, force=left)


def in_words(faces: range) -> str:
    if not faces:
        return "with no hit"
    return f"on {faces[0]}" if len(faces) == 1 else f"on {faces[0]}-{faces[-1]}"


def how_dice_hit(rules: Battle) -> str:
    """Say how the dice hit, for a battle's help."""
    way = "less" if rules.hit_low else "more"
    has_own_numbers = rules.hit_on_for or rules.defending_hit_on
    needed = "their kind's number" if has_own_numbers else rules.hit_on
    return f"Dice hit on {needed} or {way}, and each hit removes a unit."


def losses_field(side: str, rules: Battle) -> Units:
    return Units(f"{side.capitalize()} gives up", tuple(rules.units), asked=True)


def modifier_field(side: str) -> Number:
    return Number(f"{side.capitalize()}'s modifier", -5, 5, help="In its favour, on each die")


def read_armies(rules: Battle, given: Sides) -> tuple[Army, Army]:
    inputs = given.as_dict()
    attacker, defender = (
        Army(rules, side, faction, inputs[side], inputs.get(f"{side}_modifier", 0))
        for side, faction in zip(SIDES, given.factions, strict=True)
    )
    for army in (attacker, defender):
        if not army.size:
            raise Refusal(f"The {army.side} needs at least one unit.", army.side)
    return attacker, defender


def draw_up(table: Table, rules: Battle, given: Sides) -> None:
    forces = given.attacker, given.defender
    boards.draw_up(table, given.factions, forces, tuple(rules.units))


def take_off(table: Table, army: Army, lost: Force) -> None:
    """Take lost units from their owner's tracks, if the game file names any for them."""
    rules = army.rules
    changes: Counter[str] = Counter()
    for kind, count in lost.items():
        if track := rules.track_of(kind):
            changes[track] -= count
        if rules.tally:
            changes[rules.tally] += count
    for track, amount in changes.items():
        if amount and not table.standalone:
            move(table, army.faction, track, amount)


def move(table: Table, owner: str | None, track: str, amount: int) -> None:
    if owner is None:
        table.warn(f"A side is not named, so nobody's {track} is changed by {amount:+}.")
    elif table.setup.has(owner, track):
        before = table.count(owner, track)
        table.nudge(owner, track, amount)
        if (after := table.count(owner, track)) != before + amount:
            table.warn(
                f"{table.label(owner, track)} stops at {after}, and not at {before + amount}."
            )


def announce(table: Table, winner: str) -> str:
    """Show the winner on the battle board, and return the words for the log."""
    board = boards.current(table)
    if winner == "draw":
        board.verdict = "It is a draw."
        return "a draw"
    victor = board.side(winner)
    board.verdict = f"{words.clause(victor.subject, 'win')}."
    return words.clause(victor.name, "win") if victor.faction else f"the {winner} wins"
