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
    if not arguments.json:
        rows = [
            [each.name, each.game, each.status]
            for each in (listing(campaigns, name) for name in campaigns.names())
        ]
        say(*columns(rows) or ["No campaigns yet. Start one with: tracker new GAME NAME"])
        say(*wins.tally(campaigns))
        return
    found = []
    for name in campaigns.names():
        try:
            found.append(summary.summary(seated(arguments, name)))
        except PROBLEMS as problem:
            found.append({"name": name, "problem": str(problem)})
    say_json(found)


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
        standing = set(campaign.ledger.in_force())
        say_json([line.json() | {"in_force": line.entry.id in standing} for line in lines])
    else:
        for line in lines:
            say_line(line)
