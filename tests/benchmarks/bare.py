"""The floor: a Textual app with one table, in which + changes a cell."""

from textual.app import App
from textual.widgets import DataTable


class Bare(App):
    BINDINGS = [("plus", "add")]
    count = 0

    def compose(self):
        yield DataTable()

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns("Faction", "Treasury", "Points", "Hand", "Troops")
        table.add_rows([f"Faction {n}", 0, 10, 5, 20] for n in range(6))

    def action_add(self):
        self.count += 1
        self.query_one(DataTable).update_cell_at((0, 1), f"n{self.count}.")


if __name__ == "__main__":
    Bare().run(mouse=False)
