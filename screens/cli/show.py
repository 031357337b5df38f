"""Commands that print a campaign."""

from argparse import Namespace

from screens.cli.output import complain, say, say_json, say_line, say_table
from screens.text.layout import columns
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS, Refusal
from tracker.views import clock, log, summary
from tracker.views.club import players
from tracker.views.club.listing import Listings

PLAYER_HEADINGS = ["Player", "Plays", "Wins", "Rate", "Under way", "    Time", "Factions"]


def open_for_viewer(arguments: Namespace, name: str) -> Campaign:
    if arguments.reveal and arguments.seat is not None:
        raise Refusal("Give --seat or --reveal, not both.")
    campaign = Campaigns().open(name)
    campaign.sit(arguments.seat, arguments.reveal)
    return campaign


def list_campaigns(arguments: Namespace) -> None:
    listings = Listings(Campaigns())
    if arguments.json:
        say_json([summary_or_problem(arguments, name) for name in listings.names])
        return
    lines = [listings.listing(name) for name in listings.names]
    if not lines:
        say("No campaigns yet. Start one with: tracker new GAME NAME")
    say(*columns([(each.name, each.game, each.status, each.acting) for each in lines]))
    say(*players.tally(listings.plays()))


def summary_or_problem(arguments: Namespace, name: str) -> object:
    try:
        return summary.summary(open_for_viewer(arguments, name))
    except PROBLEMS as problem:
        return {"name": name, "problem": str(problem)}


def list_players(arguments: Namespace) -> None:
    listings = Listings(Campaigns())
    found = players.players(listings.plays())
    if unreadable := listings.unreadable():
        complain(players.left_out(unreadable))
    if arguments.json:
        say_json([player.json() for player in found])
    elif found:
        say(*columns([PLAYER_HEADINGS, *map(player_row, found)]))
    else:
        say(players.NOBODY_YET)


def player_row(player: players.Record) -> list[object]:
    factions = ", ".join(each.name for each in player.by_faction())
    rate = f"{player.percent_won:>4}"
    time = f"{clock.duration(player.seconds):>8}"
    return [player.name, player.plays, player.wins, rate, player.unfinished, time, factions]


def show(arguments: Namespace) -> None:
    campaign = open_for_viewer(arguments, arguments.name)
    if arguments.json:
        say_json(summary.summary(campaign))
    else:
        say_table(campaign)


def show_log(arguments: Namespace) -> None:
    campaign = open_for_viewer(arguments, arguments.name)
    lines = log.lines(campaign)
    if arguments.json:
        standing = set(log.in_force(campaign))
        say_json([line.json() | {"in_force": line.entry.id in standing} for line in lines])
    else:
        for line in lines:
            say_line(line)
