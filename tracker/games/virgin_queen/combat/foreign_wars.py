"""War in Persia and War with Poland, which are fought off the map: RB 23.7."""

from dataclasses import replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import full_game
from tracker.games.virgin_queen.state import FOREIGN_WAR, ForeignWar
from tracker.rules.fields import Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FOES = {"ottoman": "Persia", "holy-roman": "Poland"}
STRENGTH_FOR_VP = 5


def cards(table: Table, power: str) -> int:
    """Give the change that a foreign war makes to a power's deal."""
    return -1 if FOREIGN_WAR.is_set(table, power) else 0


def standing(table: Table) -> list[str]:
    return [
        f"{table.name(power)} fights {FOES[power]}: {words.count(war.left, 'unit')} left, -1 card"
        for power, war in FOREIGN_WAR.all(table).items()
        if power in FOES
    ]


def note_battle(table: Table, power: str | None, enemies_left: int) -> None:
    """Record how many enemy units a battle left. With none, the foreign war is won."""
    war = FOREIGN_WAR.get(table, power) if power else None
    if power is None or war is None:
        return
    if enemies_left:
        FOREIGN_WAR.set(table, power, to=replace(war, left=enemies_left))
    else:
        win(table, power)


def win(table: Table, power: str) -> None:
    """End a power's foreign war, with 1 VP if the enemy began at full strength."""
    war = FOREIGN_WAR.get(table, power)
    if war is None:
        raise Refusal(f"{table.name(power)} has no foreign war to win.", "enemy")
    prize = ""
    if war.began == STRENGTH_FOR_VP:
        points.grant_once(table, power, "foreign-war", 1)
        prize = ", for 1 VP"
    end(table, power, prize)


def end(table: Table, power: str, prize: str = "") -> None:
    FOREIGN_WAR.set(table, power, to=None)
    table.say(f"{table.name(power)} wins its foreign war{prize}")
    table.show("Its units on the card go back to its capital.")


def none_left(table: Table, given: Given) -> int | None:
    return 0 if given.get("by") in FOREIGN_WAR.all(table) else None


ENEMY_HELP = "Beating an army of 5 is worth 1 VP. 0 wins a war that is under way"


class War(Inputs):
    by: Annotated[str, Faction("Who must fight", tuple(FOES))]
    enemy: Annotated[int, Number("Enemy units", high=9, stop=True, fill=none_left, help=ENEMY_HELP)]


@procedure("Foreign war", offered=full_game, synonyms=("foreign-victory",))
def foreign_war(table: Table, given: War) -> None:
    """Begins or wins one. It costs a card at each deal, and a field battle can win it too."""
    if not given.enemy:
        win(table, given.by)
        return
    if FOREIGN_WAR.is_set(table, given.by):
        table.warn("This replaces the foreign war that it was fighting.")
    FOREIGN_WAR.set(table, given.by, to=ForeignWar(given.enemy, given.enemy))
    enemy = words.count(given.enemy, "unit")
    table.show("It sends 3 to 8 land units, and may send a leader.")
    table.say(f"{table.name(given.by)} is at war with {FOES[given.by]}, which has {enemy}")
