"""What cards' events do. The expected values are model-labelled, from the cards and the FAQ."""

import random
from contextlib import suppress

import pytest

from tests.support.randomplay import random_call
from tracker.errors import Refusal, Repeat
from tracker.games.virgin_queen import state
from tracker.games.virgin_queen.cards import conditions
from tracker.games.virgin_queen.cards.deck import CARDS, OWNERS
from tracker.games.virgin_queen.cards.effects import EFFECTS
from tracker.games.virgin_queen.cards.event_data import every_card
from tracker.rules.general import procedures
from tracker.rules.procedure import by_any_id

QUEEN = "virgin-queen"
NAMED = {"cards": "named", "hands": "yes"}


@pytest.fixture
def at(start):
    """`at("england", turn=3)` is a campaign in that power's impulse, with 5 cards in each hand."""

    def at(power, *commands, turn=4, **choices):
        game = start(QUEEN, f"goto {turn} action", options=NAMED, **choices)
        hands = [f"{each} hand =5" for each in game.table.factions]
        game.do(*hands, f"impulse to={power}", *commands)
        return game

    return at


def to_dos(game):
    return [(item.procedure, dict(item.inputs)) for item in game.table.owed().values()]


def every_track(game, track):
    return [game[power, track] for power in game.table.factions]


def every_step():
    for number, card in every_card().items():
        for part, event in enumerate(card.parts, 1):
            for choice, option in (event.options or {"": None}).items():
                yield number, part, choice, [event, option] if option else [event]


def test_the_file_uses_only_effects_and_conditions_that_exist(at):
    play = conditions.Play(at("spain").table, "1", "spain", "france")
    for _, _, _, steps in every_step():
        for step in steps:
            assert {each.do for each in step.effects} <= EFFECTS.keys()
            tests = [*step.when, *step.needs, *(x for each in step.effects for x in each.when)]
            for text in (one for each in tests for one in each.split(" or ")):
                assert conditions.is_true(play, text) in (True, False)
            for text in (one for each in step.needs for one in each.split(" or ")):
                assert conditions.in_words(play, text), text


def test_every_choice_of_every_event_can_be_carried_out_and_its_forms_take_their_inputs(at):
    whole = at("spain", "betroth groom=henry bride=anna").table
    known = by_any_id(procedures(whole).values())
    carried_out = 0
    for number, part, choice, steps in every_step():
        if not CARDS.is_in_play(whole, number):
            continue
        for by in [OWNERS[number]] if number in OWNERS else ["england", "ottoman"]:
            table = whole.scratch()
            texts = {"card": number, "by": by, "part": str(part), "choice": choice}
            texts["as"] = "response" if getattr(steps[-1], "as_", "") == "response" else "event"
            answers = {"target": "holy-roman", "count": "1", "spread": "venice:1", "roll": "3"}
            if by == "holy-roman":
                answers["target"] = "france"
            for name, text in answers.items():
                if any(getattr(step, name) for step in steps):
                    texts["rolls" if name == "roll" else name] = text
            if not conditions.holds(conditions.Play(table, number, by), steps[-1].when):
                continue
            known["event"].run(table, texts)
            carried_out += 1
            for item in table.owed().values():
                form = known[item.procedure]
                fields, _ = form.read(table, item.inputs)
                assert [str(x.problem) for x in fields if x.problem] == [], (number, choice)
                assert item.inputs.keys() <= form.keys(table).keys(), (number, choice)
    assert carried_out > 200


@pytest.mark.parametrize(
    ("card", "count", "gains"),
    [
        (83, 0, [0, 0, 0, 0, 0, 3]),
        (83, 7, [0, 0, 1, 0, 0, 2]),
        (83, 8, [0, 1, 1, 0, 0, 1]),
        (83, 19, [0, 2, 0, 0, 0, 0]),
        (83, 20, [0, 3, 0, 0, 0, 0]),
        (100, 2, [0, -1, 1, 0, 0, 0]),
        (100, 3, [0, 0, 1, 0, 0, 0]),
        (100, 6, [0, 0, 0, 0, 0, 0]),
        (100, 7, [0, 1, 0, 0, 0, 0]),
        (100, 15, [0, 2, -1, 0, 0, 0]),
        (100, 30, [0, 3, -2, 0, 0, 0]),
    ],
)
def test_the_two_charts_pay_once(at, card, count, gains):
    game = at("ottoman", f"play card={card}", f"event card={card} count={count}")
    assert every_track(game, "bonus") == gains
    assert not to_dos(game)
    with pytest.raises(Repeat):
        game.do(f"event card={card} count={count}")


def test_a_corrected_chart_value_is_the_one_that_is_paid(at):
    game = at("ottoman", "cells table=dutch-revolt row=12-19 column=spain values=1")
    game.do("play card=83", "event card=83 count=15")
    assert game["spain", "bonus"] == 1


def test_an_event_that_was_entered_before_its_card_is_not_paid_again(at):
    game = at("ottoman", "event card=83 count=15", "play card=83")
    assert (game["spain", "bonus"], to_dos(game)) == (2, [])
    game = at("ottoman", "ruler name=selim", "play card=6", turn=2)
    assert (game["ottoman", "ruler-cards"], game["ottoman", "hand"]) == (1, 4)


@pytest.mark.parametrize(
    ("rolls", "mary"), [("6,1,1", "captured"), ("1,1,6", "captured"), ("2,2,1", "free")]
)
def test_scottish_lords_rebel_gives_edinburgh_1_and_may_capture_mary(at, rolls, mary):
    game = at("england", turn=2)
    assert game.do("play card=74").text == "England plays Scottish Lords Rebel (2 CP) as an event"
    assert to_dos(game) == [("minor-status", {"minor": "scotland", "bonus": "france:1"})]
    game.do(f"minor-status minor=scotland bonus=france:1 rolls={rolls}")
    assert (state.MARY.get(game.table), to_dos(game)) == (mary, [])


def test_the_papacys_ally_chooses_after_the_roll(at):
    game = at("england", "play card=5", "minor-status minor=papacy rolls=1,6,1")
    assert to_dos(game) == [("event", {"card": "5", "by": "france", "part": "2"})]
    game.do("event card=5 choice=excommunicate")
    assert state.EXCOMMUNICATED.get(game.table)
    assert not to_dos(game)


def test_papal_bull_is_ignored_once_the_papacy_has_rolled(at):
    game = at("england", "minor-status minor=papacy rolls=6,1,1", "play card=21", "play card=5")
    assert not to_dos(game)
    assert state.CARD_CP.get(game.table) == 2


def test_murad_opens_the_ottomans_roll_only_if_it_has_no_player(at):
    assert to_dos(at("spain", "play card=85")) == []
    game = at("spain", "play card=85", players=4)
    assert to_dos(game) == [("minor-status", {"minor": "ottoman"})]
    assert game["ottoman", "admin"] == 1


def test_a_foreign_wars_card_stays_out_until_the_polish_election_ends_it(at):
    game = at("spain", "play card=72e", "foreign-war by=holy-roman enemy=5")
    assert CARDS.place(game.table, "72") == "table"
    game.do("play card=86", "event card=86 choice=france")
    assert (game["holy-roman", "bonus"], game["france", "bonus"]) == (1, 2)
    assert [CARDS.place(game.table, card) for card in ("72", "86")] == ["discards", "removed"]
    game.do("next")
    assert not to_dos(game)


def test_muscovy_gives_england_a_card_in_two_deals(at):
    plain = at("england", "play card=29", turn=1)
    game = at("england", "play card=29e", turn=1)
    for extra in (1, 2, 2):
        for each in (plain, game):
            each.do("next turn", "next stage")
        assert game["england", "hand"] - plain["england", "hand"] == extra


@pytest.mark.parametrize(
    ("answers", "hands"),
    [
        ("card=71 choice=take target=spain", [5, 4, 5, 5, 5, 5]),
        ("card=71 choice=discard target=spain", [5, 4, 4, 5, 5, 5]),
        ("card=22 choice=draw", [5, 5, 6, 5, 5, 5]),
        ("card=68 choice=give target=france", [5, 5, 4, 6, 5, 5]),
        ("card=69 choice=tax", [5, 6, 4, 5, 5, 4]),
    ],
)
def test_events_move_counted_hands(at, answers, hands):
    game = at("england", f"play {answers.split()[0]}e", f"event {answers}")
    assert every_track(game, "hand") == hands


def test_a_sick_ruler_misses_one_impulse(at):
    game = at("spain", "play card=30e", "event card=30 choice=skip target=england", "next")
    assert game.table.active == ["france"]
    game.do("impulse to=spain", "play card=21", "next")
    assert game.table.active == ["england"]


def test_holy_league_shares_out_influence_and_opens_two_rolls(at):
    game = at("spain", "award by=ottoman for=other vp=2", "play card=24e")
    with pytest.raises(Refusal, match="4 points at most"):
        game.do('event card=24 spread="venice 5"')
    assert not game.do('event card=24 spread="venice 3, papacy 1"').warnings
    assert (game["spain", "influence:venice"], game["spain", "influence:papacy"]) == (3, 2)
    assert [form for form, _ in to_dos(game)] == ["minor-status"] * 2


def test_an_unmet_condition_is_warned_of(at):
    entry = at("spain", "play card=78e").do("event card=78")
    assert list(entry.warnings) == ["Rising of the North has this event only if Mary is captured."]


def test_the_grand_tour_clears_unrest_and_gives_france_two_choices(at):
    game = at("spain", "key name=rouen unrest=yes", "play card=63", "impulse to=spain")
    game.do("play card=53e", "event card=53 count=1")
    assert (game["france", "unrest"], game["protestant", "spaces"]) == (0, 19)
    game.do("event card=53 by=france part=2 choice=nostradamus")
    game.do("event card=53 by=france part=3 choice=give target=england")
    assert (game["france", "hand"], game["england", "hand"]) == (5, 6)
    assert (CARDS.place(game.table, "63"), to_dos(game)) == ("deck", [])


def test_jesuits_come_from_spains_card_or_from_the_college(at):
    game = at("spain", "jesuit waiting=1", "play card=93e", "event card=93")
    game.do("play card=94e", "event card=94 count=0")
    table = game.table
    assert (state.JESUITS.get(table), state.JESUITS_WAITING.get(table)) == (2, 0)
    assert (state.DOUAI.get(table), game["protestant", "spaces"]) == (True, 17)


def test_card_64_stops_a_scientist_who_still_counts(at):
    game = at("england", "sponsor kind=scientist rating=2 cp=3", "play card=64e")
    game.do("event card=64 target=england")
    assert (state.SPONSORED.all(game.table), game["england", "scientists"]) == ({}, 1)


def test_selim_succeeds_in_the_second_winter_if_his_card_was_not_played(at):
    game = at("ottoman", "next turn", turn=2)
    assert state.RULER.get(game.table, "ottoman") == "selim"
    assert CARDS.place(game.table, "6") == "removed"


def test_vp_that_were_awarded_by_hand_are_not_paid_again_by_the_card(at):
    game = at("ottoman", "award by=protestant for=dutch-revolt vp=2", "play card=83")
    game.do("event card=83 count=5")
    assert (game["protestant", "bonus"], game["england", "bonus"]) == (2, 1)
    with pytest.raises(Repeat):
        game.do("award by=england for=dutch-revolt vp=1")


def test_the_draw_phase_says_which_cards_enter(start):
    game = start(QUEEN, "goto 3 draw.deck")
    assert game.campaign.rules.advice(game.table)[:3] == [
        "Shuffle in cards 82-98.",
        "France takes The Black Queen (80).",
        "England takes Walsingham (81).",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "players"), [("tournament", 6), ("campaign", 4), ("tutorial", 2)]
)
def test_random_named_cards_with_their_forms_replay_to_the_same_table(start, scenario, players):
    rng = random.Random(players)
    game = start(QUEEN, "next to action", scenario=scenario, players=players, options=NAMED)
    first = game.do("note Play begins")
    played = 0
    for card in rng.sample(list(CARDS.names(game.table)), 30):
        with suppress(Refusal):
            game.do(f"play card={card}e")
            played += 1
        for _ in range(6):
            known = by_any_id(procedures(game.table).values())
            to_do = [item for key, item in game.table.owed().items() if key.startswith("card-")]
            if to_do and to_do[0].procedure in known:
                form = known[to_do[0].procedure]
                with suppress(Refusal):
                    game.do(random_call(form, game.table, rng, to_do[0].inputs))
    assert played > 15
    before = game.shown
    game.do(f"insert {first.id} protestant cards +1" if players > 2 else "note No change")
    after = game.shown
    for each in (before, after):
        each["tracks"].get("protestant", {}).pop("cards", None)
    for part in ("tracks", "decks", "owed", "active"):
        assert after[part] == before[part]


@pytest.mark.parametrize(
    ("commands", "englands"),
    [
        ([], 0),  # SB p. 7 puts no marker on Portugal
        (["play card=82"], 1),
        (["england influence portugal +1", "play card=82"], 1),
        (["play card=82", "influence by=england minor=portugal points=2"], 3),
        (["influence by=england minor=portugal points=2"], 3),
        (["minor-status minor=portugal rolls=1,1,1"], 1),
    ],
)
def test_england_gets_its_1_influence_as_portugal_enters(at, commands, englands):
    assert at("spain", *commands)["england", "influence:portugal"] == englands


def test_portugal_is_warned_of_only_before_its_card(at):
    buy = "influence by=spain minor=portugal"
    assert "only with Death of King Sebastian" in at("spain").do(buy).warnings[0]
    assert not at("spain", "play card=82").do(buy).warnings
