"""War on a minor power, and the right to intervene for it: RB 9.4."""

from typing import Annotated

from tracker.games.virgin_queen.diplomacy import allies, influence, wars
from tracker.games.virgin_queen.diplomacy.influence import name_of
from tracker.games.virgin_queen.diplomacy.status import (
    Bonus,
    Faith,
    defenders,
    mark_resolved,
    ranking,
)
from tracker.games.virgin_queen.powers import NOBODY, By, Rolls
from tracker.games.virgin_queen.state import MAY_INTERVENE, MINOR_WAR, SHUT_OUT
from tracker.rules import once
from tracker.rules.fields import Choice, Faction, Given
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

CHANCES_TO_INTERVENE = 2  # the winner's, then the runner-up's


def minor_powers(table: Table, given: Given) -> dict[str, str]:
    names = influence.targets(table)
    return {minor: names[minor] for minor in names if not influence.is_major(table, minor)}


def usual_defenders(table: Table, given: Given) -> list[str] | None:
    if "minor" not in given or "by" not in given:
        return None
    return defenders(table, given["minor"], given["by"]) or None


class MinorWar(Inputs):
    by: By
    minor: Annotated[str, Choice("Against", minor_powers, "minor power")]
    among: Annotated[
        list[str], Faction("Who rolls", many=True, stop=True, fill=usual_defenders)
    ] = []
    rolls: Rolls = None
    faith: Faith = "neither"
    bonus: Bonus = None


@procedure("War on a minor power")
def minor_war(table: Table, given: MinorWar) -> Outcome:
    """The attacker loses its marker there for good. The others roll for the right to intervene."""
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


def attacked(table: Table, given: Given) -> dict[str, str]:
    return {minor: name_of(table, minor) for minor in MAY_INTERVENE.all(table)}


def first_attacked(table: Table, given: Given) -> str | None:
    return next(iter(MAY_INTERVENE.all(table)), None)


def entitled(table: Table, given: Given) -> list[str]:
    ranked = MAY_INTERVENE.get(table, given["minor"]) if "minor" in given else None
    return [*(ranked or ()), NOBODY]


class Intervene(Inputs):
    minor: Annotated[str, Choice("For", attacked, "minor power", fill=first_attacked)]
    ally: Annotated[str, Faction("Who intervenes", entitled)]


@procedure("Intervene for a minor power", offered=lambda table: bool(attacked(table, {})))
def intervene(table: Table, given: Intervene) -> None:
    """The roll's winner, or else its runner-up, may take the minor as an ally, and its war too."""
    MAY_INTERVENE.set(table, given.minor, to=None)
    table.settle(f"intervene-{given.minor}")
    if given.ally == NOBODY:
        table.say(f"Nobody intervenes for {name_of(table, given.minor)}")
        return
    for enemy in allies.enemies_of(table, given.minor):
        if enemy != given.ally:
            wars.begin_war(table, given.ally, enemy)
    allies.set_minors_ally(table, given.minor, given.ally)
