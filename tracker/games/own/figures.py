"""Reading a user's tracks: for a sum, for upkeep, and to rank the factions."""

from collections.abc import Iterable, Sequence

from data.rule_parts import Ranking
from data.rule_parts import Term as TermData
from tracker.rules import printed_tables
from tracker.state.setup import TABLE
from tracker.state.table import Table, Term, in_a_sentence, within_limits

CAPPED = "to stay within its limits"


def holder_of(table: Table, faction: str, track: str) -> str:
    """Find who holds a track for this faction: the table, if all share it, or the faction."""
    is_the_tables = track in table.setup.tracks and table.setup.track(track).table
    return TABLE if is_the_tables else faction


def number(table: Table, holder: str, track: str, among: Sequence[str] = ()) -> int:
    """Read a track as a number. One that is kept by place is the total of its rows.

    When the table reads a faction's track, it gets the total of all factions, or of those in
    `among`.
    """
    if track.partition(":")[0] not in table.setup.tracks:
        return 0
    if table.setup.track(track).table:
        return table.count(TABLE, track)
    factions = (among or table.factions) if holder == TABLE else [holder]
    if table.setup.track(track).rows and ":" not in track:
        return sum(sum(table.by_row(each, track).values()) for each in factions)
    return sum(table.count(each, track) for each in factions)


def ranked(table: Table, factions: Iterable[str], ranking: Ranking) -> list[str]:
    """Sort factions by a track. Those that tie keep the order that they were given in."""
    return sorted(
        factions, key=lambda each: number(table, each, ranking.track), reverse=not ranking.lowest
    )


def terms_of(table: Table, holder: str, key: str) -> list[Term]:
    track = table.setup.track(key)
    terms = [line(table, holder, term) for term in track.sum if applies(table, holder, term)]
    total = sum(amount for _, amount in terms)
    if excess := within_limits(track, holder, total) - total:
        terms.append((CAPPED, excess))
    return terms


def applies(table: Table, holder: str, term: TermData) -> bool:
    if term.factions and holder not in (*term.factions, TABLE):
        return False
    if term.track is None:
        return True
    if holder == TABLE and term.track in table.setup.tracks:
        return table.setup.track(term.track).table or not table.setup.track(term.track).choices
    return table.setup.has(holder_of(table, holder, term.track), term.track)


def line(table: Table, holder: str, term: TermData) -> Term:
    """Work out one term of a sum, with a name that shows any arithmetic or look-up."""
    if term.track is None:
        return term.name or "to begin with", (term.amount or 0) // term.per * term.times
    track = table.setup.track(term.track)
    value: int | str = number(table, holder, term.track, term.factions)
    if track.choices:
        value = table.value(holder_of(table, holder, track.id), track.id) or track.choices[0]
    if term.table:
        amount = looked_up(table, holder, term.table, term.column, value)
        how = f"{value}, by the table"
    else:
        amount = int(value)
        how = str(value)
    if term.per > 1:
        how += f" ÷ {term.per}"
    if abs(term.times) != 1:
        how += f" × {abs(term.times)}"
    whose = f"{table.names(term.factions)} " if holder == TABLE and term.factions else ""
    name = term.name or f"for {whose}{in_a_sentence(track)}"
    return name if how == str(amount) else f"{name} ({how})", amount // term.per * term.times


def looked_up(table: Table, holder: str, key: str, column: str | None, value: int | str) -> int:
    printed = table.printed(key)
    row = value if isinstance(value, str) else printed_tables.band(list(printed.rows), value)
    own_columns = [each for each in (holder, table.name(holder)) if each in printed.columns]
    return table.figure(key, row, column or (own_columns or printed.columns)[0])
