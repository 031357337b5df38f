"""A side in a battle: the named player and its allies, with what the campaign knows of them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tracker.errors import Refusal
from tracker.games.conquest.combat.battle_inputs import (
    ALLYS_FORCE,
    ALLYS_LOSSES,
    Battle,
    Counts,
    Land,
    Losses,
    Naval,
    Throws,
)
from tracker.games.conquest.combat.dice import SYMBOLS, Army
from tracker.games.conquest.season import cards, players
from tracker.games.conquest.state import HeldCard
from tracker.rules.fields import Force
from tracker.state.table import Table

MOST_TRAINING = 10


def pooled(forces: Iterable[Force]) -> Force:
    total: Counter[str] = Counter()
    for force in forces:
        total.update(force)
    return dict(total)


@dataclass
class Contingent:
    """One player's part of a side."""

    faction: str | None
    force_key: str
    losses_key: str
    force: Force  # at the start of the battle
    losses: Losses  # as its owner chose them
    left: Force = field(init=False)  # the units that it still has, without leaders or cards

    def __post_init__(self) -> None:
        self.left = {kind: self.force[kind] for kind in SYMBOLS if kind in self.force}


@dataclass
class Side:
    name: str  # "attacker" or "defender", which also begins the keys of its fields
    contingents: list[Contingent]  # the named player's first
    rolls: Throws
    hits: Counts
    training: list[HeldCard] = field(default_factory=list)  # held cards that give it a die

    @property
    def named(self) -> Contingent:
        return self.contingents[0]

    @property
    def allies(self) -> list[Contingent]:
        return self.contingents[1:]

    @property
    def faction(self) -> str | None:
        return self.named.faction

    @property
    def force(self) -> Force:
        return pooled(each.force for each in self.contingents)

    @property
    def typed_rounds(self) -> int:
        return max(len(self.rolls), len(self.hits))


def side_of(table: Table, given: Battle, name: str, faction: str | None) -> Side:
    inputs = given.as_dict()
    losses_key = f"{name}-losses"
    contingents = [
        Contingent(faction, name, losses_key, dict(inputs[name]), inputs[f"{name}_losses"])
    ]
    for ally in players.allies_of(table, faction):
        if force := given.allied.get(ally):
            losses = given.allied_losses.get(ally, [])
            contingents.append(
                Contingent(ally, ALLYS_FORCE + ally, ALLYS_LOSSES + ally, force, losses)
            )
    return Side(name, contingents, inputs[f"{name}_rolls"], inputs[f"{name}_hits"])


def sides_of(table: Table, given: Battle) -> tuple[Side, Side]:
    attacker = side_of(table, given, "attacker", given.by)
    defender = side_of(table, given, "defender", given.against)
    if isinstance(given, Land) and given.defender_city:
        defender.named.force["city"] = 1
    for side in (attacker, defender):
        add_training(table, side, at_sea=isinstance(given, Naval))
    return attacker, defender


def add_training(table: Table, side: Side, at_sea: bool) -> None:
    """Add a die for each of the named player's training cards, unless its force has a number."""
    if "training" in side.named.force:
        return
    held = cards.training_cards(table, side.faction, "sea" if at_sea else "land")[:MOST_TRAINING]
    if held:
        side.training = held
        side.named.force["training"] = len(held)


def checked_army(side: Side, at_sea: bool) -> Army:
    for each in side.contingents:
        owns_city = side.name == "defender" and each is side.named
        if each.force.get("city") and not owns_city:
            raise Refusal("Only a defender gets a die for its city.", each.force_key)
    if side.force.get("training", 0) > MOST_TRAINING:
        raise Refusal(f"Training can give {MOST_TRAINING} dice at most.", side.name)
    if not any(side.named.left.values()):
        raise Refusal(f"The {side.name} needs at least one unit.", side.name)
    return Army.of(side.force, at_sea)
