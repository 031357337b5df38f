"""How each pair of factions stands, such as at war or allied, in a user's game."""

from dataclasses import replace
from itertools import combinations
from typing import Annotated

from data.format.named import Relation
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.state import RELATION
from tracker.rules.fields import Choice, Faction, Given, active, others
from tracker.rules.game import Note, Report
from tracker.rules.procedure import Inputs, Outcome, Procedure, procedure
from tracker.state.table import Table


def between(table: Table, key: str, one: str, other: str) -> str:
    """Say how two factions stand. With itself, or with nobody, it is the default."""
    described = table.setup.game.relations[key]
    if one not in table.factions or other not in table.factions:
        return described.choices[0]
    if changed := RELATION.get(table, key, min(one, other), max(one, other)):
        return changed
    start = described.start_in.get(table.setup.scenario.id, described.start)
    for choice, pairs in start.items():
        if [one, other] in pairs or [other, one] in pairs:
            return choice
    return described.choices[0]


def change(table: Table, key: str, one: str, other: str, to: str) -> None:
    before = between(table, key, one, other)
    if one != other and {one, other} <= set(table.factions) and before != to:
        RELATION.set(table, key, min(one, other), max(one, other), to=to)
        table.say(f"{words.title(to)} between {table.names([one, other])}")
        table.show(f"Until now: {before.replace('-', ' ')}.")


def pairs_by_choice(table: Table, key: str) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {
        choice: [] for choice in table.setup.game.relations[key].choices
    }
    for pair in combinations(table.factions, 2):
        found[between(table, key, *pair)].append(pair)
    return found


def expire(table: Table) -> None:
    """End whatever lasts only for a turn."""
    for key, described in table.setup.game.relations.items():
        for choice in described.expire:
            for pair in pairs_by_choice(table, key)[choice]:
                RELATION.set(table, key, min(pair), max(pair), to=described.choices[0])
                table.say(f"{words.title(choice)} between {table.names(pair)} ends")


# Showing


def notes(table: Table) -> list[Note]:
    """List the pairs that stand otherwise than by default."""
    return [
        Note(" – ".join(map(table.name, pair)), label=words.title(choice))
        for key in table.setup.game.relations
        for choice, pairs in list(pairs_by_choice(table, key).items())[1:]
        for pair in pairs
    ]


def report(table: Table, key: str) -> Report:
    """Give each faction a row, with those that it stands to in each way but the default."""
    described = table.setup.game.relations[key]
    default, *choices = described.choices
    rows = []
    for one in table.factions:
        standing = {each: between(table, key, one, each) for each in table.factions}
        cells = [table.names(x for x in standing if standing[x] == choice) for choice in choices]
        rows.append([table.name(one), *cells])
    columns = [table.setup.game.faction_name, *map(words.title, choices)]
    return Report(described.name, columns, rows, f"Every other pair: {default.replace('-', ' ')}.")


def as_json(table: Table) -> dict[str, object]:
    return {
        key: {
            one: {each: between(table, key, one, each) for each in table.factions if each != one}
            for one in table.factions
        }
        for key in table.setup.game.relations
    }


# Procedures


def with_warning(battle: Procedure) -> Procedure:
    """Make a battle warn if its two sides do not stand as the file says that enemies do."""

    def rule(table: Table, given: Inputs) -> Outcome:
        sides = [given.as_dict().get(side) or "" for side in ("by", "against")]
        if all(sides) and not table.standalone:
            if table.setup.game.are_allies(*sides):
                table.warn(f"{table.names(sides)} are on the same side.")
            for key, described in table.setup.game.relations.items():
                now = between(table, key, *sides)
                if described.battles and now not in described.battles:
                    wanted = words.series(described.battles, "or").replace("-", " ")
                    on_record = f"{words.title(now)} between {table.names(sides)} is on record"
                    table.warn(f"{on_record}, and a battle needs {wanted}.")
        return battle.rule(table, given)

    return replace(battle, rule=rule)


def command_for(key: str, described: Relation) -> Procedure:
    def obvious_change(table: Table, given: Given) -> str | None:
        """Pick the other choice, where there are only two."""
        if len(described.choices) > 2 or "by" not in given or not given.get("with_"):
            return None
        now = between(table, key, given["by"], given["with_"][0])
        return next(choice for choice in described.choices if choice != now)

    class Change(Inputs):
        by: Annotated[str, Faction("Between", stop=True, fill=active)]
        with_: Annotated[list[str], Faction("And", others, many=True, help="One, or several")]
        to: Annotated[
            str, Choice("From now on", described.choices, "choice", stop=True, fill=obvious_change)
        ]

    @procedure(described.name, id=key)
    def set_relation(table: Table, given: Change) -> None:
        if not given.with_:
            raise Refusal("Name the other side.", "with")
        for other in dict.fromkeys(given.with_):
            if between(table, key, given.by, other) == given.to:
                pair = table.names([given.by, other])
                raise Refusal(f"{words.title(given.to)} between {pair} is on record already.", "to")
            change(table, key, given.by, other, given.to)

    usual_help = f"Say how two factions stand: {words.series(described.choices, 'or')}."
    return replace(set_relation, help=described.help or usual_help)
