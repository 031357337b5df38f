"""Through each door, campaigns that differ only in another seat's secrets send the same screens."""

import random
from contextlib import ExitStack

import pytest

from tests.support.doors import HOSTED
from tests.support.terminal import HOME
from tests.support.twins import Twins
from tracker.campaigns.collection import Campaigns

pytestmark = pytest.mark.slow
PAGES = "tlcs"  # all tracks, the log, the graphs and the sequence of play


@pytest.fixture(params=HOSTED)
def twin_screens(request, home, monkeypatch):
    """`twin_screens(user)` seats that user in each twin. Austria's secrets differ."""
    twins = Twins("maria", "austria", random.Random("doors"))
    twins.begin()
    for _ in range(40):
        twins.step()
    assert twins.differ
    with ExitStack() as seated:

        def twin_screens(user):
            screens = []
            for number, campaign in enumerate(twins.pair):
                monkeypatch.setenv("XDG_DATA_HOME", str(home / str(number)))
                Campaigns().store.create("twin", campaign.ledger.document)
                screens.append(seated.enter_context(HOSTED[request.param]("twin", user)))
                screens[-1].resize(120, 40)
            return screens

        yield twin_screens


def show_page(screens, key):
    for screen in screens:
        screen.expect(HOME)
        screen.send(key)
    for screen in screens:
        screen.until(lambda s=screen: HOME not in s.text and "esc" in s.text.splitlines()[-1])


def wait_until_alike(one, other):
    def are_alike():
        other.read()
        return one.text == other.text

    one.until(are_alike)


@pytest.mark.parametrize("user", ["prussia", "watch"])
def test_others_are_sent_the_same_screens(twin_screens, user):
    screens = twin_screens(user)
    for key in PAGES:
        show_page(screens, key)
        wait_until_alike(*screens)
        for screen in screens:
            screen.send("\x1b")
            screen.expect(HOME)
        wait_until_alike(*screens)
    assert b"north" not in screens[0].received
    assert b"south" not in screens[1].received


def test_the_owner_is_sent_its_secrets(twin_screens):
    screens = twin_screens("austria")
    show_page(screens, "l")
    for screen, secret in zip(screens, ("north", "south"), strict=True):
        screen.expect(secret)
