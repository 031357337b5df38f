"""One chart value as it is being chosen from lists: the questions so far, and the cursor."""

from tracker import words
from tracker.errors import Refusal
from tracker.rules.copy_guide import CellQuestion


class CellList:
    def __init__(self, first: CellQuestion, is_known: bool) -> None:
        self.questions = [first]
        # A value that is known starts with no answer under the cursor, so that Enter keeps it.
        self.at: int | None = None if is_known else 0

    @property
    def question(self) -> CellQuestion:
        return self.questions[-1]

    @property
    def numbered(self) -> dict[str, str]:
        return {str(number): label for number, label in enumerate(self.question.answers, 1)}

    def is_complete(self, text: str) -> bool:
        """Whether a text is a number, right or wrong, that no answer's number goes on from."""
        may_go_on = any(number != text and number.startswith(text) for number in self.numbered)
        return text.isdigit() and not may_go_on

    def move(self, by: int) -> None:
        if self.at is None:
            self.at = 0
        else:
            self.at = (self.at + by) % len(self.numbered)

    def label_for(self, text: str) -> str:
        """Find the answer with this number or these words, or else the one under the cursor."""
        typed = text.strip()
        labels = list(self.question.answers)
        if not typed:
            return labels[self.at or 0]
        if typed in self.numbered:
            return self.numbered[typed]
        found = [] if typed.isdigit() else words.matches(typed, {each: each for each in labels})
        if len(found) != 1:
            raise Refusal(f"Choose with the arrows, or type a number from 1 to {len(labels)}.")
        return found[0]

    def answer(self, text: str) -> int | str | None:
        """Take an answer. Return the chart value, or None if another question follows."""
        result = self.question.answers[self.label_for(text)]
        if not callable(result):
            return result
        self.questions.append(result())
        self.at = 0
        return None

    def take_back(self) -> bool:
        """Go back to the question before. Return False if this is the first."""
        if len(self.questions) == 1:
            return False
        self.questions.pop()
        self.at = 0
        return True
