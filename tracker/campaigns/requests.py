"""Making, answering and closing requests. The campaign's lock is held for each change."""

from hashlib import sha256

from saves.models import SHARED_SCREEN, Entry
from saves.ongoing import AskedCorrection, Request
from tracker.campaigns.stored import StoredCampaign
from tracker.commands import language
from tracker.commands.language import Act, Call, Command, Correction, Reply, Rewind
from tracker.consent import commands, corrections
from tracker.corrections.need import Need
from tracker.errors import Refusal, Requested
from tracker.ledger.entries import make_entry, rewinding
from tracker.state.viewer import Viewer

MOST_OPEN = 10  # requests of one seat
QUICK_REPLAY = 100  # entries. A longer correction is checked again only when it is agreed to.
EXPIRED = "has expired, since what it would do has changed"


def require_consent(campaign: StoredCampaign, command: Command, entry: Entry) -> None:
    """Make a request in place of this entry, if its command needs other seats' consent."""
    if need := commands.need_of(campaign, command, entry):
        line = f"{command.kind} {command.count}" if isinstance(command, Rewind) else entry.command
        raise make(campaign, line, need)


def make(campaign: StoredCampaign, command: str | Correction, need: Need) -> Requested:
    """Store a request, unless the same one is open. Return what tells the asker so."""
    seat = campaign.viewer.seat or ""
    basis = digest(need)
    request = Request(
        number=max((each.number for each in campaign.ongoing.requests), default=0) + 1,
        seat=seat,
        command=command if isinstance(command, str) else as_stored(command),
        text=need.text,
        details=list(need.details),
        basis=basis,
        awaits=[each.id for each in campaign.setup.seats if each.id in need.seats],
    )
    own = [each for each in campaign.open_requests() if each.seat == seat]
    for each in own:
        if each.basis == basis and each.command == request.command:
            return told(campaign, each)
    if len(own) >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} requests open. Withdraw one first.")
    others = [each for each in campaign.ongoing.requests if each.seat != seat or each in own]
    campaign.keep_requests([*others, request])
    return told(campaign, request)


def told(campaign: StoredCampaign, request: Request) -> Requested:
    names = campaign.setup.seat_names(request.awaits or [SHARED_SCREEN])
    return Requested(f"Request {request.number} waits for {names} to agree: {request.text}")


def digest(need: Need) -> str:
    return sha256(
        repr((sorted(need.seats), need.text, need.details, need.basis)).encode()
    ).hexdigest()


def as_stored(command: Correction) -> AskedCorrection:
    due_turn, due_step = command.due_at or (0, "")
    return AskedCorrection(
        number=command.number,
        command=command.command,
        inserts=command.inserts,
        backdates=command.backdates,
        due_turn=due_turn,
        due_step=due_step,
        dice={str(number): list(faces) for number, faces in command.dice.items()},
    )


def command_of(request: Request) -> str | Correction:
    asked = request.command
    if isinstance(asked, str):
        return asked
    due_at = (asked.due_turn, asked.due_step) if asked.due_step else None
    dice = {int(number): faces for number, faces in asked.dice.items()}
    return Correction(asked.number, asked.command, asked.inserts, asked.backdates, due_at, dice)


def update(campaign: StoredCampaign, request: Request, **changes: object) -> Request:
    changed = request.model_copy(update=changes)
    kept = campaign.ongoing.requests
    campaign.keep_requests([changed if each.number == request.number else each for each in kept])
    return changed


def reply(campaign: StoredCampaign, command: Reply) -> Entry:
    """Answer a request. Unless that makes its entry, raise what is to be said instead."""
    seat = campaign.viewer.seat or SHARED_SCREEN
    request = find(campaign, command)
    if command.verb == "agree":
        return agree(campaign, request, seat)
    if request.seat == seat:
        update(campaign, request, outcome="is withdrawn")
        raise Requested(f"Request {request.number} is withdrawn: {request.text}")
    who = campaign.setup.seat_names([seat])
    update(campaign, request, outcome=f"was refused by {who}")
    raise Requested(f"Request {request.number} is refused: {request.text}")


def find(campaign: StoredCampaign, command: Reply) -> Request:
    """Find the request of that number, or else the oldest that this terminal can so answer."""
    seat = campaign.viewer.seat
    is_asked = [each for each in campaign.open_requests() if not seat or seat in each.awaits]
    own = [each for each in campaign.open_requests() if each.seat == seat]
    choices = {"agree": is_asked, "refuse": is_asked + own, "withdraw": own}[command.verb]
    for request in choices:
        if command.number in (0, request.number):
            return request
    which = f"request {command.number}" if command.number else "request"
    if command.verb == "withdraw":
        raise Refusal(f"You have no open {which} to withdraw.")
    raise Refusal(f"No {which} is waiting for your answer.")


def agree(campaign: StoredCampaign, request: Request, seat: str) -> Entry:
    if not is_current(campaign, request):
        update(campaign, request, outcome=EXPIRED)
        raise Refusal(f"Request {request.number} {EXPIRED}.")
    agreed = [*request.agreed, seat]
    awaits = [each for each in request.awaits if each != seat]
    if seat != SHARED_SCREEN and (awaits or not request.awaits):
        raise told(campaign, update(campaign, request, agreed=agreed, awaits=awaits))
    try:
        entry, need = work_out(campaign, request, Viewer(request.seat, has_consent=True))
    except Refusal:  # its words may tell a secret
        update(campaign, request, outcome="was agreed, but the rules do not allow it")
        raise Refusal(
            f"Request {request.number} is closed: the rules do not allow it, "
            "for a reason that is a player's secret."
        ) from None

    # Only now that the secrets' owners have agreed can it be told whom else the result concerns.
    others = sorted(need.seats.difference(agreed)) if need else []
    if others and seat != SHARED_SCREEN:
        raise told(campaign, update(campaign, request, agreed=agreed, awaits=others))
    update(campaign, request, entry=entry.id)  # first, so that a crash cannot enter it twice
    return entry.model_copy(update={"agreed": tuple(agreed)})


def work_out(
    campaign: StoredCampaign, request: Request, viewer: Viewer
) -> tuple[Entry, Need | None]:
    """Make the entry that a request would make for that viewer, and save nothing."""
    present = campaign.viewer
    campaign.viewer = viewer
    try:
        command = command_of(request)
        if isinstance(command, Correction):
            plan = corrections.weigh(campaign, command)
            return plan.entry, plan.need
        parsed = language.parse(command, campaign.masked(campaign.ledger.state))
        if isinstance(parsed, Rewind):
            entry = rewinding(campaign.ledger, viewer.seat, parsed.kind, parsed.count)
        else:
            assert isinstance(parsed, Act | Call)
            table = campaign.whole_table()
            table.narration.command = command
            campaign.play(table, parsed)
            entry = make_entry(
                campaign.ledger, viewer.seat, table.narration, table.values.effects()
            )
        return entry, commands.need_of(campaign, parsed, entry)
    finally:
        campaign.viewer = present


def is_current(campaign: StoredCampaign, request: Request) -> bool:
    """Whether asking again would make the same request."""
    try:
        _, need = work_out(campaign, request, Viewer(request.seat))
    except Refusal:
        return False
    return need is not None and digest(need) == request.basis


def review(campaign: StoredCampaign, entry: Entry) -> None:
    """After an entry, close the requests that it outdates, and forget its seat's old outcomes."""
    still_open = campaign.open_requests()
    kept = []
    for request in campaign.ongoing.requests:
        if request in still_open:
            is_outdated = is_quick(campaign, request) and not is_current(campaign, request)
            kept.append(request.model_copy(update={"outcome": EXPIRED}) if is_outdated else request)
        elif request.seat != entry.seat or entry.agreed:
            kept.append(request)
    campaign.keep_requests(kept)


def is_quick(campaign: StoredCampaign, request: Request) -> bool:
    command = command_of(request)
    if not isinstance(command, Correction):
        return True
    return not command.backdates and len(campaign.ledger.since(command.number)) <= QUICK_REPLAY
