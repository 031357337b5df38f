"""Reading a roll's total on one of the printed tables."""

from tracker.rules.printed_tables import band
from tracker.state.table import Table


def row_for(table: Table, chart: str, total: int) -> str:
    """Find the row of a chart for a total, and have a form show it."""
    printed = table.printed(chart)
    row = band(list(printed.rows), total)
    table.mark(chart, row, printed.columns[0])
    return row


def result_for(table: Table, chart: str, total: int) -> str:
    return str(table.cell(chart, row_for(table, chart, total), "Result"))
