"""The `tracker` command. It loads Textual only to open the app."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import TextIO, cast

FAULT = 1
REFUSED = 2
INTERRUPTED = 130  # these two are what a shell reports for SIGINT and SIGPIPE
PIPE_CLOSED = 141


def start() -> int:
    """Run as the `tracker` console script, and return the exit status."""
    sys.modules.setdefault("ssl", cast(ModuleType, None))  # asyncio then skips its slow import
    status = main()
    gc.freeze()  # the process is ending, and a last collection would only delay that
    return status


def main(argv: Sequence[str] | None = None) -> int:
    gc.disable()  # start-up makes many objects and no garbage; the app turns it back on
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # spares a search of every package
    try:
        return run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        return report(error)
    finally:
        flush_or_drop(sys.stdout)
        flush_or_drop(sys.stderr)
        gc.enable()


def run(argv: Sequence[str]) -> int:
    from screens.cli.arguments import read_arguments
    from screens.cli.output import flush
    from screens.cli.streams import prepare_output

    prepare_output()
    try:
        arguments = read_arguments(argv)
    except SystemExit:  # argparse has printed the help
        flush()
        raise
    module, _, name = arguments.run.partition(".")  # only that command's module is loaded
    command = getattr(import_module(f"{__name__}.{module}"), name)
    status: int | None = command(arguments)
    flush()
    return status or 0


def report(error: Exception) -> int:
    """Print the error as one message, even if imports or output fail. Return the exit status."""
    from tracker.errors import PROBLEMS, explain

    message = explain(error)
    try:
        from screens.cli.output import complain

        complain(message)
    except Exception:
        with suppress(Exception):
            sys.stderr.write(f"tracker: {ascii(message)[1:-1]}\n")
    return REFUSED if isinstance(error, PROBLEMS) else FAULT


def flush_or_drop(stream: TextIO | None) -> None:
    """Flush the stream. If that fails, discard its output, or Python would complain at exit."""
    if stream is None:
        return
    try:
        stream.flush()
    except (OSError, ValueError):
        with suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
