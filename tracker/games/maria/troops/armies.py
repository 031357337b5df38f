"""Maria's generals and their army sheets (RB 4, 6)."""

from collections.abc import Collection

from tracker.games.maria import powers
from tracker.games.maria.state import FACE_DOWN
from tracker.rules.armies import sheets
from tracker.rules.armies.generals import ArmyRules, General
from tracker.state.table import Table


class Armies(ArmyRules):
    most = 8
    stack = 2
    total = "troops"
    power_name = "Power"
    examples = "Friedrich", "Schwerin"
    short_examples = "fr", "sc"

    def generals(self, table: Table, among: Collection[str]) -> dict[str, General]:
        return {
            key: General(key, str(name), str(power), int(rank), int(minimum))
            for key, (name, power, rank, minimum) in table.printed("generals").rows.items()
            if power in among and power in table.factions
        }

    def with_sheets(self, table: Table) -> list[str]:
        return powers.majors(table, {})

    def allied(self, table: Table, one: str, other: str) -> bool:
        return powers.allied(table, one, other)

    def may_stack(self, one: str, other: str) -> bool:
        """Whether the two powers co-operate at any point of a game (RB 2, 6, 19.3)."""
        groups = (
            {"france", "bavaria"},
            {"prussia", "saxony"},
            {"austria", "pragmatic", "saxony"},
        )
        return any({one, other} <= group for group in groups)

    def are_all_in_play(self, table: Table) -> bool:
        return powers.advanced(table)  # RB 14

    def shows_sightings(self, table: Table) -> bool:
        return table.option("battle-notes") == "yes"

    def condition(self, table: Table, general: General) -> str:
        return "face down" if FACE_DOWN.get(table, general.id) else ""

    def forget(self, table: Table, general: General) -> None:
        FACE_DOWN.set(table, general.id, to=False)
        table.settle(supply_key(general))


ARMIES = Armies()


def supply_key(general: General) -> str:
    """Name the to-do for a face-down general's supply check."""
    return f"face-down-{general.id}"


def set_general(table: Table, power: str, general_id: str, troops: int) -> None:
    """Set a general's troops by hand. The public total follows if it matched the sheet."""
    if sheets.sheet_total(table, power) == table.count(power, "troops"):
        table.nudge(power, "troops", troops - table.count(power, general_id))
    sheets.set_general(table, power, general_id, troops)
