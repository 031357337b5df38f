"""Messages that stay while they are true: a waiting save, a battle, a request or a choice."""

from screens.shell.base import key_in_prose
from screens.shell.play import Play
from screens.text.notices import Notice
from screens.text.styled import BOLD, KEY, WARNING
from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.rules.sealed import SealedChoice
from tracker.views import battles, requests, sealed, summary

SHORT_ANSWER = 24  # letters. Any that are longer get a line each.


def waiting_notice(play: Play) -> list[Notice]:
    if not play.waiting:
        return []
    changes = "this change" if len(play.waiting) == 1 else f"{len(play.waiting)} changes"
    said = (
        f"! Waiting to save {changes}: another tracker is using this campaign. "
        "If that one was stopped, as by Ctrl+Z, resume it or quit it. Undo cancels the change."
    )
    return [Notice(said, WARNING)]


def battle_notice(play: Play) -> list[Notice]:
    """Announce the battle under way, on a screen that does not show it."""
    campaign = play.campaign
    battle = campaign.battle
    if battle is None or not play.shows_battle:
        return []
    key = key_in_prose("battle", "b")
    if battle.owed_by in campaign.own_answers():
        return [Notice(f"▶ Your answer is due (key {key}). {battle.title}.", WARNING)]
    return [Notice(f"→ {battles.status(campaign)} Key {key} shows it.", BOLD)]


def request_notices(play: Play) -> list[Notice]:
    """Announce the oldest request for this terminal to answer, or else the oldest of its own."""
    campaign = play.campaign
    to_answer = requests.to_answer(campaign)
    found = to_answer or requests.own(campaign)
    if not found:
        return []
    request = found[0]
    said = requests.asks(campaign, request)
    refuse = key_in_prose("request.refuse", "%")
    waiting = requests.waits_for(campaign, request)
    if not to_answer:
        return [Notice(f"… {waiting} to agree (key {refuse} withdraws). {said}", BOLD)]
    keys = f"Key {key_in_prose('request.agree', '!')} agrees, {refuse} refuses"
    if campaign.viewer.is_host:
        keys = f"{waiting}. For them: {keys[0].lower()}{keys[1:]}"
    if request.details or len(found) > 1:
        keys += f", {key_in_prose('request.read', '&')} shows more"
    return [Notice(f"▶ {said}", WARNING), Notice(f"  {keys}.", KEY)]


def sealed_notices(campaign: Campaign) -> list[Notice]:
    table = campaign.view
    choice = rules_of(table).sealed
    if choice is None or table.finished:
        return []
    if awaited := choice.awaited(table):
        return [awaiting(campaign, choice, awaited)]
    shown = sealed.just_turned_up(campaign)
    lines = [f"{table.name(faction)}: {answer}" for faction, answer in shown.items()]
    if not lines:
        return []
    title = f"▶ The {choice.plural} turn up"
    if max(map(len, shown.values())) <= SHORT_ANSWER:
        return [Notice(title, KEY), Notice(" · ".join(lines), BOLD)]
    return [Notice(title, KEY), *(Notice(line, BOLD) for line in lines)]


def awaiting(campaign: Campaign, choice: SealedChoice, awaited: list[str]) -> Notice:
    table = campaign.view
    key = f"(key {summary.shortcut(table, choice.id)})"
    waiting = f"Waiting for the {choice.noun} of {table.names(awaited)}"
    own = [each for each in awaited if each in table.own]
    if not own:
        return Notice(f"… {waiting}", BOLD)
    if campaign.viewer.is_host:
        return Notice(f"… {waiting} {key}", BOLD)
    due = sealed.next_own(table, choice)
    if due is None:
        earlier = table.names(awaited[: awaited.index(own[0])])
        said = f"▶ Your {choice.noun} for {table.name(own[0])} is due after {earlier} {key}."
    else:
        said = f"▶ Your {choice.noun} for {table.name(due)} is due {key}."
    told = awaited[: awaited.index(own[0]) + 1] if due is None else [due]
    if others := [each for each in awaited if each not in told]:
        said += f" Also to come: {table.names(others)}."
    return Notice(said, WARNING)
