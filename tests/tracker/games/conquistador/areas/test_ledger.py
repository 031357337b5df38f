"""The ledger of areas: settlements, ports, control and the end of the game."""

import pytest

from tests.support.driving import Hands
from tracker.errors import Refusal
from tracker.games.conquistador.state import SCORED_BY_LEDGER
from tracker.views import summary

GAME = "conquistador"
SETTLED = "sheet by=england area=east-coast has=c4 settlements=2 port=yes"
UNKNOWN = "sheet by=england area=east-coast has=c15"
RICH_FRANCE = "france treasury =300"  # 20 points ahead, but for control
CHARTS = (
    "cells table=resources row=1 values=2",
    "cells table=areas row=east-coast column=Natives values=0,2,no",
)
ALLIED = (
    "cells table=areas row=great-lakes column=Natives values=4,2,no",
    "sheet by=france area=great-lakes has=allies:4",
    "france colonist =1",  # its port, which is in no area
)


def two(start, *commands):
    return start(GAME, *commands, players=2)


@pytest.mark.parametrize(
    ("change", "areas"),
    [
        ("note nothing", 1),
        ("sheet by=england area=east-coast has=c3", 1),
        ("sheet by=england area=east-coast has=c2", 0),
        ("sheet by=england area=east-coast settlements=1", 0),
        ("sheet by=england area=east-coast port=no", 0),
        ("sheet by=france area=east-coast has=c4 settlements=1 port=no", 1),  # exactly half
        ("sheet by=france area=east-coast has=c5 settlements=1 port=no", 0),
        ("sheet by=france area=east-coast has=c1 port=yes", 0),
        ("sheet by=france area=east-coast has=s1", 0),
        ("control area=east-coast by=none", 0),
        ("control area=east-coast by=england", 1),
        ("england areas =0", 0),
        ("england areas =3", 3),
    ],
)
def test_the_conditions_of_control(start, change, areas):
    game = two(start, SETTLED, change, "end")
    assert (game["england", "areas"], game["england", "score"]) == (areas, 595 + 150 * areas)
    assert game.shown["winner"] == ["england"]


@pytest.mark.parametrize(("soldiers", "areas"), [(2, 0), (3, 1)])
def test_control_needs_three_quarters_of_the_soldiers(start, soldiers, areas):
    game = two(start, SETTLED, "sheet by=france area=east-coast has=s1")
    game.do(f"sheet by=england area=east-coast has=s{soldiers}")
    assert game["england", "areas"] == areas


def test_a_port_on_newfoundland_counts_for_maritime(start):
    game = two(start, "sheet by=france area=maritime has=c2 settlements=1 port=no")
    entry = game.do("sheet by=france area=newfoundland has=c1")
    assert game["france", "areas"] == 1
    assert "France now controls Maritime" in entry.text


def test_a_free_spanish_town_prevents_control(start):
    game = two(start, "sheet by=england area=panama has=c4 settlements=2 port=yes", "end")
    assert (game["england", "areas"], game.shown["winner"]) == (0, ["england"])


def test_an_area_with_no_coast_needs_no_port_and_is_not_shared(start):
    game = two(start, "sheet by=france area=midwest-plateau has=c3 settlements=2 port=no")
    assert game["france", "areas"] == 0
    game.do("sheet by=france area=midwest-plateau coast=no")
    assert game["france", "areas"] == 1
    game.do("sheet by=england area=midwest-plateau has=c3 settlements=2")
    assert (game["england", "areas"], game["france", "areas"]) == (0, 0)


def test_furs_give_control_until_a_settler_meets_the_conditions(start):
    game = two(start, *ALLIED, "post by=france area=great-lakes")
    assert game["france", "areas"] == 1
    game.do("sheet by=england area=great-lakes has=c3 settlements=2 coast=no")
    assert (game["england", "areas"], game["france", "areas"]) == (1, 0)


def test_a_landing_and_two_stacks_settle_control(start):
    game = two(
        start,
        RICH_FRANCE,
        "england colonist =15",
        "move by=england from=ships to=east-coast units=colonist:15",
        "attritions england-east-coast=1/1 england-east-coast-2=1/1",
        "end",
    )
    assert (game["england", "areas"], game.shown["winner"]) == (1, ["england"])


def test_land_attrition_offers_a_row_for_each_known_settlement(start):
    game = two(start, SETTLED, "next to land.attrition")
    hands = Hands(game.campaign)
    hands.type("<enter>")
    assert "England, East Coast 2" in hands.screen


def test_a_stack_may_be_only_soldiers(start):
    game = two(
        start,
        "sheet by=england area=east-coast has=c4+s1 port=yes",
        "attritions england-east-coast=1/1 england-east-coast-2=1/1",
        "end",
    )
    assert game.shown["winner"] == []


def test_a_nation_that_leaves_and_returns_has_no_old_port(start):
    game = two(start, SETTLED, "sheet by=england area=east-coast has=c0", UNKNOWN)
    assert game["england", "areas"] == 0


@pytest.mark.parametrize(
    ("answer", "winner"),
    [
        ("control area=east-coast by=england", "england"),
        ("control area=east-coast by=none", "france"),
        ("england areas =1", "england"),
        ("england areas =0", "france"),
        ("sheet by=england area=east-coast settlements=2 port=yes", "england"),
        ("sheet by=england area=east-coast settlements=1", "france"),
    ],
)
def test_the_winner_waits_for_an_area_in_doubt(start, answer, winner):
    game = two(start, RICH_FRANCE, UNKNOWN, "end")
    assert (game.shown["finished"], game.shown["winner"]) == (True, [])
    assert list(game.shown["owed"]) == ["control-east-coast"]
    game.do(answer)
    assert (game.shown["winner"], game.shown["owed"]) == ([winner], {})
    game.do("undo")
    assert game.shown["winner"] == []
    assert two(start, RICH_FRANCE, UNKNOWN, answer, "end").shown["winner"] == [winner]


def test_an_area_counted_by_hand_is_not_counted_again(start):
    game = two(start, UNKNOWN, "england areas =1", SETTLED)
    assert game["england", "areas"] == 1
    game.do("sheet by=england area=guiana has=c3 settlements=2 port=yes")
    assert game["england", "areas"] == 2


def test_control_goes_back_to_the_ledger(start):
    game = two(start, SETTLED, "control area=east-coast by=france")
    assert (game["england", "areas"], game["france", "areas"]) == (0, 1)
    game.do("control area=east-coast by=ledger")
    assert (game["england", "areas"], game["france", "areas"]) == (1, 0)


def test_a_correction_changes_control_and_the_winner(start):
    game = two(start, RICH_FRANCE, SETTLED, "end")
    game.do("amend 2 " + SETTLED.replace("settlements=2", "settlements=1"))
    assert (game["england", "areas"], game.shown["winner"]) == (0, ["france"])


def test_playing_on_drops_the_question(start):
    game = two(start, UNKNOWN, "end", "goto 2")
    assert (game.shown["finished"], game.shown["owed"]) == (False, {})


def test_a_game_that_ended_before_the_ledger_keeps_its_result(start):
    table = two(start, RICH_FRANCE, UNKNOWN).table.scratch()
    table.finish(["france"], "the highest score, 615", by_score=True)
    table.rules.rescore(table)
    assert summary.winners(table) == ["france"]
    assert not SCORED_BY_LEDGER.get(table)


@pytest.mark.parametrize(
    ("known", "drawing"),
    [
        ("sheet by=england area=east-coast settlements=2", 10),
        ("attritions england-east-coast=1/1 england-east-coast-2=1/1", 10),
        ("sheet by=england area=east-coast settlements=3", 15),
        ("note nothing", 15),
    ],
)
def test_five_colonists_in_a_hex_draw_resources(start, known, drawing):
    game = two(start, *CHARTS, UNKNOWN, known, "income")
    assert game["england", "treasury"] == 290 + 2 * drawing + 2  # with the fisheries


@pytest.mark.parametrize(
    "inputs", ["has=c2 settlements=3", "has=c2 settlements=0", "has=s1 port=y"]
)
def test_settlements_need_colonists(start, inputs):
    with pytest.raises(Refusal, match="colonist"):
        two(start, f"sheet by=england area=guiana {inputs}")


def test_the_result_screen_asks_first(start):
    game = two(start, RICH_FRANCE, UNKNOWN)
    hands = Hands(game.campaign)
    hands.type(":end<enter>")
    hands.poll()
    assert "No winner yet: first say who controls East Coast" in hands.screen
    assert "Standings so far" in hands.screen
    hands.type("<enter>")
    assert "Say who controls an area" in hands.screen
    hands.type("e<enter>")
    assert "Final standings" in hands.screen
    assert game.shown["winner"] == ["england"]
    assert "England wins" in hands.screen


def test_the_ledger_is_one_key_away_and_changes_a_line(start):
    game = two(start, *CHARTS, "sheet by=england area=east-coast has=c4 settlements=1 port=yes")
    assert "one more settlement in East Coast is 150 VP" in " ".join(summary.notes(game.table))
    hands = Hands(game.campaign)
    hands.type("/")
    assert "4 colonists, 1 settlement, port, yields 8" in hands.screen
    hands.type("<down><enter><down>2<enter>")
    assert game["england", "areas"] == 1
    assert "East Coast: England controls it" in hands.screen
    hands.type("<escape>:control area=east by=france<enter>")
    assert (game["england", "areas"], game["france", "areas"]) == (0, 1)


@pytest.mark.parametrize(
    ("more", "keys"),
    [
        ("note nothing", "O<enter>"),
        ("sheet by=england area=saguenay has=allies:1", "Of<enter><enter>"),
        ("sheet by=france area=east-coast has=allies:1", "Ogr<enter>"),
    ],
)
def test_a_trading_post_takes_at_most_seven_keys(start, more, keys):
    game = two(start, *ALLIED, more, "next to planning")
    hands = Hands(game.campaign)
    assert "O Trading post" in hands.screen
    assert hands.type(keys) <= 7
    assert (game["france", "area-posts:great-lakes"], game["france", "trading-post"]) == (1, 1)


def test_a_large_window_shows_every_nation_in_every_area(start):
    areas = ["northwest", "saguenay", "maritime", "northumbega", "east-coast", "bahamas"]
    areas += ["puerto-rico", "lesser-antilles", "guiana", "amazon", "patagonia", "california"]
    nations = ["england", "france", "holland", "denmark"] * 3
    game = start(GAME)
    for count, (nation, area) in enumerate(zip(nations, areas, strict=True), 11):
        game.do(f"sheet by={nation} area={area} has=c{count}+s2 settlements=3 port=yes")
    screen = Hands(game.campaign, size=(140, 40)).screen
    assert [count for count in range(11, 23) if f"{count} colonists" not in screen] == []
    assert "Patagonia: Holland controls it" in screen
