"""Replacing, removing or inserting an entry, and playing the later ones again.

A correction is worked out in full before anything is saved, so that it can be previewed. It comes
to one entry, which holds a new version of each entry that it changes.
"""

from tracker.commands.language import Correction
from tracker.corrections.history import NewHistory, Plan, Progress
from tracker.corrections.insertion import Insertion
from tracker.corrections.replacement import Replacement
from tracker.loaded import LoadedCampaign

__all__ = ["Plan", "Progress", "plan"]


def history(loaded: LoadedCampaign, command: Correction) -> NewHistory:
    return Insertion(loaded, command) if command.inserts else Replacement(loaded, command)


def plan(loaded: LoadedCampaign, command: Correction, progress: Progress | None = None) -> Plan:
    return history(loaded, command).run(progress)
