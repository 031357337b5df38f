"""Entries that were made before the card whose event caused them, so that none counts twice.

Each entry of an impulse is noted. A card that is played as an event claims those notes, and its
event then leaves out every roll or change that one of them stands for. A response claims none,
and takes only those that it needs.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.state import CARD_CP, EARLY_ENTRY, SPENDER, EarlyEntry
from tracker.rules.game import rules_of
from tracker.rules.procedure import by_any_id
from tracker.state.table import Table

TO_DO_PREFIX = "card-"  # begins the key of each to-do that an event adds
BY_HAND = "track"  # stands for a form, in the note of a track that was changed by hand
NEVER_NOTED = (None, "play", "home-card", "event", "impulse")
# The inputs that say what an entry was about
SUBJECTS = (
    *("by", "against", "on", "target", "bride", "in", "minor", "name", "to", "for", "named"),
    *("as", "terms", "marker", "now", "roll", "unrest"),
)
AMOUNTS = ("points", "vp")
LAST_ACTION = "action"  # stands for a card, in a note that only a response can take
ANY_EVENT = ("protestant", "catholic")  # a conversion's words for an event with no name


def note(table: Table, form: str, inputs: Mapping[str, str], actor: str | None) -> None:
    """Note the present entry, unless it is the action of a power that has a card's CP to spend.

    Such a power's navigation check is kept until its next action, since a response may cause one.
    """
    if table.step.id != "action" or table.standalone:
        return
    spender = SPENDER.get(table)
    is_action = spender and CARD_CP.get(table) and actor in (None, spender)
    if not is_action:
        EARLY_ENTRY.set(table, table.entry_number, to=EarlyEntry(form, inputs))
        return
    take(table, LAST_ACTION, lambda entry: entry.card == LAST_ACTION)
    if form == "navigation":
        EARLY_ENTRY.set(table, table.entry_number, to=EarlyEntry(form, inputs, LAST_ACTION))


def is_for_an_event(table: Table) -> bool:
    """Whether the present entry has done a to-do that an event added."""
    return table.has_changed_to_dos(TO_DO_PREFIX)


def note_form(table: Table) -> None:
    """Note an entry that was made with a form, unless an event had asked for it."""
    form = table.narration.procedure
    if form is None or form in NEVER_NOTED or table.narration.private_to:
        return
    if is_for_an_event(table):
        return
    given = table.narration.inputs or {}
    inputs = {key: given[key] for key in (*SUBJECTS, *AMOUNTS) if key in given}
    actor = inputs.get("by")
    if form == "rebellion":
        if "in" in inputs:
            inputs["in"] = KEYS.area_named(table, inputs["in"])
        actor = "spain" if inputs.get("in") == "england" else "protestant"
    if "named" in inputs:  # a conversion by an event is no power's action
        actor = ""
    note(table, form, inputs, actor)


def note_change(table: Table, power: str, track: str, change: int) -> None:
    note(table, BY_HAND, {"by": power, "track": track, "change": str(change)}, power)


def claim(table: Table, card: str) -> None:
    """Give the entries that no card has claimed to this one."""
    for number, entry in EARLY_ENTRY.all(table).items():
        if not entry.card:
            EARLY_ENTRY.set(table, number, to=replace(entry, card=card))


def begin_card(table: Table, event_card: str) -> None:
    """Keep the entries since the last card if this one is an event, and forget all others."""
    for number, entry in EARLY_ENTRY.all(table).items():
        if entry.card or not event_card:
            EARLY_ENTRY.set(table, number, to=None)
    claim(table, event_card)


def find(table: Table, card: str, fits: Callable[[EarlyEntry], bool]) -> int | None:
    noted = EARLY_ENTRY.all(table).items()
    open_to_it = (card, "", LAST_ACTION)
    return next(
        (number for number, entry in noted if entry.card in open_to_it and fits(entry)), None
    )


def take(table: Table, card: str, fits: Callable[[EarlyEntry], bool]) -> int | None:
    """Use up the card's first early entry that fits, and return its number."""
    number = find(table, card, fits)
    if number is not None:
        EARLY_ENTRY.set(table, number, to=None)
    return number


def of_form(table: Table, name: str, inputs: Mapping[str, str]) -> Callable[[EarlyEntry], bool]:
    """Make a test for an entry of this form, which names no other subject than these inputs."""
    form = by_any_id(rules_of(table).procedures)[name]
    wanted = {key: text for key, text in (form.implied_inputs | dict(inputs)).items() if text}

    def fits(entry: EarlyEntry) -> bool:
        given = dict(entry.inputs)
        if "named" in given:  # the power that played the card may have been left in the form
            given.pop("by", None)
            if given["named"] in ANY_EVENT:
                del given["named"]
        return entry.form == form.id and all(
            given[key] == wanted[key] for key in given.keys() & wanted.keys()
        )

    return fits


def of_change(power: str, track: str, change: int) -> Callable[[EarlyEntry], bool]:
    """Make a test for an entry that moved a track by just so much, by hand or with its form."""
    track, _, minor = track.partition(":")
    amount = str(change)
    if minor:
        by_hand = [f"{track}:{minor}"]
        by_form = ("influence", {"by": power, "minor": minor, "points": amount})
    elif track == "vp":
        by_hand = ["vp", "bonus"]
        by_form = ("award", {"by": power, "for": "other", "vp": amount})
    else:
        by_hand = [track]
        by_form = ("", {})
    ways = [(BY_HAND, {"by": power, "track": each, "change": amount}) for each in by_hand]
    return lambda entry: (entry.form, entry.inputs) in [*ways, by_form]
