"""War with Spain and Portugal, and the inputs that the fights against them share."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.conquistador.areas.areas import BRAZIL_PORTUGUESE_FROM
from tracker.games.conquistador.combat import prizes
from tracker.games.conquistador.common import By, Modifier, modifier_if
from tracker.games.conquistador.economy.books import book
from tracker.games.conquistador.expeditions import leaders
from tracker.games.conquistador.spain import gazetteer
from tracker.games.conquistador.state import WAR
from tracker.rules.fields import Choice, Given, Lookup, Units, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

WAR_COST = 50  # 27.4


def at_war(table: Table) -> list[str]:
    return [nation for nation in table.order if WAR.get(table, nation, "spain")]


def owner(table: Table, town: str | None) -> str:
    """Return "portugal" for a town in Brazil from turn 10 (27.4.2), and otherwise "spain"."""
    is_brazilian = town and gazetteer.area_of(table, town) == "brazil"
    return "portugal" if is_brazilian and table.turn >= BRAZIL_PORTUGUESE_FROM else "spain"


def is_at_war(table: Table, nation: str, town: str | None = None) -> bool:
    """Check whether the nation is at war with the town's owner, or with Spain if no town."""
    return WAR.get(table, nation, owner(table, town))


def check_war(table: Table, nation: str, town: str | None = None) -> None:
    """Warn if regulars attack without a war (27.4.1)."""
    if not table.standalone and not is_at_war(table, nation, town):
        table.warn(f"Regulars may do this only at war with {owner(table, town).title()}.")


class War(Inputs):
    declares: Annotated[str, Choice("Declares", ("war", "peace"))]
    by: By
    against: Annotated[
        str, Choice("With", ("spain", "portugal"), stop=True, fill=lambda table, given: "spain")
    ]


# 27.4 B, 27.4.2
@procedure(
    "War or peace",
    synonyms=("peace",),
    implies={"war": {"declares": "war"}, "peace": {"declares": "peace"}},
    titles={"peace": "Make peace"},
)
def war(table: Table, given: War) -> None:
    """Declaring war costs 50 ducats. From turn 10 Brazil needs a separate war with Portugal."""
    who = table.name(given.by)
    enemy = given.against.title()
    is_war = given.declares == "war"
    if WAR.get(table, given.by, given.against) == is_war:
        raise Refusal(f"{who} is at {given.declares} with {enemy} already.", "against")
    WAR.set(table, given.by, given.against, to=is_war)
    if not is_war:
        table.say(f"{who} makes peace with {enemy}")
        return
    if given.against == "portugal" and table.turn < BRAZIL_PORTUGUESE_FROM:
        table.warn(f"Portugal is part of Spain until turn {BRAZIL_PORTUGUESE_FROM}.")
    book(table, given.by, "war", -WAR_COST, "by")
    table.say(f"{who} pays {WAR_COST} ducats to declare war on {enemy}")


def stack_field(label: str, fill: Lookup[object] | None, help: str) -> Units:
    """Make a field for the land units in one hex."""
    kinds = ("soldier", "buccaneer", "colonist")
    return Units(
        label,
        kinds,
        most=99,
        stop=True,
        fill=fill,
        help=f"2 soldiers and 3 colonists, or s2 c3. {help}",
    )


def has_leader(table: Table, given: Given) -> bool:
    """Check whether the nation has a Buccaneer Leader in its service."""
    if table.standalone:
        return True
    return "by" in given and leaders.has_buccaneer_leader(table, given["by"])


def may_be_led(table: Table, given: Given) -> bool:
    """Check whether a Buccaneer Leader could lead the stack or the ships (16.6.4, 16.6.9)."""
    force = given.get("stack", {}) | given.get("ships", {})
    return has_leader(table, given) and (not force or prizes.has_buccaneers(force))


def leader_field(fill: Lookup[object] | None, stop_if: Lookup[bool]) -> YesNo:
    return YesNo("Buccaneer Leader", fill=fill, stop_if=stop_if, help="Leading buccaneers")


def leader_bonus(table: Table, leader: bool) -> Modifier:
    """Return a leader's modifier to loot and treasure. An option sets it (16.6.5)."""
    return modifier_if(leader, int(table.option("leader-bonus")), "leader")
