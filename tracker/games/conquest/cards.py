"""Conquest cards, and the senate."""

from typing import Annotated

from tracker import words
from tracker.games.conquest import rounds
from tracker.games.conquest.rounds import By
from tracker.rules.fields import Choice, Faction, Given, Number, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

HELD = "card/"
LAST_TAKEN = "card-taken/"  # card-taken/FACTION: in which season and round
KINDS = {
    "immediate": "used now, and out of the game",
    "senator": "face down until it wins a vote",
    "diplomacy": "face up until the season ends",
    "multi-use": "once each season",
    "lasting": "no symbol: works all game",
}


def use_card_action(table: Table, by: str) -> None:
    if rounds.in_round(table):
        now = [table.turn, table.step.id]
        if table.get(LAST_TAKEN + by) == now:
            table.warn(f"{table.name(by)} has had a conquest card this round already.")
        table.put(LAST_TAKEN + by, now)
    rounds.use_action(table, by)


class Card(Inputs):
    by: By
    cost: Annotated[int, Number("Cost", help="In the card's corner")]
    kind: Annotated[str | None, Choice("Kind", KINDS, "kind", stop=True, help="Optional")] = None
    name: Annotated[str, Text("Name", 40, help="Optional")] = ""


@procedure("Take a conquest card")
def card(table: Table, given: Card) -> None:
    """Once a round. Give its kind, and the tracker keeps it for as long as it lasts."""
    rounds.pay(table, given.by, given.cost, "cost")
    if given.kind == "senator":
        table.add(given.by, "senators", 1)
    elif given.kind not in (None, "immediate"):
        table.append(HELD, {"by": given.by, "kind": given.kind, "name": given.name, "used": False})
    what = given.name or f"a conquest card{f' ({given.kind})' * bool(given.kind)}"
    table.say(f"{table.name(given.by)} takes {what} for {given.cost}")
    use_card_action(table, given.by)


def held(table: Table, given: Given) -> dict[str, str]:
    return {
        key: f"{table.name(each['by'])}'s {each['name'] or each['kind'] + ' card'}"
        for key, each in table.under(HELD).items()
    }


class Use(Inputs):
    card: Annotated[str, Choice("Card", held, "card")]
    fate: Annotated[str, Choice("It is", ("used", "discarded"))] = "used"


@procedure("Use or discard a held card", offered=lambda table: bool(table.under(HELD)))
def use(table: Table, given: Use) -> None:
    """A multi-use card works once a season. This takes no action."""
    name, kept = held(table, {})[given.card], table.get(HELD + given.card)
    if given.fate == "used" and kept["used"]:
        table.warn("It has been used this season already.")
    spent = kept | {"used": kept["kind"] == "multi-use"}
    table.put(HELD + given.card, spent if given.fate == "used" else None)
    table.say(f"{name} is {given.fate}")


def refresh(table: Table) -> None:
    names = held(table, {})
    for key, each in table.under(HELD).items():
        table.put(HELD + key, None if each["kind"] == "diplomacy" else each | {"used": False})
        if each["kind"] == "diplomacy" or each["used"]:
            table.show(f"{names[key]} is {'ready again' if each['used'] else 'back on offer'}.")


def first_in_italia(table: Table, given: Given) -> str | None:
    tokens = {faction: table.count(faction, "tokens:italia") for faction in table.factions}
    most = [faction for faction, n in tokens.items() if n == max(tokens.values())]
    return most[0] if len(most) == 1 else None


class Vote(Inputs):
    by: By
    winner: Annotated[
        str | None, Faction("Won by", stop=True, help="Leave it empty if the vote failed")
    ] = None
    senators: Annotated[
        int,
        Number(
            "Senators spent",
            high=30,
            stop=True,
            when=lambda table, given: "winner" in given,
            help="How many cards the winner discards",
        ),
    ] = 0
    italia: Annotated[
        str | None,
        Faction("First in Italia", fill=first_in_italia, help="Gets one of them, at random"),
    ] = None
    about: Annotated[str, Text("The vote", 80, help="Optional")] = ""


@procedure("Senate vote")
def vote(table: Table, given: Vote) -> None:
    """The winning senators are discarded, and one at random goes to the first in Italia."""
    about = f" on {given.about}" * bool(given.about)
    result = f"{table.name(given.winner)} wins it" if given.winner else "it fails"
    table.say(f"{table.name(given.by)} calls a vote{about}, and {result}")
    if given.winner:
        table.drop(given.winner, "senators", given.senators)
        table.show(f"{table.name(given.winner)} discards {words.count(given.senators, 'senator')}.")
        if given.italia and given.senators:
            table.add(given.italia, "senators", 1)
            table.say(f"One senator, at random, goes to {table.name(given.italia)} for Italia")
        else:
            table.warn("One of those senators, at random, goes to the most influence in Italia.")
    rounds.use_action(table, given.by)
