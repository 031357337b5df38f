"""Conversion attempts, by an action or an event: RB 18.2, 18.3 and 18.5."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.virgin_queen.cards.deck import names_cards
from tracker.games.virgin_queen.keys import changes, counts, naming
from tracker.games.virgin_queen.keys.counts import FRENCH_COUNT
from tracker.games.virgin_queen.keys.register import AREAS, CATHOLIC, KEYS, PROTESTANT
from tracker.games.virgin_queen.powers import MaybeBy, full_game
from tracker.rules import dice
from tracker.rules.fields import Choice, Dice, Given, Number, YesNo
from tracker.rules.odds import Odds, binomial, percent, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

DICE_AN_ACTION = 5
CONVERTS_ON = 4  # or more
NO_KEY = "none"  # the answer that none of the converted spaces is a key
SECOND_AREA = "zeal"  # the key under which Calvinist Zeal's other area is owed


class Cause(NamedTuple):
    """An action or an event that gives attempts."""

    name: str
    faith: str
    areas: tuple[str, ...] = tuple(AREAS)
    attempts: int | None = None  # None where only the card says
    first_is_six: bool = False


ACTIONS = {
    "spain": Cause("Spain", "Catholic", ("netherlands", "england")),
    "england": Cause("England", "Protestant", ("england",)),
    "france": Cause("France", "Catholic", ("france", "scotland")),
    "protestant": Cause("The Protestant", "Protestant", ("france", "netherlands", "scotland")),
}
EVENTS = {
    "zeal": Cause("Calvinist Zeal", "Protestant", ("france", "netherlands"), 7, True),  # SB p. 18
    "lent": Cause("Huguenot Lent", "Protestant", ("france",), 8, True),
    "belgic": Cause("Belgic Confession", "Protestant", first_is_six=True),
    "fury": Cause("Iconoclastic Fury", "Protestant"),
    "index": Cause("Index of Prohibited Books", "Catholic", first_is_six=True),
    "recusants": Cause("English Recusants", "Catholic", first_is_six=True),
    "tridentine": Cause("Tridentine Catechism", "Catholic", first_is_six=True),
    "troubles": Cause("Council of Troubles", "Catholic", first_is_six=True),
    "english": Cause("English Catholic Rebellion", "Catholic", ("england",), 6),  # RB 19.4
    "protestant": Cause("A Protestant event", "Protestant"),
    "catholic": Cause("A Catholic event", "Catholic"),
}
EVENT_NAMES = {key: event.name for key, event in EVENTS.items()}
RAISED_FACES = {"belgic": 3, "fury": 5}  # the face that this event counts as 1 higher


def cause_of(given: Given) -> Cause | None:
    """Find the event or action that gives the attempts. It is None if the power has no action."""
    return EVENTS.get(given.get("named") or "") or ACTIONS.get(given.get("by") or "")


def is_action(table: Table, given: Given) -> bool:
    return "named" not in given


def has_no_action(table: Table, given: Given) -> bool:
    """Whether the power converts only by event (RB 18.2 and 18.3)."""
    return given.get("by") not in (None, *ACTIONS)


def needs_attempts(table: Table, given: Given) -> bool:
    return "named" in given and EVENTS[given["named"]].attempts is None


def known_area(table: Table, given: Given) -> str | None:
    if given.get("named") == "zeal":
        return "netherlands" if table.is_owed(SECOND_AREA) else "france"
    cause = cause_of(given)
    return cause.areas[0] if cause and len(cause.areas) == 1 else None


def area_decides_french_count(table: Table, given: Given) -> bool:
    """Say whether the area is needed to keep the count for France and Scotland."""
    if not table.keeps("protestant", "french-spaces") or known_area(table, given):
        return False
    cause = cause_of(given)
    return cause is None or len({area in FRENCH_COUNT for area in cause.areas}) > 1


def keys_within_reach(table: Table, given: Given) -> dict[str, str]:
    cause = cause_of(given)
    areas = [given["in_"]] if "in_" in given else cause.areas if cause else tuple(AREAS)
    return {key: name for area in areas for key, name in naming.keys_in(table, area).items()}


def keys_or_none(table: Table, given: Given) -> dict[str, str]:
    return {NO_KEY: "no key"} | keys_within_reach(table, given)


class Conversion(Inputs):
    by: MaybeBy = None
    named: Annotated[
        str | None,
        Choice(
            "Event",
            EVENT_NAMES,
            "event",
            moves_on=True,
            stop_if=has_no_action,
            help="Leave it empty for an action",
        ),
    ] = None
    tries: Annotated[int, Number("Attempts", 1, 20, when=needs_attempts, help="As the card says")]
    rolls: Annotated[
        list[int] | None,
        Dice("Dice", stop=True, help="One key a die, or none and the app rolls. Up for an event"),
    ] = None
    in_: Annotated[
        str | None,
        Choice("Area", AREAS, "area", fill=known_area, stop_if=area_decides_french_count),
    ] = None
    calm: Annotated[bool, YesNo("Turn a 6 into a 5", asked=True)] = False
    flipped: Annotated[
        int | None,
        Number("Spaces flipped", -40, 40, asked=True, help="Count those that go into unrest too"),
    ] = None
    spaces: Annotated[
        int | None,
        Number("Protestant spaces", -40, 40, asked=True, help="The change, as in 2 or -3"),
    ] = None
    unrest: Annotated[
        list[str],
        naming.AreaKeys(
            "Unrest on a key",
            keys_within_reach,
            asked=True,
            help="Leave it empty for any other space",
        ),
    ] = []
    key: Annotated[
        list[str],
        naming.AreaKeys("Keys converted", keys_or_none, help="Any of the spaces that are keys"),
    ] = []
    from_: changes.HeldBy = None
    was_unrest: changes.WasInUnrest = None
    actions: Annotated[
        int, Number("Actions", 1, 4, when=is_action, help="5 dice each, rolled together")
    ] = 1
    extra: Annotated[int, Number("Extra dice", -4, 20)] = 0

    @property
    def sixes_placed(self) -> int:
        return 1 if self.named and EVENTS[self.named].first_is_six else 0

    @property
    def size(self) -> int:
        """Count the dice to roll, without a 6 that the event places."""
        if self.named is None:
            attempts = DICE_AN_ACTION * self.actions
        else:
            attempts = EVENTS[self.named].attempts or self.tries
        return max(0, attempts + self.extra - self.sixes_placed)

    @property
    def converted_keys(self) -> list[str]:
        return [key for key in self.key if key != NO_KEY]

    @property
    def named_keys(self) -> list[str]:
        return list(dict.fromkeys([*self.converted_keys, *self.unrest]))

    @property
    def areas(self) -> Sequence[str]:
        """List the areas that the conversions could be in."""
        cause = cause_of(self.as_dict())
        if self.in_:
            return [self.in_]
        return cause.areas if cause else tuple(AREAS)

    def adjusted(self, face: int) -> int:
        return face + 1 if face == RAISED_FACES.get(self.named or "") else face

    def converts(self, face: int) -> int:
        return 1 if self.adjusted(face) >= CONVERTS_ON else 0


def conversion_odds(table: Table, given: Conversion) -> Odds:
    converting_faces = sum(map(given.converts, dice.D6))
    weights = binomial(given.size, converting_faces, 6 - converting_faces)
    worlds = ((weight, (None, given.sixes_placed + hits)) for hits, weight in enumerate(weights))
    odds = tally(worlds, (), "conversions")
    chance_of_a_one = 1 - (5 / 6) ** given.size
    odds.notes.append(f"A 1 comes up {percent(chance_of_a_one)} of the time.")
    return odds


def throw(table: Table, given: Conversion) -> list[int]:
    """Roll the attempts, and return every die as it counts after the event's changes.

    A 6 that the event places may be typed first, or left out.
    """
    typed = given.rolls
    if given.sixes_placed and typed and len(typed) == given.size + 1 and typed[0] == 6:
        typed = typed[1:]
    why = "5 an action" if given.named is None else EVENT_NAMES[given.named]
    if given.sixes_placed:
        why += ", after its own 6"
    faces = dice.take(table, "rolls", typed, given.size, dice.D6, why)
    hits = sum(map(given.converts, faces))
    details = {"measure": "hits", "shown": faces, "by_app": given.rolls is None}
    dice.record(table, given.by, given.size, hits, given.converts, dice.D6, **details)
    placed = "Placed 6, and rolled" if given.sixes_placed else "Rolled"
    table.show(f"{placed} {' '.join(map(str, faces))}")
    if raised := RAISED_FACES.get(given.named or ""):
        table.show(f"Each {raised} counts as a {raised + 1}")
    return [6] * given.sixes_placed + [given.adjusted(face) for face in faces]


def majors_and_unrest(table: Table, given: Conversion, faces: Sequence[int]) -> tuple[int, int]:
    """Count the major conversions and the unrest, after any 6 is spent to cancel an unrest."""
    major = faces.count(6)
    unrest = faces.count(1)
    if given.named != "fury":  # only Iconoclastic Fury has an unrest for every 1
        unrest = min(unrest, 1)
    if unrest and major:
        table.offer("calm", "Turning a 6 into a 5 cancels one unrest.", "no")
        if given.calm:
            return major - 1, unrest - 1
    return major, unrest


def change_in_spaces(table: Table, given: Conversion, conversions: int, unrest: int) -> int:
    """Work out the change in Protestant spaces. One in unrest is not counted (RB 25.2)."""
    cause = cause_of(given.as_dict())
    if given.spaces is not None:
        sign = -1 if cause and cause.faith == "Catholic" else 1
        if cause and given.spaces * sign < 0:
            table.warn(f"{cause.faith} conversions would make that {-given.spaces:+} spaces.")
        if given.flipped is not None:
            table.warn("The change in Protestant spaces counts, and not the spaces flipped.")
        return given.spaces
    if cause is None and given.flipped is None:
        table.offer("spaces", "By how much do the Protestant spaces change? As in 2 or -3.")
        return 0
    flipped = given.flipped or 0
    table.offer("flipped", "How many spaces flip?", str(conversions))
    if abs(flipped) > conversions:
        table.warn(f"The dice give only {words.count(conversions, 'conversion')}.")
    if flipped < 0 or (cause and cause.faith == "Catholic"):
        return -abs(flipped)
    if flipped and unrest:
        table.show("Spaces in unrest are not counted.")
    return flipped - unrest if flipped else 0


def faith_of(given: Conversion, change: int) -> str:
    """Say which religion the spaces turn to. With no power or event, only the change tells."""
    cause = cause_of(given.as_dict())
    if cause:
        return cause.faith.lower()
    return CATHOLIC if change < 0 else PROTESTANT


def ask_about_keys(table: Table, given: Conversion, faith: str, turned: int, unrest: int) -> None:
    """Have a form ask about keys, if any could have been converted.

    Only a table that names its cards is asked which turned, since that takes one more key.
    """
    keys = [key for area in given.areas for key in naming.keys_in(table, area)]
    if table.standalone or not any(could_turn(table, key, faith) for key in keys):
        return
    if turned and names_cards(table):
        table.offer("key", "Which of those spaces are keys?", NO_KEY)
    if unrest:
        table.offer("unrest", "Does the unrest fall on a key? Name it, or leave this empty.")


def could_turn(table: Table, key: str, faith: str) -> bool:
    return KEYS.religion(table, key) != faith or KEYS.religion_is_in_doubt(table, key)


def convert_keys(table: Table, given: Conversion, faith: str) -> int:
    """Turn the named keys, and put the unrest on them (RB 18.5).

    Return how many of them change no count of spaces, because they were in unrest before.
    """
    for key in given.unrest:
        changes.establish(table, key, given.from_, given.was_unrest)
    uncounted = {key for key in given.named_keys if KEYS.is_in_unrest(table, key)}
    if faith == PROTESTANT:  # the new unrest has been allowed for already
        uncounted -= set(given.unrest)
    for key in given.named_keys:
        if not could_turn(table, key, faith):
            table.warn(f"{KEYS.name(table, key)} is listed as {faith.title()} already.")
        changes.set_religion(table, key, faith)
    for key in given.unrest:
        changes.set_unrest(table, key, True)
    return len(uncounted)


def check_area(table: Table, given: Conversion, change: int) -> None:
    cause = cause_of(given.as_dict())
    if cause and given.in_ and given.in_ not in cause.areas:
        allowed = words.series([AREAS[area] for area in cause.areas], "or")
        table.warn(f"{cause.name} converts only in {allowed}.")
    inputs = {key: value for key, value in given.as_dict().items() if value is not None}
    if change and given.in_ is None and area_decides_french_count(table, inputs):
        table.warn("With no area given, the count for France and Scotland is unchanged.")


def ask_for_second_area(table: Table, given: Conversion) -> None:
    """Ask for Calvinist Zeal's roll in its other area, unless this roll was the second."""
    if table.settle(SECOND_AREA) or table.standalone:
        return
    other = "france" if given.in_ == "netherlands" else "netherlands"
    inputs = {"named": "zeal", "in": other} | ({"by": given.by} if given.by else {})
    text = f"Calvinist Zeal in {AREAS[other]}"
    table.follow_up(SECOND_AREA, text, "conversion", "step", **inputs)


def in_words(table: Table, given: Conversion) -> str:
    """Say who converts, and where, as in "France suppresses heresy in Scotland"."""
    where = f" in {AREAS[given.in_]}" if given.in_ else ""
    if given.by is None:
        return EVENT_NAMES.get(given.named or "", "Conversions") + where
    if given.named:
        is_any_event = given.named in (CATHOLIC, PROTESTANT)
        event = "an event" if is_any_event else EVENT_NAMES[given.named]
        return f"{table.name(given.by)} converts by {event}{where}"
    preaches = given.by == "protestant" or (given.by, given.in_) == ("spain", "england")
    action = "preaches a sermon" if preaches else "suppresses heresy"
    if given.by == "spain" and given.in_ is None:
        action = "preaches or suppresses heresy"
    return f"{table.name(given.by)} {action}{where}"


def spaces_turned(given: Conversion, faith: str, unrest: int) -> int:
    """Count the spaces that changed religion, whether or not they are in unrest."""
    if given.spaces is None:
        return abs(given.flipped or 0)
    has_uncounted = faith == PROTESTANT and given.spaces > 0
    return abs(given.spaces) + (unrest if has_uncounted else 0)


def result_in_words(table: Table, given: Conversion, faith: str, unrest: int) -> str:
    turned = spaces_turned(given, faith, unrest)
    text = f"{words.count(turned, 'space turns', 'spaces turn')} {faith.title()}"
    if given.converted_keys:
        text += f" ({KEYS.listed(table, given.converted_keys)})"
    if given.unrest:
        text += f", with unrest in {KEYS.listed(table, given.unrest)}"
    elif unrest:
        text += f", {unrest} of them in unrest"
    return text


def apply_conversions(table: Table, given: Conversion, conversions: int, unrest: int) -> str:
    """Move the keys and the count of spaces. Say what turned, if the players have told."""
    before = table.count("protestant", "spaces")
    change = change_in_spaces(table, given, conversions, unrest)
    check_area(table, given, change)
    faith = faith_of(given, change)
    direction = 1 if faith == PROTESTANT else -1
    turned = spaces_turned(given, faith, unrest)
    ask_about_keys(table, given, faith, turned, unrest)
    if len(given.unrest) > unrest:
        raise Refusal(f"These dice place {words.count(unrest, 'unrest marker')}.", "unrest")
    if given.spaces is None and len(given.named_keys) > turned:
        raise Refusal(f"That names more keys than the {turned} that turn.", "flipped")
    uncounted = convert_keys(table, given, faith)
    if given.spaces is None:
        change -= direction * uncounted
    is_french_action = given.by == "france" and given.named is None  # both its areas count
    counts.move_spaces(table, given.in_ or ("france" if is_french_action else None), change)
    if turned > len(given.unrest) and not given.key:
        for area in given.areas:
            counts.doubt_religion(table, area, direction)
    if turned:
        return f"{result_in_words(table, given, faith, unrest)}, {before} → {before + change}"
    is_untold = conversions and given.flipped is None and given.spaces is None
    return "" if is_untold else "no space turns"


def completed_by_keys(table: Table, given: Conversion) -> Conversion:
    """Take the area and the number of spaces from the named keys, if they were left out."""
    areas = {KEYS.area(table, key) for key in given.named_keys}
    if given.in_ is None and len(areas) == 1:
        given = given.changed(in_=areas.pop())
    if given.named_keys and given.flipped is None and given.spaces is None:
        given = given.changed(flipped=len(given.named_keys))
    return given


@procedure("Sermon or suppression", offered=full_game, odds=conversion_odds)
def conversion(table: Table, given: Conversion) -> Outcome:
    """A 4 or 5 is a minor conversion and a 6 a major one. Any 1 puts one of them in unrest."""
    if given.named is None and has_no_action(table, given.as_dict()):
        power = table.name(given.by or "")
        raise Question(f"{power} can neither preach nor suppress heresy. Name its event.", "named")
    given = completed_by_keys(table, given)
    faces = throw(table, given)
    conversions = len([face for face in faces if face >= CONVERTS_ON])
    major, unrest = majors_and_unrest(table, given, faces)
    minor = conversions - major
    unrest = min(unrest, conversions if given.flipped is None else abs(given.flipped))
    table.show(f"{major} major and {minor} minor conversions")
    turned = apply_conversions(table, given, conversions, unrest)
    table.say(f"{in_words(table, given)}: {turned or f'{major} major, {minor} minor'}")
    if given.named == "zeal":
        ask_for_second_area(table, given)
    return {"major": major, "minor": minor, "unrest": unrest}
