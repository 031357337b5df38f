"""A framed panel that draws from the state of its screen."""

from typing import Generic, TypeVar

from screens.widgets.lines import Lines

S = TypeVar("S")


class Pane(Lines, Generic[S]):
    def __init__(self, owner: S) -> None:
        super().__init__(classes="panel")
        self.owner = owner
