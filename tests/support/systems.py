"""Marks for the tests that cannot apply on Windows."""

import ctypes
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"


def is_wine():
    return IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")


def not_on_windows(lacking):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {lacking}")


needs_sh = not_on_windows("sh")
