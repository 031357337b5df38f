"""What can happen only once is refused the second time."""

import pytest

from tracker.errors import Refusal
from tracker.rules import once


@pytest.fixture
def table(start):
    table = start("maria").table.scratch()
    table.entry_number = 4
    once.record(table, "award/paris", "The award for Paris", turn=1)
    once.record(table, "cyprus", "The fall of Cyprus")
    table.entry_number = 9
    return table


def test_a_repeat_is_refused_with_the_number_of_the_first_entry(table):
    with pytest.raises(Refusal, match="The award for Paris is already on record, in entry 4"):
        once.record(table, "award/paris", "The award for Paris", turn=1)
    with pytest.raises(Refusal, match="The fall of Cyprus is already on record, in entry 4"):
        once.record(table, "cyprus", "The fall of Cyprus")


def test_each_item_and_each_turn_counts_apart(table):
    once.record(table, "award/rome", "The award for Rome", turn=1)
    once.record(table, "award/paris", "The award for Paris", turn=2)
    assert once.entry_of(table, "award/paris", turn=1) == 4
    assert once.entry_of(table, "award/paris", turn=2) == 9
    assert not once.has_happened(table, "award/rome", turn=2)


def test_what_is_forgotten_can_happen_again(table):
    once.forget(table, "cyprus")
    once.record(table, "cyprus", "The fall of Cyprus")
    assert once.entry_of(table, "cyprus") == 9
