"""Maria's battle: who may fight, the retreat, and the victory markers that follow (RB 11)."""

from typing import Annotated, Any

from tracker import words
from tracker.games.maria import powers
from tracker.games.maria.combat import battle_boxes
from tracker.games.maria.combat.hands import PACK
from tracker.games.maria.politics.saxony import Shift, offer_shift, orders_after_shift
from tracker.games.maria.state import LAST_WINNER
from tracker.games.maria.troops.armies import ARMIES
from tracker.rules.armies import combat, stacks
from tracker.rules.armies.generals import all_generals, enemies_first
from tracker.rules.armies.stacks import Army, Defeat, stack_field
from tracker.rules.battles import boards
from tracker.rules.duel.cards import Card, cards_field, opponent
from tracker.rules.duel.play import MARGIN
from tracker.rules.fields import Choice, Force, Given
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.board import Afterthought
from tracker.state.table import Table

TROOPS_PER_MARKER = 3  # RB 16
MAY_CHANGE_MAPS = ("france", "austria")  # RB 11.2
RETREATS = {"yes": "yes", "no": "no", "partner": "partner cannot follow"}
RETREAT_SYNONYMS = {"open": "yes", "blocked": "no", "parted": "partner"}


class Retreat(Choice):
    """Whether the loser can retreat. It also takes the words that earlier releases stored."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        synonyms = words.matches(text, {word: word for word in RETREAT_SYNONYMS})
        return super().parse(RETREAT_SYNONYMS[synonyms[0]] if synonyms else text, table, given)


RETREAT = Retreat(
    "Loser can retreat",
    RETREATS,
    help="With no path, the loser loses all. So does a partner who may not change maps",
)


class Battle(Inputs):
    attacker: Annotated[Force, stack_field(ARMIES, "Attacker", all_generals)]
    defender: Annotated[Force, stack_field(ARMIES, "Defender", enemies_first)]
    cards: Annotated[list[Card], cards_field(PACK)] = []
    retreat: Annotated[str, RETREAT] = "yes"
    margin: Annotated[int | None, MARGIN] = None
    saxony: Shift = None


def check_sides(table: Table, armies: list[Army]) -> None:
    if powers.allied(table, *combat.powers_of(armies)):
        table.warn("These two are on the same side.")
    for army in armies:
        stacked = [general.power for general in army]
        if not powers.allied(table, stacked[0], stacked[-1]):
            table.warn(f"{table.names(stacked)} do not co-operate now.")
    for power in sorted({general.power for army in armies for general in army}):
        if powers.is_neutral(table, power):  # RB 19.4
            table.warn(f"{table.name(power)} is neutral, and neutral generals do not fight.")


def defeat(army: Army, margin: int, can_retreat: str) -> Defeat:
    """Work out a defeat. A general who cannot retreat all the way loses all troops (RB 11.2)."""
    partners = [general for general in army if general.power not in MAY_CHANGE_MAPS]
    stranded = {"yes": [], "no": list(army), "partner": partners}
    return stacks.defeat(army, margin, stranded[can_retreat])


def vp_of(result: Defeat) -> int:
    """1 VP for every 3 troops lost, and at least 1 if a general is removed (RB 16)."""
    least = 1 if result.removed else 0
    return max(least, result.lost // TROOPS_PER_MARKER)


@procedure("Battle", battle=True, odds=lambda table, given: combat.cover_odds(table, PACK, given))
def battle(table: Table, given: Battle) -> Outcome:
    """Follows a combat card by card, then applies losses, retreat and victory markers."""
    armies = combat.draw_up(table, given)
    boards.current(table).deciders["saxony"] = "austria"
    if not table.standalone:
        check_sides(table, armies)
    score, loser = combat.fight(table, PACK, armies, given)
    if not score:
        return combat.end_in_draw(table, armies) | {"vp": 0}
    margin = abs(score)
    result = defeat(armies[loser], margin, given.retreat)
    vp = vp_of(result) if powers.advanced(table) else 0  # RB 14
    outcome = combat.end_in_defeat(table, armies, loser, margin, result, f"{vp} VP" if vp else "")
    offer_no_retreat(table, armies[loser], margin, result)
    fighters = combat.powers_of(armies)
    LAST_WINNER.set(table, to=fighters[opponent(loser)])
    if vp:
        move_markers(table, fighters[opponent(loser)], fighters[loser], vp, given.saxony)
    return outcome | {"vp": vp_of(result)}


def move_markers(table: Table, victor: str, beaten: str, vp: int, saxony: str | None) -> None:
    """Move both sides' victory markers (RB 16), and offer Austria any shift of Saxony."""
    loser = powers.major_of(table, beaten)
    boards.remind(table, battle_boxes.move_markers(table, powers.major_of(table, victor), vp))
    boards.remind(table, battle_boxes.move_markers(table, loser, -vp))
    side_before = powers.saxon_side(table)
    offer_shift(table, loser, vp, saxony)
    if powers.saxon_side(table) != side_before:
        boards.current(table).orders += orders_after_shift(table)


def offer_no_retreat(table: Table, army: Army, margin: int, result: Defeat) -> None:
    """Let the players say afterwards that the loser found no path (RB 11.2)."""
    labels = {"no": "Cannot retreat", "partner": "Partner cannot follow to the other map"}
    results = [result]
    for answer, label in labels.items():
        other = defeat(army, margin, answer)
        if other.lost > result.lost and other not in results:
            results.append(other)
            inputs = {"retreat": answer}
            if vp_of(other) != vp_of(result):
                inputs["saxony"] = ""  # the shift is longer, so Austria decides again
            boards.current(table).afterthoughts.append(Afterthought(label, inputs))
