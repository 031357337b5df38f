"""The built-in games that have rules in Python, for tests of what only such a game has."""

from data import loader
from tracker.catalog.opening import game_ids

WITH_PYTHON = [game for game in game_ids() if not loader.is_data_alone(game)]
