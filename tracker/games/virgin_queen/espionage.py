"""Intelligence, assassination and the English Catholic Rebellion."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import points, powers, victory
from tracker.games.virgin_queen.powers import MaybeBy, full_game, use_mark
from tracker.rules import pools
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo, others
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

FIRST_TURN = 3
INFORMANT = 2
ELIZABETH_DICE, ELIZABETH_RATING = 4, 2
ENGLAND_DICE = 5
REGULARS = {"none": 0, "near": 2, "england": 4, "both": 6}
PLOTS = {
    "kill": "the target is killed, and a card is discarded",
    "discard": "the target lives, but a card is discarded",
    "reroll": "roll again",
    "exposed": "any informant is neutralised",
    "backfires": "it backfires, and the defender picks the effects",
}
REVOLTS = {  # from a margin of 4 down
    "victory": "England falls",
    "rebellion": "six conversions and a rebellion",
    "conversions": "conversions",
    "spain-looks": "Spain sees England's hand",
    "exposed": "the operatives are lost",
    "england-looks": "England sees Spain's hand",
    "card-lost": "Spain has one card fewer next turn",
}

Informant = Annotated[bool, YesNo("Informant", stop=True, help="+2 dice")]
Ciphers = Annotated[
    str, Choice("Cryptography", ("none", "attacker", "defender", "both"), help="+1 die")
]


def aids(informant: bool, ciphers: str, side: str) -> list[tuple[int, str]]:
    return [(INFORMANT * informant, "informant"), (int(ciphers in (side, "both")), "Cryptography")]


def check_turn(table: Table) -> None:
    if table.turn < FIRST_TURN and not table.standalone:
        table.warn(f"Espionage begins on turn {FIRST_TURN}.")


class Intelligence(Inputs):
    by: MaybeBy = None
    informant: Informant = False
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Dice")] = None
    attacker_hits: Annotated[int | None, pools.hits("Or hits")] = None
    cryptography: Annotated[bool, YesNo("Cryptography", help="+1 die")] = False

    def pool(self) -> Pool:
        ciphers = "attacker" if self.cryptography else "none"
        return pool((2, "base"), *aids(self.informant, ciphers, "attacker"))


@procedure("Gain intelligence", offered=full_game, odds=lambda _, given: given.pool().odds())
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


def is_leader(table: Table, given: Given) -> bool:
    return given.get("target") == "leader"


class Plot(Inputs):
    by: MaybeBy = None
    cp: Annotated[int, Number("CP spent", 2, 4)]
    target: Annotated[str, Choice("Target", ("leader", "elizabeth"), "target")]
    rating: Annotated[int, Number("Battle rating", high=9, stop=True, when=is_leader)] = 0
    home: Annotated[
        bool, YesNo("At home", stop=True, when=is_leader, help="In a controlled home space")
    ] = False
    mary: Annotated[
        bool, YesNo("Mary's die", stop=True, when=lambda _, g: g.get("target") == "elizabeth")
    ] = False
    informant: Informant = False


class Assassination(Throws, Plot):
    cryptography: Ciphers = "none"
    against: Annotated[str | None, Faction("Against", others, help="For its hand")] = None

    def pools(self) -> tuple[Pool, Pool]:
        guard = [(1, "base"), (self.rating, "rating"), (int(self.home), "at home")]
        guard = [(ELIZABETH_DICE, "Elizabeth")] if self.target == "elizabeth" else guard
        helpers = aids(self.informant, self.cryptography, "attacker")
        attack = pool((self.cp, "CP"), (int(self.mary), "Mary"), *helpers)
        return attack, pool(*guard, *aids(False, self.cryptography, "defender"))

    def result(self, margin: int) -> str:
        if margin >= 2:
            rating = ELIZABETH_RATING if self.target == "elizabeth" else self.rating
            return "kill" if margin > rating else "discard"
        return {1: "reroll", 0: "exposed"}.get(margin, "backfires")


def margin_odds(given: "Assassination | Rebellion", outcomes: dict[str, str]) -> Odds:
    worlds = ((weight, (given.result(a - d),)) for weight, a, d in pools.pairs(*given.pools()))
    return tally(worlds, list(outcomes))


@procedure("Assassination", offered=full_game, odds=lambda _, given: margin_odds(given, PLOTS))
def assassination(table: Table, given: Assassination) -> Outcome:
    """A margin of 2 forces a discard, and kills if it also beats the target's battle rating."""
    check_turn(table)
    against = "england" if given.target == "elizabeth" else given.against
    scored, taken = pools.contest(table, given, given.pools(), (given.by, against))
    result = given.result(scored.hits - taken.hits)
    if result != "reroll":
        use_mark(table, given.by, "assassinations", "assassination")
    if result in ("kill", "discard"):
        powers.move_cards(table, against, None, 1)
    points.grant(table, given.by, "assassination", int(result == "kill"))
    table.say(f"Assassination, hits {scored.hits} to {taken.hits}: {PLOTS[result]}")
    return {"result": result, "margin": scored.hits - taken.hits}


class Rising(Inputs):
    cp: Annotated[int, Number("CP spent", 3, 5)]
    jesuits: Annotated[int, Number("Jesuits", high=9, stop=True)] = 0
    mary: Annotated[bool, YesNo("Mary's dice", stop=True, help="+3")] = False
    regulars: Annotated[
        str,
        Choice(
            "Spanish regulars",
            tuple(REGULARS),
            stop=True,
            help="Near is Ireland or Scotland, +2. England is +4. Both, if your card adds them",
        ),
    ] = "none"
    informant: Informant = False


class Rebellion(Throws, Rising):
    cryptography: Ciphers = "none"

    def pools(self) -> tuple[Pool, Pool]:
        support = (
            (self.jesuits, "Jesuits"),
            (3 * self.mary, "Mary"),
            (REGULARS[self.regulars], "regulars"),
        )
        attack = pool(
            (self.cp, "CP"), *support, *aids(self.informant, self.cryptography, "attacker")
        )
        return attack, pool((ENGLAND_DICE, "England"), *aids(False, self.cryptography, "defender"))

    def result(self, margin: int) -> str:
        return list(REVOLTS)[max(0, min(len(REVOLTS) - 1, 4 - margin))]


@procedure(
    "English Catholic Rebellion",
    offered=full_game,
    odds=lambda _, given: margin_odds(given, REVOLTS),
)
def catholic_rebellion(table: Table, given: Rebellion) -> Outcome:
    """Spain's attempt, which uses up its assassination. A margin of 4 wins the game."""
    if table.finished:
        raise Refusal("The game is over.")
    check_turn(table)
    scored, taken = pools.contest(table, given, given.pools(), ("spain", "england"))
    result = given.result(scored.hits - taken.hits)
    use_mark(table, "spain", "assassinations", "assassination")
    table.say(f"Catholic Rebellion, hits {scored.hits} to {taken.hits}: {REVOLTS[result]}")
    if result == "card-lost":
        table.add("spain", "cards", -1)
    elif result == "victory":
        victory.check_sudden(table, {"spain": "a Catholic Rebellion in England"})
    return {"result": result, "margin": scored.hits - taken.hits}
