"""What a user's battles share: who fights, their forces, and where their losses go."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil, floor
from typing import Annotated

from data.format.battles import Battle, Tracks, for_kind
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.battles import terms
from tracker.rules.battles import boards, losses
from tracker.rules.battles.pools import SIDES, Pool
from tracker.rules.fields import Faction, Force, Given, Number, Units, active, others
from tracker.rules.procedure import Inputs
from tracker.state.setup import TABLE
from tracker.state.table import Table

EXTRA = "extra"  # in a force, dice that are not units


def is_attacker_in_doubt(table: Table, given: Given) -> bool:
    return table.standalone or len(table.active) != 1


def only_enemy(table: Table, given: Given) -> str | None:
    enemies = others(table, given)
    return enemies[0] if len(enemies) == 1 and "by" in given else None


ATTACKING = Faction("Attacking", stop_if=is_attacker_in_doubt, fill=active)
AGAINST = Faction(
    "Against", others, stop_if=lambda table, given: not only_enemy(table, given), fill=only_enemy
)


class Sides(Inputs):
    """The inputs that every battle has. Each kind of battle gives the forces their fields."""

    by: Annotated[str | None, ATTACKING] = None
    against: Annotated[str | None, AGAINST] = None
    attacker: Force
    defender: Force

    @property
    def factions(self) -> tuple[str | None, str | None]:
        return self.by, self.against


def name_of(key: str, rules: Battle) -> str:
    return rules.name or words.title(key)


def worth(rules: Battle, side: str) -> dict[str, float]:
    """Map each kind of unit and leader to its dice or strength on this side."""
    defending = rules.defending if side == "defender" else {}
    return rules.units | defending | rules.leaders


def rounded(rules: Battle, amount: float) -> int:
    return ceil(amount) if rules.rounding == "up" else floor(amount)


def dice_army(side: str, rules: Battle) -> Units:
    def own_kind(table: Table, given: Given) -> str:
        """Pick what a number alone counts: the faction's own kind, or else the first."""
        faction = given.get(terms.NAMED_BY[side])
        own = (kind for kind, owner in rules.owners.items() if owner == faction)
        return next(own, rules.kinds[0])

    label = side.capitalize()
    if rules.faces:
        return Units(label, rules.kinds, usual=own_kind, help="Each kind with its number")
    if rules.undefended and side == "defender":
        label += " (0 for none)"
    kinds = tuple(dict.fromkeys([*rules.kinds, *rules.leaders, EXTRA]))
    text = "Each kind with its number. Extra is dice that are not units"
    supports = (*rules.leaders, EXTRA)
    return Units(label, kinds, grows=rules.kinds, supports=supports, usual=own_kind, help=text)


@dataclass
class Source:
    """Some of an army's dice."""

    dice: int
    why: str
    hitting: range


@dataclass
class Army:
    rules: Battle
    side: str  # "attacker" or "defender"
    faction: str | None
    force: Force
    modifier: int = 0  # in its favour, on each of its dice
    extra_dice: int = 0  # what the game file gives this side, which may be below 0
    damaged: Force = field(default_factory=dict)  # units that have taken the first of two hits

    @property
    def units(self) -> Force:
        """The units that can be lost, without leaders and extra dice."""
        return {kind: count for kind, count in self.force.items() if kind in self.rules.units}

    @property
    def size(self) -> int:
        return sum(self.units.values())

    @property
    def intact(self) -> Force:
        """The units that can still take a hit without being lost."""
        kinds = (kind for kind in self.rules.kinds if kind in self.rules.two_hits)
        return {kind: self.force.get(kind, 0) - self.damaged.get(kind, 0) for kind in kinds}

    @property
    def endurance(self) -> int:
        """How many hits would remove every unit."""
        return self.size + sum(self.intact.values())

    @cached_property
    def pool(self) -> Pool:
        rules = self.rules
        sources = self._sources()
        total = sum(source.dice for source in sources)
        most = getattr(rules, f"{self.side}_most_dice") or total
        spare = total - min(most, max(0, total + min(0, self.extra_dice)))
        best_first = sorted(sources, key=lambda source: len(source.hitting), reverse=True)
        for source in reversed(best_first):
            given_up = min(spare, source.dice)
            source.dice -= given_up
            spare -= given_up
            if given_up:
                source.why += f", less {given_up}" if self.extra_dice < 0 else f", at most {most}"
        if not rules.highest and (self.modifier or rules.hit_on_for or rules.defending_hit_on):
            for source in sources:
                source.why += f" {in_words(source.hitting)}"
        return Pool(
            tuple((source.dice, source.why) for source in sources),
            hitting=tuple(source.hitting for source in sources),
            faces=rules.numbers,
        )

    def dice_for(self, kind: str) -> float:
        dice = self.force.get(kind, 0) * worth(self.rules, self.side)[kind]
        return min(dice, self.rules.most_dice.get(kind, dice))

    def _sources(self) -> list[Source]:
        """List where its dice come from. Halves that hit alike are added up, and then rounded."""
        each = worth(self.rules, self.side)
        groups: dict[object, list[str]] = {}
        for kind in (kind for kind in self.force if kind in each):
            groups.setdefault(self.hitting_faces(kind) if each[kind] % 1 else kind, []).append(kind)
        sources = []
        for kinds in groups.values():
            amount = sum(map(self.dice_for, kinds))
            why = f"for {words.series(kinds)}"
            if amount % 1:
                why += f", rounded {self.rules.rounding}"
            sources.append(Source(rounded(self.rules, amount), why, self.hitting_faces(kinds[0])))
        usual = self.hitting_faces(None)
        if EXTRA not in each:  # a game may have a unit of that name
            sources.append(Source(self.force.get(EXTRA, 0), EXTRA, usual))
        role = "defending" if self.side == "defender" else "attacking"
        return [*sources, Source(max(0, self.extra_dice), role, usual)]

    def hitting_faces(self, kind: str | None) -> range:
        rules = self.rules
        faces = rules.numbers
        by_kind = rules.hit_on_for | (rules.defending_hit_on if self.side == "defender" else {})
        needed = by_kind.get(kind or "", rules.hit_on or 0)
        if rules.hit_low:
            return range(faces.start, min(faces.stop, needed + self.modifier + 1))
        return range(max(faces.start, needed - self.modifier), faces.stop)

    def lost_since(self, before: "Army") -> Force:
        lost = {
            kind: before.force.get(kind, 0) - self.force.get(kind, 0) for kind in self.rules.kinds
        }
        return {kind: count for kind, count in lost.items() if count}

    def without(self, lost: Force) -> "Army":
        """Remove units. Of each kind, those that have taken a hit go first."""
        left = {kind: count - lost.get(kind, 0) for kind, count in self.force.items()}
        damaged = {kind: max(0, count - lost.get(kind, 0)) for kind, count in self.damaged.items()}
        return replace(self, force=left, damaged=damaged)

    def with_first_hits(self, hits: int) -> "Army":
        """Give one hit each to so many units that take two, or to as many as there are."""
        first_hits = losses.in_order(self.intact, self.rules.kinds, hits)
        return replace(self, damaged=dict(Counter(self.damaged) + Counter(first_hits)))

    def losses_by_hits(self, most: int) -> list[int]:
        """Count the units that 0, 1, 2... hits would remove."""
        if not self.rules.two_hits:
            size = self.size
            return [min(hits, size) for hits in range(most + 1)]
        return [self.size - self.after(hits).size for hits in range(most + 1)]

    def after(self, hits: int) -> "Army":
        """Take hits in the usual order."""
        rules = self.rules
        army = self.with_first_hits(hits) if rules.spread_hits else self
        hits -= self.endurance - army.endurance
        for kind in rules.kinds:
            count = army.force.get(kind, 0)
            cheap = count - army.intact.get(kind, 0)  # those that one hit removes
            lost = min(hits, cheap)
            pairs = min((hits - lost) // 2, count - cheap)
            hits -= lost + 2 * pairs
            army = army.without({kind: lost + pairs})
            if hits and army.force.get(kind):
                return replace(army, damaged=army.damaged | {kind: 1})
        return army


def in_words(faces: range) -> str:
    if not faces:
        return "with no hit"
    return f"on {faces[0]}" if len(faces) == 1 else f"on {faces[0]}-{faces[-1]}"


def how_dice_hit(rules: Battle) -> str:
    """Say how the dice hit, for a battle's help."""
    way = "less" if rules.hit_low else "more"
    has_own_numbers = rules.hit_on_for or rules.defending_hit_on
    needed = "their kind's number" if has_own_numbers else rules.hit_on
    sized = "" if len(rules.numbers) == 6 else f" of {len(rules.numbers)} sides"
    text = f"Dice{sized} hit on {needed} or {way}, and each hit removes a unit."
    if rules.highest:
        which = "die is" if rules.highest == 1 else f"{rules.highest} dice are"
        tied = "nobody" if rules.ties == "draw" else f"the {rules.ties}"
        text = (
            f"Each side's highest {which} compared with the other's. "
            f"The higher die{sized} removes a unit, and a tie goes to {tied}."
        )
    if rules.two_hits:
        text += f" It takes two hits to remove one {words.series(rules.two_hits, 'or')}."
    return text


def losses_field(side: str, rules: Battle) -> Units:
    return Units(f"{side.capitalize()} gives up", rules.kinds, asked=True)


def modifier_field(side: str) -> Number:
    return Number(f"{side.capitalize()}'s modifier", -5, 5, help="In its favour, on each die")


def read_armies(table: Table, rules: Battle, given: Sides) -> tuple[Army, Army]:
    inputs = given.as_dict()
    found = []
    for side, faction in zip(SIDES, given.factions, strict=True):
        army = Army(rules, side, faction, inputs[side], inputs.get(f"{side}_modifier", 0))
        if not army.size and not (rules.undefended and side == "defender"):
            raise Refusal(f"The {side} needs at least one unit.", side)
        army.modifier += terms.number(table, rules, given, getattr(rules, f"{side}_modifier"), side)
        army.extra_dice = terms.number(table, rules, given, getattr(rules, f"{side}_dice"), side)
        found.append(army)
    return found[0], found[1]


def draw_up(table: Table, rules: Battle, given: Sides) -> None:
    forces = given.attacker, given.defender
    boards.draw_up(table, given.factions, forces, rules.kinds)
    check_owners(table, rules, given)


def check_owners(table: Table, rules: Battle, given: Sides) -> None:
    """Refuse a battle in which one faction is on both sides."""
    side_of: dict[str | None, str] = dict(zip(given.factions, SIDES, strict=True))
    for side in SIDES:
        for kind, owner in rules.owners.items():
            if getattr(given, side).get(kind) and side_of.setdefault(owner, side) != side:
                name = boards.name_of(table, owner)
                raise Refusal(f"Each {kind} belongs to {name}, which is on the other side.", side)


def take_off(table: Table, army: Army, lost: Force) -> None:
    """Take lost units from their owner's tracks, if the game file names any for them."""
    count_on_tracks(table, army, lost, (army.rules.track, -1), (army.rules.tally, 1))


def count_on_tracks(table: Table, army: Army, units: Force, *ways: tuple[Tracks, int]) -> None:
    """Change the owners' tracks. Each way has the tracks, and what one unit adds to them."""
    changes: Counter[tuple[str | None, str]] = Counter()
    for kind, count in units.items():
        for tracks, each in ways:
            if (track := for_kind(tracks, kind)) and not table.standalone:
                is_shared = table.setup.has(TABLE, track)
                owner = TABLE if is_shared else army.rules.owners.get(kind, army.faction)
                changes[owner, track] += each * count
    for (owner, track), amount in changes.items():
        if amount:
            move(table, owner, track, amount)


def move(table: Table, owner: str | None, track: str, amount: int) -> None:
    if owner is None:
        table.warn(f"A side is not named, so nobody's {track} is changed by {amount:+}.")
    elif table.setup.has(owner, track):
        before = table.count(owner, track)
        table.nudge(owner, track, amount)
        if (after := table.count(owner, track)) != before + amount:
            table.warn(
                f"{table.label(owner, track)} stops at {after}, and not at {before + amount}."
            )


def announce(table: Table, winner: str) -> str:
    """Show the winner on the battle board, and return the words for the log."""
    board = boards.current(table)
    if winner == "draw":
        board.verdict = "It is a draw."
        return "a draw"
    victor = board.side(winner)
    board.verdict = f"{words.clause(victor.subject, 'win')}."
    return words.clause(victor.name, "win") if victor.faction else f"the {winner} wins"
