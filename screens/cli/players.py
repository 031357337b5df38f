"""`tracker players`: reading and changing the club's record."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import NamedTuple

from screens.cli.arguments import pairs
from screens.cli.output import campaigns_to_change, complain, say, say_json
from screens.text.layout import columns
from tracker import words
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal
from tracker.ledger.clock import duration
from tracker.state.people import identity
from tracker.views.club import changes, dates, results
from tracker.views.club.head_to_head import HeadToHead, find_player
from tracker.views.club.listing import Listings
from tracker.views.club.names import KnownNames, if_new, is_completed
from tracker.views.club.players import NOBODY_YET, Record, players
from tracker.views.club.plays import Play
from tracker.views.club.results import EnteredResult, Entrant

HEADINGS = ["Player", "Plays", "Wins", "Rate", "Under way", "    Time", "Factions"]
DATE_FLAGS = ("during", "from", "to")
RESULT_FLAGS = ("date", "player", "score", "winner", "draw", "nobody")


def period_of(arguments: Namespace) -> dates.Period:
    during, start, end = (vars(arguments)[flag] or "" for flag in DATE_FLAGS)
    if during and (start or end):
        raise Refusal("Give --during, or else --from and --to.")
    return dates.read_period(during) if during else dates.between(start, end)


def read_listings() -> Listings:
    """List the campaigns. A damaged club file is refused, as the figures would be wrong."""
    listings = Listings(Campaigns())
    if listings.club_problem:
        raise Refusal(listings.club_problem)
    for warning in listings.warnings():
        complain(warning)
    return listings


def list_players(arguments: Namespace) -> None:
    period = period_of(arguments)
    found = players(read_listings().plays(period.holds))
    if arguments.json:
        say_json([player.json() for player in found])
    elif found:
        say(*columns([HEADINGS, *map(player_row, found)]))
    else:
        say(NOBODY_YET if period == dates.ALWAYS else f"No named player ended a game {period}.")


def player_row(player: Record) -> list[object]:
    factions = ", ".join(each.name for each in player.by_faction())
    rate = f"{player.percent_won:>4}"
    time = f"{duration(player.seconds):>8}"
    return [player.name, player.plays, player.wins, rate, player.unfinished, time, factions]


def versus(arguments: Namespace, one: str, other: str) -> None:
    period = period_of(arguments)
    everyone = players(read_listings().plays())
    pair = (find_player(name, everyone).within(period.holds) for name in (one, other))
    found = HeadToHead(*pair)
    if arguments.json:
        say_json(found.json())
        return
    say(found.in_short())
    for rows in found.tables():
        say("", *columns(rows))


def list_games(arguments: Namespace) -> None:
    period = period_of(arguments)
    plays = read_listings().plays(period.holds)
    if arguments.json:
        say_json([play.json() for play in plays])
    elif plays:
        say(*columns([["Date", "Name", "Game", "Result", "Players"], *map(game_row, plays)]))
    else:
        say("There are no games to list.")


def game_row(play: Play) -> list[object]:
    verdict = f"{play.verdict} (left out)" if play.is_left_out else play.verdict
    return [play.day, play.name, play.game, verdict, play.company]


def report(arguments: Namespace, play: Play, said: str) -> None:
    """Say what was changed, or with --json, print the game that it was done to."""
    if arguments.json:
        say_json(play._replace(is_left_out=Listings(Campaigns()).is_left_out(play)).json())
    else:
        say(said)


def leave_out(arguments: Namespace, name: str) -> None:
    campaigns = campaigns_to_change()
    play = changes.find_play(campaigns, name)
    report(arguments, play, changes.leave_out(campaigns, play))


def put_back(arguments: Namespace, name: str) -> None:
    campaigns = campaigns_to_change()
    play = changes.find_play(campaigns, name)
    report(arguments, play, changes.put_back(campaigns, play))


def agreed(typed: str, name: str, what: str) -> str:
    """Ask before first letters are taken for a name in the record, as they may be a new name."""
    if not is_completed(typed, name):
        return name
    doubt = f"{words.quoted(typed)} could be {name}, or a new {what}."
    if sys.stdin and sys.stdin.isatty():
        complain(f"{doubt} Is it {name}? Type y or n.")
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            return name
    raise Refusal(f"{doubt} Nothing is saved. Type {name} in full. {if_new(typed, what)}")


def entrants_given(
    arguments: Namespace, before: list[Entrant], known: KnownNames, game: str
) -> list[Entrant]:
    """Read --player and --score. A player who stays keeps whatever is not given anew."""
    kept = {identity(each.name): each for each in before}
    found = [] if arguments.player else list(before)
    for typed in arguments.player or ():
        faction, equals, name = typed.rpartition("=")
        name = agreed(name, known.player(name), "player")
        given: dict[str, str | None] = {"name": name}
        if equals:
            given["faction"] = known.faction(game, faction) if faction else None
        found.append(kept.get(identity(name), Entrant(name=name)).model_copy(update=given))
    if not found:
        raise Refusal("Name each player, as in: --player Ann --player Prussia=Ben")
    for who, typed in pairs(arguments.score, "--score").items():
        names = results.find_entrants(who, found)
        score = results.read_score(typed) if typed.strip() else None
        found = [x.model_copy(update={"score": score}) if x.name in names else x for x in found]
    return found


def outcome_given(
    arguments: Namespace, entrants: list[Entrant], old: EnteredResult | None
) -> list[str] | str:
    outcomes: list[list[str] | str] = [
        word for word in (results.DRAW, results.NOBODY) if vars(arguments)[word]
    ]
    named = [results.read_winners(typed, entrants) for typed in arguments.winner or ()]
    outcomes += [each for each in named if isinstance(each, str)]
    if winners := [name for each in named if isinstance(each, list) for name in each]:
        outcomes.append(winners)
    if old and not outcomes:
        before = results.outcome_of(old)
        staying = [each.name for each in entrants if each.won]
        if isinstance(before, str) or len(staying) == len(before):
            return staying or before
    if len(outcomes) != 1:
        raise Refusal("Say who won, with one of --winner NAME, --draw and --nobody.")
    return outcomes[0]


def save(arguments: Namespace, typed: str, old: EnteredResult | None = None, key: str = "") -> None:
    known = KnownNames(Listings(Campaigns()).plays())
    game = known.game(typed)
    if game not in known.catalog_games:
        agreed(typed, game, "game")
    entrants = entrants_given(arguments, old.players if old else [], known, game)
    day = arguments.date or (old.date if old else "today")
    result = results.make_result(game, day, entrants, outcome_given(arguments, entrants, old))
    key, said = changes.save(campaigns_to_change(), result, key)
    report(arguments, Play.entered(key, result), said)


def correct(arguments: Namespace, typed: str) -> None:
    key, old = changes.stored_result(Campaigns(), typed)
    save(arguments, arguments.game or old.game, old, key)


def remove(arguments: Namespace, typed: str) -> None:
    key, old = changes.stored_result(Campaigns(), typed)
    report(arguments, Play.entered(key, old), changes.remove(campaigns_to_change(), key))


class Action(NamedTuple):
    run: Callable[..., None]
    takes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


ACTIONS = {
    "list": Action(list_players, (), DATE_FLAGS),
    "versus": Action(versus, ("PLAYER", "PLAYER"), DATE_FLAGS),
    "games": Action(list_games, (), DATE_FLAGS),
    "leave-out": Action(leave_out, ("NAME",)),
    "put-back": Action(put_back, ("NAME",)),
    "add": Action(save, ("GAME",), RESULT_FLAGS),
    "correct": Action(correct, ("ID",), ("game", *RESULT_FLAGS)),
    "remove": Action(remove, ("ID",)),
}


def run(arguments: Namespace) -> None:
    typed = arguments.task or "list"
    name = words.pick("versus" if typed == "vs" else typed, ACTIONS.keys(), "action")
    action = ACTIONS[name]
    if len(arguments.subject) != len(action.takes):
        usage = " ".join(["tracker players", name, *action.takes])
        raise Refusal(f"Type: {usage}. Put quotes around words that go together.")
    for flag in ("game", *DATE_FLAGS, *RESULT_FLAGS):
        if vars(arguments)[flag] and flag not in action.flags:
            raise Refusal(f"tracker players {name} does not take --{flag}.")
    action.run(arguments, *arguments.subject)
