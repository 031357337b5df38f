"""Starts a game's lesson in a temporary folder, apart from all of the user's files."""

from data import loader
from data.lesson import Lesson, games_with_lessons, read_lesson
from saves.document import Document
from saves.scratch import ScratchFolder
from saves.store import Store
from tracker import words
from tracker.campaigns import headers
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.lessons.progress import Progress, rehearse


def lesson_names() -> dict[str, str]:
    """Name the games that have a lesson, by their ids."""
    displaced = {file.id for file in GameCatalog().files if file.game}
    return {game: loader.name_of(game) for game in games_with_lessons() if game not in displaced}


def find_lesson(typed: str) -> str:
    """Return the id of the game to teach, or refuse and say which games have a lesson."""
    taught = lesson_names()
    names = GameCatalog().names()
    game = words.pick(typed, list(names), "game")
    if game not in taught:
        ways = "; ".join(f"{name} (tracker learn {each})" for each, name in taught.items())
        whose = ", from your own file," if game in games_with_lessons() else ""
        raise Refusal(f"{names[game]}{whose} has no lesson. The games that have one: {ways}.")
    return game


def created(campaigns: Campaigns, name: str, opening: Document) -> Campaign:
    return campaigns.open(campaigns.store.create(name, headers.copied(opening)))


class Practice:
    """A lesson under way: its campaign, and how far the learner has come."""

    def __init__(self, game: str) -> None:
        lesson = read_lesson(game)
        self._folder = ScratchFolder()
        self.campaigns = Campaigns(Store(self._folder.path, is_throwaway=True))
        opening = self._set_up(game, lesson)
        # The rehearsal is kept apart, or the lesson would remember the names that it learns.
        apart = Campaigns(Store(self._folder.path / "rehearsal", is_throwaway=True))
        self.progress = Progress(lesson, rehearse(lesson, created(apart, "Rehearsal", opening)))
        self.campaign = created(self.campaigns, "Lesson", opening)

    def _set_up(self, game: str, lesson: Lesson) -> Document:
        """Make a campaign with no entries, which opens as the lesson's set-up leaves the table."""
        campaign = self.campaigns.create(
            loader.built_in(game),
            "Set-up",
            scenario=lesson.scenario,
            players=lesson.players,
            options=lesson.options,
            seed=1,
        )
        with campaign.saving_together():
            for command in lesson.set_up:
                campaign.do(command)
        return Document(headers.new_header(campaign.setup, campaign.ledger.state))

    def close(self) -> None:
        self._folder.close()
