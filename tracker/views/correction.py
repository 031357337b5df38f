"""A correction that is worked out and not yet saved, as one viewer may read it."""

from dataclasses import dataclass

from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Correction
from tracker.corrections.access import find_target
from tracker.corrections.engine import Plan
from tracker.corrections.gap import next_standing
from tracker.corrections.history import first_to_replay
from tracker.ledger.ledger import applied
from tracker.state.table import Table
from tracker.views import log, requests

MOST_REWORDED = 200  # entries


@dataclass
class Reworded:
    number: int
    was: str
    now: str


@dataclass
class Prospect:
    was: str  # what the entry said
    now: str  # empty if it is removed
    to_do: list[str]
    to_check: list[str]
    reworded: list[Reworded]  # the first of the other entries that come to say something else
    dice_lacking: dict[int, int]  # by entry
    table: Table  # as it would stand
    caveat: str  # who must agree
    is_hidden: bool


def subject(campaign: Campaign, command: Correction) -> int:
    """Find the entry that a correction is for, or refuse if there is none."""
    if command.inserts:
        return next_standing(campaign, command)
    return find_target(campaign, command).id


def span_of(campaign: Campaign, command: Correction) -> int:
    """Count the entries that a correction plays again, at most."""
    ledger = campaign.ledger
    if command.backdates:
        return len(ledger.done)
    return len(ledger.since(first_to_replay(ledger, subject(campaign, command))))


def edition(campaign: Campaign) -> object:
    """Return a token that changes when the preview goes stale."""
    return campaign.ledger.document, campaign.length, campaign.viewer


def unseen(campaign: Campaign, plan: Plan) -> str:
    """Name the factions of which a preview would show the shared screen a secret."""
    if not campaign.viewer.is_host:
        return ""
    return campaign.view.names([each for each in plan.reveals() if each not in campaign.visible])


def look_at(names: str) -> str:
    return f"The shared screen shows a secret of {names}, to preview a correction"


def prospect(campaign: Campaign, plan: Plan) -> Prospect:
    entry = plan.entry
    target = entry.targets[0]
    now = ""
    if plan.command.command:
        now = log.line_of(campaign, entry).text.partition(": ")[2]  # after "Corrected 12"
    to_check = list(entry.typist_warnings())
    lacking = dict(plan.findings.dice_rolled)
    was = "" if plan.command.inserts else log.line(campaign, target).text
    table = campaign.masked(applied(plan.ledger.state, entry.all_effects()))
    others = reworded(campaign, plan)
    caveat = requests.caveat(campaign, plan)
    return Prospect(was, now, plan.to_do, to_check, others, lacking, table, caveat, plan.is_hidden)


def reworded(campaign: Campaign, plan: Plan) -> list[Reworded]:
    found = []
    own = plan.entry.id if plan.command.inserts else plan.entry.targets[0]
    for version in plan.entry.revised[:MOST_REWORDED]:
        if version.id == own or version.kind != "do" or version.struck:
            continue
        old = log.line(campaign, version.id)
        new = log.line_of(campaign, version)
        if old.text != new.text:
            found.append(Reworded(version.id, old.text, new.text))
    return found
