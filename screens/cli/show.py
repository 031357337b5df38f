"""Commands that print a campaign."""

from argparse import Namespace

from screens.cli.output import say_json, say_line, say_table
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal
from tracker.views import log, summary


def open_for_viewer(arguments: Namespace, name: str) -> Campaign:
    if arguments.reveal and arguments.seat is not None:
        raise Refusal("Give --seat or --reveal, not both.")
    campaign = Campaigns().open(name)
    campaign.sit(arguments.seat, arguments.reveal)
    return campaign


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
