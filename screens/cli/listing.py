"""`tracker list`: the user's campaigns, and who has won them."""

from argparse import Namespace

from screens.cli.output import complain, say, say_json
from screens.cli.show import open_for_viewer
from screens.text.layout import columns
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS
from tracker.views import summary
from tracker.views.club import players
from tracker.views.club.listing import Listings
from tracker.views.club.plays import Play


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
