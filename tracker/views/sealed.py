"""Where a sealed choice stands, as one viewer may read it."""

from tracker.campaigns.campaign import Campaign
from tracker.rules.game import rules_of
from tracker.rules.sealed import NONE, SealedChoice
from tracker.state import paths
from tracker.state.common import ANSWER
from tracker.state.table import Table


def next_own(table: Table, choice: SealedChoice) -> str | None:
    """Find the faction that this terminal is to answer for now, if there is one."""
    awaited = choice.awaited(table)
    due = awaited[:1] if choice.in_order else awaited
    return next((each for each in due if each in table.own), None)


def answers(campaign: Campaign, choice: SealedChoice) -> dict[str, str]:
    """Describe each faction's face-down answer. Empty for one that has not answered."""
    table = campaign.view
    found = dict.fromkeys(choice.among(table), "") | dict.fromkeys(choice.answered(table), NONE)
    for faction in choice.face_down(table):
        found[faction] = "face down"
        if faction in campaign.visible:
            found[faction] += f": {choice.name_of(ANSWER.get(table, faction, choice.id) or '')}"
    return found


def just_turned_up(campaign: Campaign) -> dict[str, str]:
    """Give the answers that the latest entry turned up together."""
    choice = rules_of(campaign.view).sealed
    shown = choice.turned_up(campaign.view) if choice else {}
    if not shown or not campaign.length:
        return {}
    entry = campaign.ledger.entry(campaign.length)
    made = [path for path, _, after in entry.effects if path.startswith(paths.TURNED_UP) and after]
    is_played_alone = len(made) == 1 and entry.procedure is not None  # its entry says it all
    if is_played_alone or entry.kind not in ("do", "redo"):
        return {}
    factions = [path.rpartition("/")[2] for path in made]
    return {faction: answer for faction, answer in shown.items() if faction in factions}


def without_turn_up(campaign: Campaign, said: str) -> str:
    """Cut the turned-up answers from an entry's text, for a screen that shows them apart."""
    choice = rules_of(campaign.view).sealed
    shown = just_turned_up(campaign)
    if choice is None or not shown or campaign.view.finished:
        return said
    before, _, after = said.partition(choice.announcement(campaign.view, shown))
    return (before + after.lstrip(". ")).strip() or "Turned up, as below"
