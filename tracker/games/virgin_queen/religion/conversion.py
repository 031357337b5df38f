"""Conversion attempts, by an action or an event: RB 18.2, 18.3 and 18.5."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from tracker import words
from tracker.games.virgin_queen.powers import MaybeBy, full_game
from tracker.rules import dice
from tracker.rules.fields import Choice, Dice, Given, Number, YesNo
from tracker.rules.odds import Odds, binomial, percent, tally
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

DICE_AN_ACTION = 5
CONVERTS_ON = 4  # or more
AREAS = {
    "france": "France",
    "netherlands": "the Netherlands",
    "scotland": "Scotland",
    "england": "England",
}
FRENCH_COUNT = ("france", "scotland")  # RB 25.1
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


class Conversion(Inputs):
    by: MaybeBy = None
    named: Annotated[
        str | None,
        Choice("Event", EVENT_NAMES, "event", moves_on=True, help="Leave it empty for an action"),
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


def count_spaces(table: Table, area: str | None, change: int) -> None:
    """Move the count of Protestant spaces, and that for France and Scotland if it is kept."""
    table.add("protestant", "spaces", change)
    if not change or area not in FRENCH_COUNT or not table.keeps("protestant", "french-spaces"):
        return
    table.nudge("protestant", "french-spaces", change)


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


@procedure("Sermon or suppression", offered=full_game, odds=conversion_odds)
def conversion(table: Table, given: Conversion) -> Outcome:
    """A 4 or 5 is a minor conversion and a 6 a major one. Any 1 puts one of them in unrest."""
    faces = throw(table, given)
    conversions = len([face for face in faces if face >= CONVERTS_ON])
    major, unrest = majors_and_unrest(table, given, faces)
    minor = conversions - major
    unrest = min(unrest, conversions if given.flipped is None else abs(given.flipped))

    change = change_in_spaces(table, given, conversions, unrest)
    check_area(table, given, change)
    is_french_action = given.by == "france" and given.named is None  # both its areas count
    count_spaces(table, given.in_ or ("france" if is_french_action else None), change)
    what = EVENT_NAMES.get(given.named or "", "Conversions")
    where = f" in {AREAS[given.in_]}" if given.in_ else ""
    and_unrest = f", and {unrest} unrest" if unrest else ""
    table.say(f"{what}{where}: {major} major, {minor} minor{and_unrest}")
    if given.named == "zeal":
        ask_for_second_area(table, given)
    return {"major": major, "minor": minor, "unrest": unrest}
