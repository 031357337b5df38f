"""`games check` on the keys of format 2."""

import re

import pytest

from data import loader

# In a template: what is right, a slip for it, and what is then said on that line.
SLIPS = {
    "ember-crown": [
        ('times = 2 }, "glory"]', 'times = 2 }, "glroy"]', "Did you mean glory"),
        ('times = 2 }, "glory"]', 'times = 2 }, "vp"]', "is worked out from itself: vp needs vp"),
        ('table = "cards" }', 'table = "card" }', "Did you mean cards"),
        ('table = "cards" }', 'table = "cards", column = "king" }', 'no column "king"'),
        ('"3-5" = [3, 3, 2]', '"4-5" = [3, 3, 2]', "should start at 3"),
        ('"3-5" = [3, 3, 2]', '"3-5" = [3, "x", 2]', "is not a number, and a sum reads it"),
        ("per = 3,", "per = 0,", "it should be at least 1"),
        ('show = "pips"', "secret = true", "a track of the table cannot have this"),
        ('show = "bar"', "start = 4", "a track with a sum cannot have this"),
        ('show = "bar"', 'columns = ["a"]', "there is no such key here"),
        ('show = "bar"', "turns = 4", "put it above the first [heading]"),
        ('main = "towns"', 'main = "unrest"', "since it belongs to the table"),
        ('default = "crown"', 'default = "king"', 'no faction "king"'),
        ('goes = "until-all-pass"', 'goes = "until-pass"', '"until-all-pass"'),
        ('add = "draw" }', 'add = "drew" }', "Did you mean draw"),
        ('"hand", add = "draw"', '"draw", add = 1', "is worked out from others"),
        ('"hand", take = 1', '"hand", take = 1, add = 1', 'give one of "add"'),
        ('also = ["field", "siege"]', 'also = ["field", "seige"]', "Did you mean siege"),
        ('cursor = "troops"', 'cursor = "troop"', "Did you mean troops"),
        ('turns = "2+"', 'turns = "2 on"', "is not a turn or a range"),
        ('turns = "2+"', 'turns = "5-6"', "the game ends with turn 4"),
        ('turns = "3+"', 'turns = "3-1"', "is not a turn or a range"),
        ("[battles.siege]", "[battles.next]", "is a command already"),
        ("defending = { soldier", "defending = { soldeir", "Did you mean soldier"),
        ("defender_dice = 1", "shifts = { woods = 1 }", "only a battle that has"),
        ('"unrest", at_least = 7', '"unrest", at_least = 9', "it can never hold"),
        ("{ soldier = 1, gun = 3 }", '["soldier"]', "names with values in braces"),
        ("at_least = 7 }\nchecked", "at_least = 5 }\nchecked", "holds before play has begun"),
        ('"vp", lead = 5', '"vp"', 'it needs "at_least"'),
        ('"vp", lead = 5', '"unrest", lead = 5', "since it belongs to the table"),
        ('"vp", lead = 5', '"vp", led = 5', "Did you mean lead"),
    ],
    "seven-rivers": [
        ("gorse = 8 }", "grose = 8 }", "Did you mean gorse"),
        ('order = "gold"', 'order = "glod"', "Did you mean gold"),
        ('ties = "gold"', 'ties = "silver"', 'no track "silver"'),
        ('factions = ["dune"]', 'factions = ["dnue"]', "Did you mean dune"),
        ('cursor = "gold"', "pass_is_final = true", 'it needs goes = "until-all-pass"'),
        ('rounds = "all"', 'rounds = "many"', "rounds"),
        ("leaders = { king", "leaders = { chariot", "is a unit too"),
    ],
    "frost-ridge": [
        ('"3-2", "2-1"', '"2-1", "3-2"', "must rise from left to right"),
        ('"4-1", "5-1"', '"4-1", "lots"', "is not a ratio"),
        ('6 = ["EX"', '6 = ["XE"', 'no result "XE"'),
        ('"6+" = ["snow"]', '"6+" = ["sleet"]', 'no choice "sleet"'),
        (", snow = [1] }", " }", 'it has no row "snow"'),
        ('attacker_loses = "all"', 'attacker_loses = "equal"', 'or "half", "all" or "same"'),
        ('default = "blue"', 'default = "draw"', "For no winner, write []"),
        ('table = "combat"', 'table = "combats"', "Did you mean combat"),
        ('"heights", at_least', '"weather", at_least', "since it holds words"),
        ("modifiers = { flank = 1, snow = -1 }", "hit_on = 5", "has no use for this"),
    ],
}


@pytest.mark.parametrize(
    ("name", "right", "slip", "message"),
    [(name, *each) for name, slips in SLIPS.items() for each in slips],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named_with_its_line(put, cli, name, right, slip, message):
    text = loader.template(name)
    line = text[: text.index(right)].count("\n") + 1
    ran = cli("games check", put(text.replace(right, slip, 1)))
    assert ran.status == 2
    assert any(f"line {line}:" in told and message in told for told in ran.err.splitlines()), (
        ran.err
    )


def test_a_key_in_the_wrong_place_is_not_offered_as_its_own_cure(put, small, cli):
    ran = cli("games check", put(small('[[tracks]]\nid = "x"\nname = "X"\ncolumns = ["a"]')))
    assert "columns" not in ran.err.partition("no such key here")[2]


def test_each_circle_of_sums_is_named_once(put, small, cli):
    needs = {"p": "q", "q": "r", "r": "p", "s": "t", "t": "s", "u": "p"}
    tracks = (f'[[tracks]]\nid = "{x}"\nname = "X"\nsum = ["{y}"]\n' for x, y in needs.items())
    ran = cli("games check", put(small("".join(tracks))))
    circles = re.findall(r"line \d+: .*itself: (.*)\.", ran.err)
    assert circles == ["p needs q needs r needs p", "s needs t needs s"]


def test_a_long_chain_of_sums_is_worked_out_once_each(mine):
    tracks = (
        f'[[tracks]]\nid = "t{n}"\nname = "T"\nsum = ["t{n + 1}", "t{n + 1}"]\n' for n in range(60)
    )
    game = mine("".join(tracks) + '[[tracks]]\nid = "t60"\nname = "T"\n', "a t60 +1")
    assert (game["a", "t50"], game["a", "t0"]) == (2**10, 999_999)


def test_factions_that_would_never_play_draw_a_warning(put, cli):
    without_seats = re.sub(r"(?ms)^seats = \[.*?^\]", "", loader.template("seven-rivers"))
    ran = cli("games check", put(without_seats))
    assert (ran.status, ran.out) == (0, "No mistakes, but 1 warning. It adds seven-rivers.\n")
    assert "line 9: players:" in ran.err
    assert "never play: elm, flint, gorse" in ran.err
    made = cli("new seven-rivers g")
    assert (made.status, "never play" in made.err) == (0, True)


@pytest.mark.parametrize(
    ("right", "slip", "message"),
    [
        ('["clay", "gorse"]', '["clay"]', "with 4 players, no seat runs gorse"),
        ('["dune"]', '["dune", "elm"]', '"elm" is in more than one seat'),
        ('"Island", players = [4]', '"Island", players = [3, 4]', "the number of seats is 4"),
        ('turn_name = "Age"', 'turn_labels = ["Bronze"]', "there are 1 for 3 turns"),
        ("\nplayers = [3, 4]", "\nplayers = [3, 4, 5]", "no seats for 5 players"),
    ],
)
def test_what_does_not_add_up_draws_a_warning(put, cli, right, slip, message):
    ran = cli("games check", put(loader.template("seven-rivers").replace(right, slip)))
    assert (ran.status, message in ran.err) == (0, True), ran.err


def test_a_campaign_whose_own_copy_has_a_circle_is_called_damaged(start, cli, templates):
    path = start("ember-crown").campaign.path
    text = path.read_text(encoding="utf-8")
    circular = re.sub(r'("track": ?)"glory"', r'\1"vp"', text, count=1)
    assert circular != text
    path.write_text(circular, encoding="utf-8")
    assert "game description is wrong at tracks.0.sum" in cli("show 'game 1'").err


def test_a_scenario_that_leaves_out_a_seat_or_the_default_winner_draws_warnings(put, small, cli):
    top = """victory = { default = "c" }
scenarios = [{ id = "duel", name = "Duel", last_turn = 2, players = [2], factions = ["a", "b"] }]
seats = [{ id = "x", name = "X", players = 2, factions = ["a", "b"] },
         { id = "y", name = "Y", players = 2, factions = "c" }]"""
    ran = cli(
        "games check",
        put(small('[[stages]]\nid = "s"\nname = "S"\nturns = 1', top).replace("turns = 5", "")),
    )
    assert ran.status == 0
    for told in ('seat "y" has no faction', "without the winner by default", "turn 2 has no step"):
        assert told in ran.err
