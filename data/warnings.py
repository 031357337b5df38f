"""Finds likely slips in a user's game that do not keep it from being played."""

from collections import Counter
from collections.abc import Iterator

from data import bands
from data.mistakes import Mistake, Where
from data.schema import Game, Scenario


def warnings(game: Game) -> Iterator[Mistake]:
    for position, scenario in enumerate(game.scenarios):
        where = ("scenarios", position)
        factions = scenario.factions or [faction.id for faction in game.factions]
        yield from in_players((*where, "players"), game, scenario, factions)
        yield from empty_turns(game, scenario)
        fewest = factions if game.seats else factions[: min(scenario.players)]
        if game.victory.default and set(game.victory.default).isdisjoint(fewest):
            text = f"{scenario.name} can be played without the winner by default"
            yield Mistake(("victory", "default"), text)
    last_turn = max(scenario.last_turn for scenario in game.scenarios)
    if 0 < len(game.turn_labels) < last_turn:
        text = f"each is for one turn, and there are {len(game.turn_labels)} for {last_turn} turns"
        yield Mistake(("turn_labels",), text)


def empty_turns(game: Game, scenario: Scenario) -> Iterator[Mistake]:
    turns = set(range(scenario.first_turn, scenario.last_turn + 1))
    for stage in game.stages:
        for step in stage.steps or [stage]:
            if not (step.turns or stage.turns):
                return
            turns -= bands.all_in(step.turns or stage.turns)
    if turns:
        text = f"turn {min(turns)} has no step, so play waits at the first, with no upkeep"
        yield Mistake(("stages",), text)


def in_players(
    where: Where, game: Game, scenario: Scenario, factions: list[str]
) -> Iterator[Mistake]:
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
    for seat in seats:
        if set(seat.factions).isdisjoint(factions):
            yield Mistake(("seats",), f'in {scenario.name}, seat "{seat.id}" has no faction')
