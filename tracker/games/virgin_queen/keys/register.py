"""The list of keys, and the track that counts each: RB 2.4, 12.4, 23.6 and 25.2."""

from tracker import words
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import NOBODY, full_game
from tracker.games.virgin_queen.state import DUTCH_UNREST, KEY_RELIGION
from tracker.rules.named.register import Register, Tally
from tracker.state.common import NAMED_FROM_START, Standing
from tracker.state.table import Table

AREAS = {  # RB 2.3: where religion can change
    "france": "France",
    "netherlands": "the Netherlands",
    "scotland": "Scotland",
    "england": "England",
}
ELSEWHERE = "elsewhere"
UNREST = "unrest"
PROTESTANT = "protestant"
CATHOLIC = "catholic"
SET_UP = "keys-at-start"


def marked(standing: Standing, mark: str, is_on: bool) -> Standing:
    others = tuple(each for each in standing.marks if each != mark)
    return Standing(standing.holder, tuple(sorted((*others, mark))) if is_on else others)


def free_track(power: str, is_dutch: bool) -> str:
    """Name the track for a key that is free of unrest. Only the Protestant counts Dutch keys."""
    return "dutch-keys" if power == "protestant" and is_dutch else "keys"


class Keys(Register):
    id = "keys"
    noun = "key"
    procedure = "key"
    tracks = ("keys", "dutch-keys", "unrest")
    marks = {PROTESTANT: "Protestant", UNREST: "in unrest"}

    def is_in_play(self, table: Table, key: str) -> bool:
        return self.is_learnt(table, key) or self.at_start(table, key) is not None

    def at_start(self, table: Table, key: str) -> Standing | None:
        if self.is_learnt(table, key):
            return None
        scenario = table.setup.scenario.id
        holder = str(table.cell(SET_UP, key, scenario))
        is_protestant = table.cell(SET_UP, key, "Protestant") in ("always", scenario)
        return marked(Standing(holder), PROTESTANT, is_protestant) if holder else None

    def counted_in(self, table: Table, key: str, standing: Standing) -> Tally | None:
        if standing.holder == NOBODY:
            return None
        if UNREST in standing.marks:
            return Tally(standing.holder, "unrest")
        return Tally(standing.holder, free_track(standing.holder, self.is_dutch(table, key)))

    def holders(self, table: Table) -> dict[str, str]:
        return super().holders(table) | {NOBODY: "Independent or inactive"}

    def facts_in_words(self, table: Table, key: str) -> list[str]:
        facts = []
        if minor := self.minor(table, key):
            facts.append(f"goes with {table.row_names('minors')[minor]}")
        if area := self.area(table, key):
            facts.append(f"in {AREAS[area]}")
            if self.religion_is_in_doubt(table, key):
                facts.append("may have converted: choose it to say")
        return facts

    def remark(self, table: Table, holder: str) -> str:
        """Say how many keys count for a power, what they score, and how many have no name."""
        if holder == NOBODY:
            return ""
        dutch = table.count(holder, "dutch-keys")
        in_unrest = table.count(holder, "unrest")
        remark = words.count(table.count(holder, "keys"), "key")
        if dutch:
            remark += f" and {dutch} Dutch"
        if full_game(table) or holder == "ottoman":
            remark += f", for {points.key_points(table, holder) + points.DUTCH_KEY * dutch} VP"
        if in_unrest:
            remark += f", and {in_unrest} in unrest"
        counted = sum(table.count(holder, track) for track in self.tracks)
        unnamed = counted - len(self.held_by(table, holder))
        if unnamed:
            remark += f" ({abs(unnamed)} {'gained' if unnamed > 0 else 'lost'} with no name given)"
        return remark

    def record(self, table: Table, key: str, to: Standing) -> None:
        """Also keep count of the Protestant's Dutch keys that are in unrest."""
        if self.is_dutch(table, key):
            in_unrest = Tally("protestant", "unrest")
            count = DUTCH_UNREST.get(table)
            if self._tally(table, key) == in_unrest:
                count -= 1
            if self.counted_in(table, key, to) == in_unrest:
                count += 1
            DUTCH_UNREST.set(table, to=max(0, count))
        super().record(table, key, to)

    def label(self, table: Table, key: str, to: Standing) -> None:
        """Say how a key stands on the board, its religion included."""
        self.label_holder(table, key, to)
        KEY_RELIGION.set(table, key, to="known")

    def label_holder(self, table: Table, key: str, to: Standing) -> None:
        """Say who holds a key and whether it is in unrest, leaving any doubt of its religion."""
        super().label(table, key, to)

    def on_record(self, table: Table, key: str) -> Standing:
        """Say how a key stands as far as the names tell. One that was never placed is nobody's."""
        return self.standing(table, key) or Standing(NOBODY)

    def area(self, table: Table, key: str) -> str | None:
        area = str(table.cell(self.id, key, "Area"))
        return area if area in AREAS else None

    def area_named(self, table: Table, place: str) -> str:
        """Find the area that is meant by its own id, or by that of a key in it."""
        return place if place in AREAS else self.area(table, place) or ELSEWHERE

    def is_dutch(self, table: Table, key: str) -> bool:
        return self.area(table, key) == "netherlands"

    def minor(self, table: Table, key: str) -> str:
        """Name the minor power whose home key this is, if any."""
        return "" if self.is_learnt(table, key) else str(table.cell(SET_UP, key, "Minor power"))

    def is_in_unrest(self, table: Table, key: str) -> bool:
        return UNREST in self.on_record(table, key).marks

    def religion(self, table: Table, key: str) -> str:
        return PROTESTANT if PROTESTANT in self.on_record(table, key).marks else CATHOLIC

    def religion_is_in_doubt(self, table: Table, key: str) -> bool:
        """Whether spaces were converted, with no name given, that may have included this key."""
        if self.area(table, key) is None:
            return False
        if noted := KEY_RELIGION.get(table, key):
            return noted == "in doubt"
        return self.is_learnt(table, key) or not NAMED_FROM_START.get(table, self.id)

    def confirmed_in(self, table: Table, power: str, track: str) -> list[str]:
        """List the keys that are known to be among those that a power's track counts."""
        return [
            key
            for key in self.held_by(table, power)
            if self.is_confirmed(table, key) and self._tally(table, key) == Tally(power, track)
        ]

    def unnamed_in(self, table: Table, power: str, track: str) -> int:
        """Count the keys on a power's track whose names are not known."""
        count = table.count(power, track)
        return max(0, count - len(self.confirmed_in(table, power, track))) if count else 0


KEYS = Keys()
