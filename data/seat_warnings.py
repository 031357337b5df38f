"""Factions that would be left out, and seats that do not add up. Such a game can still start."""

from collections import Counter
from collections.abc import Iterator

from data.mistakes import Mistake, Where
from data.schema import Game, Scenario


def seat_warnings(game: Game) -> Iterator[Mistake]:
    for position, scenario in enumerate(game.scenarios):
        where = ("scenarios", position, "players")
        factions = scenario.factions or [faction.id for faction in game.factions]
        if game.seats:
            for players in scenario.players:
                yield from in_seating(where, game, scenario, factions, players)
        elif left_out := factions[max(scenario.players) :]:
            text = (
                f"each player takes one faction, so these never play: {', '.join(left_out)}. "
                'To give a player several, add "seats"'
            )
            yield Mistake(where, text)


def in_seating(
    where: Where, game: Game, scenario: Scenario, factions: list[str], players: int
) -> Iterator[Mistake]:
    seats = [seat for seat in game.seats if seat.is_used(scenario, players)]
    if not seats:
        if players != len(factions):
            yield Mistake(where, f"there are no seats for {players} players")
        return
    size = f"with {players} players"
    if len(seats) != players:
        yield Mistake(("seats",), f"{size}, the number of seats is {len(seats)}")
    for seat_id, count in Counter(seat.id for seat in seats).items():
        if count > 1:
            yield Mistake(("seats",), f'{size}, {count} seats have the id "{seat_id}"')
    seated = Counter(faction for seat in seats for faction in seat.factions)
    for faction in factions:
        if seated[faction] > 1:
            yield Mistake(("seats",), f'{size}, "{faction}" is in more than one seat')
    if unseated := [faction for faction in factions if not seated[faction]]:
        yield Mistake(("seats",), f"{size}, no seat runs {', '.join(unseated)}")
