"""Events by the numbers of SPI 6.41."""

import pytest

from tracker.errors import Refusal

GAME = "conquistador"


def treasury(game):
    return game.table.count("england", "treasury")


@pytest.mark.parametrize(
    "command",
    [
        "event by=england name=9",
        "event by=england name=#9",
        "council by=england taxes=0 colonists=1 event=9",
        "council by=england taxes=0 colonists=1 dice=2,2 cell=9",
    ],
)
def test_number_9_is_the_middle_class_and_its_20_ducats(start, command):
    game = start(GAME)
    before = treasury(game)
    assert "Middle class" in game.do(command).text
    assert treasury(game) == before + 20


def test_another_editions_numbers_hold_once_its_list_is_typed(start):
    game = start(GAME, "cells table=event-grid row=2 values=12")
    game.do("cells table=event-numbers row=12 values=native")
    game.do("cells table=event-grid row=3 values=12")
    assert game.table.cell("event-grid", 2, 1) == "no-colonists"
    assert game.table.cell("event-grid", 3, 1) == "native-disease"


@pytest.mark.parametrize("number", [0, 18])
def test_a_number_that_the_list_lacks_names_the_numbering(start, number):
    with pytest.raises(Refusal, match="SPI's events are numbered 1 to 17"):
        start(GAME).do(f"event by=england name={number}")


def test_an_event_says_which_numbering_it_was_read_in(start):
    entry = start(GAME).do("event by=england name=12")
    assert "No colonists this turn (SPI no. 12)." in entry.working
