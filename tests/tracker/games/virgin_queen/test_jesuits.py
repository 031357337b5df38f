"""When Jesuits come to Spain's power card."""

import pytest

from tracker.games.virgin_queen import state


@pytest.mark.parametrize(("turn", "waiting"), [(2, 0), (3, 1), (4, 1)])
def test_a_jesuit_arrives_with_each_card_draw_from_turn_3(start, turn, waiting):  # RB 8.2, 19
    game = start("virgin-queen", f"goto {turn}", "next to action")
    assert state.JESUITS_WAITING.get(game.table) == waiting
