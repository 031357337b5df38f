"""The Home card that each power keeps for the turn, in secret: RB 6.1, and RB 10 step 5."""

from typing import Annotated

from tracker.games.virgin_queen.cards.deck import HOME_CARDS
from tracker.games.virgin_queen.powers import seated
from tracker.games.virgin_queen.royals import rulers
from tracker.rules.fields import Given
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.sealed import NONE, SealedChoice, UnseenChoice
from tracker.state.common import TURNED_UP
from tracker.state.table import Table

NUMBERS = {short: card for cards in HOME_CARDS.values() for short, card in cards.items()}
NAMES = {  # by the short names that `keep` takes
    "vizier": "Grand Vizier",
    "tribute": "Ottoman Tribute",
    "road": "Spanish Road",
    "armada": "Spanish Armada",
    "queen": "Virgin Queen",
    "walsingham": "Walsingham",
    "gouvernante": "Gouvernante de France",
    "black-queen": "The Black Queen",
    "intercession": "Holy Roman Intercession",
    "patron": "Patron of Arts",
    "zeal": "Calvinist Zeal",
    "paris": "Paris is Worth a Mass",
}


def choosers(table: Table) -> list[str]:
    """List the powers that choose a Home card: those with a player, except under Suleiman."""
    return [power for power in seated(table) if table.count(power, "ruler-homes") == 1]


KEEPING = SealedChoice(
    "keep",
    "Home card",
    step="spring",
    among=choosers,
    opens_when_full=lambda table: table.option("kept-cards") == "all-in",
    name_of=NAMES.__getitem__,
)


def own_cards(table: Table, given: Given) -> dict[str, str]:
    cards = HOME_CARDS.get(given.get("by", ""), {})
    return {short: NAMES[short] for short in cards} | {NONE: NONE}


def turn_up(table: Table, power: str, card: str) -> None:
    """Turn up a power's kept card as it plays this one, and warn if they differ."""
    kept = KEEPING.turn_up_one(table, power)
    if kept and NUMBERS[TURNED_UP.get(table, KEEPING.id, power) or ""] != card:
        table.warn(f"{table.name(power)} had kept {kept}.")


class Keep(Inputs):
    by: Annotated[str, KEEPING.by("Power")]
    card: Annotated[
        str,
        UnseenChoice(
            "Card",
            own_cards,
            secret=True,
            unseen=True,
            help="The one that it keeps. The first letter of its short name is enough",
        ),
    ]


@procedure("Keep a Home card", offered=lambda table: bool(choosers(table)))
def keep(table: Table, given: Keep) -> None:
    """Records a power's choice of Home card, which stays face down until it is played."""
    if given.card == "queen" and rulers.is_dead(table, "elizabeth"):  # RB 23.3
        table.warn_privately(given.by, "The Virgin Queen card left the game when Elizabeth died.")
    KEEPING.answer(table, given.by, given.card)
