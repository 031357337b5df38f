"""The English Catholic Rebellion: RB 19.4."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import victory
from tracker.games.virgin_queen.combat import card_dice
from tracker.games.virgin_queen.combat.forces import dice_if
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.powers import count_use, full_game
from tracker.games.virgin_queen.religion import operatives, spains_card
from tracker.games.virgin_queen.religion.espionage import (
    Contest,
    Execute,
    Opponents,
    check_attempt,
    cipher_die,
    ciphers_field,
    informant_dice,
    informant_field,
    margin_odds,
    offer_execution,
)
from tracker.games.virgin_queen.religion.rebellions import RISING
from tracker.games.virgin_queen.royals.mary import aids_rebellion
from tracker.games.virgin_queen.state import JESUITS
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Choice, Given, Number, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

# The Espionage table, on the reference card
ENGLAND_DICE = 5
MARY_REBELLION_DICE = 3
REGULARS_DICE = {"none": 0, "near": 2, "england": 4, "both": 6}
REVOLTS = {
    "victory": "England falls",
    "rebellion": "six conversions and a rebellion",
    "conversions": "conversions",
    "spain-looks": "Spain sees England's hand",
    "exposed": "the operatives are lost",
    "england-looks": "England sees Spain's hand",
    "card-lost": "Spain has one card fewer next turn",
}
REVOLT_BY_MARGIN = {
    4: "victory",  # or more
    3: "rebellion",
    2: "conversions",
    1: "spain-looks",
    0: "exposed",
    -1: "england-looks",
    -2: "card-lost",  # or less
}


def sides_of_rebellion(given: Given) -> Opponents:
    return "spain", "england"


class Conspiracy(Inputs):
    cp: Annotated[int, Number("CP spent", 3, 5)]
    jesuits: Annotated[
        int,
        Number("Jesuits", high=9, stop=True, fill=lambda table, given: JESUITS.get(table) or None),
    ] = 0
    mary: Annotated[
        bool,
        YesNo(
            "Mary's dice",
            stop=True,
            help="+3",
            fill=lambda table, given: aids_rebellion(table) or None,
        ),
    ] = False
    regulars: Annotated[
        str,
        Choice(
            "Spanish regulars",
            tuple(REGULARS_DICE),
            stop=True,
            help="Near is Ireland or Scotland, +2. England is +4. Both, if your card adds them",
        ),
    ] = "none"
    informant: Annotated[bool, informant_field(sides_of_rebellion)] = False


class Rebellion(Contest, Conspiracy):
    cryptography: Annotated[str, ciphers_field(sides_of_rebellion)] = "none"
    lost: Annotated[int, Number("Jesuits lost", high=spains_card.ALL_JESUITS, asked=True)] = 0
    execute: Execute = False
    attacker_cards: Annotated[list[str], card_dice.plot_field("catholic-rebellion")] = []

    def pools(self) -> tuple[Pool, Pool]:
        attack = pool(
            (self.cp, "CP"),
            (self.jesuits, "Jesuits"),
            dice_if(self.mary, MARY_REBELLION_DICE, "Mary"),
            (REGULARS_DICE[self.regulars], "regulars"),
            informant_dice(self.informant),
            cipher_die(self.cryptography in ("attacker", "both")),
        )
        defence = pool(
            (ENGLAND_DICE, "England"),
            cipher_die(self.cryptography in ("defender", "both")),
        )
        return attack, defence

    def result(self, margin: int) -> str:
        nearest_row = max(min(REVOLT_BY_MARGIN), min(margin, max(REVOLT_BY_MARGIN)))
        return REVOLT_BY_MARGIN[nearest_row]


def apply_result(table: Table, result: str) -> None:
    """Apply a result of the Espionage table, and ask for the rolls that it calls for."""
    if result == "card-lost":
        table.add("spain", "cards", -1)
    elif result == "exposed":
        operatives.neutralise(table, "spain", "england")
        if jesuits := JESUITS.get(table):
            table.offer("lost", "How many Jesuits does the Espionage table remove?", str(jesuits))
    elif result in ("conversions", "rebellion"):
        event = "english" if result == "rebellion" else "catholic"
        area = {"in": "england"}
        inputs = {"by": "spain", "named": event} | area
        table.follow_up("england-1", "Conversions in England", "conversion", "step", **inputs)
        if result == "rebellion":
            table.follow_up(RISING, "The rising in England", "rebellion", "step", **area)
    elif result == "victory":
        victory.check_sudden(table, by_rebellion=True)


@procedure(
    "English Catholic Rebellion",
    offered=full_game,
    odds=lambda table, given: margin_odds(table, given, ("spain", "england"), REVOLTS),
)
def catholic_rebellion(table: Table, given: Rebellion) -> Outcome:
    """Spain's attempt, which uses up its assassination. A margin of 4 wins the game."""
    if table.finished:
        raise Refusal("The game is over.")
    check_attempt(table, "spain", "england")
    if wars.allied(table, "spain", "england"):
        table.warn("Spain may not attempt this while England is its ally.")
    card_dice.use(table, "attacker", given.attacker_cards, "spain")
    dice = given.pools_with_cards(table, ("spain", "england"))
    scored, taken = pools.contest(table, given, dice, ("spain", "england"))
    margin = scored.hits - taken.hits
    result = given.result(margin)
    count_use(table, "spain", "assassinations", "assassination")
    table.say(f"Catholic Rebellion, hits {scored.hits} to {taken.hits}: {REVOLTS[result]}")
    apply_result(table, result)
    spains_card.remove_jesuits(table, given.lost)
    offer_execution(table, given.execute, has_failed=result not in ("victory", "rebellion"))
    return {"result": result, "margin": margin}
