"""Tracking the battle that is under way, so that each battle is entered exactly once."""

from collections.abc import Mapping
from dataclasses import dataclass

from saves.models import SHARED_SCREEN, Entry
from saves.ongoing import Battle, Ongoing
from tracker.commands.language import Call
from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED
from tracker.loaded import LoadedCampaign
from tracker.rules.fields import Units
from tracker.rules.game import rules_of
from tracker.rules.procedure import Procedure
from tracker.state import paths
from tracker.state.table import Table

LOOK_BACK = 10  # entries, for the same battle from another seat


@dataclass
class Finishing(Call):
    """The command that a shared battle's last answer makes."""

    seen: Battle | None = None  # as its terminal last had it from the file, if it got there
    agreed: frozenset[str] = frozenset()  # the factions whose seats gave their own forces

    def run(self, table: Table) -> None:
        table.own |= self.agreed
        super().run(table)


def position(table: Table) -> str:
    return "/".join(str(part) for part in (table.turn, table.step.id, table.go, table.finished))


def procedure_of(table: Table, key: str | None) -> Procedure | None:
    """Find the battle procedure that has this id."""
    return next((one for one in rules_of(table).procedures if one.battle and key in one.ids), None)


def kept(loaded: LoadedCampaign, ongoing: Ongoing) -> Battle | None:
    """Return the stored battle, unless its entry was saved just before a crash."""
    battle = ongoing.battle
    number = ongoing.battle_entry
    if battle is None or number is None or not 0 < number <= loaded.ledger.length:
        return battle
    is_entered = loaded.ledger.document.entry(number).procedure == battle.procedure
    return None if is_entered else battle


def under_way(table: Table, battle: Battle | None) -> Battle | None:
    """Return the battle, unless only one terminal has answered and play has since moved on."""
    if battle is None or procedure_of(table, battle.procedure) is None:
        return None
    has_lapsed = len(battle.seats) < 2 and battle.position != position(table)
    return None if has_lapsed else battle


def with_battle(ongoing: Ongoing, battle: Battle | None, entry: int | None = None) -> Ongoing:
    return ongoing.model_copy(update={"battle": battle, "battle_entry": entry})


def forces(table: Table, one: Procedure, texts: Mapping[str, str]) -> frozenset[object] | None:
    """Identify a battle by its two forces, in either order. Return None if one is unknown.

    Generals are compared by name, and other units by their number.
    """
    fields = {each.key: each for each in one.read(table, texts)[0]}
    sides = set()
    for role, faction_key in (("attacker", "by"), ("defender", "against")):
        force = fields.get(role)
        if force is None or force.value is None or not isinstance(force.field, Units):
            return None
        units = force.value if force.field.bare == UNCOUNTED else force.value.items()
        faction = fields[faction_key].value if faction_key in fields else None
        sides.add((faction, frozenset(units)))
    return frozenset(sides)


def is_ended_by(table: Table, call: Call, battle: Battle | None, seat: str | None) -> bool:
    """Check whether this command finishes the battle that is under way."""
    if isinstance(call, Finishing) and call.seen:
        if battle != call.seen:
            raise Refusal("Not done: another terminal has answered or ended this battle.")
        return True
    if battle is None:
        return False
    if isinstance(call, Finishing) and battle.seats == [seat or SHARED_SCREEN]:
        return True  # it takes the place of one that this terminal had left
    theirs = forces(table, call.procedure, battle.texts)
    is_same_kind = battle.procedure == call.procedure.id
    return (
        is_same_kind and theirs is not None and theirs == forces(table, call.procedure, call.texts)
    )


def require_new(loaded: LoadedCampaign, table: Table, call: Call) -> None:
    """Refuse a seat's battle if another terminal has just entered the same one."""
    seat = loaded.viewer.seat
    ours = forces(table, call.procedure, call.texts)
    if seat is None or ours is None:
        return
    ledger = loaded.ledger
    for entry in map(ledger.entry, ledger.in_force()[-LOOK_BACK:]):
        is_alike = entry.procedure == call.procedure.id and is_from_this_step(entry, table)
        if (
            is_alike
            and entry.seat != seat
            and forces(table, call.procedure, entry.inputs or {}) == ours
        ):
            who = table.setup.seat_name(entry.seat) or "the shared screen"
            raise Refusal(
                f"That battle is already recorded, from {who}: {entry.text}. "
                f"If it is wrong, correct entry {entry.id} in the log."
            )


def is_from_this_step(entry: Entry, table: Table) -> bool:
    return (entry.turn, entry.step) == (table.turn, table.state[paths.STEP])
