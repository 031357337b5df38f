"""The terms of a user's derived tracks, and the marker that two sides' scores follow."""

from dataclasses import replace
from fractions import Fraction
from math import trunc

from data.rule_parts import Term as TermData
from data.sums import read_by
from tracker.errors import Refusal
from tracker.games.own import failures, figures, formulas
from tracker.games.own.formulas import Row, Scope
from tracker.games.own.vocabulary import Unfilled
from tracker.rules import tracks
from tracker.state.setup import TABLE
from tracker.state.table import Table, Term, in_a_sentence, within_limits

CAPPED = "to stay within its limits"
FAILED = "since its formula cannot be worked out"


def terms_of(table: Table, holder: str, key: str) -> list[Term]:
    track = table.setup.track(key)
    terms = failures.attempt(
        table, track.name, lambda at: lines(at, holder, key), [(FAILED, 0)], steers_play=False
    )
    total = sum(amount for _, amount in terms)
    if excess := within_limits(track, holder, total) - total:
        terms.append((CAPPED, excess))
    return terms


def lines(table: Table, holder: str, key: str, **assumed: int) -> list[Term]:
    """Work out each term that applies, with some tracks assumed to have other values."""
    track = table.setup.track(key)
    rows = (Row(track.rows, key.partition(":")[2]),) if track.rows else ()
    scope = Scope(table, holder, assumed, rows=rows)
    return [line(scope, term) for term in track.sum if applies(table, holder, term)]


def failures_in(table: Table) -> dict[str, str]:
    """Say why each derived track fails, if that is not for want of a chart value."""
    causes = {}
    for holder, track in table.setup.derived:
        try:
            for key in tracks.keys_of(table, track):
                lines(table, holder, key)
        except Unfilled:
            continue
        except Refusal as refusal:
            causes[track] = str(refusal)
    return causes


def applies(table: Table, holder: str, term: TermData) -> bool:
    if term.factions and holder not in (*term.factions, TABLE):
        return False
    if term.track is None:
        return True
    if holder == TABLE and term.track in table.setup.tracks:
        return table.setup.track(term.track).table or not table.setup.track(term.track).choices
    return table.setup.has(figures.holder_of(table, holder, term.track), term.track)


def line(scope: Scope, term: TermData) -> Term:
    """Work out one term of a sum, with a name that shows any arithmetic or look-up."""
    table = scope.table
    if term.factions:
        scope = replace(scope, among=term.factions)
    if term.formula is not None:
        return term.name or "", in_lots(formulas.number(term.formula, scope), term)
    if term.track is None:
        return term.name or "to begin with", in_lots(term.amount or 0, term)
    value = scope.names.get(term.track, formulas.track_value(scope, term.track))
    assert isinstance(value, int | str)
    if term.table:
        amount = int(formulas.look_up(scope, term.table, value, term.column))
        how = f"{value}, by the table"
    else:
        amount = int(value)
        how = str(value)
    if term.per > 1:
        how += f" ÷ {term.per}"
    if abs(term.times) != 1:
        how += f" × {abs(term.times)}"
    whose = f"{table.names(term.factions)} " if scope.faction == TABLE and term.factions else ""
    name = term.name or f"for {whose}{in_a_sentence(table.setup.track(term.track))}"
    return name if how == str(amount) else f"{name} ({how})", in_lots(amount, term)


def in_lots(amount: int, term: TermData) -> int:
    return trunc(Fraction(amount, term.per)) * term.times


# A tug of war


def move_marker(table: Table, faction: str, key: str, value: int) -> bool:
    """Set a score by moving the marker that the factions pull at. Return whether there is one."""
    track = table.setup.track(key)
    read = {each for term in track.sum for each in read_by(term, track, table.setup.game)}
    markers = [each for each in read if table.setup.has(TABLE, each)]
    if len(markers) != 1 or track.table or value != within_limits(track, faction, value):
        return False
    marker = table.setup.track(markers[0])
    if marker.choices or marker.derived or len(read) > 1:
        return False
    now = table.count(TABLE, marker.id)

    def score_at(holder: str, place: int) -> int:
        return sum(amount for _, amount in lines(table, holder, key, **{marker.id: place}))

    pulls = {
        each: score_at(each, now + 1) - score_at(each, now)
        for each in table.factions
        if table.setup.has(each, key)
    }
    wanted = now + (value - score_at(faction, now)) * pulls[faction]
    is_a_tug = abs(pulls[faction]) == 1 and -pulls[faction] in pulls.values()
    if not is_a_tug or score_at(faction, wanted) != value:
        return False
    table.set(TABLE, marker.id, wanted)
    tracks.clear_adjustment(table, faction, key)
    table.say(f"{table.label(faction, key)} is now {value}: {marker.name} moves to {wanted}")
    return True
