"""Pools of dice that hit on a number or more."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.rules import dice
from tracker.rules.battles import boards
from tracker.rules.fields import MOST_DICE, Dice, Number, numbered_dice
from tracker.rules.odds import Odds, binomial, combined, tally
from tracker.rules.procedure import Inputs
from tracker.state.board import Die, Roll
from tracker.state.table import Table

SIDES = ("attacker", "defender")
USUAL_HITS = range(5, 7)  # a 5 or a 6
UP_TO_THE_DICE = "from 0 to the number of dice"
TYPE_THEM = "Type your dice, or leave it empty and the app rolls"


def rolls(label: str, faces: Sequence[int] = dice.D6) -> Dice:
    return numbered_dice(label, faces, stop=True, help=TYPE_THEM)


def hits(label: str) -> Number:
    return Number(
        label, high=MOST_DICE, span=UP_TO_THE_DICE, help="If you counted the hits yourself"
    )


class Throws(Inputs):
    attacker_rolls: Annotated[list[int] | None, rolls("Attacker's dice")] = None
    defender_rolls: Annotated[list[int] | None, rolls("Defender's dice")] = None
    attacker_hits: Annotated[int | None, hits("Or attacker's hits")] = None
    defender_hits: Annotated[int | None, hits("Or defender's hits")] = None


@dataclass
class Pool:
    """Dice, with where each came from."""

    sources: tuple[tuple[int, str], ...]
    fallen: Roll | None = None  # what its odds take as given
    ignored: tuple[int, ...] = ()  # for each of these faces, one hit with it does no harm
    hitting: tuple[range, ...] = ()  # by source, the faces that hit, if not the usual ones
    faces: Sequence[int] = dice.D6

    @property
    def size(self) -> int:
        return sum(count for count, _ in self.sources)

    @property
    def why(self) -> str:
        return " + ".join(f"{count} {source}" for count, source in self.sources if count)

    def describe(self, who: str) -> str:
        text = f"{who}: {dice.count_dice(self.size)}"
        return f"{text} = {self.why}" if self.size else text

    def weights(self) -> Sequence[int]:
        """The relative chance of 0, 1, 2... hits."""
        dice.check_count(self.size)
        to_come = self.hitting_faces()
        weights: Sequence[int] = (1,)
        if self.fallen:
            to_come = to_come[self.size - self.fallen.due :]
            weights = (0,) * self.fallen.hits + (1,)
        for faces, count in Counter(map(len, to_come)).items():
            weights = combined(weights, binomial(count, faces, len(self.faces) - faces))
        return weights

    def hitting_faces(self) -> list[range]:
        """List the faces that hit, for each die."""
        by_source = self.hitting or [USUAL_HITS] * len(self.sources)
        pairs = zip(self.sources, by_source, strict=True)
        return [faces for (count, _), faces in pairs for _ in range(count)][: self.size]

    def source_of(self, place: int) -> str:
        return [source for count, source in self.sources for _ in range(count)][place]

    def which_hit(self, faces: Sequence[int]) -> list[bool]:
        return [face in hitting for face, hitting in zip(faces, self.hitting_faces(), strict=False)]

    @property
    def miss(self) -> int:
        """The face that is least likely to hit."""
        return min(self.faces, key=lambda face: sum(face in each for each in self.hitting))

    def so_far(self, table: Table, side: str) -> "Pool":
        """Add the dice that have fallen, if the odds are to follow them."""
        fallen = table.fallen.get(side)
        return replace(self, fallen=fallen) if fallen and fallen.count == self.size else self

    def odds(self) -> Odds:
        """Work out the chance of each number of hits."""
        worlds = [(weight, (str(count), count)) for count, weight in enumerate(self.weights())]
        return tally(worlds, (), "hits")

    def harmless(self, faces: Sequence[int]) -> list[int]:
        """List the positions of the dice that are ignored."""
        still_to_ignore = list(self.ignored)
        places = []
        for place, face in enumerate(faces):
            if face in still_to_ignore:
                still_to_ignore.remove(face)
                places.append(place)
        return places


def pool(*sources: tuple[int, str]) -> Pool:
    return Pool(sources)


def pairs(attack: Pool, defence: Pool) -> Iterator[tuple[int, int, int]]:
    """Yield each way that two pools can fall: its weight, the attack's hits and the defence's."""
    defence_weights = defence.weights()
    for attack_hits, attack_weight in enumerate(attack.weights()):
        for defence_hits, defence_weight in enumerate(defence_weights):
            yield attack_weight * defence_weight, attack_hits, defence_hits


def pairs_so_far(table: Table, attack: Pool, defence: Pool) -> Iterator[tuple[int, int, int]]:
    """Yield each way that the dice which have not been thrown yet can fall."""
    return pairs(attack.so_far(table, "attacker"), defence.so_far(table, "defender"))


def lay(
    table: Table, side: str, dice_pool: Pool, faces: Sequence[int] | None, counted: int | None
) -> None:
    """Show a throw on the board, leaving out any typed dice or hits that are impossible."""
    roll = Roll(f"{side}-rolls", dice_pool.size, dice_pool.why, miss=dice_pool.miss)
    roll.has_pips = tuple(dice_pool.faces) == dice.D6
    if faces is not None:
        roll.dice = list(map(Die, faces, dice_pool.which_hit(faces)))
        roll.harmless = dice_pool.harmless(faces[: dice_pool.size])
    elif counted is not None and counted <= dice_pool.size:
        roll.counted = counted
    if roll.due and len(set(dice_pool.hitting_faces())) > 1:
        roll.next_up = dice_pool.source_of(len(roll.dice))
    boards.lay(table, side, roll)


@dataclass
class Thrown:
    hits: int
    faces: Sequence[int] | None  # None where only the hits were given


def check_hits(side: str, dice_pool: Pool, typed: Sequence[object] | None, count: int) -> None:
    """Refuse typed hits that come with typed dice, or that the dice could not score."""
    if typed is not None:
        raise Refusal(f"Give the {side}'s dice or its hits, not both.", f"{side}-hits")
    if count > dice_pool.size:
        most = f"{dice.count_dice(dice_pool.size)} ({dice_pool.why or 'none'})"
        raise Refusal(f"{most} cannot score {words.count(count, 'hit')}.", f"{side}-hits")


def throw(table: Table, given: Inputs, side: str, dice_pool: Pool, by: str | None) -> Thrown:
    """One side's hits: from its `-rolls` or `-hits` field, or from the app's dice."""
    typed = getattr(given, f"{side}_rolls")
    count = getattr(given, f"{side}_hits")
    lay(table, side, dice_pool, typed, count)
    faces = None
    if count is None:
        faces = dice.take(
            table, f"{side}-rolls", typed, dice_pool.size, dice_pool.faces, dice_pool.why
        )
        count = sum(dice_pool.which_hit(faces))
        lay(table, side, dice_pool, faces, None)
    else:
        check_hits(side, dice_pool, typed, count)
    chances = [len(each) / len(dice_pool.faces) for each in dice_pool.hitting_faces()]
    dice.note_throw(
        table,
        mean=sum(chances),
        variance=sum(chance * (1 - chance) for chance in chances),
        faction=by,
        dice=dice_pool.size,
        score=count,
        measure="hits",
        shown=faces or (),
        by_app=typed is None and faces is not None,
    )
    if dice_pool.size:
        fell = f"rolls {' '.join(map(str, faces))}: " if faces else "scores "
        table.show(f"{side.capitalize()} {fell}{words.count(count, 'hit')}")
    return Thrown(count, faces)


def contest(
    table: Table, given: Throws, pools: Sequence[Pool], by: Sequence[str | None]
) -> tuple[Thrown, Thrown]:
    """Show both pools, then throw both."""
    for side, each, owner in zip(SIDES, pools, by, strict=True):
        named = f" ({table.name(owner)})" if owner and not table.standalone else ""
        table.show(each.describe(side.capitalize() + named))
        lay(table, side, each, getattr(given, f"{side}_rolls"), getattr(given, f"{side}_hits"))
    for side, each in zip(SIDES, pools, strict=True):
        typed = getattr(given, f"{side}_rolls")
        dice.check_typed(table, f"{side}-rolls", typed, each.size, each.why)
    attack = throw(table, given, "attacker", pools[0], by[0])
    defence = throw(table, given, "defender", pools[1], by[1])
    return attack, defence
