"""A learner who knows nothing, and does only what the lesson's line on the screen says."""

import re
from itertools import takewhile

from tests.support.driving import Hands

TOLD = re.compile(r'\b[Pp]ress (\S+?)[.,:]?(?= |$)|\b[Tt]ype "(.*?)"')
MOST_DIRECTIONS = 150


class Learner(Hands):
    """It starts a lesson from the campaign list: Conquest's, unless given other keys."""

    def __init__(self, size=(80, 24), keys="lc"):
        super().__init__(size=size)
        self.type(keys)

    @property
    def lines(self):
        marked = takewhile(lambda line: line.startswith("█"), self.screen.splitlines())
        return [line[1:].strip() for line in marked]

    @property
    def direction(self):
        return " ".join(self.lines).strip()

    @property
    def step(self):
        """The step's number, or None when the lesson is over."""
        count = self.direction.partition(":")[0]
        assert count, self.screen
        return None if count == "Done" else int(count.partition(" of ")[0])

    def obey(self):
        direction = self.direction
        told = TOLD.findall(direction)
        assert told, self.screen
        for key, text in told:
            if key.startswith("Shift+"):
                self.type(key.removeprefix("Shift+"))
            elif key:
                self.type(key if len(key) == 1 else f"<{key.lower()}>")
            else:
                self.type(text.removeprefix(self.typed_so_far()))
        return direction

    def typed_so_far(self):
        field = self.app.focused
        return "" if field.selected_text else field.value

    def obey_until(self, step):
        """Follow the directions as far as that step, or with None to the end. Return them."""
        directions = []
        while (now := self.step) and (step is None or now < step):
            directions.append(self.obey())
            assert len(directions) < MOST_DIRECTIONS, (directions[-4:], self.screen)
        return directions
