"""The form for a new campaign. Its lower fields follow the game and the number of players."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from data import loader
from data.schema import Option
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.forms.form import Form
from tracker.rules.fields import Choice, Field, Given, Text
from tracker.rules.procedure import FormField, fill_in
from tracker.state.setup import Game, Setup
from tracker.state.table import Table

FIXED = "It cannot be changed once play begins."
CAN_WAIT = "Points that the rules leave open. Choose them now, or change them during play."
SEAT = "seat "  # what such a field's key begins with
OPTION = "option "


@dataclass
class CampaignName(Field):
    campaigns: Campaigns

    def parse(self, text: str, table: Table, given: Given) -> Any:
        return self.campaigns.free_name(text)


class NewCampaignForm(Form):
    title = "New campaign"

    def __init__(self, campaigns: Campaigns) -> None:
        self.campaigns = campaigns
        self.catalog = GameCatalog()
        self._games = self.catalog.names()
        self._taken = {name.casefold() for name in campaigns.names()}
        self._game = cache(self.catalog.find)
        self._table = opening.opening_table(Setup.choose(loader.built_in(opening.FIRST)))
        self._read: tuple[dict[str, str], list[FormField]] | None = None
        super().__init__()

    def read(self) -> list[FormField]:
        if self._read is None or self._read[0] != self.texts:
            self._read = dict(self.texts), list(self._fields())
        return self._read[1]

    def _fields(self) -> Iterator[FormField]:
        games = Choice("Game", self._games, "game", stop=True)
        game_field = self._filled("game", games, opening.FIRST)
        try:
            game = self._game(answer(game_field))
        except Refusal as refusal:
            yield replace(game_field, problem=Refusal(str(refusal), "game"))
            return
        yield game_field

        name = CampaignName(
            "Name", self.campaigns, stop=True, help="A name to find this game by later"
        )
        yield self._filled("name", name, self._unused_name(game.name))

        scenario = game.scenarios[0].id
        if len(game.scenarios) > 1:
            scenarios = {each.id: each.about or each.name for each in game.scenarios}
            field = self._filled("scenario", Choice("Scenario", scenarios, stop=True), scenario)
            scenario = answer(field)
            yield field

        sizes = [str(size) for size in sorted(Setup.choose(game, scenario).scenario.players)]
        players = self._filled(
            "players", Choice("Players", sizes, stop=True, help="How many people play"), sizes[-1]
        )
        yield players

        yield from self._seats(Setup.choose(game, scenario, int(answer(players))))
        yield from self._options(game)

    def _seats(self, setup: Setup) -> Iterator[FormField]:
        for seat in setup.seats:
            runs = ", ".join(setup.names[each] for each in seat.factions if each in setup.factions)
            about = f"Who plays {runs}? A name is optional, and can be given later."
            yield self._filled(SEAT + seat.id, Text(seat.name, stop=True, help=about), None)

    def _options(self, game: Game) -> Iterator[FormField]:
        """Yield the options that are fixed at set-up, then one line that unfolds all the others."""
        for option in filter(game.is_fixed, game.options):
            yield self._option(option, f"{option.help} {FIXED}".strip())
        house_rules = [option for option in game.options if not game.is_fixed(option)]
        if not house_rules:
            return
        count = words.count(len(house_rules), "house rule")
        ways = {"usual": "usual answers, which can be changed later", "choose": "choose them now"}
        line = self._filled("house-rules", Choice(count, ways, help=CAN_WAIT), "usual")
        yield line
        if line.value == "choose":
            yield from (self._option(option, option.help) for option in house_rules)

    def _option(self, option: Option, about: str) -> FormField:
        field = Choice(option.name, option.named_choices, help=about, stop=not option.rare)
        return self._filled(OPTION + option.id, field, option.choices[0])

    def _filled(self, key: str, field: Field, default: str | None) -> FormField:
        field = replace(field, fill=lambda table, given: default)
        return fill_in(key, field, default is not None, self._table, {}, self.texts)

    def _unused_name(self, name: str) -> str:
        numbered = (f"{name} {number}" for number in range(2, len(self._taken) + 3))
        return next(each for each in (name, *numbered) if each.casefold() not in self._taken)

    def last_step(self) -> str:
        return "start"

    def finish(self) -> bool:
        self._read = None  # another terminal may have taken the name since
        return self.is_complete(self.read())

    def create(self) -> Campaign:
        given = {field.key: field.value for field in self.read() if field.value is not None}

        def group(prefix: str) -> dict[str, str]:
            keys = (key for key in given if key.startswith(prefix))
            return {key.removeprefix(prefix): given[key] for key in keys}

        return self.campaigns.create(
            given["game"],
            given["name"],
            scenario=given.get("scenario"),
            players=int(given["players"]),
            options=group(OPTION),
            people=group(SEAT),
        )


def answer(field: FormField) -> str:
    """Return a field's value as text, or its default while what is typed cannot be read."""
    return field.default if field.value is None else str(field.value)
