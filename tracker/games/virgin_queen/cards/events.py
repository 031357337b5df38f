"""Carries out a card's event as events.toml describes it, and asks for what it needs: RB 11."""

from typing import Annotated

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.virgin_queen.cards import early_entries
from tracker.games.virgin_queen.cards.conditions import Play, holds, warn_of_unmet
from tracker.games.virgin_queen.cards.deck import CARDS, names_cards, warn_of_taking_back
from tracker.games.virgin_queen.cards.effects import EFFECTS, effect, follow_with, to_do_prefix
from tracker.games.virgin_queen.cards.event_data import (
    Effect,
    Event,
    Option,
    Sequel,
    Step,
    described,
    every_card,
)
from tracker.games.virgin_queen.diplomacy.influence import targets
from tracker.games.virgin_queen.powers import acting
from tracker.games.virgin_queen.state import SEQUEL_DUE
from tracker.games.virgin_queen.world import captains
from tracker.rules import dice, once
from tracker.rules.fields import Choice, Dice, Faction, Force, Given, Lookup, Number, Units, usually
from tracker.rules.named.deck import card_field
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table


def happening(card: str, part: int = 1) -> str:
    """Name a part of a card's event, which happens only once in a turn (RB 11)."""
    return f"event/{card}/{part}"


def options(play: Play, event: Event, how: str) -> dict[str, Option]:
    """List an event's choices that are open to the power, as an event or as a response."""
    open_now = {key: each for key, each in event.options.items() if holds(play, each.when)}
    fitting = {key: each for key, each in open_now.items() if each.as_ in (how, "either")}
    return fitting or open_now


def begin(play: Play, how: str = "event", part: int = 1) -> None:
    """Apply a part of a card's event at once or, if it needs answers, open the form for them."""
    table = play.table
    event = described(play.card).parts[part - 1]
    if entry := once.entry_of(table, happening(play.card, part), table.turn):
        table.warn(f"The event of {play.name} is in entry {entry}, and does not happen again.")
        return
    if not holds(play, event.when):
        table.say("Its event has no effect now")
        return
    open_now = options(play, event, how)
    steps: list[Step] = [event, *open_now.values()]
    if len(open_now) < 2 and not any(step.needs_answers for step in steps):
        carry_out(play, part, next(iter(open_now), None))
        return
    inputs = {"card": play.card, "by": play.by}
    if how != "event":
        inputs["as"] = how
    if part > 1:
        inputs["part"] = str(part)
    text = "what happens?" if open_now else "carry out its event"
    if isinstance(event, Sequel) and event.later:
        table.owe(later_key(play), f"{play.name}: {event.count}", "event", **inputs)
    else:
        follow_with(play, "event", text, inputs)


def later_key(play: Play) -> str:
    return f"{to_do_prefix(play.card)}later-{play.table.turn}"


def carry_out(play: Play, part: int, choice: str | None) -> None:
    table = play.table
    card = described(play.card)
    event = card.parts[part - 1]
    what = f"The event of {play.name}"
    once.record(table, happening(play.card, part), what, table.turn, "card")
    steps: list[Step] = [event, event.options[choice]] if choice else [event]
    for step in steps:
        warn_of_unmet(play, step.needs)
        for one in step.effects:
            if holds(play, one.when):
                EFFECTS[one.do](play, one)
    if card.then and part < len(card.parts) and card.then.after in ("", choice):
        SEQUEL_DUE.set(table, play.card, to=(play.by, part + 1))
        begin_sequels(table)


def is_waiting_for(table: Table, card: str, form: str = "") -> bool:
    """Whether a card's event has a to-do left, for this form or for any."""
    to_dos = table.owed()
    return any(form in ("", to_dos[key].procedure) for key in table.owed_keys(to_do_prefix(card)))


def begin_sequels(table: Table) -> None:
    """Go on with each event whose rolls for diplomatic status are done."""
    for card, (by, part) in SEQUEL_DUE.all(table).items():
        if is_waiting_for(table, card, "minor-status"):
            continue
        SEQUEL_DUE.set(table, card, to=None)
        if power := Play(table, card, by).power(described(card).parts[part - 1].by):
            begin(Play(table, card, power), part=part)


def keep_up(table: Table) -> None:
    """After any entry, go on with events that waited, and clear away cards whose war is over."""
    begin_sequels(table)
    if not CARDS.is_in_use(table):
        return
    for card, event in every_card().items():
        if not event.stays_while or CARDS.place(table, card) != "table":
            continue
        if not holds(Play(table, card, ""), event.stays_while) and not is_waiting_for(table, card):
            CARDS.put(table, card, event.goes_to)
            fate = "leaves the game" if event.goes_to == "removed" else "is discarded"
            table.say(f"{CARDS.name(table, card)} {fate}")


@effect
def event(play: Play, one: Effect) -> None:
    """Play another card's event, from the discard pile."""
    table = play.table
    name = CARDS.name(table, one.what)
    if names_cards(table) and CARDS.place(table, one.what) != "discards":
        table.warn(f"{name} is not on record as in the discard pile.")
    warn_of_taking_back(table, play.by, one.what)
    table.say(f"{table.name(play.by)} plays {name} as an event")
    begin(Play(table, one.what, play.by))


# The form


def cards_with_events(table: Table) -> dict[str, str]:
    return {card: name for card, name in CARDS.names(table).items() if card in every_card()}


def event_of(given: Given) -> Event | None:
    if "card" not in given:
        return None
    parts = described(given["card"]).parts
    return parts[min(given.get("part", 1), len(parts)) - 1]


def choices(table: Table, given: Given) -> dict[str, str]:
    found = event_of(given)
    if found is None or "by" not in given:
        return {}
    open_now = options(Play(table, given["card"], given["by"]), found, given.get("as_", "event"))
    return {key: each.name for key, each in open_now.items()}


def only_choice(table: Table, given: Given) -> str | None:
    found = choices(table, given)
    return next(iter(found)) if len(found) == 1 else None


def asking(given: Given, answer: str) -> Step | None:
    """Find the step that needs an answer of this kind: the event itself, or the chosen option."""
    found = event_of(given)
    steps = [found, found.options.get(given.get("choice", ""))] if found else []
    return next((step for step in steps if step and getattr(step, answer)), None)


def asks(answer: str) -> Lookup[bool]:
    return lambda table, given: asking(given, answer) is not None


def usual_count(table: Table, given: Given) -> int | None:
    step = asking(given, "count")
    return step.usual if step else None


def as_in_to_do(key: str, otherwise: Lookup[object] = lambda table, given: None) -> Lookup[object]:
    """Fill an input from the card's to-do, if it has one."""

    def fill(table: Table, given: Given) -> object:
        for item in table.owed().values():
            if item.procedure == "event" and item.inputs.get("card") == given.get("card"):
                return item.inputs.get(key)
        return otherwise(table, given)

    return fill


class Answers(Inputs):
    card: Annotated[str, card_field(cards_with_events)]
    by: Annotated[str, Faction("Power", fill=as_in_to_do("by", acting))]
    as_: Annotated[
        str, Choice("Played as", ("event", "response"), asked=True, fill=as_in_to_do("as"))
    ] = "event"
    part: Annotated[
        int, Number("Part of the event", 1, 3, asked=True, fill=as_in_to_do("part"))
    ] = 1
    choice: Annotated[
        str,
        Choice(
            "Choice",
            choices,
            when=lambda table, given: bool(choices(table, given)),
            fill=only_choice,
        ),
    ]
    target: Annotated[str | None, Faction("Which power", when=asks("target"), stop=True)] = None
    count: Annotated[
        int | None, Number("The count", high=99, when=asks("count"), stop=True, fill=usual_count)
    ] = None
    spread: Annotated[
        Force,
        Units(
            "Influence",
            targets,
            "power",
            when=asks("spread"),
            usual=usually(None),
            help="As in Venice 2, Papacy 1",
        ),
    ]
    rolls: Annotated[
        list[int] | None,
        Dice("Die", when=asks("roll"), stop=True, help="Leave it empty and the app rolls"),
    ] = None
    takes: Annotated[
        str, card_field(CARDS.names, "Card taken", when=asks("takes"), stop=True, help="Optional")
    ] = ""
    captain: Annotated[
        str | None,
        Choice(
            "Which captain",
            lambda table, given: captains.serving(table, {}),
            "captain",
            when=asks("captain"),
            stop=True,
            help="Optional",
        ),
    ] = None


def read_answers(table: Table, given: Answers) -> Play:
    """Check the answers against what the event asks for."""
    known = given.as_dict()
    play = Play(table, given.card, given.by, spread=dict(given.spread or {}), takes=given.takes)
    play.captain = given.captain
    if step := asking(known, "target"):
        if given.target is None:
            raise Question(step.target, "target")
        play.target = given.target
    if step := asking(known, "count"):
        if given.count is None:
            raise Question(step.count, "count")
        if given.count > step.most:
            raise Refusal(f"That is at most {step.most}, not {given.count}.", "count")
        table.hint(step.count)
        play.count = given.count
    if (step := asking(known, "spread")) and sum(play.spread.values()) > step.spread:
        raise Refusal(f"The card moves {words.count(step.spread, 'point')} at most.", "spread")
    if asking(known, "roll"):
        play.die = dice.pips(table, "rolls", given.rolls, 1, given.by)
        table.show(f"Rolled {play.die}")
    return play


@procedure("Carry out a card's event", id="event", interrupts=True)
def answer_event(table: Table, given: Answers) -> None:
    """Applies what an event does to VP, hands, influence and the like, and opens its rolls. Read
    the rest from the card. This does not play the card, or end an impulse."""
    if given.part > len(described(given.card).parts):
        raise Refusal("That event has no such part.", "part")
    play = read_answers(table, given)
    table.settle(later_key(play))
    if given.as_ == "event" and given.part == 1:
        early_entries.claim(table, given.card)
    chosen = f": {choices(table, given.as_dict())[given.choice]}" if given.choice else ""
    table.say(f"{table.name(given.by)} carries out {play.name}{chosen}")
    carry_out(play, given.part, given.choice)
