"""The title bar of an open campaign: the seat, the name, the turn and whether all is saved."""

from textual.content import Content

from screens.shell.play import Play
from screens.text import styled
from screens.text.styled import BOLD, DIM, ERROR, KEY, WARNING, span
from screens.widgets.clock import clock_mark
from tracker.commands.language import Correction
from tracker.rules.game import rules_of
from tracker.state.table import Table
from tracker.views import requests, summary

SHORTEST_NAME = 8  # columns of the campaign's name that the title bar keeps


def save_state(play: Play) -> Content:
    peeking = play.campaign.viewer.peeking
    if play.notices.unsaved:
        return span("NOT SAVED", ERROR)
    if play.waiting:
        return span("WAITING", WARNING)
    if play.grid and play.grid.typed:
        return span(f"{len(play.grid.typed)} not saved yet", BOLD)
    if peeking:
        return span(f"PEEKING: {play.campaign.view.name(peeking)}", WARNING)
    if requests.to_answer(play.campaign):  # a form has no line to spare for it
        return span("REQUEST WAITS", WARNING)
    return span("saved", DIM)


def dates(table: Table) -> list[Content]:
    """List ways to say where the game stands, from the fullest to none."""
    if table.finished:
        return [span("Game over", BOLD), styled.BLANK]
    when = summary.when(table)
    outlook = rules_of(table).outlook(table)
    turn = f"{table.setup.game.turn_name} {table.turn}"
    shorter = [span(each, BOLD) for each in (when, when.partition(" · ")[0], turn, "")]
    return [styled.line(shorter[0], f" · {outlook}"), *shorter] if outlook else shorter


def seat_mark(play: Play) -> Content:
    viewer = play.campaign.viewer
    role = "watching" if viewer.watch else play.campaign.setup.seat_name(viewer.seat)
    return span(f" [{role}]", KEY) if role else styled.BLANK


def hosting_mark(play: Play) -> Content:
    """Say that friends can join, and how many screens they have open."""
    state = play.hosting.state if play.hosting else None
    if state is None:
        return styled.BLANK
    screens = sum(seat.here for seat in state.seats)
    return span(f"hosting {screens}" if screens else "hosting", KEY)


def title_bar(play: Play, width: int) -> Content:
    """Draw the title bar.

    The date is shortened first, then the name. The seat, clock and save state are never cut.
    """
    if play.earlier:
        return correction_bar(play, play.earlier.insertion, play.table, width)
    campaign = play.campaign
    table = campaign.view
    seat = seat_mark(play)
    name = span(f" {campaign.name}", BOLD)
    state = styled.join(filter(None, [hosting_mark(play), clock_mark(campaign), save_state(play)]))
    room = width - seat.cell_length - state.cell_length - 4
    least = min(name.cell_length, max(SHORTEST_NAME, width // 4))
    when = next((each for each in dates(table) if each.cell_length + least < room), styled.BLANK)
    room -= when.cell_length + 1
    game = table.setup.game.name
    with_game = styled.line(name, span(f" · {game}", DIM))
    if game not in campaign.name and with_game.cell_length < room:
        name = with_game
    return styled.line(seat, styled.fit(name, room), " ", when, "   ", state, " ")


def correction_bar(play: Play, correction: Correction, then: Table, width: int) -> Content:
    """Draw the title bar for a change to the past, with the turn as it was then."""
    doing = f"CORRECTING entry {correction.number}"
    if correction.inserts:
        doing = "CATCHING UP" if correction.due_at else f"INSERTING before {correction.number}"
    left = styled.line(seat_mark(play), span(f" {doing}", WARNING))
    state = save_state(play)
    room = width - state.cell_length - 4
    turn = f"{then.setup.game.turn_name} {then.turn}"
    ways = [f"as things stood in {turn} · {then.step.name}", turn]
    when = next((each for each in ways if left.cell_length + len(each) < room), "")
    return styled.line(styled.fit(left, room - len(when)), span(when, BOLD), "   ", state, " ")
