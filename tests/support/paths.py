"""Where the tests find the project's own files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
FIXTURES = ROOT / "tests" / "fixtures"
RECORDED = ROOT / "tests" / "recorded"
GAME_FILES = Path(__file__).parent / "game_files"
