"""Procedures and their odds with no campaign."""

from functools import cache

from tracker.catalog import standalone
from tracker.commands.forecast import odds_of


@cache
def opening(game):
    return standalone.bare_table(game, seed=1)


def call_of(game, line):
    return standalone.read_call(opening(game), *[*line.split(maxsplit=1), ""][:2])


def resolve(game, line):
    table = opening(game).scratch()
    call_of(game, line).run(table)
    return table.narration.outcome


def odds(game, line):
    return odds_of(opening(game), call_of(game, line))
