"""`python -m screens.cli`, by which one tracker starts another."""

from screens.cli import start

if __name__ == "__main__":
    raise SystemExit(start())
