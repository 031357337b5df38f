"""What each scenario begins with, besides the tracks in its data files: SB pp. 4-12."""

from tracker.games.virgin_queen import points, powers, state
from tracker.games.virgin_queen.diplomacy import allies, influence
from tracker.games.virgin_queen.powers import zero_for_all
from tracker.games.virgin_queen.religion import spains_card
from tracker.games.virgin_queen.royals import mary, patronage, roster, rulers
from tracker.state.table import Table

WARS = {
    "campaign": [("ottoman", "spain"), ("england", "france")],
    "tournament": [("ottoman", "spain"), ("france", "protestant")],
    "tutorial": [("ottoman", "spain")],
}
MINOR_ALLIES = {
    "campaign": {"papacy": "spain", "scotland": "france"},
    "tournament": {"papacy": "spain", "venice": "spain", "scotland": "protestant"},
    "tutorial": {"papacy": "spain"},
}
BONUSES = {
    "campaign": [],
    "tournament": [
        ("ottoman", "artists", 1),
        ("england", "virgin-queen", 2),
        ("england", "piracy", 1),
        ("france", "paris", 2),
        ("france", "valois", 1),
        ("protestant", "artists", 2),
    ],
    "tutorial": [("ottoman", "fortresses", 2)],
}


def open_scenario(table: Table) -> None:
    mary.open_scenario(table)
    spains_card.refill(table)
    scenario = table.setup.scenario.id
    for one, other in WARS[scenario]:
        state.WAR.set(table, one, other, to=True)
    for minor, ally in MINOR_ALLIES[scenario].items():
        state.MINOR_ALLY.set(table, minor, to=ally)
    for power, source, vp in BONUSES[scenario]:
        points.add_bonus(table, power, points.bonus_name(table, source), vp)
    for power in powers.seatless(table):
        table.set(power, "home", 0)
        if power == "ottoman":
            allies.activate_for(table, power, "england")
    influence.open_scenario(table)
    rulers.open_scenario(table)
    if powers.full_game(table):
        roster.open_scenario(table)
        patronage.open_scenario(table)
    if table.option("hands") == "yes":
        zero_for_all(table, "hand")
