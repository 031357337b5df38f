"""The Holy Roman's secret religious preference: RB 23.5."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import seated
from tracker.rules.fields import Choice, Faction
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

CHOICES = ("catholic", "balanced", "protestant")


def is_kept(table: Table) -> bool:
    """Say whether the tracker holds the preference. A table may keep it on paper instead."""
    return table.keeps("holy-roman", "preference")


def chosen(table: Table) -> str:
    """Give the preference. Call this only if the tracker holds it."""
    return str(table.value("holy-roman", "preference"))


def is_revealed(table: Table) -> bool:
    return table.is_revealed("holy-roman", "preference")


def is_undeclared(table: Table) -> bool:
    """Say whether the Holy Roman has a player whose preference is still secret."""
    return "holy-roman" in seated(table) and not is_revealed(table)


def owe_choice(table: Table) -> None:
    """Add a to-do for the preference, if the first Spring Deployment ends without one."""
    is_first_turn = table.turn == table.setup.scenario.first_turn
    if is_first_turn and is_undeclared(table) and not is_kept(table):
        text = "The Holy Roman's preference, unless it is on paper"
        table.owe_later("preference", text, "preference")


def declare(table: Table) -> None:
    table.settle("preference")
    table.reveal("holy-roman", "preference")
    table.say(f"The Holy Roman reveals a {chosen(table)} preference")


class Preference(Inputs):
    by: Annotated[str, Faction("Power", ("holy-roman",), fill=lambda table, given: "holy-roman")]
    choice: Annotated[str, Choice("Preference", CHOICES, "preference", secret=True)]


@procedure(
    "Choose the preference", offered=lambda table: is_undeclared(table) and not is_kept(table)
)
def preference(table: Table, given: Preference) -> None:
    """Records the Holy Roman's secret choice. If you keep it on paper, type it when it is shown."""
    table.set(given.by, "preference", given.choice)
    table.settle("preference")
    table.say("The Holy Roman chooses its preference")
    table.whisper(given.by, given.choice)


class Reveal(Inputs):
    choice: Annotated[
        str | None,
        Choice(
            "Preference",
            CHOICES,
            "preference",
            stop=True,
            when=lambda table, given: not is_kept(table),
        ),
    ] = None


@procedure("Reveal the preference", offered=is_undeclared)
def reveal(table: Table, given: Reveal) -> None:
    """The Holy Roman shows its preference in a victory phase, to win or to stop a domination."""
    table.require_own("holy-roman")
    if given.choice:
        table.set("holy-roman", "preference", given.choice)
    elif not is_kept(table):
        raise Refusal("Say which preference it chose.", "choice")
    if table.step.stage != "victory":
        table.warn("It is revealed only in the victory phase.")
    table.disclose(("holy-roman", "preference"))
    declare(table)
