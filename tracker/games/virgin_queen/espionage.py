"""Intelligence, assassination and the English Catholic Rebellion."""

from collections.abc import Iterable
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import points, powers, victory
from tracker.games.virgin_queen.forces import Source, dice_if
from tracker.games.virgin_queen.powers import MaybeBy, full_game, use_mark
from tracker.rules import pools
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo, others
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

FIRST_TURN = 3  # RB 19
INFORMANT_DICE = 2  # RB 19.2

# The Espionage table, on the reference card
ELIZABETH_DICE = 4
ELIZABETH_RATING = 2
ENGLAND_DICE = 5
MARY_REBELLION_DICE = 3
REGULARS_DICE = {"none": 0, "near": 2, "england": 4, "both": 6}
PLOTS = {
    "kill": "the target is killed, and a card is discarded",
    "discard": "the target lives, but a card is discarded",
    "reroll": "roll again",
    "exposed": "any informant is neutralised",
    "backfires": "it backfires, and the defender picks the effects",
}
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

Informant = Annotated[bool, YesNo("Informant", stop=True, help="+2 dice")]
Ciphers = Annotated[
    str, Choice("Cryptography", ("none", "attacker", "defender", "both"), help="+1 die")
]


def informant_dice(has_informant: bool) -> Source:
    return dice_if(has_informant, INFORMANT_DICE, "informant")


def cipher_die(has_cryptography: bool) -> Source:
    return dice_if(has_cryptography, 1, "Cryptography")


def check_turn(table: Table) -> None:
    if table.turn < FIRST_TURN and not table.standalone:
        table.warn(f"Espionage begins on turn {FIRST_TURN}.")


def margin_odds(given: "Assassination | Rebellion", results: Iterable[str]) -> Odds:
    worlds = (
        (weight, (given.result(attacker_hits - defender_hits),))
        for weight, attacker_hits, defender_hits in pools.pairs(*given.pools())
    )
    return tally(worlds, list(results))


# Intelligence: RB 19.1


class Intelligence(Inputs):
    by: MaybeBy = None
    informant: Informant = False
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Dice")] = None
    attacker_hits: Annotated[int | None, pools.hits("Or hits")] = None
    cryptography: Annotated[bool, YesNo("Cryptography", help="+1 die")] = False

    def pool(self) -> Pool:
        return pool((2, "base"), informant_dice(self.informant), cipher_die(self.cryptography))


@procedure("Gain intelligence", offered=full_game, odds=lambda table, given: given.pool().odds())
def intelligence(table: Table, given: Intelligence) -> Outcome:
    """Each hit buys a different effect."""
    check_turn(table)
    table.show(given.pool().describe("Attacker"))
    thrown = pools.throw(table, given, "attacker", given.pool(), given.by)
    if thrown.hits:
        effects = ["neutralise an operative", "see the hand"]
        if thrown.faces is None or 6 in thrown.faces:
            effects.append("with a 6, force a discard from a hand of 3 or more")
        table.show(f"Each effect once: {'; '.join(effects)}.")
    table.say(f"Intelligence: {words.count(thrown.hits, 'hit')}")
    return {"hits": thrown.hits}


# Assassination: RB 19.3


def is_leader(table: Table, given: Given) -> bool:
    return given.get("target") == "leader"


def is_elizabeth(table: Table, given: Given) -> bool:
    return given.get("target") == "elizabeth"


class Plot(Inputs):
    by: MaybeBy = None
    cp: Annotated[int, Number("CP spent", 2, 4)]
    target: Annotated[str, Choice("Target", ("leader", "elizabeth"), "target")]
    rating: Annotated[int, Number("Battle rating", high=9, stop=True, when=is_leader)] = 0
    home: Annotated[
        bool, YesNo("At home", stop=True, when=is_leader, help="In a controlled home space")
    ] = False
    mary: Annotated[bool, YesNo("Mary's die", stop=True, when=is_elizabeth)] = False
    informant: Informant = False


class Assassination(Throws, Plot):
    cryptography: Ciphers = "none"
    against: Annotated[str | None, Faction("Against", others, help="For its hand")] = None

    def pools(self) -> tuple[Pool, Pool]:
        attack = pool(
            (self.cp, "CP"),
            dice_if(self.mary, 1, "Mary"),
            informant_dice(self.informant),
            cipher_die(self.cryptography in ("attacker", "both")),
        )
        if self.target == "elizabeth":
            guard = [(ELIZABETH_DICE, "Elizabeth")]
        else:
            guard = [(1, "base"), (self.rating, "rating"), dice_if(self.home, 1, "at home")]
        defence = pool(*guard, cipher_die(self.cryptography in ("defender", "both")))
        return attack, defence

    def result(self, margin: int) -> str:
        if margin >= 2:
            rating = ELIZABETH_RATING if self.target == "elizabeth" else self.rating
            return "kill" if margin > rating else "discard"
        if margin == 1:
            return "reroll"
        if margin == 0:
            return "exposed"
        return "backfires"


@procedure("Assassination", offered=full_game, odds=lambda table, given: margin_odds(given, PLOTS))
def assassination(table: Table, given: Assassination) -> Outcome:
    """A margin of 2 forces a discard, and kills if it also beats the target's battle rating."""
    check_turn(table)
    against = "england" if given.target == "elizabeth" else given.against
    scored, taken = pools.contest(table, given, given.pools(), (given.by, against))
    margin = scored.hits - taken.hits
    result = given.result(margin)
    if result != "reroll":
        use_mark(table, given.by, "assassinations", "assassination")
    if result in ("kill", "discard"):
        powers.move_cards(table, against, None, 1)
    if result == "kill":
        points.grant(table, given.by, "assassination", 1)
    table.say(f"Assassination, hits {scored.hits} to {taken.hits}: {PLOTS[result]}")
    return {"result": result, "margin": margin}


# The English Catholic Rebellion: RB 19.4


class Rising(Inputs):
    cp: Annotated[int, Number("CP spent", 3, 5)]
    jesuits: Annotated[int, Number("Jesuits", high=9, stop=True)] = 0
    mary: Annotated[bool, YesNo("Mary's dice", stop=True, help="+3")] = False
    regulars: Annotated[
        str,
        Choice(
            "Spanish regulars",
            tuple(REGULARS_DICE),
            stop=True,
            help="Near is Ireland or Scotland, +2. England is +4. Both, if your card adds them",
        ),
    ] = "none"
    informant: Informant = False


class Rebellion(Throws, Rising):
    cryptography: Ciphers = "none"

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


@procedure(
    "English Catholic Rebellion",
    offered=full_game,
    odds=lambda table, given: margin_odds(given, REVOLTS),
)
def catholic_rebellion(table: Table, given: Rebellion) -> Outcome:
    """Spain's attempt, which uses up its assassination. A margin of 4 wins the game."""
    if table.finished:
        raise Refusal("The game is over.")
    check_turn(table)
    scored, taken = pools.contest(table, given, given.pools(), ("spain", "england"))
    margin = scored.hits - taken.hits
    result = given.result(margin)
    use_mark(table, "spain", "assassinations", "assassination")
    table.say(f"Catholic Rebellion, hits {scored.hits} to {taken.hits}: {REVOLTS[result]}")
    if result == "card-lost":
        table.add("spain", "cards", -1)
    elif result == "victory":
        victory.check_sudden(table, by_rebellion=True)
    return {"result": result, "margin": margin}
