"""A named key changes hands, religion or unrest: RB 12.3, 12.4 and 25.2."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.virgin_queen.keys import counts
from tracker.games.virgin_queen.keys.register import (
    AREAS,
    CATHOLIC,
    ELSEWHERE,
    KEYS,
    PROTESTANT,
    UNREST,
    free_track,
    marked,
)
from tracker.games.virgin_queen.powers import NOBODY
from tracker.games.virgin_queen.state import KEY_RELIGION
from tracker.rules.fields import Choice, Faction, Given, Options, YesNo
from tracker.rules.named.things import NewName, name_field
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import STANDING, Standing
from tracker.state.table import Table

RELIGIONS = {CATHOLIC: "Catholic", PROTESTANT: "Protestant"}


def holders(table: Table, given: Given) -> Options:
    return KEYS.holders(table)


# A procedure that names a key has these inputs, for what the record cannot tell.
HeldBy = Annotated[str | None, Faction("Held until now by", holders, asked=True)]
WasInUnrest = Annotated[bool | None, YesNo("Already in unrest", asked=True)]


def deduce_unrest(table: Table, key: str, holder: str) -> bool:
    """Tell from its holder's counts whether an unconfirmed key is in unrest, or else ask."""
    if holder == NOBODY:
        return KEYS.is_in_unrest(table, key)
    if not KEYS.unnamed_in(table, holder, "unrest"):
        return False
    if not KEYS.unnamed_in(table, holder, free_track(holder, KEYS.is_dutch(table, key))):
        return True
    reason = f"{table.name(holder)} has unrest on a key that was not named."
    raise Question(f"Was {KEYS.name(table, key)} in unrest already? {reason}", "was-unrest")


def establish(table: Table, key: str, holder: str | None, in_unrest: bool | None = None) -> None:
    """Confirm how a key stood before a change, asking for what is in doubt. No count moves."""
    if KEYS.is_confirmed(table, key):
        return
    name = KEYS.name(table, key)
    if holder is None:
        reason = "Some keys changed with no name given." if KEYS.standing(table, key) else ""
        raise Question(f"Who held {name} until now? {reason}".strip(), "from")
    if in_unrest is None:
        in_unrest = deduce_unrest(table, key, holder)
    standing = marked(replace(KEYS.on_record(table, key), holder=holder), UNREST, in_unrest)
    tally = KEYS.counted_in(table, key, standing)
    if tally and not KEYS.unnamed_in(table, tally.faction, tally.track):
        label = table.label(tally.faction, tally.track)
        table.warn(f"The count of {label} has no room for {name}. Check it against the board.")
    KEYS.label_holder(table, key, standing)


def hand_over(
    table: Table, key: str, to: str, held_by: str | None = None, in_unrest: bool | None = None
) -> str:
    """Give a key to a power, or to NOBODY, and move the counts. Its unrest stays on it.

    Return the words for a log line, as in "Calais from France". `held_by` and `in_unrest` say how
    it stood, and are read only if the name is unconfirmed. If they are needed and missing, the
    question goes to the inputs `HeldBy` as `from_`, and `WasInUnrest` as `was_unrest`.
    """
    establish(table, key, held_by, in_unrest)
    before = KEYS.on_record(table, key)
    name = KEYS.name(table, key)
    if before.holder == to:
        raise Refusal(f"{name} is already listed under {KEYS.holders(table)[to]}.")
    KEYS.move(table, key, replace(before, holder=to))
    unrest = " (in unrest)" if UNREST in before.marks else ""
    source = "" if before.holder == NOBODY else f" from {table.name(before.holder)}"
    return f"{name}{unrest}{source}"


def set_religion(table: Table, key: str, religion: str) -> None:
    """Record a key's religion, where the rule counts the Protestant spaces itself."""
    standing = marked(KEYS.on_record(table, key), PROTESTANT, religion == PROTESTANT)
    STANDING.set(table, KEYS.id, key, to=standing)  # this confirms nothing about its holder
    KEY_RELIGION.set(table, key, to="known")


def set_unrest(table: Table, key: str, in_unrest: bool) -> None:
    """Put a confirmed key in unrest or clear it, where the rule counts the spaces itself."""
    KEYS.move(table, key, marked(KEYS.on_record(table, key), UNREST, in_unrest))


def protestant_spaces(standing: Standing) -> int:
    """Count what a key in an area of struggle adds to the Protestant spaces (RB 25.2)."""
    return 1 if PROTESTANT in standing.marks and UNREST not in standing.marks else 0


# The procedure


def is_new(table: Table, given: Given) -> bool:
    return isinstance(given.get("name"), NewName)


def confirmed_name(table: Table, given: Given) -> str | None:
    name = given.get("name")
    return name if isinstance(name, str) and KEYS.is_confirmed(table, name) else None


def present_holder(table: Table, given: Given) -> str | None:
    name = confirmed_name(table, given)
    return KEYS.holder(table, name) if name else None


def present_unrest(table: Table, given: Given) -> bool | None:
    name = confirmed_name(table, given)
    return KEYS.is_in_unrest(table, name) if name else None


def cannot_convert(table: Table, given: Given) -> bool:
    name = given.get("name")
    if isinstance(name, str):
        return KEYS.area(table, name) is None
    return given.get("in_") == ELSEWHERE


def present_religion(table: Table, given: Given) -> str | None:
    name = given.get("name")
    if not isinstance(name, str) or KEYS.religion_is_in_doubt(table, name):
        return None
    return KEYS.religion(table, name)


def keeps_its_holder(table: Table, given: Given) -> bool:
    return given.get("to") in (None, present_holder(table, given))


def only_religion_is_left(table: Table, given: Given) -> bool:
    keeps_its_unrest = given.get("unrest") in (None, present_unrest(table, given))
    return keeps_its_holder(table, given) and keeps_its_unrest and not cannot_convert(table, given)


class KeyChange(Inputs):
    name: Annotated[str | NewName, name_field(KEYS, "Key", open=True)]
    in_: Annotated[
        str,
        Choice(
            "This new key is in",
            AREAS | {ELSEWHERE: ELSEWHERE},
            "area",
            when=is_new,
            help="No key has that name yet. If it is mistyped, go back and correct it",
        ),
    ]
    to: Annotated[str | None, Faction("Goes to", holders, stop=True, fill=present_holder)] = None
    unrest: Annotated[
        bool | None, YesNo("In unrest", fill=present_unrest, stop_if=keeps_its_holder)
    ] = None
    religion: Annotated[
        str | None,
        Choice(
            "Religion",
            RELIGIONS,
            "religion",
            fill=present_religion,
            asked_if=cannot_convert,
            stop_if=only_religion_is_left,
        ),
    ] = None
    from_: HeldBy = None
    was_unrest: WasInUnrest = None
    was_religion: Annotated[
        str | None, Choice("Religion until now", RELIGIONS, "religion", asked=True)
    ] = None


def learn_new(table: Table, name: NewName, area: str) -> str:
    if words.fold(name.text) == "cyprus":
        raise Refusal("Cyprus is a fortress. Name it in the assault, or award its VP.", "name")
    if words.fold(name.text) in table.row_names(KEYS.id):
        raise Refusal(f"{name.text.title()} is out of play in this scenario.", "name")
    return KEYS.learn(table, name.text, {"Area": area})


def change_holder(table: Table, key: str, to: str) -> None:
    former = KEYS.on_record(table, key).holder
    what = hand_over(table, key, to)
    if to == NOBODY:
        table.say(f"{table.name(former)} loses {KEYS.name(table, key)}")
    else:
        table.say(f"{table.name(to)} takes {what}")


def change_marks(table: Table, key: str, given: KeyChange) -> None:
    """Change a key's religion and unrest, and the Protestant spaces with them."""
    name = KEYS.name(table, key)
    area = KEYS.area(table, key)
    if given.was_religion:
        set_religion(table, key, given.was_religion)
    before = KEYS.on_record(table, key)
    changes_unrest = given.unrest not in (None, UNREST in before.marks)
    if KEYS.religion_is_in_doubt(table, key) and (given.religion or changes_unrest):
        question = f"Spaces were converted with no name given. What was {name}'s religion?"
        table.offer("was-religion", question, KEYS.religion(table, key))
    if given.religion and given.religion != KEYS.religion(table, key):
        if area is None:
            raise Refusal(f"{name} is outside the areas where religion can change.", "religion")
        table.say(f"{name} turns {RELIGIONS[given.religion]}")
    if given.religion and area:
        set_religion(table, key, given.religion)
    if changes_unrest:
        set_unrest(table, key, bool(given.unrest))
        whose = "" if before.holder == NOBODY else f"{table.name(before.holder)}'s "
        table.say(f"{whose}{name} {'falls into' if given.unrest else 'is cleared of'} unrest")
    change = protestant_spaces(KEYS.on_record(table, key)) - protestant_spaces(before)
    if area and change:
        counts.move_spaces(table, area, change)


@procedure("A key changes hands, unrest or religion", id="key")
def change_key(table: Table, given: KeyChange) -> None:
    """For an event, or unrest that is placed or cleared. VP and Protestant spaces follow.
    An assault, a rebellion and a conversion ask for their keys themselves."""
    key = given.name if isinstance(given.name, str) else learn_new(table, given.name, given.in_)
    name = KEYS.name(table, key)
    was_known = KEYS.is_confirmed(table, key) and not KEYS.religion_is_in_doubt(table, key)
    holder = KEYS.holder(table, key)
    if holder and given.from_ not in (None, holder):
        raise Refusal(f"{name} is listed under {KEYS.holders(table)[holder]}.", "from")
    establish(table, key, given.from_, given.was_unrest)
    lines_before = len(table.narration.said)
    if given.to and given.to != KEYS.holder(table, key):
        change_holder(table, key, given.to)
    change_marks(table, key, given)
    if len(table.narration.said) > lines_before:
        return
    if was_known:
        raise Question(f"{name} stands so already. Change its holder, unrest or religion.", "to")
    holder_name = KEYS.holders(table)[KEYS.on_record(table, key).holder]
    table.say(f"The players confirm who holds {name}: {holder_name}")
