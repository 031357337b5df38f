"""A deal between two powers, with all that they agree on in one entry: RB 9.1 and 9.2."""

from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.combat import captives, leaders
from tracker.games.virgin_queen.diplomacy import gifts, wars
from tracker.games.virgin_queen.keys import changes
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.royals import betrothals, roster
from tracker.games.virgin_queen.state import ALLIANCE, CAPTIVE, PEACE_MADE
from tracker.rules import once
from tracker.rules.fields import (
    Choice,
    Each,
    Faction,
    Force,
    Given,
    Lookup,
    Units,
    others,
    usually,
)
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

TERMS = ("peace", "alliance", "gift", "loan", "key", "captive", "marriage")
END_ALLIANCE = "end-alliance"


def partners(table: Table, given: Given) -> list[str]:
    return [given[side] for side in ("by", "with_") if side in given]


def possible_terms(table: Table, given: Given) -> tuple[str, ...]:
    both = partners(table, given)
    return (*TERMS, END_ALLIANCE) if len(both) == 2 and wars.allied(table, *both) else TERMS


def agreed(term: str) -> Lookup[bool]:
    """Make a field appear once the players have chosen this term."""
    return lambda table, given: term in given.get("terms", ())


def has_counted_gift(table: Table, given: Given) -> bool:
    has_unnamed_key = agreed("key")(table, given) and "key" not in given
    return has_unnamed_key or agreed("gift")(table, given)


def captor(table: Table, given: Given) -> str | None:
    return next((captives.captor(table, leader) for leader in given.get("leader", ())), None)


def captives_power(table: Table, given: Given) -> str | None:
    return next((captives.power_of(table, leader) for leader in given.get("leader", ())), None)


def keys_to_cede(table: Table, given: Given) -> dict[str, str]:
    """Name the keys that either power holds, or may hold."""
    holders = (None, *partners(table, given))
    return {
        key: name for key, name in KEYS.names(table).items() if KEYS.holder(table, key) in holders
    }


def their_royals(kind: str) -> Lookup[dict[str, str]]:
    """Offer the two powers' free royals from the printed table "grooms" or "brides"."""

    def options(table: Table, given: Given) -> dict[str, str]:
        both = partners(table, given)
        if kind == "brides" and "groom" in given:
            both = [each for each in both if each != roster.printed(table, given["groom"]).power]
        free = betrothals.free_among(kind)(table, given)
        return {key: name for key, name in free.items() if roster.printed(table, key).power in both}

    return options


class Deal(Inputs):
    """The two powers and the kinds of terms. A term's own fields show once it is chosen."""

    leader: Annotated[
        list[str], Choice("Captives returned", captives.held, "captive", many=True, asked=True)
    ] = []
    by: Annotated[str, Faction("Power", fill=captor, moves_on=True)]
    with_: Annotated[str, Faction("With", others, fill=captives_power, moves_on=True)]
    terms: Annotated[
        list[str],
        Choice(
            "They agree on",
            possible_terms,
            "term",
            many=True,
            stop=True,
            help="One or more, as in: p a g. Gifts are cards, treasures and mercenaries",
        ),
    ] = []
    key: Annotated[
        list[str],
        Choice(
            "Keys ceded",
            keys_to_cede,
            "key of theirs called",
            many=True,
            asked=True,
            lists_names=True,
            stop_if=agreed("key"),
            help="Each goes to the other power. Leave it empty to give only a number",
        ),
    ] = []
    from_: changes.HeldBy = None
    was_unrest: changes.WasInUnrest = None
    gives: Annotated[
        dict[str, Force],
        Each(
            Units(
                "gives",
                gifts.GIVABLE,
                "kind of gift",
                letters=(("k", "key"),),
                usual=usually(None),
                asked=True,
                stop_if=has_counted_gift,
                help="As in: 2 cards, 4 mercenaries, 1 space. Or leave it empty",
            ),
            partners,
            suffix="-gives",
        ),
    ]
    lends: Annotated[
        dict[str, Force],
        Each(
            Units(
                "lends",
                gifts.LENDABLE,
                asked=True,
                stop_if=agreed("loan"),
                help="As in: 2 ships, 1 naval leader. Or leave it empty",
            ),
            partners,
            suffix="-lends",
        ),
    ]
    groom: Annotated[
        str | None,
        betrothals.FreeRoyal(
            "Groom",
            their_royals("grooms"),
            "groom of these two powers",
            asked=True,
            stop_if=agreed("marriage"),
            help="Leave it empty to give only the ratings, after the deal",
        ),
    ] = None
    bride: Annotated[
        str,
        betrothals.FreeRoyal(
            "Bride", their_royals("brides"), "bride of the other power", when=betrothals.is_by_name
        ),
    ]
    ratings: Annotated[
        list[int],
        betrothals.Ratings(
            "Eligibility",
            high=9,
            when=betrothals.is_by_name,
            fill=betrothals.present_ratings,
            stop_if=betrothals.ratings_in_doubt,
            help="His and hers, as in 32",
        ),
    ]

    def other(self, power: str) -> str:
        return self.with_ if power == self.by else self.by


def make_peace(table: Table, pair: tuple[str, str]) -> None:
    wars.check_peace(table, pair)
    wars.set_war(table, pair, is_on=False, field="terms")
    PEACE_MADE.set(table, *pair, to=table.turn)
    table.say(f"{table.names(pair)} make peace")


def make_alliance(table: Table, pair: tuple[str, str]) -> None:
    both = table.names(pair)
    key = f"alliance/{pair[0]}/{pair[1]}"
    is_repeat = ALLIANCE.get(table, *pair)
    once.record(table, key, f"The alliance of {both}", table.turn, "terms", already=is_repeat)
    wars.check_alliance(table, pair)
    ALLIANCE.set(table, *pair, to=True)
    table.say(f"{both} are allies until winter")


def cede_keys(table: Table, given: Deal) -> None:
    for key in dict.fromkeys(given.key):
        changes.establish(table, key, given.from_, given.was_unrest)
        holder = KEYS.on_record(table, key).holder
        if holder not in (given.by, given.with_):
            raise Refusal(f"Neither power holds {KEYS.name(table, key)}.", "key")
        taker = given.other(holder)
        table.say(f"{table.name(taker)} is ceded {changes.hand_over(table, key, taker)}")
    if given.key:
        table.show(gifts.WHICH_SPACES)


def return_captives(table: Table, given: Deal) -> None:
    """Send home the leaders who are named, or else the only one whom either holds of the other."""
    held = captives.held_by(table, given.by, given.with_)
    held += captives.held_by(table, given.with_, given.by)
    if not given.leader and not held:
        raise Refusal("Neither holds a leader of the other.", "terms")
    if not given.leader and len(held) > 1:
        raise Question("Say which leaders are returned.", "leader")
    for leader in dict.fromkeys(given.leader or held):
        name = leaders.name_of(table, leader)
        holder = CAPTIVE.get(table, leader) or ""
        if holder not in (given.by, given.with_):
            raise Refusal(f"It is {table.name(holder)} that holds {name}.", "leader")
        CAPTIVE.set(table, leader, to=None)
        table.settle(f"release-{leader}")
        table.say(f"{table.name(holder)} frees {name}, who goes to his capital")


def check_terms(given: Deal) -> None:
    """Ask for what a chosen term still lacks, so that none is dropped unnoticed."""
    kinds = {kind for gift in given.gives.values() for kind in gift}
    if "gift" in given.terms and not kinds:
        raise Question("Say what one of them gives.", f"{given.by}-gives")
    if "key" in given.terms and not given.key and kinds.isdisjoint(gifts.KEY_KINDS):
        raise Question("Name the key, or type 1 key as what its holder gives.", "key")
    if "loan" in given.terms and not given.lends:
        raise Question("Say what one of them lends.", f"{given.by}-lends")
    if not (given.terms or kinds or given.lends or given.key or given.leader or given.groom):
        raise Question(f"Say what they agree on: {words.series(TERMS, 'or')}.", "terms")


def without_zeros(by_power: dict[str, Force]) -> dict[str, Force]:
    counted = {
        power: {kind: count for kind, count in things.items() if count}
        for power, things in by_power.items()
    }
    return {power: things for power, things in counted.items() if things}


@procedure(
    "Deal between two powers",
    offered=lambda table: powers.full_game(table) or captives.any_held(table),
    synonyms=("peace", "alliance", "release"),
    implies={
        "peace": {"terms": "peace"},
        "alliance": {"terms": "alliance"},
        "release": {"terms": "captive"},
    },
)
def deal(table: Table, given: Deal) -> None:
    """Records peace, an alliance, gifts, loaned ships, ceded keys, freed captives and a marriage,
    in any mix."""
    given = given.changed(gives=without_zeros(given.gives), lends=without_zeros(given.lends))
    check_terms(given)
    pair = powers.pair(table, given.by, given.with_)
    wars.check_league(table, pair)
    if "peace" in given.terms:
        make_peace(table, pair)
    if END_ALLIANCE in given.terms:
        ALLIANCE.set(table, *pair, to=False)
        table.say(f"{table.names(pair)} are no longer allies")
    if "alliance" in given.terms:
        make_alliance(table, pair)
    cede_keys(table, given)
    for giver, gift in given.gives.items():
        gifts.give(table, giver, given.other(giver), gift)
    for lender, loan in given.lends.items():
        gifts.lend(table, lender, given.other(lender), loan)
    if given.leader or "captive" in given.terms:
        return_captives(table, given)
    elif "peace" in given.terms:
        captives.offer_returns(table, *pair)
    if given.groom:
        couple = betrothals.named_couple(table, given.groom, given.bride, given.ratings)
        betrothals.agree_match(table, couple)
    elif "marriage" in given.terms:
        table.say(f"{table.names(pair)} agree on a marriage")
        text = f"The betrothal that {table.names(pair)} agreed"
        table.follow_up(f"betrothal-{'-'.join(pair)}", text, "betroth", "step", groom="")
