"""Betrothals and weddings, and the patronage of artists and scientists."""

from typing import Annotated, Any

from tracker.errors import Refusal
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import By, Rolls, full_game, use_mark
from tracker.rules import dice
from tracker.rules.fields import Choice, Faction, Given, Lookup, Number, Numbers, Text, YesNo
from tracker.rules.printed_tables import band
from tracker.rules.procedure import EveryRoll, Inputs, Outcome, procedure
from tracker.state import paths
from tracker.state.table import Table

BETROTHED = "betrothed/"
SPONSORED = "sponsored/"
MARKERS = paths.COUNT + "markers/"  # by kind and VP: how many are taken
SCIENCE = paths.COUNT + "science-bonuses"
FESTIVITIES, PRAGUE, OBSERVATORY, ISABELLA = 2, 2, 2, 1
MOST_VALOIS, MOST_SCIENCE = 5, 9
CALLINGS = ("writer", "painter", "architect", "artist", "scientist")

Total = Annotated[int | None, Number("Or the total", -5, 40, help="With every modifier")]


def queued(prefix: str, key: str) -> Lookup[object]:
    """Fills a field from the chosen item of a queue."""
    return lambda table, given: table.get(f"{prefix}{given.get('which')}", {}).get(key)


def involves_france(table: Table, given: Given) -> bool:
    return "france" in (given.get("by"), given.get("with_"))


def rolled(table: Table, given: "Wedding | Patronage", bonus: int, grid: str) -> str:
    """The row that two dice and the bonus come to."""
    total = given.total
    if total is None:
        table.show(f"Two dice {bonus:+}")
        pips = dice.pips(table, "rolls", given.rolls, 2, given.by)
        total = pips + bonus
        table.show(f"Rolled {pips}, for a total of {total}")
    row = band(list(table.printed(grid).rows), total)
    table.mark(grid, row, table.printed(grid).columns[0])
    return row


class Betroth(Inputs):
    by: Annotated[str, Faction("Groom's power")]
    with_: Annotated[str, Faction("Bride's power")]
    ratings: Annotated[list[int], Numbers("Eligibility", high=9, help="Both ratings, as in 3,2")]
    names: Annotated[str, Text("Names", 60, stop=True, help="Optional")] = ""
    festivities: Annotated[bool, YesNo("Festivities", when=involves_france, help="+2")] = False


def match_bonus(by: str | None, other: str | None, ratings: list[int], festivities: bool) -> int:
    if len(ratings) != 2:
        raise Refusal(f"A wedding has two eligibility ratings, not {len(ratings)}.", "ratings")
    return (max(ratings) if by and by == other else sum(ratings)) + FESTIVITIES * festivities


def couple(table: Table, match: dict[str, Any]) -> str:
    return str(match["names"] or table.names((match["by"], match["with_"])))


@procedure("Betrothal", offered=full_game)
def betroth(table: Table, given: Betroth) -> None:
    """Queues a pair for the marriage phase."""
    bonus = match_bonus(given.by, given.with_, given.ratings, given.festivities)
    table.append(BETROTHED, given.as_dict() | {"turn": table.turn})
    table.say(f"Betrothed: {couple(table, given.as_dict())}, at {bonus:+}")


def couples(table: Table, given: Given) -> dict[str, str]:
    return {key: couple(table, match) for key, match in table.under(BETROTHED).items()}


def from_queue(label: str, queue: Lookup[dict[str, str]]) -> Choice:
    return Choice(
        label,
        lambda table, given: queue(table, given) | {"new": "one that was not queued"},
        when=lambda table, given: bool(queue(table, given)),
        fill=lambda table, given: next(iter(queue(table, given)), None),
    )


class Wedding(Inputs):
    which: Annotated[str, from_queue("Couple", couples)] = ""
    by: Annotated[str | None, Faction("Groom's power", fill=queued(BETROTHED, "by"))] = None
    with_: Annotated[str | None, Faction("Bride's power", fill=queued(BETROTHED, "with_"))] = None
    ratings: Annotated[
        list[int],
        Numbers("Eligibility", high=9, fill=queued(BETROTHED, "ratings"), help="Both, as in 3,2"),
    ]
    rolls: Rolls = None
    valois: Annotated[
        int,
        Number("Valois VP", high=2, stop=True, when=involves_france, help="1 a Valois who marries"),
    ] = 0
    festivities: Annotated[
        bool, YesNo("Festivities", fill=queued(BETROTHED, "festivities"), help="French: +2")
    ] = False
    total: Total = None


@procedure("Wedding", offered=full_game, odds=EveryRoll("rolls", 2, ignore=("total",)))
def wedding(table: Table, given: Wedding) -> Outcome:
    """Rolls for a betrothed pair, and gives each power the VP and card markers."""
    bonus = match_bonus(given.by, given.with_, given.ratings, given.festivities)
    row = rolled(table, given, bonus, "wedding")
    result, vp = table.cell("wedding", row, "Result"), table.figure("wedding", row, "VP")
    since = table.get(BETROTHED + given.which, {}).get("turn", 0)
    for power in dict.fromkeys(filter(None, (given.by, given.with_))):
        points.grant(table, power, "weddings", vp, since=since)
        table.add(power, "cards", table.figure("wedding", row, "Cards"))
    points.grant(table, "france", "valois", given.valois, since=since)
    if given.valois and points.gained(table, "france", "valois") > MOST_VALOIS:
        table.warn(f"There are only {MOST_VALOIS} Valois royals.")
    names = couples(table, {}).get(given.which)
    table.put(BETROTHED + given.which, None)
    table.settle(f"wedding-{given.which}")
    table.say(f"Wedding{f' of {names}' if names else ''}: {result}")
    return {"result": result, "vp": vp}


def is_scientist(table: Table, given: Given) -> bool:
    return given.get("kind") == "scientist"


class Sponsor(Inputs):
    by: By
    kind: Annotated[str, Choice("Calling", CALLINGS, "calling", help="Artist is any other kind")]
    rating: Annotated[int, Number("Rating", 1, 9)]
    cp: Annotated[int, Number("CP spent", 2, 4)]
    name: Annotated[str, Text("Name", 40)] = ""
    prague: Annotated[bool, YesNo("Prague", help="+2")] = False
    observatory: Annotated[bool, YesNo("Observatory", when=is_scientist, help="+2")] = False
    isabella: Annotated[bool, YesNo("Isabella", help="+1")] = False


def protege(table: Table, item: dict[str, Any]) -> str:
    return str(item["name"] or f"{table.name(item['by'])}'s {item['kind']}")


@procedure("Sponsor an artist or scientist", offered=full_game)
def sponsor(table: Table, given: Sponsor) -> None:
    """Queues one for the patronage phase, with the modifiers that apply now."""
    bonus = given.cp - 2 + PRAGUE * given.prague + OBSERVATORY * given.observatory
    item = {key: getattr(given, key) for key in ("by", "kind", "rating", "name")}
    item["bonus"] = bonus + ISABELLA * given.isabella
    what = "scientist" if given.kind == "scientist" else "artist"
    use_mark(table, given.by, f"{what}s", what)
    table.append(SPONSORED, item | {"turn": table.turn})
    table.say(f"Sponsored: {protege(table, item)}, at {given.rating + item['bonus']:+}")


def waiting(table: Table, science: bool) -> dict[str, str]:
    """The highest rated first."""
    items = sorted(table.under(SPONSORED).items(), key=lambda pair: -pair[1]["rating"])
    return {
        k: protege(table, item) for k, item in items if (item["kind"] == "scientist") == science
    }


def proteges(table: Table, given: Given) -> dict[str, str]:
    science = table.step.id == "patronage.scientists"
    return waiting(table, science) | waiting(table, not science)


class Patronage(Inputs):
    which: Annotated[str, from_queue("Who", proteges)] = ""
    by: Annotated[str | None, Faction("Patron", fill=queued(SPONSORED, "by"))] = None
    kind: Annotated[str, Choice("Calling", CALLINGS, "calling", fill=queued(SPONSORED, "kind"))]
    rating: Annotated[int, Number("Rating", 1, 9, fill=queued(SPONSORED, "rating"))]
    rolls: Rolls = None
    bonus: Annotated[int, Number("Modifiers", -9, 20, fill=queued(SPONSORED, "bonus"))] = 0
    total: Total = None
    vp: Annotated[int | None, Number("Or just the VP", high=3, help="If the markers differ")] = None
    take: Annotated[str, Choice("Takes", ("vp", "bonus"), asked=True)] = "vp"


def take_marker(table: Table, kind: str, vp: int) -> int:
    """The best marker left that fits, at or below this value."""
    for value in range(min(vp, 3), 0, -1):
        for column in (kind,) if kind == "scientist" else (kind, "artist"):
            taken = table.get(f"{MARKERS}{column}/{value}", 0)
            if taken < table.figure("markers", value, column):
                table.put(f"{MARKERS}{column}/{value}", taken + 1)
                return value
    return 0


@procedure("Patronage", offered=full_game, odds=EveryRoll("rolls", 2, ignore=("total", "vp")))
def patronage(table: Table, given: Patronage) -> Outcome:
    """Rolls for a sponsored artist or scientist, and awards the best marker that is left."""
    science = given.kind == "scientist"
    row = rolled(table, given, given.rating + given.bonus, "patronage")
    fate = table.cell("patronage", row, "Fate")
    due = table.figure("patronage", row, "Scientist" if science else "Artist")
    gets_bonus = science and row == list(table.printed("patronage").rows)[-1]
    if science and due and not gets_bonus:
        table.offer("take", f"{due} VP, or {due - 1} VP and a science bonus?", "vp")
        gets_bonus = given.take == "bonus"
        due -= gets_bonus
    vp = take_marker(table, given.kind, due if given.vp is None else given.vp)
    vp = vp if given.vp is None else given.vp
    if vp < due and given.vp is None:
        table.show(f"No {due} VP marker is left for a {given.kind}.")
    since = table.get(SPONSORED + given.which, {}).get("turn", 0)
    points.grant(table, given.by, "scientists" if science else "artists", vp, since=since)
    if gets_bonus:
        table.put(SCIENCE, table.get(SCIENCE, 0) + 1)
        if table.get(SCIENCE) > MOST_SCIENCE:
            table.warn(f"All {MOST_SCIENCE} science bonuses are taken.")
    if fate == "at risk":
        fate = "removed" if given.rating == 1 else "returns"
    result = f"{vp} VP{' and a bonus' * gets_bonus}" if fate == "succeeds" else fate
    name = proteges(table, {}).get(given.which, f"The {given.kind}")
    table.put(SPONSORED + given.which, None)
    table.settle(f"patronage-{given.which}")
    table.say(f"{name}: {result}")
    return {"result": result, "vp": vp, "bonus": gets_bonus}
