"""Commands that print a campaign."""

from argparse import Namespace

from screens.cli.output import complain, say, say_json, say_line, say_table
from screens.text.layout import columns
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS, Refusal
from tracker.views import log, summary
from tracker.views.club import players
from tracker.views.club.listing import Listings
from tracker.views.club.plays import Play


def open_for_viewer(arguments: Namespace, name: str) -> Campaign:
    if arguments.reveal and arguments.seat is not None:
        raise Refusal("Give --seat or --reveal, not both.")
    campaign = Campaigns().open(name)
    campaign.sit(arguments.seat, arguments.reveal)
    return campaign


def list_campaigns(arguments: Namespace) -> None:
    listings = Listings(Campaigns())
    if listings.club_problem:
        complain(listings.club_problem)
    if arguments.json:
        say_json([summary_or_problem(arguments, listings, name) for name in listings.names])
        return
    lines = [listings.listing(name) for name in listings.names]
    if not lines:
        say("No campaigns yet. Start one with: tracker new GAME NAME")
    say(*columns([(each.name, each.game_and_mark, each.status, each.acting) for each in lines]))
    say(*players.tally(listings.plays()))


def summary_or_problem(arguments: Namespace, listings: Listings, name: str) -> object:
    try:
        campaign = open_for_viewer(arguments, name)
        return summary.summary(campaign) | {"left_out": listings.is_left_out(Play.of(campaign))}
    except PROBLEMS as problem:
        return {"name": name, "problem": str(problem)}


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
