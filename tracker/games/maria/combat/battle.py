"""The battle procedure: reads the armies, plays the cards out and applies what follows."""

from dataclasses import replace
from typing import Annotated

from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED
from tracker.games.maria import powers
from tracker.games.maria.combat import battle_boxes, board, duel, fields, sightings
from tracker.games.maria.combat.board import standing
from tracker.games.maria.combat.duel import ATTACKER, DEFENDER, Army, Card, Defeat, opponent
from tracker.games.maria.combat.hands import chance_of_enough, hand_odds
from tracker.games.maria.politics.saxony import Shift, offer_shift, orders_after_shift
from tracker.games.maria.powers import MOST_TROOPS
from tracker.games.maria.state import AWAY, LAST_WINNER, RETREATED
from tracker.games.maria.troops import strengths
from tracker.rules.battles import boards
from tracker.rules.battles.pools import SIDES
from tracker.rules.fields import Force, Lookup, Number, Options, Units
from tracker.rules.odds import Odds, percent
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

REPLIES_SHOWN = (5, 10, 20)  # the odds say how likely the other side is to cover these gaps


def power_of(table: Table, general_id: str) -> str:
    return powers.generals(table)[general_id].power


def stack(label: str, kinds: Lookup[Options]) -> Units:
    text = "One or two generals: fr sc. With no army sheet, add troops: fr3 sc1"
    return Units(
        label, kinds, "general", most=MOST_TROOPS, bare=UNCOUNTED, owner=power_of, help=text
    )


class Battle(Inputs):
    attacker: Annotated[Force, stack("Attacker", powers.all_generals)]
    defender: Annotated[Force, stack("Defender", powers.enemies_first)]
    cards: Annotated[list[Card], fields.CARDS] = []
    retreat: Annotated[str, fields.RETREAT] = "yes"
    margin: Annotated[
        int | None,
        Number(
            "Or final score", -99, 99, help="In place of the cards: below 0 if the attacker lost"
        ),
    ] = None
    saxony: Shift = None


def untyped_troops(table: Table, general: powers.General, key: str) -> int:
    if table.keeps(general.power, general.id):
        return table.count(general.power, general.id)
    if total := strengths.lone_troops(table, general):
        return total
    raise Refusal(f"Put {general.name}'s troops after his name, as in {general.id}:5.", key)


def read_army(table: Table, force: Force, key: str) -> Army:
    """Read one side's generals, commander first, with troops as typed or from their sheet."""
    if not 1 <= len(force) <= 2:
        raise Refusal(f"A stack has one or two generals, not {len(force)}.", key)
    known = powers.generals(table)
    present = sorted((known[each] for each in force), key=lambda general: general.rank)  # RB 6
    if not powers.may_stack(present[0].power, present[-1].power):
        names = table.names(general.power for general in present)
        raise Refusal(f"{names} do not co-operate, so their generals cannot stack.", key)
    army: Army = {}
    for general in present:
        troops = force[general.id]
        if troops == UNCOUNTED:
            troops = untyped_troops(table, general, key)
        if troops < 1:
            raise Refusal(f"{general.name} needs at least 1 troop to fight.", key)
        army[general] = troops
    return army


def read_armies(table: Table, given: Battle) -> list[Army]:
    return [
        read_army(table, given.attacker, "attacker"),
        read_army(table, given.defender, "defender"),
    ]


def commander(army: Army) -> powers.General:
    return next(iter(army))


def check_sides(table: Table, armies: list[Army]) -> None:
    attackers = {general.power for general in armies[ATTACKER]}
    defenders = {general.power for general in armies[DEFENDER]}
    if attackers & defenders:
        raise Refusal(f"{table.names(attackers & defenders)} cannot fight itself.", "defender")
    if table.standalone:
        return
    if powers.allied(table, commander(armies[ATTACKER]).power, commander(armies[DEFENDER]).power):
        table.warn("These two are on the same side.")
    for army in armies:
        stacked = [general.power for general in army]
        if not powers.allied(table, stacked[0], stacked[-1]):
            table.warn(f"{table.names(stacked)} do not co-operate now.")
    for power in sorted(attackers | defenders):
        if powers.is_neutral(table, power):  # RB 19.4
            table.warn(f"{table.name(power)} is neutral, and neutral generals do not fight.")
    for general in (*armies[ATTACKER], *armies[DEFENDER]):
        if AWAY.get(table, general.id):
            table.warn(f"{general.name} is recorded as off the board.")
        if RETREATED.get(table, general.id) == this_phase(table):  # RB 11.1
            table.warn(f"{general.name} has retreated, and fights no more in this phase.")


def this_phase(table: Table) -> str:
    return f"{table.turn} {table.step.id}"


def describe(army: Army) -> str:
    return " + ".join(f"{general.name} {troops}" for general, troops in army.items())


def fight(table: Table, armies: list[Army], given: Battle) -> tuple[int, int]:
    """Play the cards and take them from the hands. Return the score and the side that stopped."""
    names = [table.name(commander(army).power) for army in armies]
    score = duel.initial_score(armies)
    sides = f"{describe(armies[ATTACKER])} against {describe(armies[DEFENDER])}"
    table.show(f"{sides}: {standing(names, score)}")
    board.show_score(table, score)
    if given.margin is not None:
        if given.cards:
            raise Refusal("Give the cards or the final score, not both.", "margin")
        table.show(f"The final score is given: {standing(names, given.margin)}")
        stopped = DEFENDER if given.margin > 0 else ATTACKER
        board.show_final_score(table, given.margin, stopped)
        return given.margin, stopped
    runs, side = duel.play_cards(score, given.cards)
    for run in runs:
        played = " ".join(map(str, run.cards))
        table.show(f"  {names[run.side]} {played}: {standing(names, run.score)}")
        table.drop(commander(armies[run.side]).power, "hand", len(run.cards))
        score = run.score
    for role, army in enumerate(armies):
        cards = [card for run in runs if run.side == role for card in run.cards]
        sightings.note_cards(table, commander(army).power, cards)
    board.show_cards(table, runs, score, side)
    if not score:
        table.hint(
            f"{names[side]} to play at a level score, and must play the suit if it holds any. "
            "Otherwise a Reserve, or it stops for a draw."
        )
    return score, side


def cover_odds(table: Table, given: Battle) -> Odds:
    """Work out how likely the side to play is to draw level, from the size of its hand."""
    armies = read_armies(table, given)
    score = duel.initial_score(armies)
    runs, to_play = duel.play_cards(score, given.cards)
    gap = abs(runs[-1].score if runs else score)
    held = []
    hands = []
    for side, army in enumerate(armies):
        power = commander(army).power
        played = sum(len(run.cards) for run in runs if run.side == side)
        held.append(max(0, table.count(power, "hand") - played))
        hands.append(f"{table.name(power)}'s {held[side]}")

    if gap:
        question = f"{hands[to_play]} unseen cards against a gap of {gap}."
    else:
        question = f"{hands[to_play]} unseen cards: any of the suit?"
    other = opponent(to_play)
    replies = [f"{need}: {percent(chance_of_enough(held[other], need))}" for need in REPLIES_SHOWN]
    notes = [question, f"{hands[other]} would cover {', '.join(replies)}"]
    return replace(hand_odds(held[to_play], max(1, gap)), notes=notes)


def compare_with_sheets(table: Table, force: Force) -> None:
    """Warn if typed troops differ from the sheet, or if the sheet lacks new troops."""
    known = powers.generals(table)
    typed = {known[key]: troops for key, troops in force.items() if troops != UNCOUNTED}
    strengths.check_typed(table, typed)
    for power in dict.fromkeys(known[key].power for key in force if known[key] not in typed):
        if table.is_owed(powers.recruits_key(power)):
            table.warn(f"{table.name(power)}'s new troops are not on its army sheet yet.")


def disclose_sheets(table: Table, given: Battle) -> None:
    """Make public the troops that the battle reads from army sheets (RB 6)."""
    known = powers.generals(table)
    typed = [*given.attacker.items(), *given.defender.items()]
    from_sheets = [known[key] for key, troops in typed if troops == UNCOUNTED]
    table.disclose(*((general.power, general.id) for general in from_sheets))


# RB 11
@procedure("Battle", battle=True, odds=cover_odds)
def battle(table: Table, given: Battle) -> Outcome:
    """Follows a combat card by card, then applies losses, retreat and victory markers."""
    compare_with_sheets(table, given.attacker)
    compare_with_sheets(table, given.defender)
    disclose_sheets(table, given)
    armies = read_armies(table, given)
    board.draw_up(table, armies)
    check_sides(table, armies)
    score, loser = fight(table, armies, given)
    for general, troops in (armies[ATTACKER] | armies[DEFENDER]).items():
        powers.write_sheet(table, general, troops)
        sightings.note_troops(table, general, troops)
        AWAY.set(table, general.id, to=None)
        table.reveal(general.power, general.id, shown=False)
    outcome = {"winner": "draw", "attacker_loses": 0, "defender_loses": 0}
    if not score:
        table.say(" and ".join(commander(army).name for army in armies) + " draw")
        board.show_draw(table)
        return outcome | {"retreat": 0, "removed": [], "vp": 0}
    winner = opponent(loser)
    result = duel.defeat(armies[loser], abs(score), given.retreat)
    board.show_defeat(table, loser, armies[loser], abs(score), result, scored_vp(table, result))
    board.offer_no_retreat(table, armies[loser], abs(score), result)
    apply_defeat(table, armies[winner], armies[loser], abs(score), result, given.saxony)
    return outcome | {
        "winner": SIDES[winner],
        f"{SIDES[loser]}_loses": result.lost,
        "retreat": result.retreat,
        "removed": [general.id for general in result.removed],
        "vp": result.vp,
    }


def scored_vp(table: Table, result: Defeat) -> int:
    """Count a defeat's victory points. The introductory game has none (RB 14)."""
    return result.vp if powers.advanced(table) else 0


def apply_defeat(
    table: Table, won: Army, lost: Army, margin: int, result: Defeat, saxony: str | None
) -> None:
    victor = commander(won)
    beaten = commander(lost)
    for general, troops in result.left.items():
        table.drop(general.power, "troops", lost[general] - troops)
        powers.write_sheet(table, general, troops)
        sightings.note_troops(table, general, troops)
        table.change_pieces(general.power, "general", 0 if troops else -1)  # troops are no pieces
        if troops and table.step.procedure == "battle":
            RETREATED.set(table, general.id, to=this_phase(table))
    for general in result.removed:
        powers.remove(table, general)
    LAST_WINNER.set(table, to=victor.power)

    vp = scored_vp(table, result)
    worth = f", {vp} VP" if vp else ""
    table.say(f"{victor.name} beats {beaten.name} by {margin}{worth}")
    for clause in board.consequences(table, lost, result):
        table.say(clause)
    if vp:  # RB 16
        winner = powers.major_of(table, victor.power)
        loser = powers.major_of(table, beaten.power)
        board.add_order(table, battle_boxes.move_markers(table, winner, vp))
        board.add_order(table, battle_boxes.move_markers(table, loser, -vp))
        side_before = powers.saxon_side(table)
        offer_shift(table, loser, vp, saxony)
        if powers.saxon_side(table) != side_before:
            boards.current(table).orders += orders_after_shift(table)
