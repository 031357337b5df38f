"""The tracker's odds beside icepool's, on the same questions in one run."""

import gc
import sys
from statistics import median
from time import perf_counter

from tests.support import with_icepool
from tests.support.asking import call_of, opening
from tracker.commands.forecast import work_out

# A name, the game and its question, the same for icepool, and the least ratio that we want.
QUESTIONS = [
    (
        "Field battle, 12 units a side",
        "virgin-queen",
        "field attacker=infantry:12+leader:2 defender=infantry:12+leader:1",
        lambda: with_icepool.figures(with_icepool.field((12, 12), (14, 14)))[0],
        2,
    ),
    (
        "Mixed naval battle, 11 ships against 10",
        "virgin-queen",
        "naval attacker=galleon:3+race-built:4+corsair:4+leader:2 "
        "defender=galley:2+galleon:4+armada:8+leader:1 where=atlantic",
        lambda: with_icepool.figures(with_icepool.naval(((7, 4), (10, 0)), (20, 19), (4, 0)))[0],
        2,
    ),
    (
        "Conquest, two starting armies",
        "conquest",
        "land attacker=8c2p1l1 defender=8c2p1l1",
        lambda: with_icepool.legions((8, 2, 1), (8, 2, 1), (4, 4))["attacker"],
        20,
    ),
    (
        "Conquest, the largest armies",
        "conquest",
        "land attacker=20c10p6l1 defender=20c10p6l1y1",
        None,
        None,
    ),
]


def forget():
    """Empty the caches, so that every run starts cold."""
    for name, module in list(sys.modules.items()):
        for thing in vars(module).values() if name.startswith("tracker.") else ():
            getattr(thing, "cache_clear", lambda: None)()
    gc.collect()


def timed(work, runs):
    times = []
    for _ in range(runs):
        forget()
        began = perf_counter()
        answer = work()
        times.append(perf_counter() - began)
    return median(times), answer


def ask(game, line):
    table, call = opening(game), call_of(game, line)
    given = call.procedure.inputs(table.scratch(), call.texts)
    return lambda: work_out(table, call.procedure, given).outcomes["attacker"]


def main():
    print(f"{'Odds':<44}{'tracker':>10}{'icepool':>11}{'faster':>8}{'target':>8}")
    for name, game, line, with_theirs, target in QUESTIONS:
        ours, answer = timed(ask(game, line), 7)
        if with_theirs is None:
            print(f"{name:<44}{ours * 1000:>7.1f} ms")
            continue
        theirs, expected = timed(with_theirs, 3)
        assert abs(answer - expected) < 1e-9, name
        times = f"{ours * 1000:>7.1f} ms{theirs * 1000:>8.1f} ms"
        print(f"{name:<44}{times}{theirs / ours:>7.1f}x{target:>7}x")
