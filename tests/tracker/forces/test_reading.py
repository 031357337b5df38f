"""A force is read as it was meant, in every game and by every route."""

import pytest

from tracker.catalog import standalone
from tracker.errors import Refusal
from tracker.forces.writing import UNCOUNTED, listed

ARMY = "virgin-queen", "field", "attacker"
NAVY = "virgin-queen", "naval", "attacker"
LEGION = "conquest", "land", "attacker"
RECRUITS = "conquest", "recruit", "units"
GENERALS = "maria", "battle", "attacker"
WARES = "conquistador", "buy", "units"


def typed_in(place, text, others=""):
    """The line of a form that has had this text typed in it."""
    game, procedure, key = place
    table = standalone.bare_table(game)
    call = standalone.read_call(table, procedure, others)
    fields, _ = call.procedure.read(table, {**call.texts, key: text})
    return next(field for field in fields if field.key == key)


@pytest.mark.parametrize(
    ("place", "text", "force"),
    [
        (ARMY, "2 cavalry", {"cavalry": 2}),
        (ARMY, "cavalry 2", {"cavalry": 2}),
        (ARMY, " Cavalry : 2 ", {"cavalry": 2}),
        (ARMY, "3 infantry 2 cavalry", {"infantry": 3, "cavalry": 2}),
        (ARMY, "infantry 3 cavalry 2", {"infantry": 3, "cavalry": 2}),
        (ARMY, "2 cavalry, infantry 3", {"infantry": 3, "cavalry": 2}),
        (ARMY, "2 cavalry leader:3", {"cavalry": 2, "leader": 3}),
        (ARMY, "4 infantry and a leader rated 2", {"infantry": 4, "leader": 2}),
        (ARMY, "1 infantry, 2 extra dice", {"infantry": 1, "extra": 2}),
        (ARMY, "4", {"infantry": 4}),
        (ARMY, "8c2l1", {"infantry": 8, "cavalry": 2, "leader": 1}),
        (ARMY, "8 c2 l", {"infantry": 8, "cavalry": 2, "leader": 1}),
        (ARMY, "4l1", {"infantry": 4, "leader": 1}),
        (ARMY, "2c", {"cavalry": 2}),
        (ARMY, "4c 1l", {"cavalry": 4, "leader": 1}),
        (NAVY, "3r", {"race-built": 3}),
        (NAVY, "3 race-built galleons and a galley", {"race-built": 3, "galley": 1}),
        (NAVY, "2 galleys, 1 galleon", {"galley": 2, "galleon": 1}),
        (NAVY, "a g2", {"armada": 1, "galley": 2}),
        (LEGION, "8i2c1l", {"infantry": 8, "cavalry": 2, "leader": 1}),
        (LEGION, "2c8i", {"infantry": 8, "cavalry": 2}),
        (RECRUITS, "3c1", {"infantry": 3, "cavalry": 1}),
        (RECRUITS, "1 galley", {"galley": 1}),
        (RECRUITS, "3 generals", {"general": 3}),
        (
            RECRUITS,
            "2 catapults, 1 galley and a general",
            {"catapult": 2, "galley": 1, "general": 1},
        ),
        (WARES, "c3s3", {"colonist": 3, "soldier": 3}),
        (WARES, "k2s1b6", {"carrack": 2, "soldier": 1, "bound": 6}),
        (WARES, "2 trading posts 3 missionaries", {"trading-post": 2, "missionary": 3}),
        (WARES, "2 carracks 1 buccaneer carrack", {"carrack": 2, "buccaneer-carrack": 1}),
        (GENERALS, "fr3sc1", {"friedrich": 3, "schwerin": 1}),
        (GENERALS, "Friedrich 3 and Schwerin 1", {"friedrich": 3, "schwerin": 1}),
        (GENERALS, "3 Friedrich, 1 Schwerin", {"friedrich": 3, "schwerin": 1}),
        (GENERALS, "George II 4", {"george": 4}),
        (GENERALS, "frsc", {"friedrich": UNCOUNTED, "schwerin": UNCOUNTED}),
    ],
)
def test_a_number_belongs_to_the_name_beside_it(place, text, force):
    field = typed_in(place, text)
    assert field.value == force
    assert typed_in(place, field.reading).value == force
    assert typed_in(place, field.field.write(force)).value == force


@pytest.mark.parametrize(
    ("place", "text", "message"),
    [
        (
            LEGION,
            "4c1l",
            'Type "4 cavalry and 1 leader" if you mean 4c + 1l, '
            'or "4 infantry, 1 cavalry and 1 leader" if you mean 4 + c1 + l.',
        ),
        (
            ARMY,
            "4l",
            'Type "a leader rated 4" if you mean 4l, '
            'or "4 infantry and a leader rated 1" if you mean 4 + l.',
        ),
        (
            RECRUITS,
            "general 2 cavalry",
            'Type "1 general and 2 cavalry" if you mean general + 2 cavalry, '
            'or "2 generals and 1 cavalry" if you mean general 2 + cavalry.',
        ),
    ],
)
def test_what_has_two_readings_is_refused_with_both(place, text, message):
    assert str(typed_in(place, text).problem) == message
    for reading in message.split('"')[1::2]:
        assert "if you mean" not in str(typed_in(place, reading).problem)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 elephants", 'no kind of unit "elephants"'),
        ("1.5 cavalry", "cannot be read"),
        ("cavalry -1", "0 or more"),
        ("61 cavalry", "0 to 60"),
        ("2 cavalry, 1 cavalry", "twice"),
        (" , ", "cannot be read"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert cause in str(typed_in(ARMY, text).problem)


@pytest.mark.parametrize(
    ("place", "others", "force"),
    [
        (("conquistador", "uprising-losses", "loses"), "", {"colonist": 2}),
        (("conquistador", "attrition", "loses"), "", {"colonist": 2}),
        (("conquistador", "losses", "loses"), "", {"colonist": 2}),
        (("conquistador", "land", "attacker-loses"), "attacker=s3", {"soldier": 2}),
        (("conquistador", "naval", "attacker-loses"), "attacker=k3", {"carrack": 2}),
        (GENERALS, "", None),
    ],
)
def test_a_number_alone_is_a_kind_that_can_be_there_or_is_refused(place, others, force):
    field = typed_in(place, "2", others)
    assert field.value == force
    assert force or "does not say which" in str(field.problem)


@pytest.mark.parametrize(
    ("typed", "same"), [("1 galley", "galley:1"), ("2 catapults", "catapult:2")]
)
def test_an_entry_keeps_a_force_spelt_out(start, typed, same):
    game = start("conquest", "next to round-1", players=4)
    assert game.do(f'recruit units="{typed}"').inputs["units"] == same


def test_only_the_ottoman_means_corsairs_by_a_number_alone(start):
    game = start("virgin-queen")
    battle = "attacker=2 defender=g1 where=atlantic attacker-hits=0 defender-hits=0"
    assert game.do(f"naval by=ottoman against=spain {battle}").inputs["attacker"] == "corsair:2"
    with pytest.raises(Refusal, match=r"England has no corsairs.*2 galleons"):
        game.do(f"naval by=england against=spain {battle}")


def test_three_cavalry_roll_three_dice(cli):
    forces = "attacker=3 cavalry", "defender=infantry:2", "attacker-hits=0", "defender-hits=0"
    assert cli("resolve virgin-queen field --json", *forces).json["attacker_dice"] == 3  # RB 14


def test_a_remark_in_a_name_is_not_matched(start):
    game = start("maria")
    with pytest.raises(Refusal, match='no land "prag"'):
        game.do("fortress by=france land=prag")
    assert game.do("fortress by=france land=neth").inputs["land"] == "netherlands"


@pytest.mark.parametrize("key", ["y", "n"])
def test_yes_and_no_take_one_letter(key):
    field = typed_in(("conquistador", "land", "invasion"), key)
    assert field.value is (key == "y")


def test_a_force_is_put_in_good_english():
    force = {"general": 3, "catapult": 1, "infantry": 2, "missionary": 2, "galley": 0}
    assert listed(force, {}) == "3 generals, 1 catapult, 2 infantry and 2 missionaries"
