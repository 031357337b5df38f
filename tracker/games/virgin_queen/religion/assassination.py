"""Assassination: RB 19.3."""

from typing import Annotated

from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.combat import leaders
from tracker.games.virgin_queen.combat.forces import dice_if
from tracker.games.virgin_queen.powers import MaybeBy, count_use, full_game
from tracker.games.virgin_queen.religion import operatives
from tracker.games.virgin_queen.religion.espionage import (
    Against,
    Contest,
    Execute,
    attacker_and_defender,
    check_attempt,
    cipher_die,
    ciphers_field,
    informant_dice,
    informant_field,
    margin_odds,
    offer_execution,
)
from tracker.games.virgin_queen.royals import rulers
from tracker.games.virgin_queen.royals.mary import aids_assassin
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Choice, Given, Number, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

# The Espionage table, on the reference card
ELIZABETH_DICE = 4
ELIZABETH_RATING = 2
PLOTS = {
    "kill": "the target is killed, and a card is discarded",
    "discard": "the target lives, but a card is discarded",
    "reroll": "roll again",
    "exposed": "any informant is neutralised",
    "backfires": "it backfires, and the defender picks the effects",
}

AS_ROYAL = {"henry-iii": "henry"}  # a leader who has another id among the royals
UNNAMED = "other"


def is_leader(table: Table, given: Given) -> bool:
    return given.get("target") == "leader"


def is_elizabeth(table: Table, given: Given) -> bool:
    return given.get("target") == "elizabeth"


def victims(table: Table, given: Given) -> dict[str, str]:
    """Name the living army leaders, only those of the power attacked if that is known."""
    found = {}
    for key, leader in leaders.army_leaders(table).items():
        person = AS_ROYAL.get(key, key)
        if given.get("against") in (leader.power, None) and not rulers.is_dead(table, person):
            found[person] = leader.name
    return found | {UNNAMED: "Another leader"}


class Plot(Inputs):
    by: MaybeBy = None
    cp: Annotated[int, Number("CP spent", 2, 4)]
    target: Annotated[str, Choice("Target", ("leader", "elizabeth"), "target")]
    against: Against = None
    rating: Annotated[int, Number("Battle rating", high=9, stop=True, when=is_leader)] = 0
    home: Annotated[
        bool, YesNo("At home", stop=True, when=is_leader, help="In a controlled home space")
    ] = False
    mary: Annotated[
        bool,
        YesNo(
            "Mary's die",
            stop=True,
            when=is_elizabeth,
            fill=lambda table, given: aids_assassin(table) or None,
        ),
    ] = False
    informant: Annotated[bool, informant_field(attacker_and_defender)] = False


class Assassination(Contest, Plot):
    cryptography: Annotated[str, ciphers_field(attacker_and_defender)] = "none"
    who: Annotated[str, Choice("Who died", victims, "leader", asked=True, when=is_leader)] = UNNAMED
    execute: Execute = False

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


def kill(table: Table, given: Assassination) -> None:
    points.grant(table, given.by, "assassination", 1)
    if given.target == "elizabeth":
        rulers.record_death(table, "elizabeth")
        return
    if given.against and len(victims(table, given.as_dict())) > 1:
        table.offer("who", "Who was it? A royal's death has more effects.", UNNAMED)
    if given.who != UNNAMED:
        rulers.record_death(table, given.who)


@procedure("Assassination", offered=full_game, odds=lambda table, given: margin_odds(given, PLOTS))
def assassination(table: Table, given: Assassination) -> Outcome:
    """A margin of 2 forces a discard, and kills if it also beats the target's battle rating."""
    _, against = attacker_and_defender(given.as_dict())
    check_attempt(table, given.by, against)
    if against in powers.seatless(table):  # SB p. 12
        table.warn(f"{table.name(against)} has no player, so its leaders are no targets.")
    if given.target == "elizabeth" and rulers.is_dead(table, "elizabeth"):
        table.warn("Elizabeth is dead already.")
    scored, taken = pools.contest(table, given, given.pools(), (given.by, against))
    margin = scored.hits - taken.hits
    result = given.result(margin)
    if result != "reroll":
        count_use(table, given.by, "assassinations", "assassination")
    if result in ("kill", "discard"):
        powers.move_cards(table, against, None, 1)
    table.say(f"Assassination, hits {scored.hits} to {taken.hits}: {PLOTS[result]}")
    if result == "kill":
        kill(table, given)
    elif result == "exposed":
        operatives.neutralise(table, given.by, against)
    has_failed = given.target == "elizabeth" and result not in ("kill", "reroll")
    offer_execution(table, given.execute, has_failed)
    return {"result": result, "margin": margin}
