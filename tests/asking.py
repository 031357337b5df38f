"""Procedures and their odds with no campaign."""

from functools import cache

from tracker import resolver
from tracker.chances import odds_of


@cache
def opening(game):
    return resolver.bare_table(game, seed=1)


def call_of(game, line):
    return resolver.read_call(opening(game), *[*line.split(maxsplit=1), ""][:2])


def resolve(game, line):
    table = opening(game).scratch()
    call_of(game, line).run(table)
    return table.account.outcome


def odds(game, line):
    return odds_of(opening(game), call_of(game, line))
