"""Taking fortresses, at once or by retroactive conquest (RB 10.3)."""

from typing import Annotated, Any, cast

from tracker import words
from tracker.errors import Question, Refusal, Repeat
from tracker.games.maria import powers
from tracker.games.maria.conquests import lands, markers, questions
from tracker.games.maria.conquests.control import conquer, describe, move_counts, name_of
from tracker.games.maria.conquests.lands import BOHEMIA, FLANDERS, RHINE, SILESIAN_FORTRESSES
from tracker.games.maria.conquests.names import CAPITALS, FORTRESSES, FortressName
from tracker.games.maria.conquests.questions import NO_MARKER, Fortress
from tracker.games.maria.politics import electors
from tracker.games.maria.powers import MINORS, allied
from tracker.games.maria.state import PENDING, Conquest, Holder
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Given, YesNo
from tracker.rules.named.things import NewName
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import Standing
from tracker.state.table import Table


@procedure("Take a fortress", synonyms=("elector",))
def fortress(table: Table, given: Fortress) -> None:
    """Name the fortress, or just its land. Markers, votes and draws follow from it."""
    key = identify(table, given)
    if given.holder:
        label(table, key, given.holder)
        return
    if not given.by or not given.land:
        raise Question("Which power takes it?", "by")
    may_be_on_record = key and (not given.from_ or is_friend(table, given.by, given.from_))
    if given.land == "silesia" and not may_be_on_record:
        check_silesia_has_more(table, given)
    held_by = earlier_holder(table, given, key)
    key = key or markers.only_one_in(table, given.land, held_by)
    if key and allied(table, given.by, held_by):
        label_earlier_conquest(table, key, held_by)
        return
    if key:
        FORTRESSES.label(table, key, Standing(held_by))
    else:
        hint_at_vote(table, given.by, given.land)

    host = "prussia" if given.land == "silesia" else given.land
    for power in dict.fromkeys((given.by, host)):
        if powers.is_neutral(table, power):  # RB 19.4
            table.warn(f"{table.name(power)} is neutral.")
    marker = cast(Holder, held_by if lands.has_marker(table, given.land, held_by) else NO_MARKER)
    conquest = Conquest(given.by, given.land, marker, given.major, bool(given.bohemia), name=key)
    marked = number_of_mark(table, key)
    if given.pending and marked:
        raise Repeat(f"{describe(table, conquest)} is already marked with a ?.", "name")
    if given.pending:
        PENDING.add(table, value=conquest)
        table.say(f"{table.name(given.by)} marks {describe(table, conquest)} with a ?")
        return
    if marked:
        remove_mark(table, marked)
    elif table.step.id.endswith(".movement"):
        table.hint("To mark it ? instead, go down to Defender within 3 and type y.")
    conquer(table, conquest)


def identify(table: Table, given: Fortress) -> str:
    """Find the fortress's key, and learn what is new about it. With no name, return nothing."""
    answers: dict[str, Any] = {name: each for name, each in given.as_dict().items() if each}
    if isinstance(given.name, NewName):
        key = learn_name(table, given, given.name.text)
    else:
        capital = CAPITALS[given.land] if given.major else ""
        key = questions.known_name(answers) or given.elector or capital
    if not given.land:
        if key:
            raise Question(f"Which land is {FORTRESSES.name(table, key)} in?", "land")
        raise Question("Name the fortress, or the land that it is in.", "name")
    if not key:
        if given.name and given.name != given.land:
            both = f"{lands.NAMES[given.name]} or {lands.NAMES[given.land]}"
            raise Question(f"Is it in {both}? Give only one land.", "land")
        return ""
    settle_land(table, given, key)
    if FORTRESSES.map(table, key) is None:
        settle_map(table, given, key, questions.map_of(table, answers))
    return key


def learn_name(table: Table, given: Fortress, name: str) -> str:
    if words.fold(name) in (*table.row_names(FORTRESSES.id), *lands.NAMES):
        raise Refusal(f"{words.quoted(name)} is not on the map of the introductory game.", "name")
    known = FORTRESSES.names(table)
    if not given.land:
        is_new = f"{words.quoted(name)} is a new name."
        if guess := close_name(table, name, list(known), 0.8):
            advice = "Type that, or else go down and give the new one's land."
            raise Refusal(f"{is_new} Did you mean {guess}? {advice}", "name")
        guess = close_name(table, name, list(known), 0.6)
        advice = f" If you meant {guess}, go up and type that." if guess else ""
        raise Question(f"{is_new} Which land is it in?{advice}", "land")
    neighbours = FORTRESSES.in_land(table, given.land)
    if given.land == RHINE:
        raise Refusal(f"The Rhine has only {FORTRESSES.listed(table, neighbours)}.", "land")
    if guess := close_name(table, name, neighbours, 0.8):
        confirm(given, f"{words.quoted(name)} is close to {guess}. Is it another fortress?")
    if given.land == "silesia" and len(neighbours) >= SILESIAN_FORTRESSES:
        seven = FORTRESSES.listed(table, neighbours)
        confirm(given, f"Silesia's seven are on record as {seven}. Is one of those names wrong?")
    facts = {"Land": lands.NAMES[given.land], "Vote": "no"}
    if given.land in MINORS:
        facts["Major"] = "no"
    return FORTRESSES.learn(table, name, facts)


def close_name(table: Table, name: str, among: list[str], likeness: float) -> str:
    """Find a known fortress that a new name may be a slip for."""
    from difflib import get_close_matches  # seldom needed

    spelt = {each: key for each, key in FORTRESSES.spellings(table).items() if key in among}
    spelt |= {key: key for key in among}
    close = get_close_matches(words.fold(name), spelt, n=1, cutoff=likeness)
    return FORTRESSES.name(table, spelt[close[0]]) if close else ""


def confirm(given: Fortress, question: str) -> None:
    """Go on only if the players say that the board bears them out."""
    if given.sure is None:
        raise Question(question, "sure")
    if not given.sure:
        raise Refusal("Then change the fortress or its land.", "name")


def settle_land(table: Table, given: Fortress, key: str) -> None:
    known = FORTRESSES.land(table, key)
    if known == given.land:
        return
    if known:
        name = FORTRESSES.name(table, key)
        is_fixed = RHINE in (known, given.land) or key in CAPITALS.values()
        if is_fixed or given.sure is False:
            raise Question(f"{name} is {lands.where(known)}. Which did you mean?", "land")
        on_record = f"{name} is on record as {lands.where(known)}"
        confirm(given, f"{on_record}. Is it really {lands.where(given.land)}?")
        table.warn(f"{on_record}, and from now on as {lands.where(given.land)}.")
    printed_tables.learn(table, FORTRESSES.id, key, "Land", lands.NAMES[given.land])


def settle_map(table: Table, given: Fortress, key: str, deduced: str | None) -> None:
    """Learn a fortress's map, and ask for it only if France's set-aside markers depend on it."""
    found = deduced
    if given.bohemia is not None:
        found = BOHEMIA if given.bohemia else FLANDERS
    if found:
        printed_tables.learn(table, FORTRESSES.id, key, "Map", found)
    elif not given.holder and questions.may_return_french_markers(table, {"by": given.by}):
        raise Question(f"Is {FORTRESSES.name(table, key)} on the Bohemia map?", "bohemia")


def is_friend(table: Table, by: str, answer: str) -> bool:
    return answer != NO_MARKER and allied(table, by, answer)


def check_silesia_has_more(table: Table, given: Fortress) -> None:
    friends = [power for power in powers.majors(table, {}) if allied(table, given.by, power)]
    held = sum(markers.known_in(table, "silesia", power) for power in friends)
    if held >= SILESIAN_FORTRESSES:
        side = f"{table.name(given.by)}'s side holds them all"
        confirm(given, f"Silesia has seven fortresses, and {side}. Does the board differ?")


def earlier_holder(table: Table, given: Fortress, key: str) -> str:
    """Name the power that controlled the fortress, by the players' answer."""
    land = given.land
    if land == RHINE and not questions.is_named({"name": given.name}):
        return "france" if powers.with_austria(table, given.by) else "austria"
    if not given.from_:
        if not key:
            raise Question("Whose marker is on the fortress?", "from")
        name = FORTRESSES.name(table, key)
        raise Question(f"Not every conquest was named. Who held {name} until now?", "from")
    if given.from_ == NO_MARKER and land in ("silesia", RHINE):  # RB 10.3
        raise Refusal(f"A fortress {lands.where(land)} is always marked. Who held it?", "from")
    return holder_in(table, land, given.from_)


def holder_in(table: Table, land: str, answer: str) -> str:
    """Turn an answer into the controlling power, as "none" in Bavaria means Bavaria."""
    if answer in (NO_MARKER, lands.owner(land)):
        return lands.owner(land)
    return lands.controller(table, land, answer)


def label_earlier_conquest(table: Table, key: str, holder: str) -> None:
    """Name a conquest that was entered with no name, if the counts have room for one."""
    name = FORTRESSES.name(table, key)
    land = FORTRESSES.land(table, key) or ""
    tally = lands.tally(table, land, holder)
    if FORTRESSES.holder(table, key) == holder:
        text = f"{table.name(holder)} already holds {name}, and only an enemy can take it."
        raise Repeat(text, "name")
    if tally and not FORTRESSES.unnamed_count(table, tally):
        raise Refusal(f"{table.name(holder)} has no unnamed fortress that could be {name}.", "from")
    label(table, key, holder)


def label(table: Table, key: str, answer: str) -> None:
    """Say who already holds a fortress. Only the Rhine's count follows, if the name belies it."""
    if not key:
        raise Question("Name the fortress.", "name")
    name = FORTRESSES.name(table, key)
    land = FORTRESSES.land(table, key) or ""
    if land == RHINE and answer not in ("france", "austria", "pragmatic"):
        raise Refusal(f"{name} is France's, or Austria's and the Pragmatic Army's.", "holder")
    holder = holder_in(table, land, answer)
    old = electors.holders(table).get(key, holder)
    if land == RHINE and old not in (holder, electors.UNNAMED):
        move_counts(table, land, old, holder)
    FORTRESSES.label(table, key, Standing(holder))
    table.say(f"{table.name(holder)} holds {name}")


def hint_at_vote(table: Table, by: str, land: str) -> None:
    """Remind the player to name a fortress with a vote. The Rhine's four go by count alone."""
    if land in (RHINE, *MINORS) or not electors.awaits_emperor(table):
        return
    for key, holder in electors.holders(table).items():
        if FORTRESSES.land(table, key) == land and not allied(table, by, holder):
            table.hint(f"If it is {FORTRESSES.name(table, key)}, type that name: it has a vote.")


def number_of_mark(table: Table, key: str) -> str | None:
    """Find the ? marker on a named fortress."""
    marks = PENDING.all(table)
    return next((number for number in marks if key and name_of(marks[number]) == key), None)


def remove_mark(table: Table, number: str) -> None:
    PENDING.set(table, number=number, to=None)
    table.settle(owed_key(number))


def pending(table: Table, given: Given) -> dict[str, str]:
    """Describe the fortresses that are marked with a ?, by number."""
    return {
        number: f"{table.name(conquest.by)}, {describe(table, conquest)}"
        for number, conquest in PENDING.all(table).items()
    }


def marked_names(table: Table, given: Given) -> dict[str, str]:
    names = FORTRESSES.names(table)
    return {key: name for key, name in names.items() if number_of_mark(table, key)}


def likely_mark(table: Table, given: Given) -> str | None:
    if "name" in given:
        return number_of_mark(table, given["name"])
    return next(iter(PENDING.all(table)), None)


def owed_key(number: str) -> str:
    return f"retro-{number}"


class Retro(Inputs):
    name: Annotated[str, FortressName("Name", marked_names, "? marker on", asked=True)] = ""
    fortress: Annotated[str, Choice("Fortress", pending, "? marker", fill=likely_mark)]
    taken: Annotated[bool, YesNo("Does it fall", help="Yes if no defender is within 3 now")]


# RB 10.3, 12
@procedure("Settle a ? marker", offered=PENDING.has_any)
def retro(table: Table, given: Retro) -> None:
    """Decides a fortress that was marked with a ? in movement."""
    conquest = PENDING.all(table)[given.fortress]
    remove_mark(table, given.fortress)
    if given.taken:
        conquer(table, conquest)
    else:
        table.say(f"{table.name(conquest.by)} fails to take {describe(table, conquest)}")


def owe_pending(table: Table) -> None:
    for number, text in pending(table, {}).items():
        table.owe(owed_key(number), f"Settle the ? of {text}", "retro", fortress=number)
