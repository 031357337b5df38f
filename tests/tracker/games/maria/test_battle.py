import random

import pytest

RULEBOOK = "battle attacker=neipperg:2 defender=friedrich:3+schwerin:1 cards=10,5,3,7,4"
RANKS = {
    "france": ["moritz", "belle-isle", "broglie", "maillebois", "noailles"],
    "bavaria": ["torring"],
    "prussia": ["friedrich", "schwerin", "leopold", "dessauer"],
    "saxony": ["rutowski"],
    "pragmatic": ["george", "cumberland", "stair"],
    "austria": ["karl", "traun", "khevenhuller", "batthyany", "neipperg", "arenberg"],
}
POWER = {general: power for power in RANKS for general in RANKS[power]}


def by_counting(stacks, cards, blocked):
    """The combat rules again, one card and one troop at a time."""
    points = [sum(stack.values()) for stack in stacks]
    play = 1 if points[1] < points[0] else 0
    for card in cards:
        points[play] += int(card.lstrip("R"))
        if points[play] >= points[1 - play]:
            play = 1 - play
    deficit = points[1 - play] - points[play]
    result = {"winner": "draw", "attacker_loses": 0, "defender_loses": 0}
    if deficit == 0:
        return result | {"retreat": 0, "removed": [], "vp": 0}
    left = dict(stacks[play])
    top, *_ = ranked = sorted(left, key=lambda general: RANKS[POWER[general]].index(general))
    under, lost = ranked[-1], 0
    while any(left.values()) and (blocked or lost < deficit):
        if POWER[top] == POWER[under] and left[under] == 1 and left[top] > 1:
            left[top] -= 1
        else:
            left[under if left[under] else top] -= 1
        lost += 1
    removed = [general for general in ranked if left[general] == 0]
    return result | {
        "winner": ["defender", "attacker"][play],
        ["attacker_loses", "defender_loses"][play]: lost,
        "retreat": deficit if any(left.values()) else 0,
        "removed": removed,
        "vp": 1 if lost < 3 and removed else lost // 3,
    }


def test_seeded_battles_agree_with_counting(start):
    rng, game, winners = random.Random(1741), start("maria"), set()
    faces = [*map(str, range(2, 11)), "R1", "R5", "R8"]
    for _ in range(300):
        sides = [rng.choice([("france", "bavaria"), ("prussia", "saxony")])]
        sides.insert(rng.randrange(2), ("austria", "pragmatic"))
        stacks = [
            {g: rng.randint(1, 8) for g in rng.sample(RANKS[a] + RANKS[b], rng.randint(1, 2))}
            for a, b in sides
        ]
        cards, blocked = rng.choices(faces, k=rng.randrange(8)), rng.random() < 0.15
        attacker, defender = ("+".join(f"{g}:{n}" for g, n in s.items()) for s in stacks)
        command = f"battle attacker={attacker} defender={defender} cards={','.join(cards)}"
        outcome = game.do(command + " retreat=blocked" * blocked).outcome
        assert outcome == by_counting(stacks, cards, blocked), command
        winners.add(outcome["winner"])
    assert winners == {"attacker", "defender", "draw"}


def test_the_rulebook_example(start):
    game = start("maria", RULEBOOK)
    assert [game["austria", track] for track in ("pool", "battle", "hand")] == [2, 1, 3]
    assert [game["prussia", track] for track in ("pool", "troops", "hand")] == [11, 19, 6]
    assert game["austria", "troops"] == 28
    assert "1 space" in game.shown["owed"]["saxony"]
    assert "Austria won the last combat" in game.table.rules.advice(game.table)[0]


def test_a_minor_wins_for_its_partner_and_a_third_marker_is_wasted(start):
    game = start("maria", "austria battle =1")
    game.do("battle attacker=torring:5 defender=karl:6+traun:4 cards=6 retreat=blocked")
    assert (game["france", "battle"], game["france", "pool"]) == (2, 9)
    assert (game["austria", "battle"], game["austria", "pool"]) == (0, 3)
    assert (game["bavaria", "hand"], game["france", "hand"]) == (4, 2)
    assert game["austria", "troops"] == 18


@pytest.mark.parametrize(("margin", "left"), [(7, (1, 1)), (8, (1, 0)), (20, (0, 0))])
def test_one_power_keeps_both_generals_while_it_can(start, margin, left):
    game = start("maria", "army by=prussia troops=friedrich:4+schwerin:5")
    game.do(f"battle attacker=karl:8 defender=friedrich+schwerin margin={margin}")
    assert (game["prussia", "friedrich"], game["prussia", "schwerin"]) == left
    assert game["prussia", "troops"] == 22 - 9 + sum(left)


def test_with_equal_ranks_the_first_named_commands(start):
    game = start("maria", "battle attacker=moritz:8 defender=george:2+karl:3 cards=2")
    assert (game["pragmatic", "hand"], game["austria", "hand"]) == (2, 5)
    assert (game["pragmatic", "troops"], game["austria", "troops"]) == (14, 27)


def test_a_partner_who_cannot_change_maps_is_destroyed(start):
    game = start("maria")
    entry = game.do("battle attacker=karl:8 defender=moritz:3+torring:4 retreat=parted")
    assert (entry.outcome["removed"], entry.outcome["vp"]) == (["torring"], 1)
    assert (game["bavaria", "troops"], game["france", "troops"]) == (1, 26)


def test_a_draw_costs_only_cards_and_a_hand_stops_at_zero(start):
    game = start("maria", "battle attacker=moritz:1 defender=karl:8 cards=2,2,3")
    assert (game["france", "hand"], game["france", "troops"]) == (0, 26)
    assert "Nobody has won a combat" in game.table.rules.advice(game.table)[0]


def test_saxon_shifts_add_up_until_they_are_answered(start):
    game = start("maria", RULEBOOK, "battle attacker=karl:8 defender=leopold:8 margin=6")
    assert "3 spaces" in game.shown["owed"]["saxony"]
    game.do("battle attacker=karl:8 defender=rutowski:5 saxony=austrian")
    assert (game["saxony", "side"], game.shown["owed"]) == ("austrian", {})
    game.do("battle attacker=karl:8 defender=leopold:2")
    assert game.shown["owed"] == {}


@pytest.mark.parametrize(("players", "owed"), [(3, []), (2, ["saxony"])])
def test_french_losses_move_saxony_only_with_two_players(start, players, owed):
    game = start("maria", "battle attacker=karl:8 defender=broglie:5", players=players)
    assert list(game.shown["owed"]) == owed


def test_allied_saxony_wins_markers_for_austria(start):
    game = start("maria", "saxony side =austrian", "battle attacker=rutowski:5 defender=leopold:2")
    assert (game["austria", "battle"], game["prussia", "battle"]) == (1, 0)


def test_a_mixed_stacks_losses_name_the_power_that_pays(start):
    entry = start("maria").do("battle attacker=belle-isle:7+torring:5 defender=karl:6 margin=-2")
    assert "France loses 2 troops" in entry.text
