"""Every track that a viewer may see, at the start and as each turn ended."""

from collections import Counter
from collections.abc import Iterator

from tracker.campaigns.campaign import Campaign
from tracker.ledger.ledger import apply
from tracker.state import paths
from tracker.state.paths import State
from tracker.views import history

Moment = tuple[int, str, State]
"""A turn, which moment of it is meant, and the state then."""


def moments(campaign: Campaign) -> Iterator[Moment]:
    """Yield the moments that the graph shows. The start counts as the turn before the first."""
    ledger = campaign.ledger
    table = campaign.view
    ends = history.chart(campaign, next(iter(table.setup.tracks))).turn_ends
    wanted = set(ends.values())
    state = dict(ledger.document.header.opening)
    states = {0: dict(state)}
    for place, number in enumerate(ledger.history, 1):
        apply(state, ledger.effects_of(number))
        if place in wanted:
            states[place] = dict(state)
    yield min(states[0][paths.TURN], *ends) - 1, "start", states[0]
    for turn, place in ends.items():
        is_under_way = turn == table.turn and not table.finished
        yield turn, "now" if is_under_way else "end", states[place]


def columns(campaign: Campaign, states: list[State]) -> dict[str, dict[str, str]]:
    """Find the tracks that ever had a value for this viewer, each with its paths by faction."""
    table = campaign.view
    found = {}
    for track in sorted(table.setup.tracks.values(), key=lambda track: not track.home):
        for key in [f"{track.id}:{row}" for row in table.rows(track.id)] or [track.id]:
            seen = {
                faction: table.path(faction, key)
                for faction in table.setup.holders
                if table.setup.has(faction, key) and history.may_see(campaign, faction, key)
            }
            if any(path in state for path in seen.values() for state in states):
                found[key] = seen
    return found


def tracks_by_turn(campaign: Campaign) -> Iterator[list[object]]:
    """Yield the headings, and a row for each moment and faction. None stands for no value."""
    table = campaign.view
    taken = list(moments(campaign))
    tracks = columns(campaign, [state for _, _, state in taken])
    names = {key: history.chart_name(table, key) for key in tracks}
    uses = Counter(name.casefold() for name in ("turn", "when", "faction", *names.values()))
    headings = [x if uses[x.casefold()] == 1 else f"{x} ({key})" for key, x in names.items()]
    yield ["Turn", "When", "Faction", *headings]
    for turn, when, state in taken:
        for faction in table.setup.holders:
            values = [
                state.get(seen[faction], 0 if ":" in key else None) if faction in seen else None
                for key, seen in tracks.items()
            ]
            yield [turn, when, table.name(faction), *values]
