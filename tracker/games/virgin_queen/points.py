"""Victory points: keys, the Protestant track, named bonuses, and each turn's totals."""

from typing import Annotated

from tracker import words
from tracker.games.virgin_queen.powers import acting, full_game
from tracker.games.virgin_queen.religion import preference
from tracker.games.virgin_queen.state import BONUS_VP, PAID_BY_RULE, TURN_TOTALS
from tracker.rules.fields import Choice, Faction, Given, Number, Options, Text
from tracker.rules.printed_tables import band
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.tracks import breakdown
from tracker.state.table import Table, Term

# RB 23.6: the Protestant's VP for a key
DUTCH_KEY = 3
OTHER_KEY = 2

Totals = dict[str, int]  # VP by power


def key_points(table: Table, power: str) -> int:
    """Beyond the end of its row, where the game is won anyway, the last figure stands."""
    keys = table.count(power, "keys")
    if power == "protestant":
        return OTHER_KEY * keys
    reached = table.printed("key-vp").columns[: keys + 1]
    last_first = (table.cell("key-vp", power, column) for column in reversed(reached))
    return next(cell for cell in last_first if isinstance(cell, int))


def religion_points(table: Table, row: str) -> int:
    spaces = table.count("protestant", "spaces")
    return table.figure("religion", row, band(table.printed("religion").columns, spaces))


def preference_points(table: Table, choice: str) -> int:
    """What the Holy Roman scores with this preference."""
    return religion_points(table, f"if-{choice}")


def vp_terms(table: Table, power: str) -> list[Term]:
    """RB 25.2: base, special and bonus VP. In the tutorial only the Ottoman scores."""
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
    """The Victory Record Sheet (RB 25.3), without any turn whose totals are lost.

    A correction in release 1.0 left out a total of 0. If it voided the turn's end, it left only
    the VP that had come in late. So one missing power had no VP, and several mean a lost turn.
    """
    sheet = {}
    for turn, stored in TURN_TOTALS.all(table).items():
        missing = [power for power in table.factions if power not in stored]
        if len(missing) <= 1:
            sheet[turn] = {power: stored.get(power, 0) for power in table.factions}
    return sheet


# Bonus VP


def bonuses(table: Table, power: str) -> dict[str, int]:
    """By name."""
    return dict(BONUS_VP.get(table, power) or {})


def bonus_name(table: Table, source: str) -> str:
    return str(table.cell("bonuses", source, "Name"))


def gained(table: Table, power: str, source: str) -> int:
    return bonuses(table, power).get(bonus_name(table, source), 0)


def grant(
    table: Table, power: str | None, source: str, vp: int, name: str = "", since: int | None = None
) -> None:
    """VP that were owed `since` an earlier turn also count in the totals kept for ties."""
    if power is None or not vp:
        return
    if since is not None:
        add_to_turn_totals(table, power, vp, since)
    name = name or bonus_name(table, source)
    held = bonuses(table, power)
    held[name] = held.get(name, 0) + vp
    kept = {each: amount for each, amount in sorted(held.items()) if amount}
    BONUS_VP.set(table, power, to=kept or None)


def grant_by_rule(table: Table, power: str, source: str, vp: int) -> None:
    """For VP that players may also award by hand, out of habit, in the same turn."""
    grant(table, power, source, vp)
    PAID_BY_RULE.set(table, power, source, to=table.turn)


def add_to_turn_totals(table: Table, power: str, vp: int, first_turn: int) -> None:
    for turn, totals in turn_totals(table).items():
        if turn >= first_turn:
            totals[power] += vp
            TURN_TOTALS.set(table, turn, to=totals)


def sources(table: Table, given: Given) -> Options:
    return table.row_names("bonuses")


def usual_vp(table: Table, given: Given) -> int | None:
    vp = table.cell("bonuses", given["for_"], "VP") if "for_" in given else None
    return vp if isinstance(vp, int) else None


def needs_name(table: Table, given: Given) -> bool:
    return given.get("for_") == "other"


class Award(Inputs):
    by: Annotated[str, Faction("Power", fill=acting)]
    for_: Annotated[str, Choice("For", sources, "source of VP")]
    vp: Annotated[int, Number("VP", -20, 20, fill=usual_vp)]
    name: Annotated[str, Text("Name", 40, stop=True, when=needs_name)] = ""


@procedure("Award VP")
def award(table: Table, given: Award) -> None:
    """Adds VP to a power's ledger under their name, or with a negative number takes them off."""
    name = given.name or bonus_name(table, given.for_)
    if given.vp > 0 and PAID_BY_RULE.get(table, given.by, given.for_) == table.turn:
        PAID_BY_RULE.set(table, given.by, given.for_, to=None)
        table.say(f"{table.name(given.by)}'s VP for {name} were counted already")
        table.warn("Those VP were counted already. If this is another award, enter it again.")
        return
    grant(table, given.by, given.for_, given.vp, name)
    table.say(f"{table.name(given.by)} {given.vp:+} VP: {name}")
