"""The effects that events.toml is written with. Each function is a `do` there."""

from collections.abc import Callable
from contextlib import suppress

from data import bands
from tracker import words
from tracker.errors import Refusal, Repeat
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.cards import early_entries, impulses
from tracker.games.virgin_queen.cards.conditions import Play
from tracker.games.virgin_queen.cards.deck import CARDS, warn_of_taking_back
from tracker.games.virgin_queen.cards.event_data import Effect
from tracker.games.virgin_queen.combat import leaders
from tracker.games.virgin_queen.diplomacy.influence import add_influence, bring_in, name_of, targets
from tracker.games.virgin_queen.keys import changes, counts
from tracker.games.virgin_queen.keys.register import AREAS, KEYS, PROTESTANT
from tracker.games.virgin_queen.powers import move_cards
from tracker.games.virgin_queen.religion.spains_card import ALL_JESUITS, remove_jesuits
from tracker.games.virgin_queen.royals import rulers
from tracker.games.virgin_queen.state import (
    CAPTIVE,
    CARD_CP,
    COLONIES,
    DICE_CARD,
    DOUAI,
    JESUITS,
    JESUITS_WAITING,
    LASTING,
    LATER_CARDS,
    MINOR_RESOLVED,
    SPONSORED,
)
from tracker.games.virgin_queen.world import captains
from tracker.rules.game import rules_of
from tracker.rules.printed_tables import band
from tracker.rules.procedure import by_any_id

EFFECTS: dict[str, Callable[[Play, Effect], None]] = {}


def effect(function: Callable[[Play, Effect], None]) -> Callable[[Play, Effect], None]:
    EFFECTS[function.__name__.rstrip("_").replace("_", "-")] = function
    return function


def amount(play: Play, one: Effect) -> int:
    return one.n * play.count if one.each else one.n


def subject(play: Play, one: Effect) -> str:
    return play.table.name(play.power(one.who))


def is_moved_already(play: Play, power: str, track: str, change: int) -> bool:
    """Whether the players made this change before they entered the card. If so, tell them."""
    table = play.table
    entry = early_entries.take(table, play.card, early_entries.of_change(power, track, change))
    if entry is not None:
        moved = f"{table.label(power, track)} {change:+}"
        table.warn(f"{moved} is in entry {entry}, so {play.name} does not add it again.")
    return entry is not None


def move_card(play: Play, giver: str | None, taker: str | None, count: int = 1) -> None:
    """Move cards between counted hands and the deck, unless that was done by hand."""
    if giver and is_moved_already(play, giver, "hand", -count):
        giver = None
    if taker and is_moved_already(play, taker, "hand", count):
        taker = None
    move_cards(play.table, giver, taker, count)


# Other forms


def to_do_prefix(card: str) -> str:
    return f"{early_entries.TO_DO_PREFIX}{card}-"


def inputs_of(play: Play, one: Effect) -> dict[str, str]:
    return {key: text.format(by=play.by, target=play.target) for key, text in one.inputs.items()}


def follow_with(
    play: Play, form: str, text: str, inputs: dict[str, str], is_optional: bool = False
) -> None:
    """Open a form next. It stays a to-do until it is done or, if optional, the impulse ends."""
    table = play.table
    entry = early_entries.take(table, play.card, early_entries.of_form(table, form, inputs))
    if entry is not None:
        DICE_CARD.set(table, play.card, to=None)
        advice = "If that entry was something else, enter this now."
        table.warn(f"Entry {entry} is taken as {play.name}: {text}. {advice}")
        return
    prefix = f"{to_do_prefix(play.card)}{table.turn}-"
    key = f"{prefix}{len(table.owed_keys(prefix)) + 1}"
    while table.owed_keys(key):
        key += "0"
    if is_optional:
        key += impulses.UNTIL_IMPULSE_ENDS
    table.follow_up(key, f"{play.name}: {text}", form, "step" if is_optional else "never", **inputs)


@effect
def open_(play: Play, one: Effect) -> None:
    follow_with(play, one.what, one.text, inputs_of(play, one), one.optional)


@effect
def apply(play: Play, one: Effect) -> None:
    """Run another form's rule with all its answers, unless its happening is on record already."""
    form = by_any_id(rules_of(play.table).procedures)[one.what]
    fields, given = form.read(play.table, inputs_of(play, one))
    for each in fields:
        if each.problem:
            raise Refusal(str(each.problem), "target")
    with suppress(Repeat):
        form.rule(play.table, form.model(**given))


@effect
def status(play: Play, one: Effect) -> None:
    """Open a roll for diplomatic status, which a power has only once in a turn (RB 24.6)."""
    table = play.table
    if not one.what:
        follow_with(play, "minor-status", "a roll for diplomatic status", {}, one.optional)
    elif one.what not in targets(table):
        return  # it has a player of its own
    elif MINOR_RESOLVED.get(table, one.what):
        table.say(f"{name_of(table, one.what)} has had its roll this turn")
    else:
        inputs = {"minor": one.what}
        if one.who != "by" and (favoured := play.power(one.who)):
            inputs["bonus"] = f"{favoured}:{one.n}"
        follow_with(play, "minor-status", f"roll for {name_of(table, one.what)}", inputs)


@effect
def unrest(play: Play, one: Effect) -> None:
    play.table.show(
        "For each Protestant space in unrest that is no key, lower the Protestant's spaces by 1."
    )
    follow_with(play, "key", "any key that falls into unrest", {"unrest": "yes"}, is_optional=True)


# Words


@effect
def say(play: Play, one: Effect) -> None:
    play.table.say(one.text)


@effect
def board(play: Play, one: Effect) -> None:
    play.table.show(one.text)


@effect
def cancel(play: Play, one: Effect) -> None:
    play.table.say(f"{subject(play, one)} cancels the event")
    play.table.show("If that card is on record already, correct its entry to played as cancelled.")


@effect
def lasts(play: Play, one: Effect) -> None:
    LASTING.set(play.table, play.table.turn, one.what, to=one.text)
    play.table.say(f"{one.text} for the rest of the turn")


# Cards and impulses


@effect
def draw(play: Play, one: Effect) -> None:
    move_card(play, None, play.power(one.who), one.n)
    play.table.say(f"{subject(play, one)} draws {words.count(one.n, 'card')}")


@effect
def discard(play: Play, one: Effect) -> None:
    move_card(play, play.power(one.who), None)
    play.table.say(f"{subject(play, one)} discards a card")


@effect
def take(play: Play, one: Effect) -> None:
    table = play.table
    giver = play.power(one.from_)
    if giver == play.power(one.who):
        raise Refusal(f"{table.name(giver)} cannot take a card from itself.", "target")
    if table.value(giver, "hand") == 0:
        table.say(f"{table.name(giver)} has no card to lose")
        return
    move_card(play, giver, play.power(one.who))
    table.say(f"{subject(play, one)} gets a card from {table.name(giver)}")


@effect
def retrieve(play: Play, one: Effect) -> None:
    """Take a card from the discard pile into the hand (RB 6.2)."""
    table = play.table
    card = one.what or play.takes
    name = CARDS.name(table, card) if card else "a card"
    if card and CARDS.place(table, card) == "removed":
        raise Refusal(f"{name} has been removed from the game.", "choice")
    if card and CARDS.is_mandatory(table, card):
        raise Refusal("A mandatory event is never taken from the discard pile.", "takes")
    if card:
        warn_of_taking_back(table, play.by, card)
        CARDS.put(table, card, "deck")
    move_card(play, None, play.by)
    table.say(f"{table.name(play.by)} takes {name} from the discard pile")


@effect
def remove(play: Play, one: Effect) -> None:
    CARDS.put(play.table, play.card, "removed")
    play.table.show(f"Remove {play.name} from the game.")


@effect
def marker(play: Play, one: Effect) -> None:
    if is_moved_already(play, play.power(one.who), "cards", one.n):
        return
    play.table.add(play.power(one.who), "cards", one.n)
    play.table.say(f"{subject(play, one)} takes a {one.n:+} Card marker")


@effect
def later_marker(play: Play, one: Effect) -> None:
    """Give a +1 Card marker for the deal after next."""
    turn = play.table.turn + 2
    LATER_CARDS.add(play.table, turn, play.power(one.who), amount=1)
    play.table.say(f"{subject(play, one)} also gets an extra card in turn {turn}")


@effect
def cp(play: Play, one: Effect) -> None:
    CARD_CP.add(play.table, amount=one.n)
    play.table.show(f"{subject(play, one)} gains {one.n} CP, to spend as the card says.")


@effect
def dice(play: Play, one: Effect) -> None:
    """Keep the card's dice for the battle or the plot that comes next in this impulse."""
    DICE_CARD.set(play.table, play.card, to=play.by)
    play.table.show("The form for that roll counts the card's dice.")


@effect
def skip(play: Play, one: Effect) -> None:
    impulses.skip_next(play.table, play.power(one.who))


# Victory points and influence


def pay(play: Play, power: str, source: str, gained: int, name: str) -> None:
    """Give a power VP, unless the players have awarded these by hand already."""
    if is_moved_already(play, power, "vp", gained):
        return
    try:
        points.grant(play.table, power, source, gained, name)
    except Repeat as repeat:
        play.table.warn(str(repeat))
    else:
        play.table.say(f"{play.table.name(power)} {points.in_words(gained)} for {name}")


@effect
def vp(play: Play, one: Effect) -> None:
    """Give VP under the name of their source, or else under the card's."""
    if gained := amount(play, one):
        name = points.bonus_name(play.table, one.what) if one.what else play.name
        pay(play, play.power(one.who), one.what or "other", gained, name)


@effect
def chart(play: Play, one: Effect) -> None:
    """Pay each power the VP in a chart's row for the count."""
    table = play.table
    printed = table.printed(one.what)
    row = band(list(printed.rows), play.count)
    if play.count not in bands.numbers_in(row):
        raise Refusal(f"The chart has no row for {play.count}. Award its VP by hand.", "count")
    table.mark(one.what, row, printed.columns[0])
    table.say(f"{one.text}: {play.count}, which is row {row} of the card's chart")
    for power in printed.columns:
        if gained := table.figure(one.what, row, power):
            pay(play, power, one.what, gained, points.bonus_name(table, one.what))


@effect
def influence(play: Play, one: Effect) -> None:
    """Add influence on one power, or else as the players have shared it out."""
    table = play.table
    for target, share in ({one.what: 1} if one.what else play.spread).items():
        if is_moved_already(play, play.power(one.who), f"influence:{target}", one.n * share):
            continue
        if one.n > 0 and MINOR_RESOLVED.get(table, target):  # RB 24.5
            table.warn(f"{name_of(table, target)} has had its roll, so winter resets this.")
        add_influence(table, play.power(one.who), target, one.n * share)


@effect
def enter(play: Play, one: Effect) -> None:
    bring_in(play.table, one.what)


# Religion


@effect
def spaces(play: Play, one: Effect) -> None:
    change = amount(play, one)
    if is_moved_already(play, "protestant", "spaces", change):
        return
    counts.count_spaces(play.table, one.what, change)
    faith = "Protestant" if one.n > 0 else "Catholic"
    where = AREAS[one.what]
    play.table.say(f"In {where}, {words.count(abs(change), 'space turns', 'spaces turn')} {faith}")


@effect
def calm(play: Play, one: Effect) -> None:
    """Clear an area's unrest: from the keys that are known by name, and from the counted spaces."""
    table = play.table
    freed = play.count
    for key in KEYS.names(table):
        is_here = KEYS.area(table, key) == one.what
        if is_here and KEYS.is_confirmed(table, key) and KEYS.is_in_unrest(table, key):
            changes.set_unrest(table, key, in_unrest=False)
            table.say(f"{KEYS.name(table, key)} is cleared of unrest")
            if KEYS.religion(table, key) == PROTESTANT:
                freed += 1
    counts.move_spaces(table, one.what, freed)
    table.say(f"All unrest in {AREAS[one.what]} is cleared")
    if any(KEYS.unnamed_in(table, power, "unrest") for power in table.factions):
        text = "any key there whose unrest was not named"
        follow_with(play, "key", text, {"unrest": "no"}, is_optional=True)


@effect
def jesuits(play: Play, one: Effect) -> None:
    """Add Jesuits to England from outside Spain's card, or remove some."""
    if one.n < 0:
        remove_jesuits(play.table, -one.n)
    else:
        add_jesuits(play, one.n)


@effect
def send_jesuits(play: Play, one: Effect) -> None:
    """Move up to so many Jesuits from Spain's card to England."""
    waiting = JESUITS_WAITING.get(play.table)
    if waiting is None:
        follow_with(play, "jesuit", "how many Jesuits are in England now", {})
        return
    sent = min(one.n, waiting)
    JESUITS_WAITING.set(play.table, to=waiting - sent)
    add_jesuits(play, sent)


def add_jesuits(play: Play, count: int) -> None:
    added = min(count, ALL_JESUITS - JESUITS.get(play.table))
    JESUITS.add(play.table, amount=added)
    play.table.change_pieces("spain", "jesuit", added)
    play.table.say(f"Spain gains {words.count(added, 'Jesuit')} in England")


@effect
def douai(play: Play, one: Effect) -> None:
    DOUAI.set(play.table, to=True)
    play.table.say("Spain's card holds 2 Jesuits from now on")


# People and colonies


@effect
def dies(play: Play, one: Effect) -> None:
    play.table.say(f"{leaders.name_of(play.table, one.what)} dies")
    CAPTIVE.set(play.table, one.what, to=None)
    rulers.record_death(play.table, one.what)


@effect
def lose_captain(play: Play, one: Effect) -> None:
    table = play.table
    captains.check_in_game(table, play.captain)
    captains.eliminate(table, play.captain)
    name = f" {captains.every_captain(table)[play.captain].name}" if play.captain else ""
    table.say(f"The captain{name} is removed from the game, with any loot aboard")


@effect
def stop_work(play: Play, one: Effect) -> None:
    """Take this turn's artist or scientist off the patronage chart. He still counts as used."""
    table = play.table
    for number, protege in SPONSORED.all(table).items():
        calling = "scientist" if protege.kind == "scientist" else "artist"
        if (protege.by, protege.turn, calling) == (play.power(one.who), table.turn, one.what):
            SPONSORED.set(table, number=number, to=None)
            break
    else:
        table.warn(f"{subject(play, one)} has no {one.what} on record this turn.")
    table.say(f"{subject(play, one)}'s {one.what} stops work, and goes to the turn track")


@effect
def lose_colony(play: Play, one: Effect) -> None:
    owner = play.power(one.who)
    if COLONIES.get(play.table, owner):
        COLONIES.add(play.table, owner, amount=-1)
    play.table.change_pieces(owner, "colony", -1)
    play.table.say(f"{subject(play, one)} loses a colony")
