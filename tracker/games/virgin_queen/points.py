"""Victory points: keys, the Protestant track and a ledger of named bonuses."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import acting, full_game, seated
from tracker.rules.fields import Choice, Faction, Given, Lookup, Number, Options, Text, YesNo
from tracker.rules.printed_tables import band
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.tracks import breakdown
from tracker.state import paths
from tracker.state.table import Table, Term

BONUS = "bonus/"  # bonus/POWER: VP by name
HISTORY = "history/"  # history/TURN: every power's total at its end
QUEEN_WED = "queen-ineligible"
LAST_AWARDS = "last-awards"
PREFERENCES = ("catholic", "balanced", "protestant")
DUTCH_KEY, OTHER_KEY = 3, 2  # the Protestant's VP
MOST_QUEEN_VP = 5


def key_points(table: Table, power: str) -> int:
    """Beyond the end of its row, where the game is won anyway, the last figure stands."""
    keys = table.count(power, "keys")
    if power == "protestant":
        return OTHER_KEY * keys
    cells = [table.cell("key-vp", power, n) for n in table.printed("key-vp").columns[: keys + 1]]
    return [cell for cell in cells if isinstance(cell, int)][-1]


def religion_points(table: Table, row: str) -> int:
    spaces = table.count("protestant", "spaces")
    return table.figure("religion", row, band(table.printed("religion").columns, spaces))


def has_preference(table: Table) -> bool:
    return "holy-roman" in seated(table)


def is_revealed(table: Table) -> bool:
    return bool(table.get(paths.SHOWN + table.path("holy-roman", "preference")))


def vp_terms(table: Table, power: str) -> list[Term]:
    if not full_game(table) and power != "ottoman":
        return []
    terms = [(f"for {words.count(table.count(power, 'keys'), 'key')}", key_points(table, power))]
    if dutch := table.count(power, "dutch-keys"):
        terms.append((f"for {words.count(dutch, 'Dutch key')}", DUTCH_KEY * dutch))
    if full_game(table) and power in table.printed("religion").rows:
        spaces = table.count("protestant", "spaces")
        terms.append((f"for {spaces} Protestant spaces", religion_points(table, power)))
    if power == "holy-roman" and is_revealed(table) and table.keeps(power, "preference"):
        choice = table.value(power, "preference")
        terms.append((f"for its {choice} preference", religion_points(table, f"if-{choice}")))
    return terms + breakdown(table, power, "bonus")


def bonus_terms(table: Table, power: str) -> list[Term]:
    return list(table.get(BONUS + power, {}).items())


def bonus_name(table: Table, source: str) -> str:
    return str(table.cell("bonuses", source, "Name"))


def gained(table: Table, power: str, source: str) -> int:
    return int(table.get(BONUS + power, {}).get(bonus_name(table, source), 0))


def grant(
    table: Table, power: str | None, source: str, vp: int, name: str = "", since: int = 0
) -> None:
    """VP that were owed `since` an earlier turn count in the totals kept for ties."""
    if power is not None and vp:
        for turn, kept in table.under(HISTORY).items():
            if 0 < since <= int(turn):
                table.put(HISTORY + turn, kept | {power: kept[power] + vp})
        name, ledger = name or bonus_name(table, source), dict(table.get(BONUS + power, {}))
        ledger[name] = ledger.get(name, 0) + vp
        table.put(BONUS + power, {key: n for key, n in sorted(ledger.items()) if n} or None)


def sources(table: Table, given: Given) -> Options:
    return table.row_names("bonuses")


def usual_vp(table: Table, given: Given) -> int | None:
    vp = table.cell("bonuses", given["for_"], "VP") if "for_" in given else None
    return vp if isinstance(vp, int) else None


class Award(Inputs):
    by: Annotated[str, Faction("Power", fill=acting)]
    for_: Annotated[str, Choice("For", sources, "source of VP")]
    vp: Annotated[int, Number("VP", -20, 20, fill=usual_vp)]
    name: Annotated[
        str, Text("Name", 40, stop=True, when=lambda _, g: g.get("for_") == "other")
    ] = ""


@procedure("Award VP")
def award(table: Table, given: Award) -> None:
    """Adds VP to a power's ledger under their name, or with a negative number takes them off."""
    grant(table, given.by, given.for_, given.vp, given.name)
    table.say(
        f"{table.name(given.by)} {given.vp:+} VP: {given.name or bonus_name(table, given.for_)}"
    )


def settle_oldest(table: Table, kind: str) -> int:
    """The turn of what was owed, or 0. Doing this step's own for the first time settles none."""
    if table.step.procedure == table.narration.procedure and not table.repeated:
        return 0
    turn = min(map(int, table.under(f"{paths.OWED}{kind}-")), default=0)
    table.settle(f"{kind}-{turn}")
    return turn


def as_before(key: str, first: object) -> Lookup[object]:
    return lambda table, given: table.get(LAST_AWARDS, {}).get(key, first)


class Awards(Inputs):
    paris: Annotated[
        str,
        Faction(
            "Paris",
            ("france", "spain", "protestant", "none"),
            stop=True,
            fill=as_before("paris", "france"),
            help="Who holds it free of unrest",
        ),
    ]
    double: Annotated[
        bool,
        YesNo(
            "Worth 2",
            stop=True,
            when=lambda table, given: table.turn >= 5 and given.get("paris") != "none",
            fill=as_before("double", None),
            help="France: Charles IX or Henry III rules. Spain: Guise in it. Protestant: Navarre",
        ),
    ] = False
    central_europe: Annotated[
        bool,
        YesNo(
            "Central Europe",
            stop=True,
            fill=as_before("central_europe", False),
            help="The Holy Roman holds Prague, Vienna and Buda, all free of unrest",
        ),
    ]


@procedure("Paris and Central Europe", offered=full_game)
def awards(table: Table, given: Awards) -> None:
    """The two awards of each victory phase. The form remembers last turn's answers."""
    table.put(LAST_AWARDS, given.as_dict())
    since = settle_oldest(table, "awards")
    if given.paris == "none":
        table.say("Nobody scores Paris")
    else:
        grant(table, given.paris, "paris", 1 + given.double, since=since)
        table.say(f"{table.name(given.paris)} scores {1 + given.double} for Paris")
    if given.central_europe:
        grant(table, "holy-roman", "central-europe", 1, since=since)
        table.say("The Holy Roman scores 1 for Central Europe")


def queen_may_score(table: Table) -> bool:
    return not table.get(QUEEN_WED) and gained(table, "england", "virgin-queen") < MOST_QUEEN_VP


class Queen(Inputs):
    unmarried: Annotated[
        bool, YesNo("Still unmarried", stop=True, fill=lambda t, g: True, help="And still eligible")
    ]


@procedure("Virgin Queen", offered=full_game)
def virgin_queen(table: Table, given: Queen) -> None:
    """England's 1 VP a turn, through turn 5, while Elizabeth is unmarried and eligible."""
    since = settle_oldest(table, "queen")
    if not given.unmarried:
        table.put(QUEEN_WED, True)
        table.say("Elizabeth earns no more VP as the Virgin Queen")
        return
    if not queen_may_score(table) or (table.turn > 5 and not since):
        table.warn("That award has run out: it ends with turn 5, or when Elizabeth marries.")
    grant(table, "england", "virgin-queen", 1, since=since)
    table.say("England scores 1 for the Virgin Queen")


def is_undeclared(table: Table) -> bool:
    return has_preference(table) and not is_revealed(table)


class Preference(Inputs):
    by: Annotated[str, Faction("Power", ("holy-roman",), fill=lambda t, g: "holy-roman")]
    choice: Annotated[str, Choice("Preference", PREFERENCES, "preference", secret=True)]


@procedure(
    "Choose the preference",
    offered=lambda table: is_undeclared(table) and not table.keeps("holy-roman", "preference"),
)
def preference(table: Table, given: Preference) -> None:
    """Keeps the Holy Roman's secret here. A table that keeps it on paper types it at the reveal."""
    table.set(given.by, "preference", given.choice)
    table.say("The Holy Roman chooses its preference")
    table.whisper(given.by, given.choice)


class Reveal(Inputs):
    choice: Annotated[
        str | None,
        Choice(
            "Preference",
            PREFERENCES,
            "preference",
            stop=True,
            when=lambda table, given: not table.keeps("holy-roman", "preference"),
        ),
    ] = None


@procedure("Reveal the preference", offered=is_undeclared)
def reveal(table: Table, given: Reveal) -> None:
    """The Holy Roman shows its preference in a victory phase, to win or to stop a domination."""
    table.require_own("holy-roman")
    if given.choice:
        table.set("holy-roman", "preference", given.choice)
    elif not table.keeps("holy-roman", "preference"):
        raise Refusal("Say which preference it chose.", "choice")
    if table.step.stage != "victory":
        table.warn("It is revealed only in the victory phase.")
    table.disclose(("holy-roman", "preference"))
    show_preference(table)


def show_preference(table: Table) -> None:
    table.reveal("holy-roman", "preference")
    table.say(f"The Holy Roman reveals a {table.value('holy-roman', 'preference')} preference")
