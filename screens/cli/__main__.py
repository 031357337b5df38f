"""`python -m screens.cli`, by which one tracker starts another."""

from screens.cli import start

raise SystemExit(start())
