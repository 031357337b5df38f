"""Long campaigns for the benchmark, made by seeded random play."""

import random
from contextlib import nullcontext, suppress
from unittest.mock import patch

from tests.support.randomplay import random_command
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal


def play_out(game, sizes):
    """One campaign for each size, named "GAME SIZE". The disk is spared until each is whole."""
    campaigns = Campaigns()
    campaign, rng = campaigns.create(game, game, seed=1), random.Random(game)
    first = campaign.view.turn
    with patch.multiple(
        campaign.file,
        append=lambda document, line: document.add(line),
        read=lambda document: document,
        back_up_turn=lambda *_: None,
    ):
        for size in sizes:
            with patch.object(campaigns.store, "lock", lambda _: nullcontext()):
                while campaign.ledger.length < size or campaign.view.finished:
                    is_over = campaign.view.finished
                    with suppress(Refusal):
                        campaign.do(
                            f"goto {first}" if is_over else random_command(campaign.view, rng)
                        )
            campaigns.store.create(f"{game} {size}", campaign.ledger.document)
