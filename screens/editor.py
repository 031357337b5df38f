"""One line of text being typed."""

from rich.cells import cell_len

from screens.ink import CURSOR, Line, span

LONGEST = 8001  # one more than any command, so that the refusal comes with its reason


class Editor:
    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        text = text[: LONGEST - len(self.text)]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def press(self, key: str) -> bool:
        """A key is one printable character or a name. True if the editor had a use for it."""
        if len(key) == 1:
            self.insert(key)
        elif key == "backspace":
            self.text = self.text[: max(0, self.at - 1)] + self.text[self.at :]
            self.at = max(0, self.at - 1)
        elif key == "delete":
            self.text = self.text[: self.at] + self.text[self.at + 1 :]
        elif key == "ctrl+u":
            self.text, self.at = "", 0
        elif key in ("left", "right"):
            self.at = max(0, min(len(self.text), self.at + (1 if key == "right" else -1)))
        elif key in ("home", "end"):
            self.at = 0 if key == "home" else len(self.text)
        else:
            return False
        return True

    def draw(self, width: int) -> Line:
        """The part around the cursor."""
        before = self.text[max(0, self.at - width) : self.at]
        while before and cell_len(before) > width - 2:
            before = before[1:]
        under, after = self.text[self.at : self.at + 1], self.text[self.at + 1 : self.at + width]
        return [span(before), span(under or " ", CURSOR), span(after)]
