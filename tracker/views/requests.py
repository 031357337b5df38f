"""Requests, in words for one viewer."""

from typing import TYPE_CHECKING, Any

from saves.models import SHARED_SCREEN
from saves.ongoing import Request
from tracker.campaigns.campaign import Campaign

if TYPE_CHECKING:
    from tracker.corrections.engine import Plan


def to_answer(campaign: Campaign) -> list[Request]:
    """List the requests that this terminal can answer, oldest first."""
    viewer = campaign.viewer
    return [
        each for each in campaign.open_requests() if viewer.is_host or viewer.seat in each.awaits
    ]


def own(campaign: Campaign) -> list[Request]:
    return [each for each in campaign.open_requests() if each.seat == campaign.viewer.seat]


def asks(campaign: Campaign, request: Request) -> str:
    is_own = request.seat == campaign.viewer.seat
    who = "You ask" if is_own else f"{campaign.setup.seat_name(request.seat)} asks"
    return f"{who} to {request.text}"


def heading(campaign: Campaign, request: Request) -> str:
    return f"Request {request.number}: {asks(campaign, request)}"


def waits_for(campaign: Campaign, request: Request) -> str:
    return f"Waiting for {campaign.setup.seat_names(request.awaits or [SHARED_SCREEN])}"


def caveat(campaign: Campaign, plan: "Plan") -> str:
    """Say who must agree to a correction. It is empty if nobody need."""
    if plan.need is None:
        return ""
    seats = [each.id for each in campaign.setup.seats if each.id in plan.need.seats]
    said = f"This needs the consent of {campaign.setup.seat_names(seats or [SHARED_SCREEN])}."
    if plan.is_hidden:
        return f"{said} It involves secrets, so its result shows only then."
    return said


def outcomes(campaign: Campaign) -> list[str]:
    """Say what became of this seat's requests. Each is kept until the seat next plays."""
    still_open = campaign.open_requests()
    told = []
    for request in campaign.ongoing.requests:
        if request.seat == campaign.viewer.seat and request not in still_open:
            closed = f"{request.outcome}: {request.text}"
            outcome = closed if request.outcome else f"was agreed, as entry {request.entry}"
            told.append(f"Your request {request.number} {outcome}")
    return told


def answered_in_name(campaign: Campaign) -> list[str]:
    """Say which requests to this seat the shared screen has answered in its place."""
    still_open = campaign.open_requests()
    refused = f"was refused by {campaign.setup.seat_names([SHARED_SCREEN])}"
    told = []
    for request in campaign.ongoing.requests:
        if campaign.viewer.seat not in request.awaits or request in still_open:
            continue
        asker = campaign.setup.seat_name(request.seat)
        what = f"in your name, when {asker} asked to {request.text}"
        if request.outcome == refused:
            told.append(f"The shared screen refused {what}")
        elif request.entry and not request.outcome:
            agreed = campaign.ledger.document.entry(request.entry).agreed
            if SHARED_SCREEN in agreed:
                told.append(f"The shared screen agreed {what}")
    return told


def to_do_since(campaign: Campaign, after: int) -> list[str]:
    """List what the corrections agreed since that entry change at the table."""
    entries = map(campaign.ledger.document.entry, range(after + 1, campaign.length + 1))
    return [line for entry in entries if entry.agreed and entry.revised for line in entry.working]


def lines(campaign: Campaign) -> list[str]:
    found = []
    for request in campaign.open_requests():
        found.append(heading(campaign, request))
        found += [f"  {line}" for line in (*request.details, waits_for(campaign, request))]
    return found + outcomes(campaign)


def as_json(campaign: Campaign) -> list[dict[str, Any]]:
    public = {"number", "seat", "text", "details", "agreed"}
    return [
        request.model_dump(include=public) | {"waiting_for": request.awaits}
        for request in campaign.open_requests()
    ]
