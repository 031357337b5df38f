"""The message by which keys reach the app."""

from textual.message import Message

from screens.keyboard import Input


class Typed(Message):
    """Keys that arrived together, and so share one repaint."""

    def __init__(self, inputs: list[Input]) -> None:
        super().__init__()
        self.inputs = inputs
