import pytest

from tracker.commands import language
from tracker.errors import Refusal
from tracker.forms.procedure_form import ProcedureForm
from tracker.rules import general


@pytest.mark.parametrize(
    "line", ["prussia hand +2", "  PRUSSIA   Hand+2 ", "pru ha + 2", "Prüssia hand =11"]
)
def test_case_accents_spaces_and_prefixes_do_not_matter(start, line):
    assert start("maria", line)["prussia", "hand"] == 9 + 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("frnace pool -1", "Did you mean france"),
        ("france trops +1", "Did you mean troops"),
        ("pr hand +1", "could be prussia"),
        ("france hand +x", 'whole number, not "x"'),
        ("france hand 3", "france hand +1"),
        ("france troops -27", "it is 26, which is 1 short"),
        ("france battle =3", "cannot go above 2"),
        ("france hand +99999999999999999999", "limit"),
        ("saxony side =nuetral", "Did you mean neutral"),
        ("battle atacker=karl:3", "Did you mean attacker"),
        ("battle attacker=karl:3", "Defender"),
        ("battle attacker=karl:3 attacker=traun:3", "twice"),
        ("battle karl", "has no key"),
        ("goto 13", "turns 1 to 12"),
        ("goto 2 lunch", "no step"),
        ("undo", "nothing to undo"),
        ("undo 0", "1 or more"),
        ("note", "needs some text"),
        ("note " + "x" * 2001, "limit is 2,000"),
        ("", "empty"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(start, line, message):
    game = start("maria")
    before = game.campaign.file.path.read_bytes()
    with pytest.raises(Refusal) as refusal:
        game.do(line)
    assert message in str(refusal.value)
    assert game.campaign.file.path.read_bytes() == before


def test_undo_and_redo_are_entries_that_survive_a_restart(start, campaigns):
    game = start("maria", "france hand +1", "france hand +2", "france hand +4", "undo 2")
    again = campaigns.open(game.campaign.name)
    assert again.do("redo").text == "Redid: France hand +2"
    assert again.view.value("france", "hand") == 2 + 1 + 2
    again.do("france hand +8")
    with pytest.raises(Refusal, match="nothing to redo"):
        again.do("redo")
    assert again.ledger.length == 6
    assert again.ledger.in_force() == [1, 2, 6]


def test_undo_across_a_turn_restores_its_upkeep(start):
    game = start("maria", "goto 3 winter.score")
    before = game.table.state
    for _ in range(2):
        game.do("next")
        assert (game.table.turn, game["austria", "winter"]) == (4, 3)
        game.do("undo")
        assert game.table.state == before


def test_goto_applies_no_upkeep_and_next_to_does(start):
    assert start("maria", "goto 1 austria.combat")["prussia", "hand"] == 9
    game = start("maria", "next to austria.combat")
    assert (game["prussia", "hand"], game.shown["entries"]) == (9 + 3, 1)


def test_a_derived_total_set_by_hand_keeps_a_visible_correction(start):
    from tracker.rules.tracks import breakdown

    game = start("maria", "france pool =12")
    assert breakdown(game.table, "france", "pool") == [("markers", 11), ("corrected by hand", 1)]


def test_a_value_may_hold_spaces_quotes_and_equals_signs(start):
    assert "keep out of Prag" in start("maria").do("deal text=keep out of Prag until=3").text
    assert 'a=b "c"' in start("maria").do('deal until=3 text="a=b ""c"""').text


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bav", ["bavaria"]),
        ("france tro", ["troops"]),
        ("saxony side =n", ["=neutral"]),
        ("battle att", ["attacker="]),
        ("battle attacker=friedrich:3+sc", ["attacker=friedrich:3+schwerin"]),
        ("nonsense x", []),
    ],
)
def test_completion(start, line, expected):
    assert language.completions(line, start("maria").table) == expected


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("seat", ["prussia", "Saxony", "france", "austria", "pragmatic"])
def test_a_seat_is_named_as_it_is_for_a_new_campaign(start, players, seat):
    named_later = start("maria", f"player seat={seat} name=Ann", players=players)
    named_at_once = start("maria", players=players, people={seat: "Ann"})
    assert named_later.table.player(seat.lower()) == "Ann"
    assert named_later.shown["players"] == named_at_once.shown["players"]


def test_a_name_is_cleared_by_a_command_or_by_the_form(start):
    game = start("maria", "player seat=frederick name=Ann", "player seat=louis name=Bo")
    game.do("player seat=ann name=")
    assert game.table.player("prussia") == ""
    form = ProcedureForm(general.player, game.campaign)
    form.write("france")
    assert not form.enter()
    assert form.key == "name"
    assert form.enter()
    game.do(form.call())
    assert game.table.player("france") == ""


def test_a_prefix_must_be_unique(start):
    with pytest.raises(Refusal, match=r"could be .*auction"):
        start("conquest").do("a by=red first=red second=blue")
    assert start("conquest").do("au by=red first=red second=blue").procedure == "auction"
    with pytest.raises(Refusal, match="could be countdown or council"):
        start("conquistador").do("coun 5")
