"""Generals who leave the board outside a battle: lost with their troops, or retired for good."""

from itertools import count
from typing import Annotated

from data.format.armies import ANY_GENERAL, EVERY_GENERAL
from data.format.effects import Effect
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.formulas import Scope
from tracker.games.own.state import RETIRED
from tracker.rules.armies import combat, new_troops, sightings, stacks, strengths
from tracker.rules.armies.generals import (
    AWAY,
    ArmyRules,
    General,
    all_generals,
    army_rules,
    by_id,
    generals,
    generals_of,
    is_removed,
    own_generals,
    present_generals,
    recruits_key,
    set_troops,
    sheet_key,
    total_troops,
)
from tracker.rules.asking import ask
from tracker.rules.fields import Choice, Faction, Force, Given, Number, Options
from tracker.rules.procedure import Inputs, Outcome, Procedure, procedure
from tracker.state.table import Table


def lose_procedure(armies: ArmyRules) -> Procedure:
    class Lose(Inputs):
        stack: Annotated[Force, stacks.stack_field(armies, "Generals", all_generals)]

    @procedure("Lose a general")
    def lose_general(table: Table, given: Lose) -> Outcome:
        """Takes generals off the board with all their troops, as for lack of supply."""
        for key in given.stack:
            if is_removed(table, key):
                raise Refusal(f"{generals(table)[key].name} is off the board already.", "stack")
        stacks.compare_with_sheets(table, given.stack)
        stacks.disclose_sheets(table, given.stack)
        army = stacks.read_army(table, given.stack, "stack")
        result = stacks.defeat(army, 0, stranded=army)
        combat.apply_losses(table, army, result)
        for clause in combat.consequences(table, army, result):
            table.say(clause)
        return {"loses": result.lost}

    return lose_general


# Retiring


def take_out(table: Table, general: General) -> None:
    """Take a general out of the game. What becomes of his troops is settled already."""
    if not is_removed(table, general.id):
        table.change_pieces(general.power, "general", -1)
    if strengths.is_kept_here(table, general):
        set_troops(table, general, 0)
    table.settle(sheet_key(general))
    table.settle(f"retire-{general.id}")
    sightings.note_troops(table, general, 0)
    AWAY.set(table, general.id, to=None)
    RETIRED.set(table, general.id, to=True)


def order_retirement(effect: Effect, scope: Scope) -> None:
    """Retire all of a faction's generals, or ask it to retire one of its choice or a named one."""
    table = scope.table
    faction = scope.faction
    who = effect.retire or ""
    name = table.name(faction)
    if who == EVERY_GENERAL and generals_of(table, faction):
        for each in generals_of(table, faction):
            take_out(table, each)
        table.set(faction, army_rules(table).total, 0)
        for key in (recruits_key(faction), *table.owed_keys(f"retire-any/{faction}/")):
            table.settle(key)
        table.say(f"{name}'s generals leave the game")
    elif who == ANY_GENERAL and generals_of(table, faction):
        keys = (f"retire-any/{faction}/{number}" for number in count(1))
        key = next(key for key in keys if not table.is_owed(key))
        ask(table, faction, key, f"{name} retires a general of its choice", "retire", by=faction)
    elif general := generals(table).get(who):
        if is_removed(table, who):
            take_out(table, general)
            table.say(f"{general.name} is retired for good")
        else:
            text = f"{table.name(general.power)} retires {general.name}"
            ask(
                table, general.power, f"retire-{who}", text, "retire", by=general.power, general=who
            )


def candidates(table: Table, given: Given) -> Options:
    listed = own_generals(table, given) if given.get("by") else all_generals(table, given)
    names = {key: generals(table)[key].name for key in listed}
    return names | {key: f"{names[key]} (off the board)" for key in names if is_removed(table, key)}


def chosen(table: Table, given: Given) -> General | None:
    """Find the general who is named, if he is on the board."""
    key = given.get("general", "")
    return None if is_removed(table, key) else generals(table).get(key)


def is_on_a_sheet(table: Table, given: Given) -> bool:
    general = chosen(table, given)
    return general is not None and table.keeps(general.power, general.id)


def is_on_paper(table: Table, given: Given) -> bool:
    return chosen(table, given) is not None and not is_on_a_sheet(table, given)


def stack_mates(table: Table, given: Given) -> Options:
    general = chosen(table, given)
    present = present_generals(table, general.power) if general else []
    return by_id(each for each in present if each != general)


def has_stack_mates(table: Table, given: Given) -> bool:
    may_stack = army_rules(table).stack > 1 and bool(stack_mates(table, given))
    return may_stack and is_on_a_sheet(table, given)


def lone_troops(table: Table, given: Given) -> int | None:
    general = chosen(table, given)
    return strengths.lone_troops(table, general) if general else None


def hand_over(table: Table, general: General, mates: list[General]) -> int:
    """Give his troops to his stack, from the top down. Return those for whom there is no room."""
    rules = army_rules(table)
    if len(mates) >= rules.stack:
        raise Refusal(f"A stack has {stacks.sizes(rules)}, not {len(mates) + 1}.", "with")
    if new_troops.waiting(table, general.power):
        raise Refusal(f"{table.name(general.power)} gives out its new troops first: assign")
    table.require_own(general.power)
    left = table.count(general.power, general.id)
    for mate in mates:
        if not table.keeps(mate.power, mate.id):
            raise Refusal(f"{mate.name} is not on the army sheet yet.", "with")
        troops = table.count(mate.power, mate.id)
        taken = min(left, rules.most - troops)
        set_troops(table, mate, troops + taken)
        table.whisper(mate.power, f"{mate.name} {troops + taken}")
        left -= taken
    table.disclose((general.power, general.id))  # last, so that no preview shows it
    return left


def retire_procedure(armies: ArmyRules) -> Procedure:
    mates_field = Choice(
        "Stacked with",
        stack_mates,
        "general",
        many=True,
        stop=True,
        when=has_stack_mates,
        help="They take over his troops. Empty if he stands alone",
    )
    deserters_field = Number(
        "Troops that desert",
        high=armies.most,
        fill=lone_troops,
        when=is_on_paper,
        help="Those of his troops that no general in his stack has room for",
    )

    class Retire(Inputs):
        by: Annotated[str, Faction(armies.power_name, help="Optional: it shortens the list")] = ""
        general: Annotated[str, Choice("General", candidates, "general")]
        with_: Annotated[list[str], mates_field] = []
        desert: Annotated[int | None, deserters_field]

    @procedure("Retire a general")
    def retire(table: Table, given: Retire) -> Outcome:
        """Takes a general out of the game. His stack takes the troops that it has room for."""
        general = generals(table)[given.general]
        deserters = given.desert or 0
        if is_on_a_sheet(table, given.as_dict()):
            mates = [each for each in generals_of(table, general.power) if each.id in given.with_]
            deserters = hand_over(table, general, mates)
        deserters = min(deserters, total_troops(table, general.power))
        table.drop(general.power, armies.total, deserters)
        choices = table.owed_keys(f"retire-any/{general.power}/")
        if choices and not table.is_owed(f"retire-{general.id}"):
            table.settle(choices[0])
        take_out(table, general)
        table.say(f"{table.name(general.power)} retires {general.name} for good")
        if deserters:
            table.say(f"{table.name(general.power)} loses {words.count(deserters, 'troop')}")
        return {"loses": deserters}

    return retire
