"""The form for a new campaign. Its lower fields follow the game and the number of players."""

from dataclasses import replace
from typing import Any

from data import loader
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.catalog import opening
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.forms.form import Form
from tracker.rules.fields import Choice, Field, Text
from tracker.rules.procedure import FormField, fill_in
from tracker.state.setup import Game, Setup

FIXED = "It cannot be changed once play begins."
CAN_WAIT = "It can wait: Change an option does this during play."


class NewCampaignForm(Form):
    title = "New campaign"
    about = "Enter accepts what is shown. Names are optional, and can be changed later."

    def __init__(self, campaigns: Campaigns) -> None:
        self.campaigns = campaigns
        self.catalog = GameCatalog()
        self._games = self.catalog.names()
        self._taken = {name.casefold() for name in campaigns.names()}
        self._found: dict[str, Game] = {}
        self._table = opening.opening_table(Setup.choose(loader.built_in(opening.FIRST)))
        super().__init__()

    def read(self) -> list[FormField]:
        blanks: list[FormField] = []

        def ask(key: str, kind: type[Field], label: str, default: object, **more: Any) -> Any:
            field = kind(label, fill=lambda table, given: default, **more)
            blanks.append(fill_in(key, field, default is not None, self._table, {}, self.texts))
            return default if blanks[-1].value is None else blanks[-1].value

        chosen = ask(
            "game", Choice, "Game", opening.FIRST, among=self._games, noun="game", stop=True
        )
        try:
            game = self._game(chosen)
        except Refusal as refusal:
            return [replace(blanks[0], problem=Refusal(str(refusal), "game"))]
        ask("name", Text, "Name", self._free_name(game.name), stop=True)
        scenarios = {each.id: each.about or each.name for each in game.scenarios}
        chosen = game.scenarios[0].id
        if len(scenarios) > 1:
            chosen = ask("scenario", Choice, "Scenario", chosen, among=scenarios, stop=True)
        sizes = [str(n) for n in sorted(Setup.choose(game, chosen).scenario.players)]
        players = int(ask("players", Choice, "Players", sizes[-1], among=sizes, stop=True))
        setup = Setup.choose(game, chosen, players)
        for seat in setup.seats:
            runs = ", ".join(setup.names[f] for f in seat.factions if f in setup.factions)
            ask(f"seat {seat.id}", Text, seat.name, None, stop=True, help=f"Who plays {runs}?")
        for option in sorted(game.options, key=lambda option: not game.is_fixed(option)):
            is_fixed = game.is_fixed(option)
            text = f"{option.help} {FIXED if is_fixed else CAN_WAIT}".strip()
            more = {"among": option.choices, "help": text, "stop": is_fixed}
            ask(f"option {option.id}", Choice, option.name, option.choices[0], **more)
        return blanks

    def _game(self, key: str) -> Game:
        if key not in self._found:
            self._found[key] = self.catalog.find(key)
        return self._found[key]

    def last_step(self) -> str:
        return "start"

    def _free_name(self, name: str) -> str:
        taken = self._taken
        numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
        return next(each for each in (name, *numbered) if each.casefold() not in taken)

    def finish(self) -> bool:
        problem = next((blank.problem for blank in self.read() if blank.problem), None)
        if problem:
            self.refuse(problem)
        return problem is None

    def create(self) -> Campaign:
        given = {blank.key: blank.value for blank in self.read() if blank.value is not None}

        def group(word: str) -> dict[str, str]:
            return {key[len(word) :]: value for key, value in given.items() if key.startswith(word)}

        return self.campaigns.create(
            given["game"],
            given["name"],
            scenario=given.get("scenario"),
            players=int(given["players"]),
            options=group("option "),
            people=group("seat "),
        )
