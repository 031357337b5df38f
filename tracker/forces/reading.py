"""Reading a force as players type it.

A number belongs to the name beside it: `2 cavalry`, `cavalry 2` and `cavalry:2` are the same.
Where names and numbers take turns, the two ends say which comes first. `8i2c` starts with a
number and ends in a name, so its numbers come first. `8c2` ends in a number, so its names come
first, and the 8, which has none, is of the usual kind.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

from tracker import words
from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED, Force, UnitNames, counted, plural_of

NAME = r"[^\W\d](?:[^\W\d]|[-'’.](?!\d))*"
NUMBER = r"-?\d+"
COLON = re.compile(r"\s*:\s*|\s+rated\s+", re.IGNORECASE)
ARTICLE = r"(?<!\S)an?\s+(?=[^\W\d]{3})"  # before anything shorter, "a" may be short for a kind
SEPARATOR = re.compile(rf"[,;+&]|(?<!\S)(?:and|with)(?!\S)|{ARTICLE}", re.IGNORECASE)
LONGEST_FORCE = 1000  # characters
LONGEST_PAIR = 40  # letters of two names with nothing between

Token = str | int
"""A kind's id, or a number."""
Pairs = list[tuple[str, int]]
"""Each kind with its number, in the order typed."""


@dataclass
class Run:
    """Names and numbers that take turns, as in `8c2l1` or `3 infantry 2 cavalry`."""

    tokens: list[Token]
    text: str
    is_shorthand: bool  # it was typed with no spaces

    @property
    def kinds(self) -> list[str]:
        return [token for token in self.tokens if isinstance(token, str)]

    @property
    def starts_with_number(self) -> bool:
        return isinstance(self.tokens[0], int)

    @property
    def ends_in_name(self) -> bool:
        return isinstance(self.tokens[-1], str)

    def goes_on_with(self, following: "Run") -> bool:
        """Whether a lone name or number after this run takes the next turn in it."""
        are_spaced = not self.is_shorthand and not following.is_shorthand
        return are_spaced and self.ends_in_name == following.starts_with_number


class ForceReader(NamedTuple):
    label: str
    noun: str  # what a refusal calls a kind
    kinds: Mapping[str, str]  # each id, with its name
    names: UnitNames
    letters: Mapping[str, str]  # short names that are not unique prefixes
    usual: str | None  # the kind of a number that has no name
    unnumbered: int  # the count of a kind that has no number: 1, or UNCOUNTED
    supports: Sequence[str]  # kinds that make no force alone, such as a leader
    marks: Sequence[str]  # kinds that describe the number before them, as in "2 damaged"

    def read(self, text: str) -> Force:
        if len(text) > LONGEST_FORCE:
            raise Refusal(f"{self.label} can have {LONGEST_FORCE:,} characters at most.")
        phrases = SEPARATOR.split(COLON.sub(":", words.plain_marks(text)))
        runs = [run for phrase in phrases for run in self._runs(phrase)]
        if not runs:
            self._refuse_text(text)
        force: Force = {}
        for run in runs:
            self._refuse_if_ambiguous(run, runs)
            for kind, count in self._pairs(run):
                if kind in force:
                    raise Refusal(f"{self.label} names {self.kinds[kind]} twice.")
                force[kind] = count
        return force

    def in_words(self, force: Force) -> str:
        """Say a reading back, with any kind that has none. A proper name comes first."""
        parts = []
        for kind, count in force.items():
            name = self.kinds[kind]
            if count == UNCOUNTED:
                parts.append(name)
            elif name == kind:
                parts.append(counted(count, kind, self.names))
            else:
                parts.append(f"{name} {count}")
        return words.series(parts)

    # From text to runs

    def _runs(self, phrase: str) -> list[Run]:
        runs: list[Run] = []
        for word in self._with_names_joined(phrase.split()):
            tokens = list(self._tokens(word))
            run = Run(tokens, word, is_shorthand=len(tokens) > 1)
            if runs and runs[-1].goes_on_with(run):
                runs[-1].tokens += tokens
                runs[-1].text += f" {word}"
            else:
                runs.append(run)
        return runs

    def _with_names_joined(self, typed: list[str]) -> list[str]:
        """Make one word of a name that has spaces, such as "trading posts"."""
        joined: list[str] = []
        for word in typed:
            before = re.search(f"{NAME}$", joined[-1]) if joined else None
            after = re.match(NAME, word)
            if before and after and self._matches(f"{before[0]}-{after[0]}"):
                joined[-1] += f"-{word}"
            else:
                joined.append(word)
        return joined

    def _tokens(self, word: str) -> Iterator[Token]:
        with_digits = [kind for kind in self.kinds if re.search(r"\d", kind)]  # such as "t-34"
        whole_ids = [rf"\b{re.escape(kind)}s?\b" for kind in sorted(with_digits, reverse=True)]
        pieces = re.findall("|".join([*whole_ids, NAME, NUMBER]), word, re.IGNORECASE)
        if not pieces or "".join(pieces) != word.replace(":", ""):
            self._refuse_text(word)
        for piece in pieces:
            if re.fullmatch(NUMBER, piece) and f"{piece}:" not in word:
                yield self._number(piece)
            else:
                yield from self._kinds_named(piece)

    def _number(self, typed: str) -> int:
        number = words.whole_number(typed, self.label)
        if number < 0:
            raise Refusal(f"{self.label} takes numbers of 0 or more, not {number}.")
        return number

    def _matches(self, typed: str) -> list[str]:
        by_letter = self.letters.get(typed.lower(), "")
        if by_letter in self.kinds:
            return [by_letter]
        plurals = {kind: plural_of(kind, self.names) for kind in self.kinds}
        return words.matches(typed, self.kinds) or words.matches(typed, plurals)

    def _kinds_named(self, typed: str) -> Sequence[str]:
        """Find the kind that a name means, or the two generals of `frsc`."""
        found = self._matches(typed)
        if len(found) == 1:
            return found
        if not found and self.unnumbered == UNCOUNTED:
            pairs = set(self._cuts_in_two(typed))
            if len(pairs) == 1:
                return pairs.pop()
        raise words.no_single_match(typed, found, self.kinds, self.noun)

    def _cuts_in_two(self, typed: str) -> Iterator[tuple[str, str]]:
        for cut in range(1, min(len(typed), LONGEST_PAIR) - 1):
            first = words.matches(typed[:cut], self.kinds)
            second = words.matches(typed[cut:], self.kinds)
            if len(first) == len(second) == 1 and first != second:
                yield first[0], second[0]

    # From runs to kinds with their numbers

    def _has_numbers_first(self, run: Run) -> bool:
        return run.starts_with_number and run.ends_in_name and run.tokens[1] not in self.marks

    def _pairs(self, run: Run) -> Pairs:
        if self._has_numbers_first(run):
            return self._numbers_first(run)
        return self._names_first(run)

    def _names_first(self, run: Run) -> Pairs:
        return self._paired(run.tokens, run)

    def _numbers_first(self, run: Run) -> Pairs:
        return self._paired(run.tokens[::-1], run)[::-1]

    def _paired(self, tokens: list[Token], run: Run) -> Pairs:
        """Give each number to the name before it, or else to the usual kind."""
        pairs: Pairs = []
        previous: Token | None = None
        for token in tokens:
            if isinstance(token, str):
                pairs.append((token, self.unnumbered))
            elif isinstance(previous, str):
                pairs[-1] = (previous, token)
            elif self.usual:
                pairs.append((self.usual, token))
            elif token or len(tokens) > 1:  # a 0 alone is nothing, of whatever kind
                raise Refusal(
                    f"{words.quoted(run.text)} does not say which {self.noun} has {token}."
                    f"{words.suggestion('', self.kinds)}"
                )
            previous = token
        return pairs

    # Refusals

    def _refuse_if_ambiguous(self, run: Run, runs: list[Run]) -> None:
        if self._may_start_with_usual_kind(run, runs) or self._has_number_between_names(run):
            self._refuse_readings(run)

    def _may_start_with_usual_kind(self, run: Run, runs: list[Run]) -> bool:
        """Whether shorthand such as `4c1l` or `4l` could be 4 of the usual kind, and the rest."""
        if not (self.usual and run.is_shorthand and self._has_numbers_first(run)):
            return False
        if any(self.usual in dict(self._pairs(each)) for each in runs):
            return False
        is_support_alone = len(runs) == 1 and run.kinds[0] in self.supports
        return len(run.kinds) > 1 or is_support_alone

    def _has_number_between_names(self, run: Run) -> bool:
        """Whether either neighbour could have a number, as in `general 2 cavalry`."""
        if run.is_shorthand or self.unnumbered == UNCOUNTED:
            return False
        return len(run.kinds) > 1 and run.ends_in_name and not run.starts_with_number

    def _refuse_readings(self, run: Run) -> NoReturn:
        """Give both readings of a run in words that can be typed, and how each divides it."""
        numbers_first = self.in_words(dict(self._numbers_first(run)))
        names_first = self.in_words(dict(self._names_first(run)))
        cut_before_numbers = re.sub(r"(?<=[^\d\s])\s*(?=\d)", " + ", run.text)
        cut_after_numbers = re.sub(r"(?<=\d)\s*(?=[^\d\s])", " + ", run.text)
        raise Refusal(
            f'Type "{numbers_first}" if you mean {cut_before_numbers}, '
            f'or "{names_first}" if you mean {cut_after_numbers}.'
        )

    def _refuse_text(self, text: str) -> NoReturn:
        example = self.in_words(dict.fromkeys(list(self.kinds)[:2], 2))
        raise Refusal(
            f"{words.quoted(text)} cannot be read. Type numbers and names, as in: {example}"
        )
