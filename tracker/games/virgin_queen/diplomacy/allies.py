"""Activating and deactivating minor powers (RB 24), and majors with no player (SB pp. 12-13)."""

from dataclasses import replace
from math import trunc

from tracker import words
from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.cards import dealing
from tracker.games.virgin_queen.cards.deck import SCOTTISH_LORDS
from tracker.games.virgin_queen.diplomacy import influence, wars
from tracker.games.virgin_queen.keys import changes
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.powers import NOBODY, cards_held
from tracker.games.virgin_queen.state import (
    ACTIVATED,
    ALLIANCE,
    MINOR_ALLY,
    MINOR_RESOLVED,
    MINOR_WAR,
    NEW_HAND,
    SEQUEL_DUE,
    Activation,
)
from tracker.rules.tracks import total
from tracker.state.common import SEAT, STANDING
from tracker.state.table import Table

VP_PER_ALLY_VP = 2  # an activated power's VP for each 1 that its ally scores


def ally_of(table: Table, target: str) -> str | None:
    if influence.is_major(table, target):
        activation = ACTIVATED.get(table, target)
        return activation.ally if activation else None
    return MINOR_ALLY.get(table, target)


def enemies_of(table: Table, minor: str) -> list[str]:
    return [power for power in table.factions if MINOR_WAR.get(table, minor, power)]


# Minor powers


def set_minors_ally(table: Table, minor: str, ally: str | None, keys: int | None = None) -> None:
    """Give a minor power a new ally, or none, and move its keys with it (RB 24.2 and 24.4)."""
    name = influence.name_of(table, minor)
    former = MINOR_ALLY.get(table, minor)
    whom = table.name(ally) if ally else "nobody"
    if ally == former:
        table.say(f"{name} stays with {whom}")
        return
    MINOR_ALLY.set(table, minor, to=ally)
    table.say(f"{name} goes to {whom}")
    key = home_key(table, minor)
    if key and keys != 0:
        move_home_key(table, key, former, ally, is_certain=keys == 1)
    if ally:
        end_minors_wars(table, minor, ally)
    if ally and minor == "ireland":
        table.show("Clear Ulster, then put a fortress and 3 Irish units there.")
        table.show(f"{table.name(ally)} may declare war on Dublin's holder at no cost.")


def home_key(table: Table, minor: str) -> str | None:
    """Find the key that goes to a minor power's ally.

    Dublin stays with its holder (RB 24.2), and in the tutorial Spain marks no Holy Roman space.
    """
    return next(
        (key for key in KEYS.names(table) if minor and KEYS.minor(table, key) == minor), None
    )


def could_activate(table: Table, power: str, minor: str) -> bool:
    has_marker = power in influence.markers(table, minor)
    return has_marker and power != influence.deactivator(table, minor)


def move_home_key(
    table: Table, key: str, former: str | None, ally: str | None, is_certain: bool
) -> None:
    """Take a minor's key from its former ally, and give it to the new (RB 24.2 step 3, and 24.4).

    A key that another power has captured moves only if that power could have become the ally.
    With `is_certain`, the players have said that it moves.
    """
    if not KEYS.is_confirmed(table, key):
        was_placed = STANDING.is_set(table, KEYS.id, key) and not is_certain
        likely = KEYS.on_record(table, key).holder if was_placed else former or NOBODY
        standing = replace(KEYS.on_record(table, key), holder=likely)
        tally = KEYS.counted_in(table, key, standing)
        if tally and not KEYS.unnamed_in(table, tally.faction, tally.track):
            standing = replace(standing, holder=NOBODY)
        KEYS.label_holder(table, key, standing)
    holder = KEYS.on_record(table, key).holder
    is_yielded = ally is not None and could_activate(table, holder, KEYS.minor(table, key))
    is_won_by_card = ally and key == "edinburgh" and SEQUEL_DUE.is_set(table, SCOTTISH_LORDS)
    if holder == (ally or NOBODY):
        return
    if holder in (former, NOBODY) or is_yielded or is_certain:
        changes.change_holder(table, key, ally or NOBODY)
    elif not is_won_by_card:
        table.say(f"{table.name(holder)} keeps {KEYS.name(table, key)}")


def end_minors_wars(table: Table, minor: str, ally: str) -> None:
    """End a minor's own wars as it gains an ally, whom its enemies may attack (RB 24.2)."""
    for enemy in enemies_of(table, minor):
        MINOR_WAR.set(table, minor, enemy, to=False)
        if enemy != ally and not wars.at_war(table, enemy, ally):
            table.show(f"{table.name(enemy)} may declare war on {table.name(ally)} at no cost.")


# Major powers


def activate_for(table: Table, power: str, ally: str) -> None:
    ACTIVATED.set(table, power, to=Activation(ally, baseline=total(table, power, "vp")))
    SEAT.set(table, power, to=table.seat(ally))


def score_for_ally(table: Table, power: str) -> None:
    """Give or take 1 VP of the ally's for each full 2 that this power has gained or lost."""
    activation = ACTIVATED.get(table, power)
    if activation is None:
        return
    if vp := vp_due(table, power, activation):
        pay_ally(table, power, activation, vp)
        table.say(f"{table.name(activation.ally)} {vp:+} VP for its ally, {table.name(power)}")


def vp_due(table: Table, power: str, activation: Activation) -> int:
    return trunc((total(table, power, "vp") - activation.baseline) / VP_PER_ALLY_VP)


def pay_ally(table: Table, power: str, activation: Activation, vp: int) -> None:
    baseline = activation.baseline + VP_PER_ALLY_VP * vp
    ACTIVATED.set(table, power, to=replace(activation, baseline=baseline))
    points.grant(table, activation.ally, "ally", vp)


def score_by_hand(table: Table, ally: str, vp: int) -> None:
    """Award an ally's VP, and move the baseline if they were due, so that they are paid once."""
    for power, activation in ACTIVATED.all(table).items():
        due = vp_due(table, power, activation)
        if activation.ally == ally and due * vp > 0 and abs(vp) <= abs(due):
            pay_ally(table, power, activation, vp)
            return
    table.warn("No activated ally has earned that. The victory check pays such VP by itself.")
    points.grant(table, ally, "ally", vp)


def deactivate(table: Table, power: str) -> None:
    """Make a major power inactive, ending its wars, alliances, influence and hand (SB p. 12)."""
    score_for_ally(table, power)
    ACTIVATED.set(table, power, to=None)
    SEAT.set(table, power, to=None)
    for other in table.factions:
        if other != power:
            wars.end_war(table, power, other)
            ALLIANCE.set(table, *powers.pair(table, power, other), to=False)
    for target in influence.targets(table):
        MINOR_WAR.set(table, target, power, to=False)
        if MINOR_ALLY.get(table, target) == power:
            set_minors_ally(table, target, None)
        if not influence.is_major(table, target):
            influence.set_influence(table, power, target, 0)
    table.set(power, "cards", 0)
    if table.keeps(power, "hand"):
        table.set(power, "hand", 0)


def present_impulse(table: Table) -> str:
    return f"{table.turn} {table.step.id} {table.go}"


def deal_on_activation(table: Table, power: str) -> None:
    """Deal a newly activated power its usual cards, but no more than the largest hand."""
    for_keys = dealing.cards_for_keys(table, power)
    if for_keys is None:
        table.warn(f"Deal {table.name(power)} its usual hand, but no more than the largest.")
        return
    dealt = for_keys + table.count(power, "ruler-cards")
    if not all(table.keeps(each, "hand") for each in powers.taking_part(table)):
        table.say(f"Deal it {words.count(dealt, 'card')}, but no more than the largest hand")
        return
    dealt = min(dealt, max(cards_held(table, each) for each in table.factions))
    table.nudge(power, "hand", dealt)
    NEW_HAND.set(table, power, to=present_impulse(table))
    table.say(f"Deal it {words.count(dealt, 'card')}")


def limit_new_hand(table: Table, power: str, enemy: str) -> None:
    """Cut a power's new hand to its enemy's size, if it declares war as it is activated."""
    if NEW_HAND.get(table, power) != present_impulse(table) or not ACTIVATED.get(table, power):
        return
    most = cards_held(table, enemy)
    if table.count(power, "hand") > most:
        table.set(power, "hand", most)
        table.say(f"Its new hand is only {words.count(most, 'card')}")


def set_majors_ally(table: Table, power: str, ally: str | None) -> None:
    """Give a major power that has no player a new ally, or make it inactive."""
    name = table.name(power)
    former = ally_of(table, power)
    if ally == former:
        table.say(f"{name} stays with {table.name(ally)}" if ally else f"{name} stays inactive")
        return
    MINOR_RESOLVED.set(table, power, to=True)
    if former:
        deactivate(table, power)
    if ally is None:
        table.say(f"{name} is inactive")
        return
    activate_for(table, power, ally)
    table.say(f"{name} is activated as {table.name(ally)}'s ally")
    table.show(f"Its VP baseline is {total(table, power, 'vp')}. It may declare one war at once.")
    for target in influence.targets(table):
        if not influence.is_major(table, target):
            default = influence.markers(table, target).get(power, 0)
            influence.set_influence(table, power, target, default)
    if table.step.stage in ("diplomacy", "spring", "action"):
        deal_on_activation(table, power)
