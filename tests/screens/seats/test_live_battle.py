"""One battle on every terminal of a campaign. Results are model-labelled, from the rules."""

import random

import pytest

from tracker.errors import NotWritten, Refusal

SHEETS = ("prussia friedrich =3", "prussia schwerin =1", "austria neipperg =2", "austria karl =6")


class Table:
    """Terminals that all look up after each one's keys."""

    def __init__(self, seat):
        self.seat = seat
        self.terminals = []

    def sit(self, faction=None, **more):
        self.terminals.append(self.seat(faction, **more))
        self.terminals[-1].poll()
        return self.terminals[-1]

    def type(self, hands, keys):
        count = hands.type(keys)
        self.poll()
        return count

    def poll(self):
        for each in self.terminals:
            each.poll()

    def drop(self, hands):
        self.terminals.remove(hands)
        hands.close()


@pytest.fixture
def table(seat, monkeypatch):
    monkeypatch.setattr("screens.pages.battle.live.QUIET", 0)
    return Table(seat)


@pytest.fixture
def maria(start):
    return start("maria", *SHEETS)


def waiting(game):
    game.campaign.refresh()
    return game.shown["waiting_for"]


def battles_in(game):
    game.campaign.refresh()
    ledger = game.campaign.ledger
    return [entry for entry in map(ledger.entry, ledger.in_force()) if entry.outcome]


def test_each_side_gives_its_force_and_plays_its_cards(maria, table, snapshot):
    """The rulebook's example (RB 11.1): Prussia is 3 behind in the end, and loses 3 troops."""
    austria, prussia, france = map(table.sit, ("austria", "prussia", "france"))
    board = table.sit(watch=True)
    board.type("S")
    table.type(austria, "bne<enter>frsc<enter>")
    assert waiting(maria) == ["prussia"]
    assert (len(prussia.rings), austria.rings, france.rings) == (1, [], [])
    assert "waiting for Prussia" in austria.screen
    table.type(prussia, "<enter>")
    table.type(austria, "t")
    table.type(prussia, "53")
    assert waiting(maria) == ["austria"]
    table.type(austria, "7")
    table.type(prussia, "4")
    for hands in table.terminals:
        assert "Austria ahead by 3" in hands.screen
    snapshot(austria, "battle-waiting")
    snapshot(board, "scoreboard-battle")
    table.type(prussia, "<enter><enter>")
    assert (waiting(maria), maria.shown["battle"]["question"]) == (["austria"], "saxony")
    table.type(austria, "<enter>")
    [entry] = battles_in(maria)
    assert (entry.outcome["winner"], entry.outcome["defender_loses"]) == ("attacker", 3)
    assert (maria["prussia", "friedrich"], maria["prussia", "schwerin"]) == (1, 0)
    assert waiting(maria) == []
    for hands in table.terminals:
        assert "Schwerin is removed" in hands.screen
    assert not maria.campaign.file.store.ongoing("game 1").exists()
    maria.do("undo")
    assert (maria["prussia", "friedrich"], maria["prussia", "schwerin"]) == (3, 1)


@pytest.mark.parametrize(
    ("who", "keys"),
    [
        ("austria", "9"),
        ("austria", "<enter>"),
        ("austria", "<up><ctrl+u>"),
        ("prussia", "<backspace>"),
        ("prussia", "<up><up>8"),
        ("france", "<enter>"),
        ("france", "<down><down>9"),
        ("austria", "<down><down>9"),
        ("france", "X"),
    ],
)
def test_an_answer_for_another_seat_is_refused_with_whose_it_is(maria, table, who, keys):
    seats = {each: table.sit(each) for each in ("austria", "prussia", "france")}
    table.type(seats["austria"], "bne<enter>frsc<enter>")
    table.type(seats["prussia"], "<enter>")
    table.type(seats["austria"], "t")
    before = maria.campaign.file.store.ongoing("game 1").read_bytes()
    seats[who].type("<escape>b")
    table.type(seats[who], keys)
    owner = "Austria" if who == "prussia" else "Prussia"
    assert f"{owner} to answer." in seats[who].screen
    assert maria.campaign.file.store.ongoing("game 1").read_bytes() == before
    assert battles_in(maria) == []


def test_a_side_may_take_back_its_own_last_card(maria, table):
    austria, prussia = map(table.sit, ("austria", "prussia"))
    table.type(austria, "bne<enter>frsc<enter>")
    table.type(prussia, "<enter>")
    table.type(austria, "10")
    assert waiting(maria) == ["prussia"]
    table.type(austria, "<backspace><backspace>")
    assert waiting(maria) == ["austria"]
    assert "Prussia ahead by 2" in prussia.screen


def test_secrets_show_together_with_their_owners_word_and_only_in_that_step(maria, table):
    prussia, austria, france = map(table.sit, ("prussia", "austria", "france"))

    def is_shown(hands):
        return "Austria ahead by 3" in hands.screen  # Karl's 6 against Friedrich's 3

    table.type(prussia, "bfr<enter>ka<enter><enter>")
    assert not any(map(is_shown, table.terminals))
    table.type(austria, "<enter>")
    assert all(map(is_shown, table.terminals))
    assert maria.campaign.length == len(SHEETS)
    maria.do("next", "austria karl =2")
    table.poll()
    assert not any("ahead by" in hands.screen for hands in table.terminals)
    table.type(prussia, "<enter>")
    assert waiting(maria) == ["austria"]
    assert "ahead by" not in prussia.screen + france.screen


def test_naming_another_general_hides_the_sheets_again(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    table.type(prussia, "bfr<enter>ka<enter>")
    table.type(austria, "<enter>")
    table.type(prussia, "<up><up><ctrl+u>ne")
    assert "ahead by" not in prussia.screen


def test_a_stack_of_two_seats_needs_both(start, table):
    game = start("maria", "austria arenberg =4", "pragmatic george =5")
    france, austria, pragmatic = map(table.sit, ("france", "austria", "pragmatic"))
    table.type(france, "bmo7<enter>ar+geo<enter>")
    table.type(austria, "<enter>")
    assert waiting(game) == ["pragmatic"]
    assert "ahead by" not in france.screen
    table.type(pragmatic, "<enter>")
    assert "ahead by 2" in france.screen


def test_a_strength_that_its_owner_types_is_written_on_its_sheet(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    table.type(prussia, "bfr<enter>ka<enter>")
    table.type(austria, "4")
    assert "Your sheet gives Karl 6 troops" in austria.screen
    table.type(austria, "<enter>")
    assert "Your sheet" not in prussia.screen
    table.type(prussia, "<enter>")
    assert battles_in(maria)[0].outcome["attacker_loses"] == 1
    assert (maria["austria", "karl"], maria.shown["owed"]) == (4, {})


def test_a_strength_that_another_seat_types_in_a_command_is_not(maria):
    maria.campaign.sit("prussia")
    maria.do("battle attacker=friedrich defender=karl:8")
    assert maria["austria", "karl"] == 6
    with pytest.raises(Refusal, match="secret"):
        maria.do("battle attacker=schwerin defender=karl")


def test_the_shared_screen_answers_for_an_absent_player(maria, table):
    prussia, host = table.sit("prussia"), table.sit()
    table.type(prussia, "bfr<enter>ne<enter>")
    table.type(host, "<enter>y")
    assert waiting(maria) == ["austria"]
    table.type(host, "<enter>")
    assert battles_in(maria)[0].outcome["defender_loses"] == 1


def test_two_seats_that_start_a_battle_get_one(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    prussia.type("bfr")
    austria.type("bka")
    table.poll()
    assert "began a battle first" in austria.screen
    assert prussia.app.play.battle.id == austria.app.play.battle.id
    assert austria.app.play.battle.texts == {"attacker": "fr"}


def test_a_battle_that_another_seat_has_entered_is_not_entered_again(maria, campaigns):
    prussia, austria = campaigns.open("game 1"), campaigns.open("game 1")
    prussia.sit("prussia")
    austria.sit("austria")
    prussia.do("battle attacker=friedrich:3 defender=karl:6 cards=10")
    with pytest.raises(Refusal, match=r"already recorded, from Frederick.*correct entry 5"):
        austria.do("battle attacker=karl:6 defender=friedrich:3")
    austria.do("battle attacker=neipperg:2 defender=friedrich:3")
    assert len(battles_in(maria)) == 2


def test_a_command_for_the_same_battle_never_waits_and_ends_it(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    table.type(prussia, "bfr<enter>ka<enter>")
    maria.do("battle attacker=schwerin defender=neipperg")
    assert waiting(maria) == ["austria"]
    maria.do("battle attacker=friedrich defender=karl")
    assert waiting(maria) == []
    table.poll()
    assert "Austria wins by 3" in austria.screen


def test_a_dropped_seat_comes_back_to_its_question(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    table.type(prussia, "bfr<enter>ka<enter>")
    table.type(austria, "<enter>")
    table.type(prussia, "2")
    table.drop(prussia)
    table.drop(austria)
    prussia = table.sit("prussia")
    assert "Austria ahead by 1" in prussia.screen
    table.type(prussia, "<enter>")
    assert battles_in(maria)[0].outcome["attacker_loses"] == 1


def test_a_seat_on_another_screen_is_told(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    austria.type("l")
    table.type(prussia, "bfr<enter>ka<enter>")
    assert "Your answer is due (key b)" in austria.screen
    table.type(austria, "b<enter>")
    assert waiting(maria) == ["prussia"]


def test_it_does_not_come_up_under_a_players_fingers(maria, table, monkeypatch):
    monkeypatch.setattr("screens.pages.battle.live.QUIET", 3600)
    prussia, host = table.sit("prussia"), table.sit()
    host.type("<down>")
    table.type(prussia, "bfr<enter>ka<enter>")
    assert host.is_home
    assert "Prussia attacks Austria. Austria is to answer." in host.screen


def test_a_result_gives_way_to_the_next_battle_and_the_next_step(maria, table):
    host, france = table.sit(), table.sit("france")
    for keys in ("bfr<enter>ne<enter>y", "<enter>", "bsc<enter>"):
        table.type(host, keys)
    assert "Schwerin" in france.screen
    table.type(host, "ne<enter>y<enter>")
    assert "It is a draw" in france.screen
    maria.do("next")
    table.poll()
    assert (france.is_home, host.is_home) == (True, False)


def test_a_seat_says_who_fights_when_it_is_not_its_own_step(start, table):
    game = start("virgin-queen", "next to action")
    spain = table.sit("spain")
    table.type(spain, "bfspain<enter>england<enter>3<enter>")
    assert waiting(game) == ["england"]


def test_the_loser_is_told_when_the_winner_bars_the_retreat(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    table.type(prussia, "bfr<enter>ne<enter>")
    table.type(austria, "<enter>")
    table.type(prussia, "<down>b")
    assert "has changed an answer: Loser can retreat" in austria.screen


def test_it_can_be_called_off(maria, table):
    prussia, austria = map(table.sit, ("prussia", "austria"))
    table.type(prussia, "bfr<enter>ka<enter>")
    table.type(austria, "Xy")
    assert (waiting(maria), battles_in(maria)) == ([], [])
    assert "called off" in prussia.screen
    assert prussia.is_home and austria.is_home


def test_one_keyboards_battle_survives_a_restart_and_lapses_as_play_moves_on(maria, table):
    host = table.sit()
    host.type("bfr<enter>ka<escape>")
    table.drop(host)
    host = table.sit()
    assert host.is_home
    host.type("b<enter>y<escape>")
    assert maria.campaign.refresh() and maria.shown["battle"]["question"] == "cards"
    host.type(" ")
    assert maria.campaign.refresh() and maria.shown["battle"] is None
    host.type("b")
    assert host.app.play.battle.texts == {}


def test_an_untouched_battle_leaves_nothing_behind(maria, table):
    host, austria = table.sit(), table.sit("austria")
    table.type(host, "b")
    assert austria.is_home and "under way" not in austria.screen
    table.type(host, "<escape>")
    assert not maria.campaign.file.store.ongoing("game 1").exists()


def test_a_crash_after_the_entry_does_not_leave_the_battle_to_be_fought_again(
    maria, table, monkeypatch
):
    host = table.sit()
    host.type("bfr<enter>ne<enter>y")

    def fail(path):
        raise NotWritten("cut off")

    monkeypatch.setattr("saves.files.discard", fail)
    host.type("<enter>")
    assert maria.campaign.file.store.ongoing("game 1").exists()
    assert (len(battles_in(maria)), maria.shown["battle"]) == (1, None)


def test_dice_are_each_sides_own_and_the_apps_show_alike_everywhere(start, table):
    game = start("virgin-queen", "next to action")
    one, spain = map(table.sit, ("ottoman", "spain"))
    table.type(one, "bf<enter>4l1<enter>")
    assert waiting(game) == ["spain"]
    table.type(spain, "2<enter>")
    table.type(spain, "6")
    assert "That is for Ottoman to answer." in spain.screen
    table.type(one, "<enter>")
    assert "That is for" not in spain.screen
    table.type(spain, "<enter>")
    rolls = [hands.app.play.battle.scene().board.rolls for hands in (one, spain)]
    assert rolls[0] == rolls[1]
    table.type(spain, "<enter>")
    [entry] = battles_in(game)
    assert [list(each.shown) for each in entry.rolls] == [x.faces for x in rolls[0].values()]
    assert [each.dice for each in entry.rolls] == [5, 3]


def test_each_side_chooses_its_losses_and_the_defender_is_first_to_retreat(start, table):
    game = start("conquest")
    red, blue = map(table.sit, ("red", "blue"))
    table.type(red, "blred<enter>blue<enter>4c1<enter>")
    table.type(blue, "1c3<enter>")
    table.type(red, "ibb<enter>")
    table.type(blue, "bbb<enter>")
    assert (waiting(game), game.shown["battle"]["question"]) == (["blue"], "defender-losses")
    table.type(blue, "c1<enter>")
    assert (waiting(game), game.shown["battle"]["question"]) == (["blue"], "retreat")
    table.type(blue, "a<enter>")
    assert "That is for Red to answer" in blue.screen
    table.type(blue, "<ctrl+u><enter>")
    assert waiting(game) == ["red"]
    table.type(red, "a<enter>")
    outcome = battles_in(game)[0].outcome
    assert (outcome["winner"], outcome["defender_left"]) == (
        "defender",
        {"infantry": 1, "cavalry": 2},
    )
    assert (game["red", "chaos"], game["blue", "chaos"]) == (2, 0)


def test_scripts_fight_it_by_commands(maria, cli):
    def say(seat, command):
        return cli(f"do 'game 1' --seat {seat}", command)

    assert "Prussia is to answer" in say("austria", "battle attacker=ne defender=fr+sc").out
    assert "has begun it already" in say("prussia", "begin battle").out
    refused = say("austria", "answer")
    assert (refused.status, "for Prussia to answer" in refused.err) == (2, True)
    for seat, answer in (("prussia", ""), ("austria", "10"), ("prussia", "5 3"), ("austria", "7")):
        assert say(seat, f"answer {answer}").status == 0
    assert say("prussia", "answer 4 9 2").status == 2  # the 2 would be Austria's card
    assert say("prussia", "answer 11").status == 2
    assert cli("show 'game 1' --json").json["battle"]["answers"]["cards"] == "10 5 3 7"
    assert cli("do 'game 1' --seat prussia 'answer 4' 'answer stop'").status == 0
    assert "Neipperg beats Friedrich by 3" in say("austria", "answer").out  # on Saxony's side
    assert "No battle is under way" in say("prussia", "call-off").err


def test_a_script_gives_hits_and_calls_off(start, cli):
    game = start("virgin-queen")
    begin = "begin field by=ottoman against=spain attacker=4"
    assert cli("do 'game 1' --seat ottoman", begin).status == 0
    assert cli("do 'game 1' --seat spain 'answer 2'").status == 0
    assert cli("do 'game 1' --seat spain 'answer attacker-hits=0'").status == 2
    assert cli("do 'game 1' --seat ottoman 'answer attacker-hits=2'").status == 0
    assert cli("do 'game 1' --seat spain 'answer defender-hits=1'").status == 0
    assert battles_in(game)[0].outcome["winner"] == "attacker"
    assert cli("do 'game 1' --seat ottoman", begin, "call-off").status == 0
    assert waiting(game) == []


KEYS = [*"1122345566icbth", *["<enter>"] * 14, "<up>", "<down>", "<backspace>", "<escape>b"]
OPENINGS = {
    "maria": ("austria", "prussia", "battle attacker=karl:6 defender=friedrich:3"),
    "virgin-queen": ("spain", "england", "naval by=spain against=england attacker=2 defender=2"),
    "conquest": ("red", "blue", "land by=red against=blue attacker=2c1 defender=2c1"),
    "conquistador": ("england", "france", "land by=england against=france attacker=4 defender=2"),
}


@pytest.mark.parametrize("game_id", OPENINGS)
def test_terminals_agree_after_random_keys_and_a_battle_is_entered_once(start, table, cli, game_id):
    *sides, opening = OPENINGS[game_id]
    game = start(game_id)
    rng = random.Random(game_id)
    terminals = [*map(table.sit, sides), table.sit()]
    begun = 0
    for _ in range(24):
        game.campaign.refresh()
        if game.campaign.battle is None:
            for hands in terminals:
                hands.home()
            assert cli(f"do 'game 1' --seat {sides[0]}", f"begin {opening}").status == 0
            begun += 1
            table.poll()
        for hands in rng.sample(terminals, rng.choice([1, 1, 2])):  # two may answer at once
            if not hands.is_home:
                hands.type("".join(rng.choices(KEYS, k=2)))
        table.poll()
        table.poll()
        game.campaign.refresh()
        if battle := game.campaign.battle:
            for hands in terminals:
                form = hands.app.play.battle
                assert (form.texts, form.rounds, form.due) == (
                    battle.texts,
                    battle.rounds,
                    battle.due,
                )
    assert len(battles_in(game)) <= begun


def test_a_narrow_window_cuts_the_question_and_not_whose_answer_is_due(maria, table):
    austria, _ = map(table.sit, ("austria", "prussia"))
    table.type(austria, "bne<enter>frsc<enter>")
    austria.resize(40, 19)
    assert "waiting for Prussia" in austria.screen.splitlines()[-1]


def test_enter_after_a_seats_own_card_asks_before_it_concedes(maria, table):
    austria, prussia = map(table.sit, ("austria", "prussia"))
    table.type(austria, "bne<enter>frsc<enter>")
    table.type(prussia, "<enter>")
    table.type(austria, "d10")
    table.type(prussia, "s23<backspace>")
    assert prussia.app.front.input.value == "d10 s2"
    table.type(prussia, "3<enter>")
    assert "Cards: d10 s2 3" in austria.screen
    assert "Press Enter again to stop, and lose by 3." in prussia.screen  # 12 against 9
    assert waiting(maria) == ["prussia"]
    table.type(prussia, "<enter>")
    table.type(prussia, "<enter>")
    assert "That is for Austria to answer." in prussia.screen
    table.type(austria, "n<enter>")
    assert "That is for" not in prussia.screen
    assert "Saxony is now neutral" in prussia.screen
    assert "Saxon pieces go to their set-up cities" in prussia.screen
