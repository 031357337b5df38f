"""Working out the update of a campaign from its game's file, and saving it."""

from collections.abc import Iterable
from dataclasses import dataclass

from saves.document import Document, line_of_entry
from tracker import words
from tracker.campaigns import headers
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.loading import load
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Damaged, Refusal
from tracker.ledger.entries import make_entry
from tracker.ledger.ledger import difference
from tracker.state import paths
from tracker.state.narration import Narration
from tracker.state.table import Table
from tracker.updates import holdings
from tracker.updates.consequences import consequences
from tracker.updates.corrected import corrected_game
from tracker.updates.differences import differences
from tracker.updates.restating import Restating

MOST_LINES = 200
MOST_CAUSES = 5


@dataclass
class Update:
    source: str
    changes: list[str]  # in the file. With none, there is nothing to save.
    today: list[str]  # what they do to the table
    reveals: list[str]  # the names of the secret tracks that become public
    warnings: list[str]
    document: Document

    @property
    def secrets_told(self) -> str:
        return f"Everyone will see {words.series(self.reveals)}, which was secret until now."


def plan(campaign: Campaign) -> Update:
    """Work an update out, or refuse it with the cause. Nothing is saved."""
    if not campaign.viewer.is_host:
        raise Refusal("Only the shared screen can update a campaign.")
    try:
        return work_out(campaign, GameCatalog())
    except Damaged as fault:
        raise Refusal(f"Not updated, since the campaign would not open again: {fault}.") from None
    except Refusal as refusal:
        raise Refusal(f"Not updated. {refusal}") from None


def work_out(campaign: Campaign, catalog: GameCatalog) -> Update:
    ledger = campaign.ledger
    old = campaign.whole_table()
    file, game = corrected_game(old.setup.game, catalog)
    found = differences(old.setup.game, game)
    if not found:
        return Update(file, [], [], [], [], ledger.document)
    if campaign.battle:
        raise Refusal("A battle is under way. Finish it or cancel it first.")

    setup = holdings.set_up_again(old.setup, game)
    restating = Restating(campaign, setup)
    dropped = [each.place for each in found if each.is_dropped]
    losses = holdings.losses(old, restating.bare_table(old.state), restating.held(), dropped)
    refuse_any(file, losses)
    new = Table(setup, restating.rules, restating.state(old.state))
    new.remembered = old.remembered
    refuse_any(file, holdings.beyond_limits(old, new))

    changes = [each.text for each in found if not each.is_repeat]
    how_many = words.count(len(changes), "change")
    changes = at_most(changes)
    today = at_most(list(consequences(old, new, restating)))
    public = [track for track in setup.tracks.values() if not track.secret]
    secret = {paths.track_at(path) for path in old.state if paths.audience(path)}
    reveals = [x.name for x in public if any(at and at[1] == x.id for at in secret)]
    told = Narration(
        said=[f"The game was updated from {file}, with {how_many}"],
        working=[*changes, *today],
        warnings=[f"{name} is no longer secret." for name in reveals],
    )
    entry = make_entry(
        ledger,
        None,
        told,
        difference(ledger.state, new.state),
        kind="update",
        revised=tuple(restating.entries()),
        opening=tuple(difference(ledger.opening, restating.state(ledger.opening))),
    )
    document = headers.upgraded(ledger.document, setup)
    document.add(line_of_entry(entry))
    load(document)
    return Update(file, changes, today, reveals, catalog.warnings_of(game.id), document)


def refuse_any(file: str, found: Iterable[str]) -> None:
    if causes := list(dict.fromkeys(found)):
        raise Refusal(f"{file} does not fit this campaign. {' '.join(causes[:MOST_CAUSES])}")


def at_most(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_LINES
    return [*lines[:MOST_LINES], f"And {more} more."] if more > 0 else lines


def save(campaign: Campaign, update: Update) -> str:
    """Save an update, and say how to take it back."""
    label = campaign.save_update(update.document)
    return f"To take it back: tracker restore {words.for_shell(campaign.name)} {label}"
