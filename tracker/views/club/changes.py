"""Changing the club's record. Each function saves, and returns a message for the user."""

from saves.club import Club, ClubFile, EnteredResult
from tracker import words
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal
from tracker.state.people import identity
from tracker.views.club.listing import Listings
from tracker.views.club.players import players
from tracker.views.club.plays import Play, one_copy_each


def find_result(club: Club, typed: str) -> str:
    for key in club.results:
        if identity(key) in (identity(typed), f"r{identity(typed)}"):
            return key
    raise Refusal(f"There is no entered result {words.quoted(typed)}. See: tracker players games")


def stored_result(campaigns: Campaigns, typed: str) -> tuple[str, EnteredResult]:
    club = ClubFile(campaigns.store).read()
    key = find_result(club, typed)
    return key, club.results[key]


def find_play(campaigns: Campaigns, typed: str) -> Play:
    """Find a campaign by its name, or else an entered result by its id."""
    club = ClubFile(campaigns.store).read()
    try:
        name = campaigns.find(typed)
    except Refusal:
        if typed.strip().upper() not in club.results:
            raise
        key = find_result(club, typed)
        return Play.entered(key, club.results[key])
    return Play.of(campaigns.open_listed(name))


def leave_out(campaigns: Campaigns, play: Play) -> str:
    """Leave a game out. Its copies go with it, or else one of them would count in its place."""
    copies = [each for each in Listings(campaigns).plays() if each.lineage == play.lineage]
    counting = one_copy_each([play, *copies])[0]
    if counting.name != play.name:
        raise Refusal(f"Only {counting.name} counts among this game's copies, and not {play.name}.")

    def changed(club: Club) -> Club:
        return club.model_copy(update={"left_out": sorted({*club.left_out, play.lineage})})

    ClubFile(campaigns.store).change(changed)
    others = [each.name for each in copies if each.name != play.name]
    too = f", with its copies: {', '.join(others)}" if others else ""
    return f"{play.name} is left out of the record{too}"


def put_back(campaigns: Campaigns, play: Play) -> str:
    ClubFile(campaigns.store).change(lambda club: counting_again(club, play.lineage))
    return f"{play.name} counts in the record"


def counting_again(club: Club, lineage: str) -> Club:
    return club.model_copy(update={"left_out": [x for x in club.left_out if x != lineage]})


def describe(key: str, result: EnteredResult) -> str:
    play = Play.entered(key, result)
    return f"{key}: {play.game} on {play.day}, with {play.company}. {play.verdict}."


def save(campaigns: Campaigns, result: EnteredResult, key: str = "") -> tuple[str, str]:
    """Add a result, or correct the one with that id. Return its id and the message."""
    known = {identity(player.name) for player in players(Listings(campaigns).plays())}

    def changed(club: Club) -> Club:
        number = club.last_number if key else club.next_number()
        place = find_result(club, key) if key else f"R{number}"
        results = club.results | {place: result}
        return club.model_copy(update={"results": results, "last_number": number})

    club = ClubFile(campaigns.store).change(changed)
    saved = key or f"R{club.last_number}"
    new = [each.name for each in result.players if identity(each.name) not in known]
    check = f" New to the record: {', '.join(new)}." if known and new else ""  # it may be a slip
    return saved, f"Saved {describe(saved, result)}{check}"


def remove(campaigns: Campaigns, key: str) -> str:
    """Remove a result. The message holds all of it, so that it can be entered again."""
    said = []

    def changed(club: Club) -> Club:
        results = dict(club.results)
        said.append(describe(key, results.pop(find_result(club, key))))
        return counting_again(club, key).model_copy(update={"results": results})

    ClubFile(campaigns.store).change(changed)
    return f"Removed {said[0]}"
