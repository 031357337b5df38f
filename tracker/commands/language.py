"""The command language: the same on the app's `:` line and in `tracker do`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tracker import words
from tracker.errors import Refusal
from tracker.rules import sequence, tracks
from tracker.rules.game import rules_of
from tracker.rules.general import procedures, with_general
from tracker.rules.procedure import Procedure, written
from tracker.state.setup import LONGEST_COUNTDOWN
from tracker.state.table import Table

LONGEST_COMMAND = 8000
GAP_ANSWERS = ("play", "break")
NOTE = "Note: "
BATTLE_VERBS = {
    "begin": "begin BATTLE [KEY=VALUE...]",
    "answer": "answer [TEXT]",
    "call-off": "call-off",
}
REPLIES = {"agree": "agree [N]", "refuse": "refuse [N]", "withdraw": "withdraw [N]"}
VERBS = {
    "next": "next [turn | stage | onward | to STEP]",
    "undo": "undo [N]",
    "redo": "redo [N]",
    "note": "note TEXT",
    "goto": "goto TURN [STEP]",
    "void": "void ENTRY",
    "amend": "amend ENTRY COMMAND",
    "revise": "revise ENTRY [COMMAND]",
    "insert": "insert ENTRY COMMAND",
    "backdate": "backdate ENTRY",
    "pause": "pause",
    "resume": "resume",
    "countdown": "countdown [MINUTES | off]",
    "gap": "gap play | break",
    **BATTLE_VERBS,
    **REPLIES,
}
# A game file may not use these as ids. If it uses another verb, its own meaning comes first.
RESERVED_VERBS = ("next", "undo", "redo", "note", "goto", "void", "amend")


@dataclass
class Act:
    """A command that changes the table."""

    run: Callable[[Table], None]
    moves_play: bool = False  # through the sequence, with its upkeep
    jumps: bool = False  # to any step, with no upkeep
    track: tuple[str, str] | None = None  # the faction and track that it changes by hand


@dataclass
class Call:
    """A procedure with its inputs as typed."""

    procedure: Procedure
    texts: Mapping[str, str]

    def run(self, table: Table) -> None:
        self.procedure.run(table, self.texts)

    def __str__(self) -> str:
        """Write the command as it would be typed."""
        return " ".join([self.procedure.command_name, *map(written, self.texts.items())])


@dataclass
class Rewind:
    """An undo or a redo."""

    kind: str
    count: int


@dataclass
class Correction:
    """Replaces, removes or inserts an entry, and plays the later ones again."""

    number: int
    command: str = ""  # with none, the entry is removed
    inserts: bool = False  # the command goes before that entry, which stays
    backdates: bool = False  # it plays the earlier ones again, with the cells that this one typed
    due_at: tuple[int, str] | None = None  # for a to-do that is done late: its turn and step
    dice: Mapping[int, Sequence[str]] = field(default_factory=dict)  # for entries that lack some


@dataclass
class Timing:
    """Pause, resume, or a countdown of so many minutes. One of none cancels it."""

    kind: str
    minutes: int = 0
    was_play: bool = False  # with the kind "gap": the latest long gap counts


@dataclass
class Reply:
    """Agrees to a request, refuses it, or withdraws it."""

    verb: str
    number: int = 0  # with none, it is for the oldest


Command = Act | Call | Rewind | Timing | Correction | Reply


def as_kept(line: str) -> str:
    """Clean a command's text for its entry to keep."""
    return words.kept_text(line, "The command", LONGEST_COMMAND)


def first_words(table: Table) -> dict[str, str]:
    """The words that a command may start with. A faction goes by its player's name too."""
    known = dict.fromkeys([*VERBS, *table.setup.holders, *procedures(table)], "")
    seats = [table.seat(faction) for faction in table.factions]
    for faction, seat in zip(table.factions, seats, strict=True):
        if seats.count(seat) == 1:
            known[faction] = table.player(faction)
    return known


def first_word(typed: str, table: Table) -> str:
    """The command or faction that a word names, in full or by a prefix that only it has."""
    if typed in RESERVED_VERBS or typed in table.setup.holders:
        return typed
    for one in with_general(rules_of(table)):
        if words.fold(typed) in one.ids:
            require_offered(one, table)
            return one.id
    what = f"command or {table.setup.game.faction_name.lower()}"
    known = first_words(table)
    others = {word: name for word, name in known.items() if word not in REPLIES}
    is_short_for_other = words.fold(typed) not in REPLIES and words.matches(typed, others)
    return words.pick(typed, others if is_short_for_other else known, what)


def parse(line: str, table: Table) -> Command:
    if len(line) > LONGEST_COMMAND:
        raise Refusal(f"A command can have {LONGEST_COMMAND:,} characters at most.")
    if not line.strip():
        raise Refusal("The command is empty.")
    first, rest = split_first(line)
    if words.fold(first) in ("turn", "jump") and rest.isdigit():
        raise Refusal(f"To jump to another turn, type: goto {rest}")
    word = first_word(first, table)
    if word in table.setup.holders:
        return parse_change(word, rest, table)
    for one in with_general(rules_of(table)):
        if one.id == word:
            return Call(one.called(words.fold(first)), parse_pairs(rest, one, table))
    if word in ("undo", "redo"):
        return parse_rewind(word, rest)
    if word == "next":
        return Act(parse_next(rest, table), moves_play=True)
    if word == "note":
        return note(rest)
    if word == "goto":
        return parse_goto(rest, table)
    if word in ("pause", "resume", "countdown", "gap"):
        return parse_timing(word, rest, table)
    if word in REPLIES:
        return Reply(word, words.whole_number(rest, "The request's number") if rest else 0)
    if word in BATTLE_VERBS:
        raise Refusal(f"{word} is for a battle under way, and cannot replace an entry.")
    return parse_correction(word, rest)


def battle_words(line: str, table: Table) -> tuple[str, str]:
    """Split a command for a shared battle into its verb and the rest. Others give blanks."""
    if not line.strip() or len(line) > LONGEST_COMMAND:
        return "", ""
    first, rest = split_first(line)
    if not words.matches(first, dict.fromkeys(BATTLE_VERBS, "")):
        return "", ""
    word = first_word(first, table)
    return (word, rest) if word in BATTLE_VERBS else ("", "")


def parse_rewind(verb: str, rest: str) -> Rewind:
    count = words.whole_number(rest, f"The number to {verb}") if rest else 1
    if count < 1:
        raise Refusal(f"The number to {verb} must be 1 or more.")
    return Rewind(verb, count)


def parse_timing(verb: str, rest: str, table: Table) -> Timing:
    if verb == "gap":
        return Timing(verb, was_play=words.pick(rest, GAP_ANSWERS, "answer") == "play")
    if verb != "countdown":
        if rest:
            raise Refusal(f"Nothing comes after {verb}.")
        return Timing(verb)
    if not rest and not table.step.minutes:
        raise Refusal("This step suggests no length. Give the minutes, as in: countdown 5")
    if words.fold(rest) == "off":
        return Timing(verb)
    minutes = words.whole_number(rest, "The minutes") if rest else table.step.minutes
    if not 0 <= minutes <= LONGEST_COUNTDOWN:
        raise Refusal(f"A countdown is of 1 to {LONGEST_COUNTDOWN} minutes, or off.")
    return Timing(verb, minutes)


def parse_goto(rest: str, table: Table) -> Act:
    if not rest:
        raise Refusal(f"Say where to: {VERBS['goto']}.")
    number, step = split_first(rest)
    turn = words.whole_number(number, f"The {table.setup.game.turn_name.lower()}")
    return Act(lambda table: sequence.goto(table, turn, step), jumps=True)


def parse_correction(verb: str, rest: str) -> Correction:
    typed, command = split_first(rest) if rest else ("", "")
    lacks_command = verb in ("amend", "insert") and not command
    has_too_much = verb in ("void", "backdate") and command
    if not typed or lacks_command or has_too_much:
        raise Refusal(f"Write it as: {VERBS[verb]}.")
    number = words.whole_number(typed, "The entry's number")
    return Correction(number, command, inserts=verb == "insert", backdates=verb == "backdate")


def require_offered(one: Procedure, table: Table) -> None:
    if not one.offered(table):
        raise Refusal(f'"{one.name}" does not apply now, or not in this scenario and its options.')


def split_first(text: str) -> tuple[str, str]:
    first, *rest = text.split(maxsplit=1)
    return first, "".join(rest).strip()


def note(text: str) -> Act:
    text = words.kept_text(text, "The note")
    if not text:
        raise Refusal("A note needs some text.")
    return Act(lambda table: table.say(NOTE + text))


def parse_next(rest: str, table: Table) -> Callable[[Table], None]:
    if not rest:
        return sequence.next_step
    if words.fold(rest) == sequence.ONWARD:
        return sequence.next_onward
    first, where = split_first(rest)
    if words.fold(first) == "to":
        goal = sequence.find_step(table, where)
        return lambda table: sequence.run_to(table, goal)
    spans = {
        "step": sequence.next_step,
        "stage": sequence.next_stage,
        "phase": sequence.next_stage,
        "turn": sequence.next_turn,
        words.fold(table.setup.game.turn_name): sequence.next_turn,
    }
    return spans[words.pick(rest, spans.keys(), "way to go on called")]


def parse_change(faction: str, rest: str, table: Table) -> Act:
    rest = words.plain_marks(rest)
    found = (
        re.fullmatch(r"([^=+]*)([=+])(.*)", rest, re.DOTALL)
        # A track's name may hold hyphens, so a minus is the last one, before a number or nothing.
        or re.fullmatch(r"(.*)(-)([\s\d.,]*)", rest, re.DOTALL)
    )
    if found and found[1].strip():
        name, sign, typed = found.groups()
        track = tracks.find_track(table, faction, name.split())
        return change(faction, track, sign, typed.strip())
    example = table.setup.main_track(faction)
    if rest.strip() and not found:
        known = [track.id for track in table.setup.tracks_of(faction)]
        example = words.pick(rest.split()[0], known, "track")
    raise Refusal(f"Name a track and a change with +, - or =, as in: {faction} {example} +1")


def change(faction: str, track: str, sign: str, typed: str) -> Act:
    return Act(
        lambda table: tracks.change(table, faction, track, sign, typed), track=(faction, track)
    )


PAIR = re.compile(
    r"""
    (?P<key> [^\s="]+ ) \s* = \s*
    (?:
        " (?P<quoted> (?: [^"] | "" )* ) " (?= \s | $ )
        # A phone's quotes count only around a whole value, which may hold pairs of them.
        | ["“”„] (?P<curly> (?: [^"“”] | “[^“”]*” )* ) ["“”] (?= \s*$ | \s+ [^\s="]+ \s* = )
        | (?! [^\s=]+ = ) (?P<plain> \S* )
    )
    | (?P<loose> \S+ )
    """,
    re.VERBOSE,
)


def parse_pairs(text: str, one: Procedure, table: Table) -> dict[str, str]:
    """Read `key=value` pairs. A value runs on to the next key, or is in double quotes."""
    keys = one.keys(table)
    texts: dict[str, str] = {}
    key = None
    for found in PAIR.finditer(text):
        if found["key"]:
            key = words.pick(found["key"], keys.keys(), f"{one.id} input")
            if key in texts:
                raise Refusal(f"{key}= is given twice.")
            if found["quoted"]:
                texts[key] = found["quoted"].replace('""', '"')
            else:
                texts[key] = found["curly"] or found["plain"] or ""
        elif key is not None:
            gap = text[found.start() - 1]  # a non-breaking space in a name stays one
            texts[key] += (" " if gap.isascii() else gap) + found["loose"]
        else:
            wanted = words.series([f"{key}=" for key in keys]) or "nothing"
            raise Refusal(f"{words.quoted(found['loose'])} has no key. {one.id} takes {wanted}")
    return texts


def completions(line: str, table: Table) -> list[str]:
    """The words that could finish the last word of the line."""
    *before, last = re.split(r"\s+", line.lstrip())
    if not before:
        return words.matches(last, first_words(table))
    try:
        word = first_word(before[0], table)
        return later_words(word, before[1:], last, table)
    except Refusal:
        return []


def later_words(word: str, before: list[str], last: str, table: Table) -> list[str]:
    known: Mapping[str, str] = {}
    if word in table.setup.holders:
        known = {track.id: track.name for track in table.setup.tracks_of(word)}
        if before:
            track = table.setup.tracks[words.pick(before[0], known, "track")]
            if last.startswith("="):
                return [f"={x}" for x in words.matches(last[1:], dict.fromkeys(track.choices, ""))]
            known = table.rows(track.id) if len(before) == 1 else {}
    elif word == "next" and not before:
        known = dict.fromkeys(["turn", "stage", "to"], "")
    elif word in ("next", "goto") and len(before) == 1:
        known = {step.id: step.name for step in table.setup.steps.values()}
    elif word == "gap" and not before:
        known = dict.fromkeys(GAP_ANSWERS, "")
    elif word == "countdown" and not before:
        known = {"off": ""}
    elif word not in VERBS:
        one = procedures(table)[word]
        texts = parse_pairs(" ".join(before), one, table)
        fields = {each.key: each for each in one.read(table, texts)[0] if each.key not in texts}
        if "=" not in last:
            return [f"{key}=" for key in words.matches(last, dict.fromkeys(fields, ""))]
        options = fields[words.pick(last.partition("=")[0], fields.keys(), "input")].options
        stem = re.split(r"[=+,]", last)[-1]
        return [last.removesuffix(stem) + each for each in words.matches(stem, options)]
    return words.matches(last, known)
