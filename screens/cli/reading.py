"""Commands that print a campaign."""

from argparse import Namespace

from screens.cli.output import say, say_json, say_line, say_table
from screens.layout import columns
from tracker import glance, log, wins
from tracker.campaign import Campaign
from tracker.errors import PROBLEMS, Refusal
from tracker.shelf import Shelf


def seated(arguments: Namespace, name: str) -> Campaign:
    if arguments.reveal and arguments.seat is not None:
        raise Refusal("Give --seat or --reveal, not both.")
    campaign = Shelf().open(name)
    campaign.sit(arguments.seat, arguments.reveal)
    return campaign


def list_campaigns(arguments: Namespace) -> None:
    shelf = Shelf()
    if not arguments.json:
        rows = [[each.name, each.game, each.status] for each in map(shelf.listing, shelf.names())]
        say(*columns(rows) or ["No campaigns yet. Start one with: tracker new GAME NAME"])
        say(*wins.tally(shelf))
        return
    found = []
    for name in shelf.names():
        try:
            found.append(glance.summary(seated(arguments, name)))
        except PROBLEMS as problem:
            found.append({"name": name, "problem": str(problem)})
    say_json(found)


def show(arguments: Namespace) -> None:
    campaign = seated(arguments, arguments.name)
    if arguments.json:
        say_json(glance.summary(campaign))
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
