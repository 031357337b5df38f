"""The 112 cards, and which of them a game uses: RB 6.1 and 6.2, SB pp. 5-12."""

from tracker.games.virgin_queen.powers import full_game, move_cards, seated
from tracker.games.virgin_queen.state import LEAGUE_FORMED, LEAGUE_TURN
from tracker.rules.named.deck import Deck
from tracker.state.common import CARD, Pile
from tracker.state.table import Table

LAST_TUTORIAL_CARD = 31
FOR_CP = "for its CP"
SELIM = "6"
MORISCO_REVOLT = "28"
PHILIPPINES = "49"
SCOTTISH_LORDS = "74"
KING_SEBASTIAN = "82"
# By power, the short name and the number of each Home card
HOME_CARDS = {
    "ottoman": {"vizier": "1", "tribute": "2"},
    "spain": {"road": "3", "armada": "99"},
    "england": {"queen": "36", "walsingham": "81"},
    "france": {"gouvernante": "33", "black-queen": "80"},
    "holy-roman": {"intercession": "34", "patron": "35"},
    "protestant": {"zeal": "32", "paris": "111"},
}
OWNERS = {card: power for power, cards in HOME_CARDS.items() for card in cards.values()}
# SB p. 11: the cards that are used only while a power has a player, and only while it has none
WITH_PLAYER = OWNERS | {"72": "holy-roman", "73": "ottoman"}
WITHOUT_PLAYER = {"4": "holy-roman", "37": "ottoman"}
TOURNAMENT_START: dict[str, Pile] = {  # SB pp. 8-10
    SELIM: "removed",
    "11": "removed",
    MORISCO_REVOLT: "table",
    "58": "removed",
}


def names_cards(table: Table) -> bool:
    """Whether the players chose to name every card that they play."""
    return table.option("cards") == "named"


class Cards(Deck):
    id = "cards"
    procedure = "play"
    reshuffles_each_turn = True

    def is_in_use(self, table: Table) -> bool:
        return names_cards(table) or CARD.has_any(table)

    def title(self, table: Table) -> str:
        return "Cards" if names_cards(table) else "Cards, as far as they were named"

    def is_in_play(self, table: Table, key: str) -> bool:
        if not full_game(table):
            return int(key) <= LAST_TUTORIAL_CARD
        if key in WITH_PLAYER:
            return WITH_PLAYER[key] in seated(table)
        return key not in WITHOUT_PLAYER or WITHOUT_PLAYER[key] not in seated(table)

    def first_turn(self, table: Table, card: str) -> int | None:
        printed = table.cell(self.id, card, "Turn")
        if isinstance(printed, int):
            return printed
        if not LEAGUE_FORMED.get(table):
            return None
        return (LEAGUE_TURN.get(table) or 0) + 1

    def at_start(self, table: Table, card: str) -> Pile:
        if table.setup.scenario.id == "tournament":
            return TOURNAMENT_START.get(card, "deck")
        return "deck"

    def is_mandatory(self, table: Table, card: str) -> bool:
        return self.kind(table, card) == "mandatory"

    def facts_in_words(self, table: Table, card: str) -> list[str]:
        facts = [f"{self.cp(table, card)} CP"]
        if card in OWNERS:
            facts.append(f"{table.name(OWNERS[card])}'s Home card")
        elif self.kind(table, card) != "event":
            facts.append(self.kind(table, card))
        if self.first_turn(table, card) is None:
            facts.append("after the Catholic League forms")
        return facts

    def cp(self, table: Table, card: str) -> int:
        return table.figure(self.id, card, "CP")

    def kind(self, table: Table, card: str) -> str:
        return str(table.cell(self.id, card, "Kind"))

    def is_removed_by_event(self, table: Table, card: str) -> bool:
        return table.cell(self.id, card, "Removed") == "yes"


CARDS = Cards()


def warn_of_taking_back(table: Table, power: str, card: str) -> None:
    """Warn a power that takes a discard which it played this turn, unless for its CP (RB 6.2)."""
    record = CARDS.record_of(table, card)
    if record and record.by == power and not record.how.startswith(FOR_CP):
        played = f"{table.name(power)} played {CARDS.name(table, card)} this turn {record.how}"
        table.warn(f"{played}, so it may not take it back (RB 6.2).")


def leave_hand(table: Table, power: str, is_home: bool = False) -> None:
    """Count one card fewer in a power's hand, or among its Home cards."""
    name = table.name(power)
    if is_home:
        if not table.count(power, "home"):
            table.warn(f"{name} had no Home card left.")
        table.drop(power, "home", 1)
        return
    if table.value(power, "hand") == 0:
        table.warn(f"{name} had no card left, by the tracker's count.")
    move_cards(table, power, None, 1)
