"""Widgets that draw from the state of their screen."""

from typing import Generic, TypeVar

from screens.widgets.lines import Lines

S = TypeVar("S")


class Owned(Lines, Generic[S]):
    def __init__(self, owner: S, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.owner = owner


class Pane(Owned[S]):
    """With a frame."""

    def __init__(self, owner: S) -> None:
        super().__init__(owner, classes="panel")
