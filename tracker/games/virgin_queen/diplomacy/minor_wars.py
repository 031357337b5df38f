"""War on a minor power, and the right to intervene for it: RB 9.4."""

from dataclasses import replace
from typing import Annotated

from tracker.games.virgin_queen.diplomacy import allies, influence, wars
from tracker.games.virgin_queen.diplomacy.influence import name_of
from tracker.games.virgin_queen.diplomacy.status import (
    BONUS,
    FAITH,
    defenders,
    mark_resolved,
    ranking,
)
from tracker.games.virgin_queen.powers import NOBODY, acting
from tracker.games.virgin_queen.state import MAY_INTERVENE, MINOR_WAR, SHUT_OUT
from tracker.rules import once
from tracker.rules.battles.pools import TYPE_THEM
from tracker.rules.fields import Choice, Dice, Faction, Given, answer_is
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

CHANCES_TO_INTERVENE = 2  # the winner's, then the runner-up's

is_declaration = answer_is("part", "declaration")
is_intervention = answer_is("part", "intervention")


def minor_powers(table: Table, given: Given) -> dict[str, str]:
    names = influence.targets(table)
    return {minor: names[minor] for minor in names if not influence.is_major(table, minor)}


def usual_defenders(table: Table, given: Given) -> list[str] | None:
    if "minor" not in given or "by" not in given:
        return None
    return defenders(table, given["minor"], given["by"]) or None


def targets(table: Table, given: Given) -> dict[str, str]:
    if is_intervention(table, given):
        return {minor: name_of(table, minor) for minor in MAY_INTERVENE.all(table)}
    return minor_powers(table, given)


def first_attacked(table: Table, given: Given) -> str | None:
    return next(iter(MAY_INTERVENE.all(table)), None) if is_intervention(table, given) else None


def entitled(table: Table, given: Given) -> list[str]:
    ranked = MAY_INTERVENE.get(table, given["minor"]) if "minor" in given else None
    return [*(ranked or ()), NOBODY]


def is_rolled_for_scotland(table: Table, given: Given) -> bool:
    return is_declaration(table, given) and given.get("minor") == "scotland"


class MinorWar(Inputs):
    part: Annotated[
        str,
        Choice(
            "Record the",
            ("declaration", "intervention"),
            asked=True,
            fill=lambda table, given: "declaration",
        ),
    ]
    by: Annotated[str, Faction("Power", fill=acting, when=is_declaration)]
    minor: Annotated[str, Choice("Minor power", targets, "minor power", fill=first_attacked)]
    among: Annotated[
        list[str],
        Faction("Who rolls", many=True, stop=True, when=is_declaration, fill=usual_defenders),
    ] = []
    rolls: Annotated[
        list[int] | None, Dice("Dice", stop=True, when=is_declaration, help=TYPE_THEM)
    ] = None
    faith: Annotated[str, replace(FAITH, when=is_rolled_for_scotland)] = "neither"
    bonus: Annotated[dict[str, int] | None, replace(BONUS, when=is_declaration)] = None
    ally: Annotated[str, Faction("Who intervenes", entitled, when=is_intervention)]


def declare(table: Table, given: MinorWar) -> Outcome:
    name = name_of(table, given.minor)
    attacker = table.name(given.by)
    key = f"war/{given.by}/{given.minor}"
    is_repeat = MINOR_WAR.get(table, given.minor, given.by)
    once.record(table, key, f"War between {attacker} and {name}", field="minor", already=is_repeat)
    if ally := allies.ally_of(table, given.minor):
        table.warn(f"{name} is {table.name(ally)}'s ally, so the rules allow no war on it alone.")
    if given.minor == "portugal":
        table.show("This needs Death of King Sebastian to have been played.")
    MINOR_WAR.set(table, given.minor, given.by, to=True)
    SHUT_OUT.set(table, given.minor, given.by, to=True)
    influence.set_influence(table, given.by, given.minor, 0)
    table.say(f"{attacker} declares war on {name}")

    rollers = [power for power in table.factions if power in given.among and power != given.by]
    ranked = ranking(table, rollers, given) if rollers else []
    mark_resolved(table, given.minor)
    chosen = ranked[:CHANCES_TO_INTERVENE]
    if chosen:
        MAY_INTERVENE.set(table, given.minor, to=tuple(chosen))
        text = f"{', or else '.join(map(table.name, chosen))} may intervene for {name}"
        table.say(text)
        table.follow_up(f"intervene-{given.minor}", text, "intervene", minor=given.minor)
    return {"may_intervene": chosen}


def intervene(table: Table, given: MinorWar) -> None:
    MAY_INTERVENE.set(table, given.minor, to=None)
    table.settle(f"intervene-{given.minor}")
    if given.ally == NOBODY:
        table.say(f"Nobody intervenes for {name_of(table, given.minor)}")
        return
    for enemy in allies.enemies_of(table, given.minor):
        if enemy != given.ally:
            wars.begin_war(table, given.ally, enemy)
    allies.set_minors_ally(table, given.minor, given.ally)


@procedure(
    "War on a minor power",
    synonyms=("intervene",),
    implies={"intervene": {"part": "intervention"}},
)
def minor_war(table: Table, given: MinorWar) -> Outcome:
    """The attacker loses its marker there for good, and the others roll. The winner, or else the
    runner-up, may intervene: it takes the minor power as an ally, and its war too."""
    if given.part == "declaration":
        return declare(table, given)
    intervene(table, given)
    return None
