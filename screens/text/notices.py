"""What the player is being told."""

from typing import NamedTuple

from screens.text.styled import ERROR, GOOD, WARNING


class Notice(NamedTuple):
    text: str
    style: str


class Notices:
    def __init__(self) -> None:
        self.passing: list[Notice] = []  # until the next key
        self.unsaved = ""  # why the last change was not saved, until one is

    def tell(self, text: str) -> None:
        self.passing.append(Notice(f"✓ {text}", GOOD))

    def warn(self, text: str) -> None:
        self.passing.append(Notice(f"! {text}", WARNING))

    def refuse(self, text: str) -> None:
        self.passing = [refusal(text)]

    def drop_refusals(self) -> None:
        self.passing = [each for each in self.passing if each.style != ERROR]

    @property
    def has_refusal(self) -> bool:
        return any(each.style == ERROR for each in self.all())

    def all(self) -> list[Notice]:
        return [refusal(self.unsaved), *self.passing] if self.unsaved else list(self.passing)


def refusal(text: str) -> Notice:
    return Notice(f"✗ {text}", ERROR)
