"""The dice that combat and response cards give to a battle or a plot: RB 6.1.

A card is named in that form, or is played as a response just before it. Either way it counts once.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tracker.errors import Question
from tracker.games.virgin_queen.cards.deck import CARDS, leave_hand
from tracker.games.virgin_queen.cards.event_data import Dice, described, every_card
from tracker.games.virgin_queen.powers import acting, only_enemy
from tracker.games.virgin_queen.state import DICE_CARD
from tracker.rules.battles.pools import SIDES, USUAL_HITS, Pool
from tracker.rules.fields import Choice, Given
from tracker.rules.named.deck import CardField, card_field
from tracker.state.table import Table


def dice_of(card: str) -> Dice:
    dice = described(card).dice
    assert dice is not None
    return dice


def cards_for(table: Table, form: str, side: str) -> dict[str, str]:
    return {
        number: CARDS.name(table, number)
        for number, card in every_card().items()
        if card.dice and form in card.dice.in_ and card.dice.side in (side, "either")
    }


def side_of(table: Table, given: Given, card: str) -> str | None:
    """Say which side a card that was just played helps. A third power has to say (RB 16.2)."""
    power = DICE_CARD.get(table, card)
    if power == given.get("by") or dice_of(card).side == "attacker":
        return "attacker"
    if power == given.get("against") or given.get("abroad") or given.get("foreign"):
        return "defender"
    if not given.get("against") and CARDS.kind(table, card) == "combat":
        return "defender"  # RB 6.1: its player has units in the battle
    return given.get("helps")


def in_doubt(table: Table, form: str, given: Given) -> list[str]:
    """List the cards that were just played for a battle, and may help either side."""
    waiting = [card for card in DICE_CARD.all(table) if form in dice_of(card).in_]
    return [card for card in waiting if side_of(table, given, card) is None]


def helps_field(form: str) -> Choice:
    """Make the input for a third power's card. It precedes the powers, so it takes the usual."""

    def is_needed(table: Table, given: Given) -> bool:
        by = {"by": acting(table, given)}
        return bool(in_doubt(table, form, {**by, "against": only_enemy(table, by), **given}))

    return Choice("The card helps", SIDES, asked=True, stop_if=is_needed)


def cards_field(form: str, side: str, is_for_plot: bool = False) -> CardField:
    """Make the input for one side's cards, filled with those that were just played for it.

    In a plot every card helps the attacker, whoever plays it.
    """

    def just_played(table: Table, given: Given) -> list[str] | None:
        waiting = [card for card in DICE_CARD.all(table) if card in cards_for(table, form, side)]
        found = [card for card in waiting if is_for_plot or side_of(table, given, card) == side]
        return found or None

    return card_field(
        lambda table: cards_for(table, form, side),
        f"{side.capitalize()}'s cards",
        many=True,
        fill=just_played,
        help="By number or name. Each gives its dice, and is recorded as played",
    )


def plot_field(form: str) -> CardField:
    """Make the input for the cards in a plot. They are entered as responses, before it."""
    field = cards_field(form, "attacker", is_for_plot=True)
    return replace(field, label="Cards", asked=True)


def with_source(dice: Pool, count: int, why: str, hitting: range) -> Pool:
    before = dice.hitting or (USUAL_HITS,) * len(dice.sources)
    return replace(dice, sources=(*dice.sources, (count, why)), hitting=(*before, hitting))


def faces_from(lowest: int | None) -> range:
    return range(lowest, 7) if lowest else USUAL_HITS


def with_cards(
    table: Table, dice: Pool, cards: Sequence[str], circumstances: Collection[str | None] = ()
) -> Pool:
    """Add the dice of one side's cards. Its power counts among the circumstances.

    A card that was just played goes by its own player, who may be that power's ally.
    """
    for card in cards:
        gives = dice_of(card)
        facts = set(circumstances)
        if player := DICE_CARD.get(table, card):
            facts = facts.difference(table.factions) | {player}
        is_better = any(each in facts for each in gives.better_if)
        count = (is_better and gives.better_n) or gives.n
        hitting = faces_from(gives.better_hit_on if is_better else None)
        if count:
            dice = with_source(dice, count, CARDS.name(table, card), hitting)
    for card in cards:
        if lowest := dice_of(card).all_hit_on:
            dice = replace(dice, hitting=(faces_from(lowest),) * len(dice.sources))
    return dice


def against_cards(table: Table, dice: Pool, enemys_cards: Sequence[str]) -> Pool:
    """Double a side's dice if a card of its enemy's calls for that."""
    for card in enemys_cards:
        if dice_of(card).doubles_enemy:
            dice = with_source(dice, dice.size, f"for {CARDS.name(table, card)}", USUAL_HITS)
    return dice


def wins_by_numbers(cards: Sequence[str]) -> bool:
    return any(dice_of(card).wins_by_numbers for card in cards)


def use_in_battle(table: Table, form: str, given: Given) -> None:
    """Record both sides' cards as played, once it is known whom each of them helps."""
    named = [*given["attacker_cards"], *given["defender_cards"]]
    for card in in_doubt(table, form, given):
        if card not in named:
            whose = f"{table.name(DICE_CARD.all(table)[card])}'s {CARDS.name(table, card)}"
            raise Question(f"Which side does {whose} help?", "helps")
    use(table, "attacker", given["attacker_cards"], given.get("by"))
    use(table, "defender", given["defender_cards"], given.get("against"))


def use(table: Table, side: str, cards: Sequence[str], power: str | None) -> None:
    """Record one side's cards as played, unless they were entered just before."""
    for card in [] if table.standalone else cards:
        if DICE_CARD.is_set(table, card):
            DICE_CARD.set(table, card, to=None)
            continue
        if power is None:
            raise Question("Say who plays that card.", "by" if side == "attacker" else "against")
        CARDS.play(table, card, power, "for its dice", field=f"{side}-cards")
        leave_hand(table, power, is_home=CARDS.kind(table, card) == "home")
        table.say(f"{table.name(power)} plays {CARDS.name(table, card)} for its dice")
