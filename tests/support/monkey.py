"""Presses keys at random, with enough sense to get past a form now and then."""

from contextlib import suppress

from tests.support.randomplay import random_command, random_text
from tracker.errors import PROBLEMS
from tracker.rules.general import procedures

SIZES = [(40, 12), (46, 19), (71, 21), (72, 22), (80, 24), (80, 24), (119, 31), (140, 40), (20, 5)]
# No slash, dot or tilde: as text they could name a file outside the test's own folder.
CHARACTERS = [*"abcdefghijklmnoprstuvwxyBDENSU0123456789+-=:,?#  ", "[", "é", "李", "г"]
NAMED = "enter enter enter escape up down left right tab shift+tab backspace delete home end"
RARE = "pageup pagedown ctrl+w ctrl+a ctrl+u ctrl+k escape+backspace escape+b escape+left f5"
NEVER = {"app.leave", "end", "suspend_process", "go('joining')"}


class Monkey:
    def __init__(self, hands, rng, other_terminal=None):
        self.hands = hands
        self.rng = rng
        self.other_terminal = other_terminal
        self.done = []  # for the report of a failure

    def act(self):
        weights = {
            self.bound_key: 30,
            self.any_keys: 15,
            self.answer: 25,
            self.open_procedure: 6,
            self.command: 4,
            self.escape: 8,
            self.resize: 8,
            self.paste: 1,
            self.play_elsewhere: 3,
        }
        [action] = self.rng.choices(list(weights), list(weights.values()))
        action()

    def type(self, keys):
        self.done.append(keys)
        self.hands.type(keys)

    def bound_key(self):
        bound = self.hands.call(lambda: self.hands.app.screen.active_bindings)
        keys = [key for key, each in bound.items() if each.binding.action not in NEVER]
        keys = [key for key in keys if not key.startswith("ctrl+")]
        key = self.rng.choice(sorted(keys) or ["enter"])
        self.type(key if len(key) == 1 else f"<{key}>")

    def any_keys(self):
        named = [f"<{name}>" for name in (*NAMED.split() * 2, *RARE.split())]
        self.type("".join(self.rng.choices([*CHARACTERS, *named], k=self.rng.randint(1, 8))))

    def answer(self):
        form = getattr(self.hands.app.front, "form", None)
        field = form.current if form else None
        if field is None or (not field.required and self.rng.random() < 0.5):
            self.type(self.rng.choice(["<enter>", "<enter>", "<down>", "y"]))
        else:
            self.type(f"<ctrl+u>{random_text(field, self.rng)}<enter>")

    def open_procedure(self):
        if play := self.hands.app.play:
            self.hands.home()
            self.type(f"a{self.rng.choice(list(procedures(play.campaign.view)))}<enter>")

    def command(self):
        if play := self.hands.app.play:
            self.hands.home()
            self.type(f":{random_command(play.campaign.view, self.rng)}<enter>")

    def escape(self):
        self.type("<escape>")

    def resize(self):
        size = self.rng.choice(SIZES)
        self.done.append(size)
        self.hands.resize(*size)

    def paste(self):
        self.done.append("a paste")
        self.hands.paste(self.rng.choice(["12", "two\nlines", "李" * 200, "[b\x1b\x00", ""]))

    def play_elsewhere(self):
        other = self.other_terminal
        if other is None:
            return
        with suppress(*PROBLEMS):
            other.refresh()
            command = self.rng.choice(["undo", "undo 3", random_command(other.view, self.rng)])
            self.done.append(f"elsewhere: {command}")
            other.do(command)
        self.hands.poll()
