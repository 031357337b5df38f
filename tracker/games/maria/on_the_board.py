"""Reminders of what to do on the board. They stay on screen until play moves on."""

from tracker.games.maria.state import TO_DO
from tracker.state.table import Table


def remind(table: Table, subject: str, text: str) -> None:
    """Show a reminder for the board, and log it."""
    table.show(text)
    TO_DO.set(table, subject, to=text)


def reminders(table: Table) -> list[str]:
    return list(TO_DO.all(table).values())
