"""A first season of five players, by keys alone. The expected values are model-labelled."""

from tests.support.driving import Hands

INFLUENCE = "⏎ititaceg⏎itnanaga⏎acacegga⏎egegitac⏎gaganait⏎"


def press(hands, keys):
    return hands.type(keys.replace("⏎", "<enter>"))


def column(game, track):
    return [game[faction, track] for faction in game.table.factions]


def test_five_players_starting_influence_takes_50_keys(start):
    game = start("conquest", "goto 1 placement", players=5)
    assert press(Hands(game.campaign), INFLUENCE) <= 50
    assert column(game, "influence") == [4] * 5
    assert column(game, "tokens:italia") == [2, 1, 0, 1, 1]


def test_a_season_with_three_battles(start):
    game = start("conquest", players=5)
    hands = Hands(game.campaign)
    script = [  # each part's keys, and the step that they lead to
        ("  ⏎r⏎10⏎r⏎blu⏎⏎g⏎5⏎g⏎y⏎ ", "placement"),  # Red, Green and Black v Blue and Yellow
        (INFLUENCE, "placement"),
        ("Y15 10 5⏎10 5⏎10 5⏎15 5⏎10 5⏎ ", "round-1"),
        ("p10⏎t⏎e3c1⏎hna⏎30⏎x15⏎miac⏎⏎⏎e2⏎mx10⏎f⏎", "round-2"),
        # Red, with training and Green's help, takes Blue's city in two rounds.
        ("mblb⏎4c1l1⏎4⏎y⏎g⏎2⏎iicbb⏎ibbb⏎⏎ibbbb⏎bbbb⏎", "round-2"),
        ("        ", "round-3"),
        # Blue's galleys sink Black's, and Yellow retreats from Green.
        ("  fbla⏎2⏎1⏎⏎gb⏎b⏎ bly⏎3⏎4⏎⏎ibb⏎bbb⏎d⏎     ", "round-4"),
        ("wblu⏎2⏎         ", "close.taxes"),
        ("    ", "prepare.tokens"),
    ]
    count = 0
    for keys, step in script:
        count += press(hands, keys)
        assert game.table.step.id == step, keys + "\n" + hands.screen
    assert count <= 252
    assert column(game, "talents") == [55, 95, 90, 90, 110]
    assert column(game, "chaos") == [2, 2, 0, 4, 4]
    assert column(game, "senators") == [4, 1, 3, 3, 3]
    # Italia 15, 10, 0, 10, 10; Narbonensis 0, 10, 0, 0, 5; Achaia 5, 0, 10, 5, 0;
    # Egyptus 5, 0, 5, 15, 0; Galatia 0, 5, 5, 0, 10. Yellow and Black tie for the most chaos.
    assert column(game, "vp") == [25, 25, 20, 20, 15]


def test_every_action_has_its_key_in_view(start):
    screen = Hands(start("conquest", "goto 1 round-1").campaign).screen
    for hint in ("x Special tax", "m Land move", "f Naval move", "d Land battle", "w Senate vote"):
        assert hint in screen


def offered(game):
    return [offer.procedure for offer in game.table.rules.offers(game.table)]


def test_a_player_is_offered_only_what_it_can_do(start):
    game = start("conquest", "goto 1 round-1", players=2)
    assert {"card", "city", "influence"} <= set(offered(game))
    assert "use" not in offered(game)
    game.do("card cost=75 kind=multi-use")
    assert not {"card", "city", "influence"} & set(offered(game))
    assert "use" in offered(game)
    game.do("pass")
    assert ("card" in offered(game), "use" in offered(game)) == (True, False)


def test_the_clean_up_has_nothing_to_do_until_a_card_is_taken(start):
    game = start("conquest", "goto 1 close.tidy", players=2)
    assert game.table.rules.is_idle(game.table)
    game.do("goto 1 round-1", "card cost=0", "goto 1 close.tidy")
    assert not game.table.rules.is_idle(game.table)


def test_a_retreat_is_given_by_name(start):
    game = start("conquest", "goto 1 round-1", players=2)
    hands = Hands(game.campaign)
    press(hands, "bl4⏎4⏎ibb⏎ibb⏎")
    assert "[no]  blue  red" in hands.screen
    press(hands, "r⏎")
    assert column(game, "chaos") == [2, 0]


def test_a_bare_command_opens_the_form_that_it_needs(start):
    game = start("conquest", players=3)
    press(Hands(game.campaign), ":order⏎g r b⏎")
    assert game.table.order == ["green", "red", "blue"]


def test_a_misspelt_province_is_named_whole(start):
    hands = Hands(start("conquest", "goto 1 placement").campaign)
    press(hands, "⏎itlia⏎")
    assert 'no province "itlia". Did you mean italia' in hands.screen


def test_one_key_has_a_row_for_each_province_and_the_other_takes_a_name(start):
    game = start("conquest", "place by=red province=asia")
    hands = Hands(game.campaign)
    press(hands, "Y10 5⏎")
    assert game["red", "province-vp"] == 10
    press(hands, "yasia⏎15⏎")
    assert game["red", "province-vp"] == 15
