"""What a correction does to the books and the other facts."""

from tracker.games.conquistador import common
from tracker.games.conquistador.economy import books
from tracker.games.conquistador.natives import relations


def last_statement(game, nation):
    return list(books.statements(game.table, nation))[-1]


def test_a_void_takes_out_one_nations_taxes_and_leaves_it_waiting(start):
    game = start("conquistador")
    entry = game.do("taxes england=15")
    game.do("taxes france=20", "buy by=england units=caravel:1", f"void {entry.id}")
    assert common.waiting(game.table, "taxes") == ["england", "holland", "denmark"]
    assert last_statement(game, "england").lines == {"purchases": -4}
    assert game["england", "treasury"] == 290 - 4


def test_a_void_takes_back_only_its_own_right_to_attack(start):
    game = start("conquistador")
    entry = game.do("event by=england name=carib-rampage where=bahamas")
    game.do("uprising by=england area=bahamas colonists=3 die=1", f"void {entry.id}")
    assert relations.areas_open_to_attack(game.table, "england") == []
    game.do("next turn")
    assert relations.areas_open_to_attack(game.table, "england") == ["bahamas"]


def test_gold_lands_as_mined_once_the_loot_is_voided(start):
    game = start("conquistador", "england gold +50")
    raid = game.do("galleon-raid by=england gold=20 loss=DE")
    game.do("bank england=20", f"void {raid.id}", "bank england=30")
    assert last_statement(game, "england").lines == {"gold": 20 + 30}


def test_a_payment_that_a_revision_leaves_unaffordable_is_written_off(start):
    game = start("conquistador")
    gift = game.do("money by=england for=event ducats=100")
    game.do("money by=england for=war ducats=-350", f"revise {gift.id}")
    assert game["england", "treasury"] == 0
    assert last_statement(game, "england").lines == {"war": -350, "written off": 350 - 290}


def test_a_corrected_assault_says_which_pieces_change_on_both_sides(start):
    attack = "land by=england against=spain attacker=soldier:4 defender=soldier:2 die=1"
    game = start("conquistador", "england soldier =4", f"{attack} attacker-loses=soldier:1")
    plan = game.campaign.plan(game.campaign.parse(f"revise 2 {attack} defender-loses=soldier:2"))
    assert [line for line in plan.to_do if "England" in line] == ["England gains 1 soldier (3 → 4)"]
    assert "Spain takes 2 soldiers off the board" in plan.to_do


def test_a_corrected_purchase_says_which_pieces_change(start):
    game = start("conquistador", "buy by=england units=carrack:3")
    plan = game.campaign.plan(
        game.campaign.parse("revise 1 buy by=england units=carrack:2+caravel:1")
    )
    assert "England loses 1 carrack (3 → 2)" in plan.to_do
    assert "England gains 1 caravel (0 → 1)" in plan.to_do
    assert not any("the board" in line for line in plan.to_do)
