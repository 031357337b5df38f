"""The generals that a game file lists, and the cards that they fight with."""

from collections.abc import Collection
from os.path import commonprefix

from data.format.armies import Armies, DuelCards
from data.schema import Game
from tracker.games.own.state import RETIRED
from tracker.rules.armies.generals import ArmyRules, General
from tracker.rules.duel.cards import Pack
from tracker.state.table import Table


def pack_of(cards: DuelCards) -> Pack:
    return Pack(**cards.model_dump(exclude={"sides"}))


def shortened(key: str, among: Collection[str]) -> str:
    """Cut an id to the fewest letters that no other begins with, but to no fewer than two."""
    shared = [len(commonprefix([key, other])) for other in among if other != key]  # noqa: RUF071
    return key[: max([1, *shared]) + 1]


class FileArmies(ArmyRules):
    def __init__(self, game: Game, described: Armies) -> None:
        self.described = described
        self.most = described.most_troops
        self.stack = described.stack
        self.total = described.track
        self.power_name = game.faction_name
        self.listed = {
            general.key: General(general.key, general.name, faction.id, rank)
            for faction in game.factions
            for rank, general in enumerate(described.generals.get(faction.id, ()), 1)
        }
        largest = max(described.generals.values(), key=len)
        first, second = (largest * 2)[:2]
        self.examples = first.name, second.name
        self.short_examples = shortened(first.key, self.listed), shortened(second.key, self.listed)
        # The cards of the first duel also pay for recruits.
        self.cards = next((each.cards for each in game.all_battles.values() if each.cards), None)

    def generals(self, table: Table, among: Collection[str]) -> dict[str, General]:
        """List the generals of these factions, without any who have been retired."""
        return {
            key: general
            for key, general in self.listed.items()
            if general.power in among
            and table.setup.has(general.power, key)
            and general.power in table.factions
            and not RETIRED.get(table, key)
        }

    def with_sheets(self, table: Table) -> list[str]:
        at_start = [x.power for x in self.listed.values() if table.setup.has(x.power, x.id)]
        several = [faction for faction in table.factions if at_start.count(faction) > 1]
        return [faction for faction in several if self.generals(table, [faction])]

    def allied(self, table: Table, one: str, other: str) -> bool:
        if table.setup.game.are_allies(one, other):
            return True
        return self.cards.allied(one, other) if self.cards else one == other
