"""Putting names right: who holds a thing, how it is spelt, and whether it exists at all."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal, at_field
from tracker.rules.fields import Choice, Given, Text, YesNo
from tracker.rules.game import rules_of
from tracker.rules.named.register import Register
from tracker.rules.named.things import LONGEST_NAME, Named, NamedThings, checked_name
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import Standing
from tracker.state.table import Table

NO_MARKS = "none"


def in_use(table: Table) -> dict[str, NamedThings]:
    return {each.id: each for each in rules_of(table).named_things if each.is_in_use(table)}


def registers(table: Table) -> dict[str, Register]:
    return {key: each for key, each in in_use(table).items() if isinstance(each, Register)}


def which_list(label: str, lists: Callable[[Table], Mapping[str, NamedThings]]) -> Choice:
    """Make the field that picks one of a game's lists. It fills itself in if there is only one."""

    def titles(table: Table, given: Given) -> dict[str, str]:
        return {key: each.title(table) for key, each in lists(table).items()}

    def only(table: Table, given: Given) -> str | None:
        keys = list(lists(table))
        return keys[0] if len(keys) == 1 else None

    return Choice(label, titles, label.lower(), fill=only)


def names(table: Table, given: Given) -> dict[str, str]:
    return in_use(table)[given["among"]].names(table) if "among" in given else {}


def spellings(table: Table, given: Given) -> dict[str, str]:
    return in_use(table)[given["among"]].spellings(table) if "among" in given else {}


def holders(table: Table, given: Given) -> dict[str, str]:
    return registers(table)[given["among"]].holders(table) if "among" in given else {}


def known_marks(table: Table, given: Given) -> dict[str, str]:
    known = registers(table)[given["among"]].marks if "among" in given else {}
    return {**known, NO_MARKS: NO_MARKS} if known else {}


def on_record(table: Table, given: Given) -> Standing | None:
    if "name" not in given:
        return None
    return registers(table)[given["among"]].standing(table, given["name"])


def holder_on_record(table: Table, given: Given) -> str | None:
    standing = on_record(table, given)
    return standing.holder if standing else None


def marks_on_record(table: Table, given: Given) -> str:
    standing = on_record(table, given)
    return ",".join(standing.marks if standing else ()) or NO_MARKS


class Check(Inputs):
    among: Annotated[str, which_list("List", registers)]
    name: Annotated[
        str,
        Named(
            "Name",
            names,
            "name",
            spellings=spellings,
            stop=True,
            help="Leave it empty to confirm all of a holder's",
        ),
    ] = ""
    holder: Annotated[str, Choice("Held by", holders, "holder", stop=True, fill=holder_on_record)]
    marks: Annotated[
        Sequence[str],
        Choice(
            "Marked as",
            known_marks,
            "mark",
            many=True,
            stop=True,
            fill=marks_on_record,
            when=lambda table, given: "name" in given and bool(known_marks(table, given)),
        ),
    ] = ()


@procedure("Check a name against the board", offered=lambda table: bool(registers(table)))
def verify(table: Table, given: Check) -> None:
    """Say who already holds a place, or confirm all that one side is listed with. No count
    moves, so this also puts a name to a change that was entered without one."""
    register = registers(table)[given.among]
    holder = register.holders(table)[given.holder]
    if not given.name:
        held = register.held_by(table, given.holder)
        if not held:
            raise Refusal(f"No {register.noun} is listed under {holder}.", "holder")
        for key in held:
            register.confirm(table, key)
        table.say(f"The players confirm who holds {register.listed(table, held)}: {holder}")
        return
    marked = tuple(dict.fromkeys(mark for mark in given.marks if mark != NO_MARKS))
    register.label(table, given.name, Standing(given.holder, marked))
    details = ", ".join([holder, *(register.marks[mark] for mark in marked)])
    table.say(f"The players confirm who holds {register.name(table, given.name)}: {details}")


class Rename(Inputs):
    among: Annotated[str, which_list("List", in_use)]
    name: Annotated[str, Named("Name", names, "name", spellings=spellings)]
    to: Annotated[str, Text("The right name", LONGEST_NAME, stop=True)] = ""
    forget: Annotated[
        bool, YesNo("Forget it", help="Only a name that was typed in can be forgotten")
    ] = False


@procedure("Correct or forget a name", offered=lambda table: bool(in_use(table)))
def rename(table: Table, given: Rename) -> None:
    """Correct a name's spelling, or forget one that was typed by mistake. No count moves, and
    your later campaigns will know it too."""
    things = in_use(table)[given.among]
    old = things.name(table, given.name)
    if given.forget:
        if not things.is_learnt(table, given.name):
            raise Refusal(
                f"{old} comes with the game. It can be renamed, but not forgotten.", "forget"
            )
        things.forget(table, given.name)
        table.say(f"The players drop the name {old}")
        return
    if not given.to:
        raise Question("Type the right name, or choose to forget this one.", "to")
    with at_field("to"):
        new = checked_name(given.to, "The right name")
    others = [words.fold(name) for key, name in things.names(table).items() if key != given.name]
    if words.fold(new) in others and not things.is_learnt(table, given.name):
        raise Refusal(f"There is already a {things.noun} called {new}.", "to")
    things.rename(table, given.name, new)
    table.say(f"The players rename {old} to {new}")
