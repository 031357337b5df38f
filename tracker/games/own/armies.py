"""What a user's battles share: who fights, their forces, and where their losses go."""

from dataclasses import dataclass

from data.rule_parts import Battle
from data.schema import Game
from tracker import words
from tracker.errors import Refusal
from tracker.rules import boards
from tracker.rules.fields import Faction, Force, Given, Units, active, others
from tracker.rules.pools import Pool
from tracker.rules.procedure import Inputs
from tracker.state.table import Table

EXTRA = "extra"  # in a force, dice that are not units


class Sides(Inputs):
    """Each battle declares these again, with fields of its own."""

    by: str | None = None
    against: str | None = None
    attacker: Force
    defender: Force


def is_in_doubt(table: Table, given: Given) -> bool:
    return table.standalone or len(table.active) != 1


def only_enemy(table: Table, given: Given) -> str | None:
    enemies = others(table, given)
    return enemies[0] if len(enemies) == 1 and "by" in given else None


def side_fields(rules: Battle, game: Game) -> tuple[Faction, Faction]:
    """A named battle skips what the step settles. The one `[battle]` always asks for both."""
    if rules is game.battle:
        return Faction("Attacking", stop=True, fill=active), Faction("Against", stop=True)
    by = Faction("Attacking", stop_if=is_in_doubt, fill=active)
    against = Faction(
        "Against",
        others,
        stop_if=lambda table, given: not only_enemy(table, given),
        fill=only_enemy,
    )
    return by, against


def name_of(key: str, rules: Battle) -> str:
    return rules.name or words.title(key)


def worth(rules: Battle, side: str) -> dict[str, int]:
    """The dice or strength of each kind, with the leaders'."""
    defending = rules.defending if side == "defender" else {}
    return rules.units | defending | rules.leaders


def dice_army(label: str, rules: Battle) -> Units:
    kinds = tuple(dict.fromkeys([*rules.units, *rules.leaders, EXTRA]))
    text = "Extra is dice that are not units"
    return Units(label, kinds, grows=tuple(rules.units), help=text)


@dataclass
class Army:
    rules: Battle
    side: str  # "attacker" or "defender"
    force: Force

    @property
    def units(self) -> Force:
        """Those that can be lost."""
        return {kind: count for kind, count in self.force.items() if kind in self.rules.units}

    @property
    def size(self) -> int:
        return sum(self.units.values())

    @property
    def pool(self) -> Pool:
        rules = self.rules
        each = worth(rules, self.side)
        sources = [
            (n * each[kind], f"for {kind}") for kind, n in self.force.items() if kind in each
        ]
        if EXTRA not in each:  # a game may have a unit of that name
            sources.append((self.force.get(EXTRA, 0), EXTRA))
        if self.side == "defender":
            sources.append((rules.defender_dice, "defending"))
        else:
            sources.append((rules.attacker_dice, "attacking"))
        return Pool(tuple(sources), rules.hit_on or 6)

    def without(self, lost: Force) -> "Army":
        left = {kind: count - lost.get(kind, 0) for kind, count in self.force.items()}
        return Army(self.rules, self.side, left)


def muster(rules: Battle, given: Sides) -> tuple[Army, Army]:
    armies = Army(rules, "attacker", given.attacker), Army(rules, "defender", given.defender)
    for army in armies:
        if not army.size:
            raise Refusal(f"The {army.side} needs at least one unit.", army.side)
    return armies


def draw_up(table: Table, rules: Battle, given: Sides) -> None:
    forces = given.attacker, given.defender
    boards.draw_up(table, (given.by, given.against), forces, tuple(rules.units))


def take_off(table: Table, rules: Battle, owner: str | None, lost: Force) -> None:
    """From the owner's tracks, where the battle names any."""
    for kind, count in lost.items():
        track = rules.track_of(kind)
        if track and owner and table.setup.has(owner, track):
            table.nudge(owner, track, -count)


def announce(table: Table, winner: str) -> str:
    """On the board. Returns it in words for the log."""
    board = boards.current(table)
    if winner == "draw":
        board.verdict = "It is a draw."
        return "a draw"
    victor = board.side(winner)
    board.verdict = f"{victor.subject} wins."
    return f"{victor.name} wins" if victor.faction else f"the {winner} wins"
