"""Looting a town that has just been taken (27.10)."""

from typing import Annotated

from tracker.games.conquistador.common import ODDS, Die, look_up, roll
from tracker.games.conquistador.economy.gold import add_loot
from tracker.games.conquistador.spain import gazetteer, war
from tracker.games.conquistador.spain.assaults import TownRoll, victors, wealth_bonus, winning_party
from tracker.games.conquistador.spain.gazetteer import name
from tracker.games.conquistador.state import LOOTED_BY, TOWN
from tracker.rules import once
from tracker.rules.fields import Given, YesNo
from tracker.rules.procedure import Outcome, procedure
from tracker.state.table import Table


def was_led(table: Table, given: Given) -> bool | None:
    party = winning_party(table, given)
    if not party:
        return None
    return bool(party.get("leader") and party.get("buccaneer"))  # 16.6.5


def should_ask_about_leader(table: Table, given: Given) -> bool:
    return not winning_party(table, given) and war.has_leader(table, given)


def is_at_war_for_town(table: Table, given: Given) -> bool:
    if "by" not in given or "town" not in given:
        return False
    return war.is_at_war(table, given["by"], given["town"])


def had_regulars(table: Table, given: Given) -> bool | None:
    party = winning_party(table, given)
    if not party:
        return None
    return "soldier" in party and is_at_war_for_town(table, given)  # 27.10.2


def should_ask_about_regulars(table: Table, given: Given) -> bool:
    return table.standalone or (is_at_war_for_town(table, given) and not victors(table, given))


class Loot(TownRoll):
    leader: Annotated[bool, war.leader_field(was_led, should_ask_about_leader)] = False
    regulars: Annotated[
        bool,
        YesNo(
            "Regular soldiers",
            stop_if=should_ask_about_regulars,
            fill=had_regulars,
            help="At war, they double it",
        ),
    ] = False
    die: Die = None


def check_looting(table: Table, given: Loot) -> None:
    town = TOWN.get(table, given.town)
    just_taken = town and town.holder == given.by and town.turn == table.turn  # 27.10.1
    from_a_rival = town and town.taken_from  # 27.10.6
    looter = LOOTED_BY.get(table, given.town)
    title = f"{table.name(given.by)}'s loot of {name(table, given.town)}"
    key = f"loot/{given.town}/{given.by}"
    once.record(table, key, title, table.turn, already=looter == given.by)
    if looter:  # 27.10.4
        table.warn("Another nation has looted it this turn.")
    if given.regulars:
        war.check_war(table, given.by, given.town)
    if (from_a_rival or not just_taken) and not table.standalone:
        table.warn("A nation may loot only a town that it took from Spain or Portugal this turn.")


# 27.10
@procedure("Loot a town", odds=ODDS)
def loot(table: Table, given: Loot) -> Outcome:
    """In the resource segment of the turn that it fell. The gold stays in the New World."""
    check_looting(table, given)
    modifiers = wealth_bonus(table, given), war.leader_bonus(table, given.leader)
    total = roll(table, given.die, given.by, *modifiers)
    gold = int(look_up(table, "loot", total, gazetteer.size(table, given.town)))
    doubled = ""
    if given.regulars:  # 27.10.2
        gold *= 2
        doubled = ", doubled by regulars"
    LOOTED_BY.set(table, given.town, to=given.by)
    add_loot(table, given.by, gold)
    table.say(f"{table.name(given.by)} loots {name(table, given.town)} for {gold} gold{doubled}")
    return {"result": gold}
