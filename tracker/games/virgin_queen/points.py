"""Victory points: keys, the Protestant track, named bonuses, and each turn's totals."""

from tracker import words
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.religion import preference
from tracker.games.virgin_queen.state import BONUS_VP, TURN_TOTALS
from tracker.rules import once
from tracker.rules.printed_tables import band
from tracker.rules.tracks import breakdown
from tracker.state.table import Table, Term

# RB 23.6: the Protestant's VP for a key
DUTCH_KEY = 3
OTHER_KEY = 2

# The sources of VP that cannot score twice
ONCE_A_GAME = (
    "circumnavigation",
    "second-voyage",
    "suez",
    "cyprus",
    "mary",
    "poland",
    "netherlands",
)
ONCE_A_TURN = ("virgin-queen", "paris", "central-europe")  # RB 21.2 and 25.3
ONCE_A_TURN_EACH = ("foreign-war", "virginia-dare", "dutch-revolt", "enterprise")  # for each power
# The sources that a roll pays. A power has one such roll in a turn (RB 19.3 and 22), or several.
ONE_ROLL_A_TURN = ("assassination", "artists", "scientists")
SEVERAL_ROLLS = ("piracy", "weddings", "valois")

Totals = dict[str, int]  # VP by power


def key_points(table: Table, power: str) -> int:
    """Score a power's keys. Past the end of its row the game is won, and the last figure holds."""
    keys = table.count(power, "keys")
    if power == "protestant":
        return OTHER_KEY * keys
    reached = table.printed("key-vp").columns[: keys + 1]
    last_first = (table.cell("key-vp", power, column) for column in reversed(reached))
    return next(cell for cell in last_first if isinstance(cell, int))


def religion_points(table: Table, row: str) -> int:
    """Read a row of the Protestant track at the present number of Protestant spaces."""
    spaces = table.count("protestant", "spaces")
    return table.figure("religion", row, band(table.printed("religion").columns, spaces))


def preference_points(table: Table, choice: str) -> int:
    """Score the Protestant track for a Holy Roman with this preference (RB 23.5)."""
    return religion_points(table, f"if-{choice}")


def vp_terms(table: Table, power: str) -> list[Term]:
    """List a power's base, special and bonus VP (RB 25.2). The tutorial's Spain has none."""
    if not full_game(table) and power != "ottoman":
        return []
    keys = table.count(power, "keys")
    terms = [(f"for {words.count(keys, 'key')}", key_points(table, power))]
    dutch_keys = table.count(power, "dutch-keys")
    if dutch_keys:
        terms.append((f"for {words.count(dutch_keys, 'Dutch key')}", DUTCH_KEY * dutch_keys))
    if full_game(table) and power in table.printed("religion").rows:
        spaces = table.count("protestant", "spaces")
        terms.append((f"for {spaces} Protestant spaces", religion_points(table, power)))
    if power == "holy-roman" and preference.is_revealed(table) and preference.is_kept(table):
        choice = preference.chosen(table)
        terms.append((f"for its {choice} preference", preference_points(table, choice)))
    return terms + breakdown(table, power, "bonus")


def turn_totals(table: Table) -> dict[int, Totals]:
    """Read the Victory Record Sheet (RB 25.3), leaving out any turn whose totals are lost.

    A stored campaign may leave out a total of 0, or hold only the VP that were added late.
    So if one power is missing it had no VP, and if several are missing the turn is lost.
    """
    sheet = {}
    for turn, stored in TURN_TOTALS.all(table).items():
        missing = [power for power in table.factions if power not in stored]
        if len(missing) <= 1:
            sheet[turn] = {power: stored.get(power, 0) for power in table.factions}
    return sheet


# Bonus VP


def bonuses(table: Table, power: str) -> dict[str, int]:
    """Give a power's bonus VP, by the name of their source."""
    return dict(BONUS_VP.get(table, power) or {})


def bonus_name(table: Table, source: str) -> str:
    return str(table.cell("bonuses", source, "Name"))


def gained(table: Table, power: str, source: str) -> int:
    """Count the VP that a power has from one source."""
    return bonuses(table, power).get(bonus_name(table, source), 0)


def in_words(vp: int) -> str:
    return f"scores {vp} VP" if vp >= 0 else f"loses {-vp} VP"


def add_bonus(table: Table, power: str, name: str, vp: int) -> None:
    """Change a power's bonus VP under a name, with no check for repeats."""
    held = bonuses(table, power)
    held[name] = held.get(name, 0) + vp
    kept = {each: amount for each, amount in sorted(held.items()) if amount}
    BONUS_VP.set(table, power, to=kept or None)


def grant(table: Table, power: str | None, source: str, vp: int, name: str = "") -> None:
    """Add the VP that a roll or a card pays, unless the same happening has been paid already."""
    if power is None or not vp:
        return
    if source in ONE_ROLL_A_TURN:
        refuse_if_paid(table, award_key(source, power), source)
    else:
        record_award(table, power, source, None)
    if source in ONE_ROLL_A_TURN + SEVERAL_ROLLS and vp > 0:
        once.record(table, roll_key(table, source, power), "That roll", table.turn, already=False)
    add_bonus(table, power, name or bonus_name(table, source), vp)


def grant_once(table: Table, power: str, source: str, vp: int, field: str | None = None) -> None:
    """Grant VP, or refuse them if their source scores only once and is on record already."""
    record_award(table, power, source, field)
    add_bonus(table, power, bonus_name(table, source), vp)


def grant_by_hand(table: Table, power: str, source: str, vp: int, name: str = "") -> None:
    """Grant VP that the players award, unless a roll has paid them already."""
    rolled = roll_key(table, source, power)
    if source in ONE_ROLL_A_TURN:
        refuse_if_paid(table, rolled, source)
    elif entry := once.entry_of(table, rolled, table.turn):
        table.warn(f"The roll in entry {entry} paid its own VP. These are added to them.")
    record_award(table, power, source, "for")
    add_bonus(table, power, name or bonus_name(table, source), vp)


def record_award(table: Table, power: str, source: str, field: str | None) -> None:
    key = award_key(source, power)
    what = f"The award for {bonus_name(table, source)}"
    if source in ONCE_A_GAME:
        once.record(table, key, what, field=field, already=has_scored(table, source))
    elif source in ONCE_A_TURN + ONCE_A_TURN_EACH + ONE_ROLL_A_TURN:
        once.record(table, key, what, table.turn, field)


def refuse_if_paid(table: Table, key: str, source: str) -> None:
    if once.has_happened(table, key, table.turn):
        once.record(table, key, f"The award for {bonus_name(table, source)}", table.turn)


def forget(table: Table, power: str, source: str) -> None:
    """Let a source pay again in this turn, since its VP were taken off."""
    once.forget(table, award_key(source, power), table.turn)
    once.forget(table, roll_key(table, source, power), table.turn)


def award_key(source: str, power: str) -> str:
    is_for_each = source in ONCE_A_TURN_EACH + ONE_ROLL_A_TURN
    return f"award/{source}/{power}" if is_for_each else f"award/{source}"


def roll_key(table: Table, source: str, power: str) -> str:
    """Name a roll that paid VP. A piracy is told from others by its impulse."""
    impulse = f"/{table.go}" if source == "piracy" else ""
    return f"rolled/{source}/{power}{impulse}"


def has_scored(table: Table, source: str) -> bool:
    return any(gained(table, power, source) for power in table.factions)
