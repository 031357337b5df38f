"""The imperial election (RB 18)."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.maria.conquests import markers, victory
from tracker.games.maria.conquests.names import FORTRESSES
from tracker.games.maria.politics import electors
from tracker.games.maria.politics.electors import awaits_emperor
from tracker.games.maria.powers import saxon_side
from tracker.games.maria.state import ELECTION_TURN
from tracker.rules import once
from tracker.rules.fields import Choice, Each, Faction, Given, Number
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

VOTES = 9
MAJORITY = 5
ELECTION_TURNS = range(4, 8)  # those in which its card can come up


def is_election_due(table: Table) -> bool:
    """Whether the election comes at the end of this turn."""
    return awaits_emperor(table) and ELECTION_TURN.get(table) == table.turn


def owe_election(table: Table) -> None:
    table.owe("election", "The imperial election", "election")


def is_out_of_season(table: Table) -> bool:
    """Whether the card cannot have come up just now, so that its key may have been a slip."""
    return table.turn not in ELECTION_TURNS or table.step.id != "politics"


@procedure("The election card is out", instant=True, asks=is_out_of_season, offered=awaits_emperor)
def election_card(table: Table, given: Inputs) -> None:
    """Put the imperial election at the end of this turn."""
    is_out = ELECTION_TURN.get(table) is not None
    once.record(table, "election-card", "The election card", already=is_out)
    ELECTION_TURN.set(table, to=table.turn)
    if table.step.stage == "winter":
        owe_election(table)
    table.say("The election card is out: the vote is at the end of this turn")
    if table.turn not in ELECTION_TURNS:
        table.warn("That card comes up in turns 4 to 7.")


def maria_theresa_has_dresden(table: Table, given: Given) -> bool:
    """Whether Saxony has a vote and Austria's player, who now plays it, casts it."""
    return saxon_side(table) != "prussian" and bool(given["votes"].get("saxony"))


def free_voters(table: Table, given: Given) -> list[str]:
    """List the powers with a free vote. Austria and the Pragmatic Army must back Francis."""
    return ["france", "bavaria", "prussia", "saxony"]


class Election(Inputs):
    votes: Annotated[
        dict[str, int],
        Each(
            Number("votes", high=VOTES, help="Electors that it holds: check them on the board"),
            lambda table, given: table.factions,
            electors.votes,
        ),
    ]
    francis: Annotated[
        list[str],
        Faction(
            "Also for Francis", free_voters, many=True, stop=True, help="The rest back Charles"
        ),
    ] = []
    dresden: Annotated[
        str,
        Choice(
            "Saxony votes for",
            ("francis", "charles"),
            "candidate",
            stop=True,
            fill=lambda table, given: "francis",
            when=maria_theresa_has_dresden,
            help="Austria's player decides",
        ),
    ] = ""
    winner: Annotated[str | None, Faction("Or just the winner", ("austria", "france"))] = None


def show_electors(table: Table, votes: dict[str, int]) -> None:
    """Name each power's electors, unless the players typed another number of votes for it."""
    held = [
        f"{table.name(power)}: {names}"
        for power, names in electors.college(table).items()
        if votes[power] == electors.votes(table, power)
    ]
    if held:
        table.show(" · ".join(held))
    if doubtful := electors.in_doubt(table):
        names = FORTRESSES.listed(table, doubtful)
        table.hint(f"Not every conquest was named, so check on the board who holds {names}.")


@procedure("Imperial election", offered=awaits_emperor)
def election(table: Table, given: Election) -> Outcome:
    """Counts the nine votes. Francis Stephen fills Austria's box, and Charles Albert France's."""
    if given.winner:
        winner = given.winner
        tally = ""
    else:
        cast = sum(given.votes.values())
        if cast != VOTES:
            raise Refusal(f"There are {VOTES} votes, not {cast}.", "france")
        show_electors(table, given.votes)
        backers = {"austria", "pragmatic", *given.francis}
        if given.dresden == "francis":
            backers.add("saxony")
        francis = sum(given.votes[power] for power in backers)
        charles = VOTES - francis
        winner = "austria" if francis >= MAJORITY else "france"
        tally = f", {max(francis, charles)} votes to {min(francis, charles)}"
    markers.give_box(table, "emperor", winner)
    emperor = "Francis Stephen" if winner == "austria" else "Charles Albert"
    table.say(f"{emperor} is Emperor{tally}")
    if table.step.stage == "winter":  # the election's step, which checks the pools, has passed
        victory.check_pools(table)
    return {"winner": winner}
