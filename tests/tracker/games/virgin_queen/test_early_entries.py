"""What is entered before its card counts once. The expected values are model-labelled."""

import pytest

from tracker.games.virgin_queen import state

QUEEN = "virgin-queen"
LENT = "conversion named=lent rolls=4,4,2,2,2,2,2 flipped=3"
DUTCH_REBELLION = "rebellion in=netherlands cp=5 units=0"
NAVIGATION = "navigation by=england rating=2 rolls=6,6"


@pytest.fixture(params=["named", "unnamed"])
def at(start, request):
    """`at("england")` is a campaign in that power's impulse, at either kind of table."""

    def at(power, *commands):
        game = start(QUEEN, "goto 4 action", options={"cards": request.param})
        game.do("spain hand =5", "england hand =5", "play card=21", f"impulse to={power}")
        game.do("play card=23", f"impulse to={power}", *commands)
        return game

    return at


def forms_to_do(game):
    return [item.procedure for item in game.table.owed().values()]


@pytest.mark.parametrize(
    ("power", "early", "card"),
    [
        ("protestant", [LENT], ["play card=54e"]),
        ("ottoman", [LENT], ["play card=54e"]),
        ("protestant", ["conversion extra=3 rolls=4,4,2,2,2,2,2,6 flipped=3"], ["play card=54e"]),
        ("england", [DUTCH_REBELLION], ["play card=69e", "event card=69 choice=rebel"]),
        ("england", [DUTCH_REBELLION], ["event card=69 choice=rebel"]),
        ("france", ["sponsor kind=painter rating=2 cp=3"], ["play card=48e"]),
        ("france", ["fleet-zone rolls=3"], ["play card=38"]),
        ("france", ["cipher-key by=france on=spain"], ["play card=91e"]),
    ],
)
def test_a_roll_before_its_card_is_not_asked_for_again(at, power, early, card):
    assert forms_to_do(at(power, *card))
    game = at(power)
    number = game.do(*early).id
    assert f"Entry {number} is taken as" in game.do(*card).warnings[0]
    assert forms_to_do(game) == []


@pytest.mark.parametrize(
    ("early", "card", "power", "track", "value"),
    [
        (
            "protestant spaces +3",
            ["play card=79e", "event card=79"],
            "protestant",
            "spaces",
            18 + 3,
        ),
        (
            "protestant spaces +1",
            ["play card=79e", "event card=79"],
            "protestant",
            "spaces",
            18 + 1 + 3,
        ),
        ("england cards +1", ["play card=29e"], "england", "cards", 1),
        ("spain hand -1", ["event card=71 choice=take target=spain"], "spain", "hand", 4),
        ("spain vp +2", ["play card=83", "event card=83 count=15"], "spain", "vp", 17 + 2),
        (
            "award by=spain for=other vp=2",
            ["play card=83", "event card=83 count=15"],
            *("spain", "bonus", 2),
        ),
        (
            "influence minor=scotland points=4",
            ["play card=60e", "event card=60 choice=influence"],
            *("england", "influence:scotland", 4),
        ),
    ],
)
def test_a_change_before_its_card_is_made_once(at, early, card, power, track, value):
    assert at("england", early, *card)[power, track] == value


def test_each_early_entry_stands_for_one_roll(at):
    game = at("protestant", DUTCH_REBELLION, "home-card card=32e", "event card=32 choice=france")
    assert [item.inputs["in"] for item in game.table.owed().values()] == ["france"]


def test_another_event_s_conversion_is_not_this_one_s(at):
    assert forms_to_do(at("protestant", LENT, "play card=47e")) == ["conversion"]


def test_a_roll_for_status_before_its_card_still_leads_to_the_rest_of_the_event(at):
    game = at("england", "minor-status minor=scotland rolls=6,1,1", "play card=74")
    assert (state.MARY.get(game.table), forms_to_do(game)) == ("captured", [])


@pytest.mark.parametrize(
    ("cards", "impulse"),
    [
        ("named", ["play card=21", DUTCH_REBELLION]),
        ("named", ["play card=69e", "event card=69 choice=rebel", DUTCH_REBELLION]),
        ("unnamed", [DUTCH_REBELLION, "play"]),
        ("unnamed", [DUTCH_REBELLION, "next"]),
    ],
)
def test_the_last_impulse_s_rebellion_is_not_the_next_card_s(start, cards, impulse):
    game = start(QUEEN, "goto 4 action", "impulse to=protestant", options={"cards": cards})
    game.do(*impulse, "impulse to=protestant", "home-card card=32e", "event card=32 choice=rebel")
    assert forms_to_do(game) == ["rebellion"]


def test_removing_the_early_roll_has_the_card_ask_for_it(at):
    game = at("protestant")
    early = game.do(LENT)
    game.do("play card=54e", f"void {early.id}")
    assert (game["protestant", "spaces"], forms_to_do(game)) == (18, ["conversion"])


@pytest.mark.parametrize("own_card", [[], ["play card=22"]])
def test_a_roll_before_its_response_card_is_not_asked_for_again(at, own_card):
    storms = ["response by=spain card=15", "event card=15 choice=navigate"]
    assert forms_to_do(at("england", *own_card, *storms)) == ["navigation"]
    assert forms_to_do(at("england", *own_card, NAVIGATION, *storms)) == []


def test_a_response_leaves_other_early_entries_to_their_own_card(at):
    game = at("protestant", LENT, "response by=spain card=8", "play card=54e")
    assert forms_to_do(game) == []


def test_a_rebellion_at_a_key_is_one_in_its_area(at):
    game = at("england", "rebellion in=antwerp cp=5 units=0", "event card=69 choice=rebel")
    assert forms_to_do(game) == []
