"""The battle procedure: reads the armies, plays the cards out and applies what follows."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.maria import combat, markers, powers
from tracker.games.maria.combat import ATTACKER, DEFENDER, Army, Card, Defeat
from tracker.games.maria.hands import hand_odds
from tracker.games.maria.saxony import Shift, offer_shift
from tracker.rules.fields import UNCOUNTED, Choice, Dice, Force, Lookup, Number, Options, Units
from tracker.rules.odds import Odds, percent
from tracker.rules.pools import SIDES
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

LAST_WINNER = "last-winner"
CARDS = (*range(2, 11), *(f"R{value}" for value in range(1, 9)))
RETREATS = {
    "open": "the loser can retreat",
    "blocked": "no path: all troops are lost",
    "parted": "to the other map, and a partner cannot follow",
}


def stack(label: str, kinds: Lookup[Options]) -> Units:
    text = "One or two generals with troops: fr3 sc1 is Friedrich 3 and Schwerin 1"
    return Units(label, kinds, "general", most=8, bare=UNCOUNTED, help=text)


class Battle(Inputs):
    attacker: Annotated[Force, stack("Attacker", powers.all_generals)]
    defender: Annotated[Force, stack("Defender", powers.enemies_first)]
    cards: Annotated[
        list[Card],
        Dice(
            "Cards",
            CARDS,
            rule="a card is 2 to 10, or a Reserve called R1 to R8",
            help="In the order played, whoever plays them. Enter when the side to play stops",
            stop=True,
        ),
    ] = []
    retreat: Annotated[str, Choice("Retreat", RETREATS)] = "open"
    margin: Annotated[
        int | None,
        Number(
            "Or final score", -99, 99, help="In place of the cards: below 0 if the attacker lost"
        ),
    ] = None
    saxony: Shift = None


def muster(table: Table, force: Force, key: str) -> Army:
    """The generals of a force, commander first, with troops as typed or from the army sheet."""
    if not 1 <= len(force) <= 2:
        raise Refusal(f"A stack has one or two generals, not {len(force)}.", key)
    present = sorted((powers.generals(table)[each] for each in force), key=lambda g: g.rank)
    if not powers.may_stack(present[0].power, present[-1].power):
        names = table.names(general.power for general in present)
        raise Refusal(f"{names} do not co-operate, so their generals cannot stack.", key)
    army: Army = {}
    for general in present:
        troops = force[general.id]
        if troops == UNCOUNTED:
            if not table.keeps(general.power, general.id):
                example = f"{general.id}:5"
                raise Refusal(f"Put {general.name}'s troops after his name, as in {example}.", key)
            troops = table.count(general.power, general.id)
        if troops < 1:
            raise Refusal(f"{general.name} needs at least 1 troop to fight.", key)
        army[general] = troops
    return army


def commander(army: Army) -> powers.General:
    return next(iter(army))


def check_sides(table: Table, armies: list[Army]) -> None:
    ours, theirs = ({general.power for general in army} for army in armies)
    if ours & theirs:
        raise Refusal(f"{table.names(ours & theirs)} cannot fight itself.", "defender")
    if table.standalone:
        return
    if powers.allied(table, *(commander(army).power for army in armies)):
        table.warn("These two are on the same side.")
    for first, *partner in armies:
        if partner and not powers.allied(table, first.power, partner[0].power):
            table.warn(f"{table.names([first.power, partner[0].power])} do not co-operate now.")
    for power in sorted(ours | theirs):
        if powers.is_neutral(table, power):
            table.warn(f"{table.name(power)} is neutral, and neutral generals do not fight.")
    for general in (*armies[0], *armies[1]):
        if table.get(powers.AWAY + general.id):
            table.warn(f"{general.name} was not on the board, by the tracker's record.")


def standing(names: list[str], score: int) -> str:
    return f"{names[score < 0]} ahead by {abs(score)}" if score else "level"


def cost(result: Defeat) -> str:
    parts = [f"loses {words.count(result.lost, 'troop')}"]
    if result.removed:
        parts[0] += f" with {words.series(general.name for general in result.removed)}"
    if result.retreat:
        parts.append(f"retreats {result.retreat}")
    return ", ".join(parts)


def fight(table: Table, armies: list[Army], given: Battle) -> tuple[int, int]:
    """Shows the cards' course and takes them from the hands. Gives the score and who stopped."""
    names = [table.name(commander(army).power) for army in armies]
    score = sum(armies[ATTACKER].values()) - sum(armies[DEFENDER].values())
    lines = [" + ".join(f"{each.name} {n}" for each, n in army.items()) for army in armies]
    table.show(f"{lines[0]} against {lines[1]}: {standing(names, score)}")
    if given.margin is not None:
        if given.cards:
            raise Refusal("Give the cards or the final score, not both.", "margin")
        return given.margin, int(given.margin > 0)
    runs, side = combat.play_cards(score, given.cards)
    for run in runs:
        played = " ".join(map(str, run.cards))
        table.show(f"  {names[run.side]} {played}: {standing(names, run.score)}")
        table.drop(commander(armies[run.side]).power, "hand", len(run.cards))
        score = run.score
    if score:
        table.hint(f"{names[side]} to play, {abs(score)} behind. If it stops (Enter):")
    else:
        table.hint(
            f"{names[side]} to play at a level score, and must play the suit if it holds any. "
            "Otherwise a Reserve, or Enter for a draw."
        )
    return score, side


def cover_odds(table: Table, given: Battle) -> Odds:
    """How likely the side to play is to draw level, judged only by how many cards it holds."""
    armies = [muster(table, given.attacker, "attacker"), muster(table, given.defender, "defender")]
    score = sum(armies[ATTACKER].values()) - sum(armies[DEFENDER].values())
    runs, side = combat.play_cards(score, given.cards)
    gap = abs(runs[-1].score if runs else score)
    leading, held = [commander(army).power for army in armies], []
    for at, power in enumerate(leading):
        played = sum(len(run.cards) for run in runs if run.side == at)
        held.append(max(0, table.count(power, "hand") - played))
    names = [f"{table.name(power)}'s {n}" for power, n in zip(leading, held, strict=True)]
    notes = [
        f"{names[side]} unseen cards against a gap of {gap}."
        if gap
        else f"{names[side]} unseen cards: any of the suit?"
    ]
    replies = (
        f"{n}: {percent(hand_odds(held[1 - side], n).outcomes['enough'])}" for n in (5, 10, 20)
    )
    notes.append(f"{names[1 - side]} would cover {', '.join(replies)}")
    return replace(hand_odds(held[side], max(1, gap)), notes=notes)


@procedure("Battle", battle=True, odds=cover_odds)
def battle(table: Table, given: Battle) -> Outcome:
    """Follows a combat card by card, then applies losses, retreat and victory markers."""
    known = powers.generals(table)
    unsaid = [g for force in (given.attacker, given.defender) for g in force if force[g] < 0]
    table.disclose(*((known[each].power, each) for each in unsaid))
    armies = [muster(table, given.attacker, "attacker"), muster(table, given.defender, "defender")]
    check_sides(table, armies)
    score, loser = fight(table, armies, given)
    for general, troops in (armies[ATTACKER] | armies[DEFENDER]).items():
        powers.write_sheet(table, general, troops)
        table.put(powers.AWAY + general.id, None)
        table.reveal(general.power, general.id, shown=False)
    outcome = {"winner": "draw", "attacker_loses": 0, "defender_loses": 0}
    if not score:
        table.say(f"{commander(armies[0]).name} and {commander(armies[1]).name} draw")
        return outcome | {"retreat": 0, "removed": [], "vp": 0}
    result = combat.defeat(armies[loser], abs(score), given.retreat)
    apply(table, armies[1 - loser], armies[loser], abs(score), result, given.saxony)
    return outcome | {
        "winner": SIDES[1 - loser],
        f"{SIDES[loser]}_loses": result.lost,
        "retreat": result.retreat,
        "removed": [general.id for general in result.removed],
        "vp": result.vp,
    }


def apply(
    table: Table, won: Army, lost: Army, margin: int, result: Defeat, saxony: str | None
) -> None:
    victor, beaten = commander(won), commander(lost)
    for general, troops in result.left.items():
        table.drop(general.power, "troops", lost[general] - troops)
        powers.write_sheet(table, general, troops)
    for general in result.removed:
        powers.remove(table, general)
    table.put(LAST_WINNER, victor.power)
    worth = f", {result.vp} VP" if result.vp and powers.advanced(table) else ""
    table.say(f"{victor.name} beats {beaten.name} by {margin}{worth}")
    payers = dict.fromkeys(each.power for each in lost if result.left[each] < lost[each])
    table.say(f"{'-'.join(map(table.name, payers))} {cost(result)}")
    if worth:
        winner, loser = (powers.major_of(table, each.power) for each in (victor, beaten))
        table.set(winner, "battle", min(markers.BOXES, table.count(winner, "battle") + result.vp))
        table.drop(loser, "battle", result.vp)
        offer_shift(table, loser, result.vp, saxony)
