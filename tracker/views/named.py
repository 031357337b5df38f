"""Searching the things that go by name, and what a player can do with one."""

from typing import NamedTuple

from tracker.rules.card_checks import locate
from tracker.rules.general import offered_among
from tracker.rules.name_checks import rename, verify
from tracker.rules.named.deck import Deck
from tracker.rules.named.register import Register
from tracker.rules.named.things import Group, NamedThings
from tracker.rules.procedure import Procedure
from tracker.state.table import Table
from tracker.views.search import mentions


class Action(NamedTuple):
    label: str
    procedure: Procedure
    texts: dict[str, str]
    is_complete: bool = False  # it needs no form


def search(table: Table, things: NamedThings, typed: str) -> list[Group]:
    """List the things whose line or heading has the typed words, under their headings."""
    groups = things.groups(table)
    if not typed.strip():
        return groups
    spelt = {key for each, key in things.spellings(table).items() if mentions(each, typed)}
    found = []
    for heading, lines in groups:
        kept = [
            x
            for x in lines
            if x.key in spelt or mentions(f"{x.key} {x.name} {x.about} {heading}", typed)
        ]
        if kept:
            found.append(Group(heading, kept))
    return found


def actions(table: Table, things: NamedThings, key: str) -> dict[str, Action]:
    found = {}
    for one in offered_among(table, [things.procedure]).values():
        found["record"] = Action(one.name, one, {things.procedure_input: key})
    this = {"among": things.id, "name": key}
    if isinstance(things, Register):
        found["holder"] = Action("Say who holds it already", verify, this)
        standing = things.standing(table, key)
        if standing and not things.is_confirmed(table, key):
            holder = things.holders(table).get(standing.holder, standing.holder)
            of_holder = {"among": things.id, "holder": standing.holder}
            found["all"] = Action(f"All under {holder} are right", verify, of_holder, True)
    if isinstance(things, Deck):
        found["pile"] = Action(locate.name, locate, {"among": things.id, "card": key})
    found["rename"] = Action("Correct its name", rename, this)
    if things.is_learnt(table, key):
        found["forget"] = Action("Forget it", rename, this | {"forget": "yes"}, True)
    return found
