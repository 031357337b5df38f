"""The battle under way and the last one fought, for a terminal that only watches."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from tracker.campaigns import battles
from tracker.campaigns.campaign import Campaign
from tracker.errors import Refusal
from tracker.ledger.ledger import applied, inverse
from tracker.state.board import Board
from tracker.state.replay import Replay


def status(campaign: Campaign) -> str:
    """Describe the battle under way in a sentence. Empty if there is none."""
    battle = campaign.battle
    if battle is None:
        return ""
    if battle.owed_by is None:
        return f"{battle.title}."
    return f"{battle.title}. {campaign.view.name(battle.owed_by)} is to answer."


def as_json(campaign: Campaign) -> dict[str, Any] | None:
    battle = campaign.battle
    if battle is None:
        return None
    return {"procedure": battle.procedure, "question": battle.due, "answers": battle.texts}


def last_board(campaign: Campaign) -> Board | None:
    """Rebuild the battle board of the last entry, if that is a battle, by fighting it again."""
    return board_of(campaign, campaign.length) if campaign.length else None


def board_of(campaign: Campaign, number: int) -> Board | None:
    """Rebuild the board of a battle that nothing has followed, as it now stands."""
    entry = campaign.ledger.entry(number)
    one = battles.procedure_of(campaign.view, entry.procedure)
    if one is None or entry.kind != "do" or entry.inputs is None:
        return None
    before = applied(campaign.ledger.state, inverse(campaign.ledger.effects_of(number)))
    table = campaign.whole_table(before)
    table.own = frozenset(table.factions)  # the entry has made public all that a board shows
    throws = defaultdict(list)
    for key, faces in entry.dice:
        throws[key].append(faces)
    table.replay = Replay(dice=throws)
    with suppress(Refusal):
        one.run(table, entry.inputs)
    return table.narration.board
