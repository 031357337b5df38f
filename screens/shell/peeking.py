"""Showing a secret on the shared screen: the table is asked first, and the log says so."""

from collections.abc import Callable

from screens.shell.base import TrackerScreen
from tracker.errors import Refusal


def ask_to_peek(
    screen: TrackerScreen, faction: str, then: Callable[[], object] = lambda: None
) -> None:
    """Ask the others to look away. On a yes, show that player's secrets and run `then`."""
    play = screen.tracker.require_play()
    campaign = play.campaign
    if not campaign.viewer.is_host:
        raise Refusal("Only the shared screen can peek.")
    table = campaign.view
    if faction not in table.factions:
        raise Refusal("Choose a faction first, to peek at its secrets.")
    seat = table.seat(faction)
    partners = [each for each in table.factions if seat and table.seat(each) == seat]
    names = table.names(dict.fromkeys([faction, *partners]))

    def peek() -> None:
        play.log_look(f"The shared screen shows the secrets of {names}")
        campaign.peek(faction)
        then()

    screen.confirm(f"Others look away. Show the secrets of {names}? The log will say so.", peek)
