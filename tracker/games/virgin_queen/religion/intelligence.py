"""The Gain Intelligence action: RB 19.1."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.combat import card_dice
from tracker.games.virgin_queen.powers import MaybeBy, full_game
from tracker.games.virgin_queen.religion import operatives, spains_card
from tracker.games.virgin_queen.religion.espionage import (
    Against,
    attacker_and_defender,
    check_attempt,
    cipher_die,
    informant_dice,
    informant_field,
    with_cards,
)
from tracker.games.virgin_queen.royals import science
from tracker.games.virgin_queen.state import JESUITS
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Choice, Given, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

EFFECTS = ("informant", "jesuit", "hand", "discard")
FEWEST_TO_DISCARD = 3


def has_cryptography(table: Table, given: Given) -> bool | None:
    return science.has_bonus(table, given.get("by"), "cryptography") or None


CRYPTOGRAPHY = YesNo("Cryptography", help="+1 die", fill=has_cryptography)


class Intelligence(Inputs):
    by: MaybeBy = None
    against: Against = None
    informant: Annotated[bool, informant_field(attacker_and_defender)] = False
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Dice")] = None
    attacker_hits: Annotated[int | None, pools.hits("Or hits")] = None
    cryptography: Annotated[bool, CRYPTOGRAPHY] = False
    take: Annotated[list[str], Choice("Effects", EFFECTS, "effect", many=True, asked=True)] = []
    attacker_cards: Annotated[list[str], card_dice.plot_field("intelligence")] = []

    def pool(self, table: Table) -> Pool:
        own = pool((2, "base"), informant_dice(self.informant), cipher_die(self.cryptography))
        return with_cards(table, own, self.attacker_cards, (self.by, self.against))


def take_effects(table: Table, given: Intelligence, thrown: pools.Thrown) -> None:
    taken = set(given.take)
    if len(taken) > thrown.hits:
        table.warn(f"That is more effects than {words.count(thrown.hits, 'hit')} can buy.")
    if given.against is None and taken & {"informant", "discard"}:
        raise Refusal("Say which power it is against.", "against")
    if "informant" in taken and not operatives.neutralise(table, given.against, given.by):
        table.warn("The tracker knows of no such informant.")
    if "jesuit" in taken:
        if not JESUITS.get(table):
            table.warn("The tracker knows of no Jesuit in England.")
        spains_card.remove_jesuits(table, 1)
    if "discard" in taken and given.against:
        if thrown.faces is not None and 6 not in thrown.faces:
            table.warn("A discard needs a 6.")
        is_counted = table.keeps(given.against, "hand")
        if is_counted and powers.cards_held(table, given.against) < FEWEST_TO_DISCARD:
            table.warn(f"A discard needs a hand of {FEWEST_TO_DISCARD}.")
        powers.move_cards(table, given.against, None, 1)
        table.say(f"{table.name(given.against)} discards a card")


@procedure(
    "Gain intelligence", offered=full_game, odds=lambda table, given: given.pool(table).odds()
)
def intelligence(table: Table, given: Intelligence) -> Outcome:
    """Spies on another power, for 2 CP. Each hit buys a different effect."""
    check_attempt(table, given.by, given.against)
    card_dice.use(table, "attacker", given.attacker_cards, given.by)
    table.show(given.pool(table).describe("Attacker"))
    thrown = pools.throw(table, given, "attacker", given.pool(table), given.by)
    if thrown.hits:
        effects = ["neutralise an operative", "see the hand"]
        if thrown.faces is None or 6 in thrown.faces:
            effects.append("with a 6, force a discard from a hand of 3 or more")
        table.show(f"Each effect once: {'; '.join(effects)}.")
        if given.against:
            table.offer("take", f"One for each hit: {words.series(EFFECTS, 'or')}.")
    spy = table.name(given.by) if given.by else "A spy"
    target = f" on {table.name(given.against)}" if given.against else ""
    table.say(f"{spy} gains intelligence{target}, with {words.count(thrown.hits, 'hit')}")
    take_effects(table, given, thrown)
    return {"hits": thrown.hits}
