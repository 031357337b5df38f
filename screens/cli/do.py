"""`tracker do`. It saves commands in batches, and prints each result once that is saved."""

import gc
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain, islice
from typing import NamedTuple, cast

from screens.cli.output import campaigns_to_change, complain, flush, say, say_line
from tracker import errors, words
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.script import arriving_commands
from tracker.commands.language import Call, Correction, Reply
from tracker.errors import PROBLEMS, NotWritten, Refusal, Requested
from tracker.forms import battle_words
from tracker.rules.printed_tables import cells
from tracker.views import log, requests

LONGEST_BATCH = 0.2  # seconds: other terminals wait for its lock
WORTH_SHOWING = 500  # entries: the progress of a correction is shown from so many
BETWEEN_BATCHES = 0.007  # seconds, in which one that is waiting takes the lock


class TypedCommand(NamedTuple):
    command: str
    place: str  # such as "line 4". Empty for a lone command


class PlayedCommand(NamedTuple):
    typed: TypedCommand
    length: int  # of the campaign after it
    print_result: Callable[[], None]


def do(arguments: Namespace) -> None:
    gc.enable()
    campaign = campaigns_to_change().open(arguments.name)
    campaign.sit(arguments.seat)
    if arguments.preview:
        preview(campaign, chain.from_iterable(arrivals(arguments.command)))
        return
    try:
        for commands in arrivals(arguments.command):
            while do_batch(campaign, commands):
                time.sleep(BETWEEN_BATCHES)
    except Requested as request:  # later commands would count on what has not happened yet
        say(str(request))
    finally:
        campaign.close()
        if notice := campaign.take_notice():
            complain(notice)


def arrivals(given: list[str]) -> Iterator[Iterator[TypedCommand]]:
    """Yield the commands in groups, each group being those that arrived together."""
    if given == ["-"]:
        if sys.stdin is None:
            raise Refusal("There is no standard input to read commands from.")
        stream = cast(BufferedIOBase, sys.stdin.buffer)
        for lines in arriving_commands(stream):
            yield (TypedCommand(command, f"line {number}") for number, command in lines)
    elif len(given) == 1:
        yield iter([TypedCommand(given[0], "")])
    else:
        yield (
            TypedCommand(command, f"command {number}") for number, command in enumerate(given, 1)
        )


def preview(campaign: Campaign, commands: Iterator[TypedCommand]) -> None:
    from tracker.views import correction

    first_two = list(islice(commands, 2))
    revision = campaign.parse(first_two[0].command) if len(first_two) == 1 else None
    if isinstance(revision, Call):
        revision = campaign.as_late(revision)
    if not isinstance(revision, Correction):
        raise Refusal('--preview takes one correction, as in: --preview "revise 12"')
    plan = campaign.plan(revision, show_progress)
    campaign.note_previewed(plan)
    line = log.line_of(campaign, plan.entry)
    if names := correction.unseen(campaign, plan):
        campaign.log_look(correction.look_at(names))
    say_line(line, working=True)
    say(*filter(None, [requests.caveat(campaign, plan)]))
    say("That is a preview: nothing is saved.")


def do_batch(campaign: Campaign, commands: Iterator[TypedCommand]) -> bool:
    """Play commands until the time is up, then save and print. Return True if more may remain."""
    deadline = time.monotonic() + LONGEST_BATCH
    batch: list[PlayedCommand] = []
    try:
        with campaign.saving_together():
            for typed in commands:
                print_result = play(campaign, typed)
                batch.append(PlayedCommand(typed, campaign.length, print_result))
                if time.monotonic() >= deadline:
                    return True
    except NotWritten as problem:
        lost = (done.typed for done in batch if done.length > campaign.saved_length)
        raise refusal(campaign, next(lost, typed), problem) from None
    finally:
        for done in batch:
            if done.length <= campaign.saved_length:
                done.print_result()
        flush()
    return False


def play(campaign: Campaign, typed: TypedCommand) -> Callable[[], None]:
    """Play one command, and return a function that prints its result."""
    command = typed.command
    try:
        if is_bare_cells(campaign, command):
            from screens.cli.games import list_tables

            return partial(list_tables, campaign.view)
        done = battle_words.run(campaign, command) or campaign.do(command, progress=show_progress)
    except Requested as request:
        if isinstance(campaign.parse(command), Reply):
            return partial(say, str(request))
        raise
    except PROBLEMS as problem:
        raise refusal(campaign, typed, problem) from None
    if isinstance(done, list):
        return partial(say, *done)
    return partial(say_line, log.as_made(campaign, done), working=True)


def is_bare_cells(campaign: Campaign, command: str) -> bool:
    word = command.strip().lower()
    if not word or not cells.id.startswith(word):
        return False
    parsed = campaign.parse(command)
    return isinstance(parsed, Call) and parsed.procedure is cells


def refusal(campaign: Campaign, typed: TypedCommand, problem: Exception) -> Refusal:
    where = f"{typed.place}, " if typed.place else ""
    message = f"Refused {where}{words.quoted(typed.command)}: {errors.explain(problem)}"
    if typed.place.startswith("command") and typed.command in campaign.setup.factions:
        message += " (Put quotes around each command.)"
    return Refusal(message)


def show_progress(done: int, total: int) -> None:
    """Show progress on stderr: in place on a terminal, or else as a line for each quarter."""
    if total < WORTH_SHOWING or sys.stderr is None:
        return
    text = f"Recalculating: {done:,} of {total:,} entries"
    if not sys.stderr.isatty():
        if done and done * 4 // total > (done - 1) * 4 // total:
            print(text, file=sys.stderr)
    elif done == total:
        print("\r" + " " * len(text), end="\r", file=sys.stderr, flush=True)
    elif done % 50 == 0:
        print("\r" + text, end="", file=sys.stderr, flush=True)
