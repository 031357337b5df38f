"""Senate votes, and the senator that each one gives to the first in Italia."""

from typing import Annotated

from tracker import words
from tracker.games.conquest.season import players, rounds
from tracker.rules.fields import Each, Faction, Given, Number, Text
from tracker.rules.procedure import Inputs, procedure
from tracker.state.facts import Amounts
from tracker.state.table import Table

OWED_SENATOR = "senator-"  # begins the key of each to-do for Italia's senator


def level_in_italia(table: Table) -> list[str]:
    """List the players who tie for most influence in Italia: all, if no tokens are entered."""
    tokens = {each: table.count(each, "tokens:italia") for each in players.playing(table)}
    most = max(tokens.values(), default=0)
    return [faction for faction, count in tokens.items() if count == most]


def first_in_italia(table: Table, given: Given) -> str | None:
    first = level_in_italia(table)
    return first[0] if len(first) == 1 else None


def italia_is_open(table: Table, given: Given) -> bool:
    return bool(given.get("senators")) and first_in_italia(table, given) is None


def supporters(table: Table, given: Given) -> list[str]:
    if "winner" not in given:
        return []
    return [faction for faction in players.playing(table) if faction != given["winner"]]


class Vote(Inputs):
    by: Annotated[str, Faction("Called by", fill=rounds.acting)]
    winner: Annotated[
        str | None, Faction("Won by", stop=True, help="Leave it empty if the vote failed")
    ] = None
    senators: Annotated[
        int,
        Number(
            "Senators played",
            high=30,
            stop=True,
            needed=True,
            when=lambda table, given: "winner" in given,
            help="How many cards the winner played, or 0. Press Down to add other players' cards",
        ),
    ] = 0
    italia: Annotated[
        str | None,
        Faction(
            "Most influence in Italia",
            fill=first_in_italia,
            stop_if=italia_is_open,
            help="This player gets one of those senators, at random",
        ),
    ] = None
    about: Annotated[str, Text("Subject (optional)", 80)] = ""
    support: Annotated[
        Amounts,
        Each(
            Number(
                "backs winner",
                high=30,
                help="How many senators they added to the winning side. Losers keep theirs",
            ),
            supporters,
            prefix="from-",
        ),
    ]


def discard(table: Table, faction: str, count: int) -> None:
    held = table.count(faction, "senators")
    if count > held:
        had = words.count(held, "senator")
        table.warn(f"The tracker counts only {had} for {table.name(faction)}, not {count}.")
    table.drop(faction, "senators", count)
    table.show(f"{table.name(faction)} discards {words.count(min(count, held), 'senator')}.")


def give_senator(table: Table, faction: str) -> None:
    table.add(faction, "senators", 1)
    table.say(f"{table.name(faction)} leads in Italia, and takes a discarded senator at random")


def owe_senator(table: Table) -> None:
    level = level_in_italia(table)
    if table.count(level[0], "tokens:italia"):
        table.warn(f"{table.names(level)} tie in Italia: decide who gets a discarded senator.")
    else:
        table.warn("The player with the most influence in Italia gets a discarded senator.")
    number = 1
    while table.is_owed(f"{OWED_SENATOR}{number}"):
        number += 1
    table.owe(f"{OWED_SENATOR}{number}", "Give a senator to the leader in Italia", "senator")


@procedure("Senate vote")
def vote(table: Table, given: Vote) -> None:
    """Hold the vote at the table, and record who won. The winning senators are discarded, and
    the player with the most influence in Italia takes one of them at random."""
    about = f" on {given.about}" if given.about else ""
    result = f"{table.name(given.winner)} wins it" if given.winner else "it fails"
    if given.winner == given.by:
        result = "wins it"
    spent = {given.winner: given.senators, **given.support} if given.winner else {}
    if total := sum(spent.values()):
        result += f" with {words.count(total, 'senator')}"
    table.say(f"{table.name(given.by)} calls a senate vote{about}, and {result}")
    if given.winner:
        for faction, count in spent.items():
            if count:
                discard(table, faction, count)
        if not any(spent.values()):
            table.warn("You entered no senators, so the leader in Italia gets none.")
        elif given.italia:
            give_senator(table, given.italia)
        else:
            owe_senator(table)
    rounds.use_action(table, given.by)


def owed_senators(table: Table) -> list[str]:
    return table.owed_keys(OWED_SENATOR)


class Senator(Inputs):
    to: Annotated[str, Faction("Most influence in Italia", players.in_game)]


@procedure("Give out Italia's senator", offered=lambda table: bool(owed_senators(table)))
def senator(table: Table, given: Senator) -> None:
    """After a vote, one discarded senator goes to the player with the most influence in Italia."""
    give_senator(table, given.to)
    if owed := owed_senators(table):
        table.settle(owed[0])
