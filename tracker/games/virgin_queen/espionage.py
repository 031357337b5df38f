"""Intelligence, assassination and the English Catholic Rebellion."""

from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import mary, operatives, points, powers, rulers, science, victory
from tracker.games.virgin_queen.forces import Source, dice_if
from tracker.games.virgin_queen.mary import aids_assassin, aids_rebellion
from tracker.games.virgin_queen.powers import MaybeBy, full_game, use_mark
from tracker.games.virgin_queen.state import ALLIANCE, CIPHER_KEY, INFORMANT, JESUITS
from tracker.rules import pools
from tracker.rules.fields import Choice, Faction, Given, Lookup, Number, YesNo, others
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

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

EFFECTS = ("informant", "jesuit", "hand", "discard")  # of intelligence
FEWEST_TO_DISCARD = 3

# Victims whose death the tracker follows, by power
NOTABLES = {
    "spain": {"don-john": "Don John"},
    "england": {"leicester": "Leicester"},
    "france": {"henry": "Henry III"},
    "protestant": {"navarre": "Henry of Navarre", "william": "William of Orange"},
}
NO_NOTABLE = "other"

# Inputs that the campaign fills in, each with the value that adds no dice
NO_DICE = {"informant": False, "mary": False, "jesuits": 0, "cryptography": "none"}

Sides = tuple[str | None, str | None]  # the attacker and the defender


def sides_of_plot(given: Given) -> Sides:
    against = "england" if given.get("target") == "elizabeth" else given.get("against")
    return given.get("by"), against


def sides_of_rebellion(given: Given) -> Sides:
    return "spain", "england"


def known_informant(sides: Callable[[Given], Sides]) -> Lookup[object]:
    return lambda table, given: operatives.has_informant(table, *sides(given)) or None


def known_ciphers(sides: Callable[[Given], Sides]) -> Lookup[object]:
    def fill(table: Table, given: Given) -> str | None:
        for side, power in zip(pools.SIDES, sides(given), strict=True):
            if science.has_bonus(table, power, "cryptography"):
                return side
        return None

    return fill


def informant_field(sides: Callable[[Given], Sides]) -> YesNo:
    return YesNo("Informant", stop=True, help="+2 dice", fill=known_informant(sides))


def ciphers_field(sides: Callable[[Given], Sides]) -> Choice:
    holders = ("none", "attacker", "defender", "both")
    return Choice("Cryptography", holders, help="+1 die", fill=known_ciphers(sides))


def target_matters(table: Table, given: Given) -> bool:
    """Whether the tracker knows of anything that depends on who is attacked."""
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


def begin(table: Table, by: str | None, against: str | None) -> None:
    operatives.check_may_spy(table, by)
    for owner, target in CIPHER_KEY.all(table):
        if {owner, target} == {by, against}:
            table.show(f"{table.name(owner)} has the cipher key of {table.name(target)}.")


Attempt = TypeVar("Attempt", "Assassination", "Rebellion")


def as_rolled(table: Table, given: Attempt) -> Attempt:
    """Dice that were rolled without a bonus which the campaign filled in stand, with a warning."""
    filled = {key: none for key, none in NO_DICE.items() if key in (table.narration.filled or ())}
    without = given.changed(**filled)
    if fits_dice(given) or not fits_dice(without):
        return given
    due = words.series([each.describe(side) for side, each in zip(pools.SIDES, given.pools(), strict=True)])
    table.warn(f"Too few dice were rolled. Due to the {due}.")
    return without


def fits_dice(given: "Assassination | Rebellion") -> bool:
    typed = (given.attacker_rolls, given.defender_rolls)
    pairs = zip(typed, given.pools(), strict=True)
    return all(faces is None or len(faces) == each.size for faces, each in pairs)


def offer_execution(table: Table, is_chosen: bool, has_failed: bool) -> None:
    """RB 23.3."""
    if has_failed and mary.status(table) == "captured":
        table.offer("execute", "England may now execute Mary, for -1 VP.", "no")
    elif is_chosen:
        table.warn("Mary is executed only as a captive, and after an attempt that fails.")
    if is_chosen:
        mary.execute(table)


def margin_odds(given: "Assassination | Rebellion", results: Iterable[str]) -> Odds:
    worlds = (
        (weight, (given.result(attacker_hits - defender_hits),))
        for weight, attacker_hits, defender_hits in pools.pairs(*given.pools())
    )
    return tally(worlds, list(results))


# Intelligence: RB 19.1


def has_cryptography(table: Table, given: Given) -> bool | None:
    return science.has_bonus(table, given.get("by"), "cryptography") or None


class Intelligence(Inputs):
    by: MaybeBy = None
    against: Against = None
    informant: Annotated[bool, informant_field(sides_of_plot)] = False
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Dice")] = None
    attacker_hits: Annotated[int | None, pools.hits("Or hits")] = None
    cryptography: Annotated[bool, YesNo("Cryptography", help="+1 die", fill=has_cryptography)] = False
    take: Annotated[list[str], Choice("Effects", EFFECTS, "effect", many=True, asked=True)] = []

    def pool(self) -> Pool:
        return pool((2, "base"), informant_dice(self.informant), cipher_die(self.cryptography))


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
        operatives.remove_jesuits(table, 1)
    if "discard" in taken and given.against:
        if thrown.faces is not None and 6 not in thrown.faces:
            table.warn("A discard needs a 6.")
        is_counted = table.keeps(given.against, "hand")
        held = table.count(given.against, "hand") + table.count(given.against, "home")
        if is_counted and held < FEWEST_TO_DISCARD:
            table.warn(f"A discard needs a hand of {FEWEST_TO_DISCARD}.")
        powers.move_cards(table, given.against, None, 1)
        table.say(f"{table.name(given.against)} discards a card")


@procedure("Gain intelligence", offered=full_game, odds=lambda table, given: given.pool().odds())
def intelligence(table: Table, given: Intelligence) -> Outcome:
    """Each hit buys a different effect."""
    begin(table, given.by, given.against)
    table.show(given.pool().describe("Attacker"))
    thrown = pools.throw(table, given, "attacker", given.pool(), given.by)
    if thrown.hits:
        effects = ["neutralise an operative", "see the hand"]
        if thrown.faces is None or 6 in thrown.faces:
            effects.append("with a 6, force a discard from a hand of 3 or more")
        table.show(f"Each effect once: {'; '.join(effects)}.")
        if given.against:
            table.offer("take", f"One for each hit: {words.series(EFFECTS, 'or')}.")
    table.say(f"Intelligence: {words.count(thrown.hits, 'hit')}")
    take_effects(table, given, thrown)
    return {"hits": thrown.hits}


# Assassination: RB 19.3


def is_leader(table: Table, given: Given) -> bool:
    return given.get("target") == "leader"


def is_elizabeth(table: Table, given: Given) -> bool:
    return given.get("target") == "elizabeth"


def notables(table: Table, given: Given) -> dict[str, str]:
    """Those who are still alive, of the power attacked if that is known."""
    found = {
        person: name
        for power, people in NOTABLES.items()
        for person, name in people.items()
        if given.get("against") in (power, None) and not rulers.is_dead(table, person)
    }
    return found | {NO_NOTABLE: "Another leader"}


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
        YesNo("Mary's die", stop=True, when=is_elizabeth, fill=lambda table, given: aids_assassin(table) or None),
    ] = False
    informant: Annotated[bool, informant_field(sides_of_plot)] = False


class Assassination(Throws, Plot):
    cryptography: Annotated[str, ciphers_field(sides_of_plot)] = "none"
    who: Annotated[str, Choice("Who died", notables, "leader", asked=True, when=is_leader)] = NO_NOTABLE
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
    if given.against and len(notables(table, given.as_dict())) > 1:
        table.offer("who", "Was it a royal or a ruler?", NO_NOTABLE)
    if given.who != NO_NOTABLE:
        rulers.record_death(table, given.who)


@procedure("Assassination", offered=full_game, odds=lambda table, given: margin_odds(given, PLOTS))
def assassination(table: Table, given: Assassination) -> Outcome:
    """A margin of 2 forces a discard, and kills if it also beats the target's battle rating."""
    against = "england" if given.target == "elizabeth" else given.against
    begin(table, given.by, against)
    if against in powers.seatless(table):  # SB p. 12
        table.warn(f"{table.name(against)} has no player, so its leaders are no targets.")
    if given.target == "elizabeth" and rulers.is_dead(table, "elizabeth"):
        table.warn("Elizabeth is dead already.")
    given = as_rolled(table, given)
    scored, taken = pools.contest(table, given, given.pools(), (given.by, against))
    margin = scored.hits - taken.hits
    result = given.result(margin)
    if result != "reroll":
        use_mark(table, given.by, "assassinations", "assassination")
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


# The English Catholic Rebellion: RB 19.4


class Rising(Inputs):
    cp: Annotated[int, Number("CP spent", 3, 5)]
    jesuits: Annotated[int, Number("Jesuits", high=9, stop=True, fill=lambda table, given: JESUITS.get(table) or None)] = 0
    mary: Annotated[bool, YesNo("Mary's dice", stop=True, help="+3", fill=lambda table, given: aids_rebellion(table) or None)] = False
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


class Rebellion(Throws, Rising):
    cryptography: Annotated[str, ciphers_field(sides_of_rebellion)] = "none"
    lost: Annotated[int, Number("Jesuits lost", high=operatives.ALL_JESUITS, asked=True)] = 0
    execute: Execute = False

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


def follow_rebellion(table: Table, result: str) -> None:
    if result == "card-lost":
        table.add("spain", "cards", -1)
    elif result == "exposed":
        operatives.neutralise(table, "spain", "england")
        if jesuits := JESUITS.get(table):
            table.offer("lost", "How many Jesuits does the Espionage table remove?", str(jesuits))
    elif result in ("conversions", "rebellion"):
        event = "english" if result == "rebellion" else "catholic"
        inputs = {"by": "spain", "named": event, "in": "england"}
        table.follow_up("england-1", "Conversions in England", "conversion", "step", **inputs)
        if result == "rebellion":
            table.follow_up("england-2", "The rising in England", "rising", "step")
    elif result == "victory":
        victory.check_sudden(table, by_rebellion=True)


@procedure(
    "English Catholic Rebellion",
    offered=full_game,
    odds=lambda table, given: margin_odds(given, REVOLTS),
)
def catholic_rebellion(table: Table, given: Rebellion) -> Outcome:
    """Spain's attempt, which uses up its assassination. A margin of 4 wins the game."""
    if table.finished:
        raise Refusal("The game is over.")
    begin(table, "spain", "england")
    if ALLIANCE.get(table, *powers.pair(table, "spain", "england")):
        table.warn("Spain may not attempt this while England is its ally.")
    given = as_rolled(table, given)
    scored, taken = pools.contest(table, given, given.pools(), ("spain", "england"))
    margin = scored.hits - taken.hits
    result = given.result(margin)
    use_mark(table, "spain", "assassinations", "assassination")
    table.say(f"Catholic Rebellion, hits {scored.hits} to {taken.hits}: {REVOLTS[result]}")
    follow_rebellion(table, result)
    operatives.remove_jesuits(table, given.lost)
    offer_execution(table, given.execute, has_failed=result not in ("victory", "rebellion"))
    return {"result": result, "margin": margin}
