"""What intelligence, assassination and the Catholic Rebellion share: RB 19."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.games.virgin_queen.combat import card_dice
from tracker.games.virgin_queen.combat.forces import Source, dice_if
from tracker.games.virgin_queen.religion import operatives
from tracker.games.virgin_queen.royals import mary, science
from tracker.games.virgin_queen.state import CIPHER_KEY, INFORMANT, JESUITS, LASTING
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, Throws
from tracker.rules.fields import Choice, Faction, Given, YesNo, others
from tracker.rules.odds import Odds, tally
from tracker.state.table import Table

INFORMANT_DICE = 2  # RB 19.2


Opponents = tuple[str | None, str | None]  # the attacker and the defender


def attacker_and_defender(given: Given) -> Opponents:
    """Name the attacker and the defender. A plot against Elizabeth is against England."""
    against = "england" if given.get("target") == "elizabeth" else given.get("against")
    return given.get("by"), against


def informant_field(sides: Callable[[Given], Opponents]) -> YesNo:
    def fill(table: Table, given: Given) -> bool | None:
        return operatives.has_informant(table, *sides(given)) or None

    def is_in_doubt(table: Table, given: Given) -> bool:
        """The record settles it if both powers are known, and the players record informants."""
        return not (all(sides(given)) and INFORMANT.has_any(table))

    return YesNo("Informant", help="+2 dice", fill=fill, stop_if=is_in_doubt)


def ciphers_field(sides: Callable[[Given], Opponents]) -> Choice:
    def fill(table: Table, given: Given) -> str | None:
        for side, power in zip(pools.SIDES, sides(given), strict=True):
            if science.has_bonus(table, power, "cryptography"):
                return side
        return None

    holders = ("none", "attacker", "defender", "both")
    return Choice("Cryptography", holders, help="+1 die", fill=fill)


def target_matters(table: Table, given: Given) -> bool:
    """Say whether an informant, a Jesuit or Cryptography makes it worth asking who is attacked."""
    if given.get("target") == "elizabeth":
        return False
    has_ciphers = any(science.has_bonus(table, each, "cryptography") for each in table.factions)
    return bool(INFORMANT.all(table) or JESUITS.get(table) or has_ciphers)


Against = Annotated[str | None, Faction("Against", others, stop_if=target_matters)]
Execute = Annotated[bool, YesNo("Execute Mary", asked=True)]


def informant_dice(has_informant: bool) -> Source:
    return dice_if(has_informant, INFORMANT_DICE, "informant")


def cipher_die(has_cryptography: bool) -> Source:
    return dice_if(has_cryptography, 1, "Cryptography")


def check_attempt(table: Table, by: str | None, against: str | None) -> None:
    """Warn if this power may not spy, and remind both sides of any cipher key between them."""
    operatives.check_may_spy(table, by)
    for owner, target in CIPHER_KEY.all(table):
        if {owner, target} == {by, against}:
            table.show(f"{table.name(owner)} has the cipher key of {table.name(target)}.")


def with_cards(table: Table, attack: Pool, cards: list[str], sides: Opponents) -> Pool:
    """Add the dice of an attacker's cards, and apply this turn's order to Walsingham."""
    attack = card_dice.with_cards(table, attack, cards)
    for power, stance, lowest in zip(sides, ("attacks", "defends"), (4, 6), strict=True):
        if power == "england" and LASTING.is_set(table, table.turn, f"walsingham-{stance}"):
            attack = replace(attack, hitting=(range(lowest, 7),) * len(attack.sources))
    return attack


class Contest(Throws):
    """The inputs of an attempt whose result depends on the margin of hits."""

    attacker_cards: list[str]

    def pools(self) -> tuple[Pool, Pool]:
        raise NotImplementedError

    def pools_with_cards(self, table: Table, sides: Opponents) -> tuple[Pool, Pool]:
        attack, defence = self.pools()
        return with_cards(table, attack, self.attacker_cards, sides), defence

    def result(self, margin: int) -> str:
        raise NotImplementedError


def offer_execution(table: Table, is_chosen: bool, has_failed: bool) -> None:
    """Let England execute a captive Mary after an attempt that has failed (RB 23.3)."""
    if has_failed and mary.status(table) == "captured":
        table.offer("execute", "England may now execute Mary, for -1 VP.", "no")
    elif is_chosen:
        table.warn("Mary is executed only as a captive, and after an attempt that fails.")
    if is_chosen:
        mary.execute(table)


def margin_odds(table: Table, given: Contest, sides: Opponents, results: Mapping[str, str]) -> Odds:
    """Give the chance of each result, and say what each means."""
    dice = given.pools_with_cards(table, sides)
    worlds = (
        (weight, (given.result(attacker_hits - defender_hits),))
        for weight, attacker_hits, defender_hits in pools.pairs(*dice)
    )
    odds = tally(worlds, list(results))
    odds.notes.extend(f"{words.title(name)}: {meaning}." for name, meaning in results.items())
    return odds
