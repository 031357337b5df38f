"""What a game file's armies add to its rules."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from data.format.armies import Armies
from data.schema import Game
from tracker.errors import Refusal
from tracker.games.own.armies import leaving, recruiting
from tracker.games.own.armies.generals import FileArmies
from tracker.games.own.rules import OwnRules
from tracker.games.own.state import RETIRED
from tracker.rules.armies import listing, new_troops, sheets, sightings, transfers
from tracker.rules.armies.generals import AWAY, FACTS, generals
from tracker.rules.game import Listing, Panel
from tracker.state.narration import Place
from tracker.state.table import Table


class RulesWithArmies(OwnRules):
    """The rules of a game file that has generals."""

    secrets_name = "troop numbers"
    facts = (*OwnRules.facts, *FACTS)

    def __init__(self, game: Game, described: Armies) -> None:
        super().__init__(game)
        self.armies = FileArmies(game, described)
        self.procedures = [
            *self.procedures,
            recruiting.recruit_procedure(self.armies),
            recruiting.starting_procedure(described),
            sheets.muster_procedure(self.armies, must_add_up=True),
            *([recruiting.payment_procedure(self.armies.cards)] if self.armies.cards else []),
            *([transfers.transfer_procedure(self.armies)] if described.stack > 1 else []),
            new_troops.assign_procedure(self.armies),
            leaving.lose_procedure(self.armies),
            leaving.retire_procedure(self.armies),
        ]

    def open(self, table: Table) -> None:
        super().open(table)
        for faction in recruiting.without_troops(table, self.armies.described):
            with suppress(Refusal):  # a chart value is missing, so the players are asked
                recruiting.start_at_limit(table, self.armies.described, faction)
        if factions := recruiting.without_troops(table, self.armies.described):
            text = f"Give the starting troops of {table.names(factions)}"
            table.owe_later(recruiting.STARTING_TROOPS, text, recruiting.STARTING_TROOPS)

    def check_cell(self, table: Table, place: Place, value: int | str) -> None:
        recruiting.check_typed_limit(table, self.armies.described, place, value)

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        if track not in self.armies.listed or isinstance(value, str):
            return super().adjust(table, faction, track, value)
        if RETIRED.get(table, track):
            if not value:
                return False
            RETIRED.set(table, track, to=False)  # the players have the last word
        sheets.set_general(table, faction, track, value)
        return True

    def after(self, table: Table) -> None:
        sightings.note_new_troops(table)
        is_asked = table.is_owed(recruiting.STARTING_TROOPS)
        if is_asked and not recruiting.without_troops(table, self.armies.described):
            table.settle(recruiting.STARTING_TROOPS)
        super().after(table)

    def yet_to_set_up(self, table: Table, procedure: str) -> list[str]:
        if procedure == recruiting.STARTING_TROOPS:
            return recruiting.without_troops(table, self.armies.described)
        return sheets.without_sheet(table) if procedure == "muster" else []

    def own_secrets(self, table: Table, visible: Collection[str]) -> list[tuple[str, str]]:
        return [*listing.own_armies(table, visible), *super().own_secrets(table, visible)]

    def battle_notes(self, table: Table, factions: Sequence[str]) -> Listing:
        return listing.from_battles(table, factions)

    def more_json(self, table: Table) -> dict[str, object]:
        retired = list(RETIRED.all(table))
        removed = list(AWAY.all(table))
        armies = {"last_seen": sightings.last_seen(table), "removed": removed, "retired": retired}
        return super().more_json(table) | armies

    def panels(self, table: Table) -> list[Panel]:
        is_pressing = bool(sightings.last_seen(table))
        armies = Panel(listing.all_armies, secrets=generals(table), is_pressing=is_pressing)
        return [armies, *super().panels(table)]
