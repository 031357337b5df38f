"""A page is opened by a name, which no type checker holds to the table of routes."""

import re
from pathlib import Path

import pytest

import screens
from screens.app.main import STYLES
from screens.app.routes import ROUTES
from screens.shell.base import TrackerScreen


@pytest.mark.parametrize("name", ROUTES)
def test_each_route_names_a_screen_and_stylesheets_that_exist(name):
    route = ROUTES[name]
    assert issubclass(route.screen_class(), TrackerScreen)
    assert all((STYLES / f"{each}.tcss").is_file() for each in route.styles.split())


def test_each_name_that_the_source_opens_has_a_route():
    sources = (path.read_text("utf-8") for path in Path(screens.__file__).parent.rglob("*.py"))
    opening = re.compile(r"""(?:\bopen_page[(,] ?|\.page\(|\bgo\()["']([\w-]+)""")
    names = {name for source in sources for name in opening.findall(source)}
    assert {"home", "log", "correction", "grid"} <= names <= ROUTES.keys()
