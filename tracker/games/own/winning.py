"""Who wins a user's game: by one of its ways to win, by its goal, by default or by the score."""

import operator
from collections.abc import Collection, Sequence

from data import bands
from data.rule_parts import Ranking, Win, for_faction
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import conditions, failures, figures, formulas
from tracker.games.own.figures import score_track, team_total
from tracker.games.own.formulas import Scope
from tracker.rules import sequence
from tracker.state.setup import Step
from tracker.state.table import Table, in_a_sentence

EVERY_MOMENT = ("at-once", "turn-end", "game-end")


# The score


def teams(table: Table) -> dict[str, str]:
    """Map each faction to its side's name, or to its seat's if seats score together."""
    game = table.setup.game
    if game.sides:
        sides = {each: side.name for side in game.sides for each in side.factions}
        return {each: sides.get(each, table.name(each)) for each in table.factions}
    if not game.victory.by_seat:
        return {}
    return {faction: seat_name(table, faction) for faction in table.factions}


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


def is_out(table: Table, faction: str) -> bool:
    formula = table.setup.game.victory.out
    return formula is not None and failures.attempt(
        table, "Who is out", lambda at: formulas.holds(formula, Scope(at, faction)), False
    )


def best_by_score(table: Table, factions: Sequence[str]) -> list[str]:
    victory = table.setup.game.victory
    factions = [each for each in factions if not is_out(table, each)] or factions
    level = best(table, factions, Ranking(track=score_track(table), lowest=victory.lowest))
    return best(table, level, victory.ties) if victory.ties else level


def leaders(table: Table) -> list[str]:
    return best_by_score(table, list(totals(table)))


def sort_keys(table: Table) -> dict[str, tuple[int, ...]]:
    """Give each scoring faction a key that sorts it by its score, and then by the tie-breaker."""
    victory = table.setup.game.victory
    by_score = Ranking(track=score_track(table), lowest=victory.lowest)
    rankings = [by_score, victory.ties] if victory.ties else [by_score]
    keys = {
        faction: tuple(
            team_total(table, faction, each.track) * (1 if each.lowest else -1) for each in rankings
        )
        for faction in totals(table)
    }
    if victory.out is None:
        return keys
    return {faction: (int(is_out(table, faction)), *key) for faction, key in keys.items()}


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
    theirs = {goals(table).get(each) for each in leaders(table)}
    return text if len(theirs) > 1 or None in theirs else f"{text} of {theirs.pop()}"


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
        if scenario in (win.scenarios or [scenario]) and candidates(table, win)
    ]


def candidates(table: Table, win: Win) -> list[str]:
    return [
        faction
        for faction in table.factions
        if faction in (win.factions or table.factions)
        and all(conditions.can_meet(table, faction, condition) for condition in win.when)
    ]


def meeting(table: Table, win: Win) -> list[str]:
    if win.turns and table.turn not in bands.all_in(win.turns):
        return []

    def all_meeting(at: Table) -> list[str]:
        return [x for x in candidates(at, win) if conditions.all_met(at, x, win.when, True)]

    return failures.attempt(table, f'The way to win "{win.name}"', all_meeting, [])


def losers(table: Table, win: Win, found: list[str]) -> list[str]:
    if win.loser == "actor":
        return found
    is_the_opening = table.as_begun() is None
    if len(table.active) == 1 or table.replay or is_the_opening:
        return table.active or found
    raise Refusal(
        f"That ends the game ({win.name}), but it is no one faction's go, so the tracker cannot "
        "tell who loses. Use the end command, and name the winner."
    )


def winners(table: Table, win: Win, found: list[str]) -> list[str]:
    """Find who wins, once these factions meet a way. Among several, the score usually decides."""
    if win.nobody or win.draw:
        return []
    if win.loser:
        return winners_over(table, losers(table, win, found), win.shared)
    is_race = not win.shared and any(conditions.is_personal(table, each) for each in win.when)
    return table.with_teams(best_by_score(table, found) if is_race else found)


def winners_over(table: Table, beaten: Collection[str], is_shared: bool = False) -> list[str]:
    """Find who wins when some lose: the best score of the factions that other players run."""
    lost = table.with_teams([x for each in beaten for x in figures.seated_with(table, each)])
    rest = [each for each in table.factions if each not in lost]
    if is_shared or not rest:
        return rest
    scoring = [each for each in rest if each in totals(table)] or rest
    return table.with_teams(best_by_score(table, scoring))


def check(table: Table, moments: Collection[str], by_score: bool = False) -> bool:
    """End the game by the first way to win that is met, of those checked at these moments."""
    for win in ways(table):
        if moment_of(win) in moments and (found := meeting(table, win)):
            won = winners(table, win, found)
            table.finish(won, win.name, by_score, all_lose=not won and not win.draw)
            return True
    return False


def check_at_once(table: Table) -> None:
    if not table.finished:
        check(table, ["at-once"])


def moment_of(win: Win) -> str:
    return f"after {win.step}" if win.step else win.checked


def check_after(table: Table, step: Step) -> None:
    """Check the ways to win as play leaves a step, which may be the last of its stage."""
    stage = step.described_stage
    names = [f"{stage.id}.{step.described.id}", step.described.id]
    if any(win.step == stage.id for win in table.setup.game.wins):
        steps = [each for each in table.setup.steps.values() if each.described_stage is stage]
        is_last = not sequence.first_due(table, steps[steps.index(step) + 1 :])
        names = [*names, stage.id] if is_last else [each for each in names if each != stage.id]
    check(table, ["at-once", *(f"after {name}" for name in names)])


def goals(table: Table) -> dict[str, int]:
    """Work out the score that ends the game, for each faction that has one."""

    def worked_out(at: Table) -> dict[str, int]:
        given = {each: for_faction(at.setup.game.victory.goal, each) for each in totals(at)}
        return {
            faction: formulas.number(goal, Scope(at, faction))
            for faction, goal in given.items()
            if goal is not None
        }

    return failures.attempt(table, "The goal", worked_out, {})


def check_goal(table: Table) -> None:
    wanted = goals(table)
    scores = totals(table)
    reaches = operator.le if table.setup.game.victory.lowest else operator.ge
    if there := [each for each, goal in wanted.items() if reaches(scores[each], goal)]:
        first, *_ = ahead = best_by_score(table, there)
        reason = f"the goal of {wanted[first]} is reached, with {scores[first]}"
        table.finish(table.with_teams(ahead), reason)


def winners_by_default(table: Table) -> list[str]:
    named = table.setup.game.victory.default or ()
    return table.with_teams([each for each in named if each in table.factions])


def score(table: Table) -> None:
    if check(table, EVERY_MOMENT, by_score=True):
        return
    victory = table.setup.game.victory
    if victory.default is not None:
        won = winners_by_default(table)
        table.finish(won, words.OUT_OF_TIME, by_score=True, all_lose=not won)
        return
    extreme = "lowest" if victory.lowest else "highest"
    best_score = best_total(table)
    reason = f"the {extreme} score, {best_score}"
    level = [faction for faction, total in totals(table).items() if total == best_score]
    if victory.ties and level != leaders(table):
        reason += f", and the tie goes by {in_a_sentence(table.setup.track(victory.ties.track))}"
    table.finish(leaders(table), reason, by_score=True)
