"""Commands that print a campaign."""

from argparse import Namespace

from screens.cli.output import say, say_json, say_line, say_table
from screens.layout import columns
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import PROBLEMS, Refusal
from tracker.views import log, summary, wins
from tracker.views.listing import listing


def seated(arguments: Namespace, name: str) -> Campaign:
    if arguments.reveal and arguments.seat is not None:
        raise Refusal("Give --seat or --reveal, not both.")
    campaign = Campaigns().open(name)
    campaign.sit(arguments.seat, arguments.reveal)
    return campaign


def list_campaigns(arguments: Namespace) -> None:
    campaigns = Campaigns()
    if arguments.json:
        say_json([summary_or_problem(arguments, name) for name in campaigns.names()])
        return
    listings = [listing(campaigns, name) for name in campaigns.names()]
    if not listings:
        say("No campaigns yet. Start one with: tracker new GAME NAME")
    say(*columns([(each.name, each.game, each.status, each.acting) for each in listings]))
    say(*wins.tally(campaigns))


def summary_or_problem(arguments: Namespace, name: str) -> object:
    try:
        return summary.summary(seated(arguments, name))
    except PROBLEMS as problem:
        return {"name": name, "problem": str(problem)}


def show(arguments: Namespace) -> None:
    campaign = seated(arguments, arguments.name)
    if arguments.json:
        say_json(summary.summary(campaign))
    else:
        say_table(campaign)


def show_log(arguments: Namespace) -> None:
    campaign = seated(arguments, arguments.name)
    lines = log.lines(campaign)
    if arguments.json:
        standing = set(log.in_force(campaign))
        say_json([line.json() | {"in_force": line.entry.id in standing} for line in lines])
    else:
        for line in lines:
            say_line(line)
