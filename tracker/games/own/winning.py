"""Who wins a user's game: by one of its ways to win, by its goal, by default or by the score."""

from collections.abc import Collection, Sequence

from data import bands
from data.rule_parts import Ranking, Win
from tracker import words
from tracker.games.own import conditions, figures
from tracker.state.table import Table, in_a_sentence

EVERY_MOMENT = ("at-once", "turn-end", "game-end")


# The score


def score_track(table: Table) -> str:
    game = table.setup.game
    return game.victory.track or game.main


def team_of(table: Table, faction: str) -> list[str]:
    """List the factions that score and win together with this one, itself included."""
    seat = table.seat(faction)
    if not table.setup.game.victory.by_seat or seat is None:
        return [faction]
    return [each for each in table.factions if table.seat(each) == seat]


def teams(table: Table) -> dict[str, str]:
    """Map each faction to its seat's name, if seats score together."""
    if not table.setup.game.victory.by_seat:
        return {}
    return {faction: seat_name(table, faction) for faction in table.factions}


def team_total(table: Table, faction: str, track: str) -> int:
    return sum(figures.number(table, each, track) for each in team_of(table, faction))


def totals(table: Table) -> dict[str, int]:
    track = score_track(table)
    scoring = table.with_teams([each for each in table.factions if table.setup.has(each, track)])
    return {
        faction: team_total(table, faction, track)
        for faction in table.factions
        if faction in scoring or not scoring
    }


def best(table: Table, factions: Sequence[str], ranking: Ranking) -> list[str]:
    scores = {each: team_total(table, each, ranking.track) for each in factions}
    top = min(scores.values()) if ranking.lowest else max(scores.values())
    return [each for each in factions if scores[each] == top]


def best_by_score(table: Table, factions: Sequence[str]) -> list[str]:
    victory = table.setup.game.victory
    level = best(table, factions, Ranking(track=score_track(table), lowest=victory.lowest))
    return best(table, level, victory.ties) if victory.ties else level


def leaders(table: Table) -> list[str]:
    return best_by_score(table, list(totals(table)))


def sort_keys(table: Table) -> dict[str, tuple[int, ...]]:
    """Give each scoring faction a key that sorts it by its score, and then by the tie-breaker."""
    victory = table.setup.game.victory
    by_score = Ranking(track=score_track(table), lowest=victory.lowest)
    rankings = [by_score, victory.ties] if victory.ties else [by_score]
    return {
        faction: tuple(
            team_total(table, faction, each.track) * (1 if each.lowest else -1) for each in rankings
        )
        for faction in totals(table)
    }


def best_total(table: Table) -> int:
    return totals(table)[leaders(table)[0]]


def leader_in_words(table: Table) -> str:
    victory = table.setup.game.victory
    if victory.default is not None:
        holding_out = words.series(table.winning_names(winners_by_default(table)))
        return f"{holding_out or 'nobody'}, by default"
    ahead = table.winning_names(leaders(table))
    who = words.series(ahead) if len(ahead) < 3 else f"{len(ahead)} are level"
    text = f"{who}, with {best_total(table)}"
    return text if victory.goal is None else f"{text} of {victory.goal}"


def seat_name(table: Table, faction: str) -> str:
    """Name a faction's seat, as in "North (Ann)", or the faction if nobody runs it."""
    name = table.setup.seat_name(table.seat(faction)) or table.name(faction)
    person = table.player(faction)
    return f"{name} ({person})" if person else name


# The ways to win


def ways(table: Table) -> list[Win]:
    """List the ways to win that this scenario and its factions allow."""
    scenario = table.setup.scenario.id
    return [
        win
        for win in table.setup.game.wins
        if scenario in (win.scenarios or [scenario])
        and candidates(table, win)
        and all(conditions.is_in_play(table, condition) for condition in win.when)
    ]


def candidates(table: Table, win: Win) -> list[str]:
    return [each for each in table.factions if each in (win.factions or table.factions)]


def meeting(table: Table, win: Win) -> list[str]:
    """List the factions that meet a way to win. If several race for it, the score decides."""
    if win.turns and table.turn not in bands.all_in(win.turns):
        return []
    found = [each for each in candidates(table, win) if conditions.all_met(table, each, win.when)]
    is_race = any(conditions.is_of_own_track(table, condition) for condition in win.when)
    return best_by_score(table, found) if found and is_race else found


def check(table: Table, moments: Collection[str], by_score: bool = False) -> bool:
    """End the game by the first way to win that is met, of those checked at these moments."""
    for win in ways(table):
        if win.checked in moments and (found := meeting(table, win)):
            winners = [] if win.nobody else table.with_teams(found)
            table.finish(winners, win.name, by_score, all_lose=win.nobody)
            return True
    return False


def check_goal(table: Table) -> None:
    victory = table.setup.game.victory
    if victory.goal is None:
        return
    total = best_total(table)
    is_reached = total <= victory.goal if victory.lowest else total >= victory.goal
    if is_reached:
        table.finish(leaders(table), f"the goal of {victory.goal} is reached, with {total}")


def winners_by_default(table: Table) -> list[str]:
    named = table.setup.game.victory.default or ()
    return table.with_teams([each for each in named if each in table.factions])


def score(table: Table) -> None:
    if check(table, EVERY_MOMENT, by_score=True):
        return
    victory = table.setup.game.victory
    if victory.default is not None:
        winners = winners_by_default(table)
        table.finish(winners, words.OUT_OF_TIME, by_score=True, all_lose=not winners)
        return
    extreme = "lowest" if victory.lowest else "highest"
    best_score = best_total(table)
    reason = f"the {extreme} score, {best_score}"
    level = [faction for faction, total in totals(table).items() if total == best_score]
    if victory.ties and level != leaders(table):
        reason += f", and the tie goes by {in_a_sentence(table.setup.track(victory.ties.track))}"
    table.finish(leaders(table), reason, by_score=True)
