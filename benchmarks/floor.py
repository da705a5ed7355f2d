"""The floor: the least that a Textual app with a roster can do. `x` counts, on the last line."""

from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.widgets import DataTable, Footer, Static


class Floor(App[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("x", "count", "Count")]
    presses = 0

    def compose(self) -> ComposeResult:
        yield DataTable()
        yield Static(id="count")
        yield Footer()

    def on_mount(self) -> None:
        roster = self.query_one(DataTable)
        roster.add_columns("Name", "Hits")
        roster.add_rows((f"Ilya{number}", "12/20") for number in range(6))

    def action_count(self) -> None:
        self.presses += 1
        self.query_one("#count", Static).update(f"count{self.presses}.")


if __name__ == "__main__":
    Floor().run()
