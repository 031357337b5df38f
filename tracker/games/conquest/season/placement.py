"""Free influence, and the first season's round of placing."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from tracker import words
from tracker.errors import Question
from tracker.games.conquest.economy import provinces
from tracker.games.conquest.season import players, rounds
from tracker.rules import sequence
from tracker.rules.fields import Choice, Each, Faction, Given
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import GO
from tracker.state.table import Table

STARTING_TOKENS = 4
SET_UP_STAGES = ("prepare", "auction", "placement")


class Provinces(Choice):
    """A field for one province a token. Two letters of each may run together: `ititaceg`."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        known = self.options(table, given)
        pieces = []
        for piece in re.findall(r"[^\s,+]+", text):
            pairs = re.findall("..?", piece)
            # A run with one slip is still a run, so that the refusal names the pair at fault.
            slips = [pair for pair in pairs if not words.matches(pair, known)]
            is_long_run = len(pairs) >= STARTING_TOKENS - 1 and len(pairs[-1]) == 2
            most_slips = 1 if is_long_run else 0
            is_run = not words.matches(piece, known) and len(slips) <= most_slips
            pieces += pairs if is_run else [piece]
        return super().parse(" ".join(pieces), table, given)


TOKENS = Provinces(
    "",
    provinces.names,
    "province",
    many=True,
    help="Name a province for each token, as in: italia italia achaia, or just it it ac",
)


def lacking_influence(table: Table, given: Given) -> list[str]:
    """List the players whose starting influence is not all entered."""
    still_in = players.playing(table)
    return [each for each in still_in if table.count(each, "influence") < STARTING_TOKENS]


def is_setting_up(table: Table) -> bool:
    is_before_play = table.turn == 1 and table.step.stage in SET_UP_STAGES
    return is_before_play and bool(lacking_influence(table, {}))


def still_to_place(table: Table) -> list[str]:
    """List the players who are neither entered nor passed over, at the step for placing."""
    if table.step.id != "placement" or table.finished:
        return []
    passed_over = table.order[: table.go]
    return [each for each in lacking_influence(table, {}) if each not in passed_over]


def next_to_place(table: Table, given: Given) -> str | None:
    return next(iter(still_to_place(table)), None) or rounds.acting(table, given)


def put_down(table: Table, faction: str, keys: list[str]) -> None:
    names = provinces.all_names(table)
    places = []
    for key, count in Counter(keys).items():
        provinces.add_token(table, faction, key, count)
        places.append(names[key] if count == 1 else f"{names[key]} ({count} tokens)")
    table.say(f"{table.name(faction)} places influence in {words.series(places)}")


def starting_players(table: Table, given: Given) -> list[str]:
    """List the players who get a row of their own in the form, which is only at set-up."""
    return lacking_influence(table, given) if is_setting_up(table) else []


def left_short(table: Table) -> list[str]:
    """List the players who lack starting influence, at a table that has begun to enter it."""
    return starting_players(table, {}) if provinces.contested(table) else []


def has_no_rows_typed(table: Table, given: Given) -> bool:
    return not given["starting"]


def is_for_one_player(table: Table, given: Given) -> bool:
    return "province" in given or not is_setting_up(table)


def must_name_player(table: Table, given: Given) -> bool:
    return not is_setting_up(table) and next_to_place(table, given) is None


class Place(Inputs):
    starting: Annotated[Mapping[str, list[str]], Each(replace(TOKENS, stop=True), starting_players)]
    province: Annotated[
        list[str],
        replace(
            TOKENS,
            label="Provinces",
            asked=True,
            when=has_no_rows_typed,
            stop_if=lambda table, given: not is_setting_up(table),
        ),
    ] = []
    by: Annotated[
        str, Faction("Player", fill=next_to_place, when=is_for_one_player, stop_if=must_name_player)
    ] = ""


@procedure("Place free influence", synonyms=("starting",))
def place(table: Table, given: Place) -> None:
    """Record influence that costs nothing and takes no action, such as the 4 tokens that each
    player starts with."""
    if given.province and not given.by:
        raise Question("Whose tokens are they?", "by")
    if given.province:
        put_down(table, given.by, given.province)
    elif not given.starting:
        key = next(iter(starting_players(table, {})), "province")
        raise Question("Name at least one player's provinces.", key)
    for faction, keys in given.starting.items():
        total = table.count(faction, "influence") + len(keys)
        if total != STARTING_TOKENS:
            has = words.count(total, "token")
            table.warn(f"{table.name(faction)} has {has}, but should have {STARTING_TOKENS}.")
        put_down(table, faction, keys)


def pass_over(table: Table, faction: str) -> None:
    """Go on to the next player, with no influence entered for this one."""
    table.say(f"{table.name(faction)} places its starting army")
    GO.set(table, to=table.order.index(faction) + 1)
    if not still_to_place(table):
        sequence.advance(table)
