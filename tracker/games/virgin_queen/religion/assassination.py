"""Assassination: RB 19.3."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.combat import card_dice, leaders
from tracker.games.virgin_queen.combat.forces import dice_if
from tracker.games.virgin_queen.powers import MaybeBy, count_use, full_game
from tracker.games.virgin_queen.religion import operatives
from tracker.games.virgin_queen.religion.espionage import (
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
    target_matters,
)
from tracker.games.virgin_queen.royals import roster, rulers
from tracker.games.virgin_queen.royals.mary import aids_assassin
from tracker.games.virgin_queen.state import BATTLE_RATING, CAPTIVE
from tracker.rules.battles import pools
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Choice, Faction, Given, Number, YesNo, answer_is, others
from tracker.rules.odds import Odds
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

# The Espionage table, on the reference card
ELIZABETH_DICE = 4
ELIZABETH_RATING = 2
RESULTS = {
    "kill": "the target dies",
    "discard": "the target lives, but his power loses a card",
    "reroll": "both sides roll again",
    "exposed": "the assassin's operative is neutralised",
    "backfires": "the target's power picks espionage effects",
}

UNNAMED = "leader"  # a target with no name
SOMEBODY = "other"  # and one who has died so

is_unnamed = answer_is("target", UNNAMED)


def is_leader(table: Table, given: Given) -> bool:
    return given.get("target") not in (None, "elizabeth")


def exposed_leaders(table: Table, given: Given) -> dict[str, leaders.Leader]:
    """List the other powers' army leaders who can be targets, which a captive cannot (RB 19.3)."""
    return {
        key: leader
        for key, leader in leaders.army_leaders(table).items()
        if leader.power != given.get("by") and not CAPTIVE.is_set(table, key)
    }


def targets(table: Table, given: Given) -> dict[str, str]:
    named = {key: leader.name for key, leader in exposed_leaders(table, given).items()}
    return {"elizabeth": "Elizabeth", **named, UNNAMED: "Any leader, with no name"}


def victims(table: Table, given: Given) -> dict[str, str]:
    """Name those whom an unnamed target can have been."""
    found = {
        key: leader.name
        for key, leader in exposed_leaders(table, given).items()
        if given.get("against") in (leader.power, None)
    }
    return found | {SOMEBODY: "Another leader"}


def targets_power(table: Table, given: Given) -> str | None:
    leader = leaders.every_leader(table).get(given.get("target", ""))
    return leader.power if leader else None


def power_matters(table: Table, given: Given) -> bool:
    return is_unnamed(table, given) and target_matters(table, given)


def known_rating(table: Table, given: Given) -> int | None:
    return BATTLE_RATING.get(table, given.get("target", UNNAMED))


def usual_rating(table: Table, given: Given) -> int | None:
    """Fill in a rating that was typed before. Only a leader with no name is taken to have none."""
    return 0 if is_unnamed(table, given) else known_rating(table, given)


class Plot(Inputs):
    by: MaybeBy = None
    cp: Annotated[str, Choice("CP spent", ("2", "3", "4"), "cost in CP", moves_on=True)]
    target: Annotated[str, Choice("Target", targets, "target", moves_on=True, lists_names=True)]
    against: Annotated[
        str | None, Faction("Against", others, fill=targets_power, stop_if=power_matters)
    ] = None
    rating: Annotated[
        int,
        Number(
            "Battle rating",
            high=9,
            when=is_leader,
            fill=usual_rating,
            help="As printed on his counter. A named leader's is asked only once",
            stop_if=lambda table, given: known_rating(table, given) is None,
        ),
    ]
    home: Annotated[
        bool,
        YesNo("At home", stop=True, when=is_leader, help="In a home space that his power controls"),
    ] = False
    mary: Annotated[
        bool,
        YesNo(
            "Mary's die",
            when=answer_is("target", "elizabeth"),
            fill=lambda table, given: aids_assassin(table) or None,
            stop_if=lambda table, given: not aids_assassin(table),
            help="+1 die while she is England's captive",
        ),
    ] = False
    informant: Annotated[bool, informant_field(attacker_and_defender)] = False


class Assassination(Contest, Plot):
    cryptography: Annotated[str, ciphers_field(attacker_and_defender)] = "none"
    who: Annotated[
        str, Choice("Who died", victims, "leader", asked=True, when=is_unnamed, lists_names=True)
    ] = SOMEBODY
    execute: Execute = False
    attacker_cards: Annotated[list[str], card_dice.plot_field("assassination")] = []

    def pools(self) -> tuple[Pool, Pool]:
        attack = pool(
            (int(self.cp), "CP"),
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


def victim_of(given: Assassination) -> str | None:
    """Give the target's id, if the players have named one."""
    victim = given.who if given.target == UNNAMED else given.target
    return None if victim == SOMEBODY else victim


def check_target(table: Table, given: Assassination, against: str | None) -> None:
    own_power = targets_power(table, given.as_dict())
    if own_power and own_power != against:
        raise Refusal(f"That leader belongs to {table.name(own_power)}.", "against")
    if against in powers.seatless(table):  # SB p. 12
        table.warn(f"{table.name(against)} has no player, so its leaders are no targets.")
    if given.target == "elizabeth" and rulers.is_dead(table, "elizabeth"):
        table.warn("Elizabeth is dead already.")


def report(table: Table, given: Assassination, against: str | None, result: str) -> None:
    """Log the attempt, and what the players must now do."""
    assassin = table.name(given.by) if given.by else "An assassin"
    defender = table.name(against) if against else "The target's power"
    victim = f"one of {defender}'s leaders" if against else "a leader"
    if key := victim_of(given):
        victim = targets(table, {})[key]
    if result == "kill":
        table.say(f"{assassin} assassinates {victim}, for 1 VP")
    elif result == "reroll":
        table.say(f"{assassin} nearly assassinates {victim}. Both sides roll again")
    else:
        table.say(f"{assassin} fails to assassinate {victim}")
    if result in ("kill", "discard"):
        table.say(f"{defender} discards a card")
    elif result == "backfires":
        table.say(f"The plot backfires. {defender} picks effects from the Espionage table")


def kill(table: Table, given: Assassination) -> None:
    points.grant(table, given.by, "assassination", 1)
    if given.target == UNNAMED and given.against and len(victims(table, given.as_dict())) > 1:
        table.offer("who", "Who was it? A royal's death has more effects.", SOMEBODY)
    victim = victim_of(given)
    if victim is None:
        return
    person = leaders.as_person(victim)
    rulers.record_death(table, person)
    if person not in roster.every_royal(table):
        table.show("Remove his counter. A power with no army leader gets its default next turn.")


def plot_odds(table: Table, given: Assassination) -> Odds:
    return margin_odds(table, given, attacker_and_defender(given.as_dict()), RESULTS)


@procedure("Assassination", offered=full_game, odds=plot_odds)
def assassination(table: Table, given: Assassination) -> Outcome:
    """Winning by 2 hits or more forces a discard. It kills if the lead is also more than the
    target's battle rating."""
    _, against = attacker_and_defender(given.as_dict())
    against = against or targets_power(table, {"target": given.who})
    check_attempt(table, given.by, against)
    check_target(table, given, against)
    if given.target not in (UNNAMED, "elizabeth") and "rating" in (table.narration.inputs or {}):
        BATTLE_RATING.set(table, given.target, to=given.rating)
    card_dice.use(table, "attacker", given.attacker_cards, given.by)
    dice = given.pools_with_cards(table, (given.by, against))
    scored, taken = pools.contest(table, given, dice, (given.by, against))
    margin = scored.hits - taken.hits
    result = given.result(margin)
    if result != "reroll":
        count_use(table, given.by, "assassinations", "assassination")
    if result in ("kill", "discard"):
        powers.move_cards(table, against, None, 1)
    report(table, given, against, result)
    if result == "kill":
        kill(table, given)
    elif result == "exposed" and not operatives.neutralise(table, given.by, against):
        table.show("Any informant that the assassin has on that power is neutralised.")
    has_failed = given.target == "elizabeth" and result not in ("kill", "reroll")
    offer_execution(table, given.execute, has_failed)
    return {"result": result, "margin": margin}
