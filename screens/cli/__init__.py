"""The `tracker` command. It loads Textual only to open the app."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module


def start() -> int:
    """The console script."""
    status = main()
    gc.freeze()  # the process is ending, and a last collection would only delay that
    return status


def main(argv: Sequence[str] | None = None) -> int:
    gc.disable()  # start-up makes many objects and no garbage; the app turns it back on
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # spares a search of every package
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        return run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    finally:
        gc.enable()


def run(argv: Sequence[str]) -> int:
    from screens.cli.arguments import read_arguments
    from screens.cli.output import complain
    from tracker.errors import PROBLEMS, explain

    try:
        arguments = read_arguments(argv)
        module, _, name = arguments.run.partition(".")  # only that command's module is loaded
        getattr(import_module(f"{__name__}.{module}"), name)(arguments)
        sys.stdout.flush()
    except PROBLEMS as problem:
        complain(explain(problem))
        return 2
    except BrokenPipeError:
        raise
    except Exception as fault:
        complain(explain(fault))
        return 1
    return 0
