"""What piracy on the two maps shares: the throws, the limits and the awards. RB 16.4 and 16.5."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.forces.writing import UnitName, listed, plural_of
from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.powers import count_use, full_game
from tracker.games.virgin_queen.state import PIRATES
from tracker.rules.battles import boards, pools
from tracker.rules.battles.pools import Pool
from tracker.rules.fields import Choice, Faction, Force, Text, others
from tracker.rules.odds import Odds, tally
from tracker.rules.procedure import Inputs
from tracker.state.board import Board
from tracker.state.table import Table

PIRACIES_A_TURN = 3
POWERS_A_ZONE = 2
TAKEN = ("card", "treasure")  # awards that go to the pirate, and not just off the board
UNLIMITED = 999  # the supply of an award that does not run out
DUNKIRKERS = "dunkirkers"
PIRACY_EVENTS = {"sea-beggars": "Sea Beggars", DUNKIRKERS: "Dunkirkers"}


class Raid(Inputs):
    against: Annotated[str | None, Faction("Target", others)] = None
    defender_rolls: Annotated[list[int] | None, pools.rolls("Defence's dice")] = None
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Pirate's dice")] = None
    defender_hits: Annotated[int | None, pools.hits("Or defence's hits")] = None
    attacker_hits: Annotated[int | None, pools.hits("Or pirate's hits")] = None
    zone: Annotated[str, Text("Zone", 40, help="Optional: to be warned of the limits by zone")] = ""
    card: Annotated[str, Choice("Given by", PIRACY_EVENTS, "card", asked=True)] = ""

    def defence(self) -> Pool:
        raise NotImplementedError

    def attack(self, table: Table, hits_taken: int) -> Pool:
        """Count the pirate's dice, once the defence has rolled."""
        raise NotImplementedError

    def is_called_off(self, table: Table, hits_taken: int) -> bool:
        """Say whether a pirate who is still afloat loses his roll."""
        return False


def raid_odds(table: Table, given: Raid) -> Odds:
    defence_weights = given.defence().so_far(table, "defender").weights()
    attacks = [
        given.attack(table, hits).so_far(table, "attacker") for hits in range(len(defence_weights))
    ]
    most_dice = max(attack.size for attack in attacks)
    worlds = []
    for defence_weight, attack in zip(defence_weights, attacks, strict=True):
        scale = 6 ** (most_dice - attack.size)  # so that pools of every size weigh the same
        for awards, attack_weight in enumerate(attack.weights()):
            worlds.append((defence_weight * attack_weight * scale, (None, awards)))
    return tally(worlds, (), "awards")


def draw_up(
    table: Table, by: str | None, given: Raid, forces: tuple[Force, Force], ships: tuple[str, ...]
) -> Board:
    """Lay out the battle board for a piracy."""
    board = boards.draw_up(table, (by, given.against), forces, ships)
    if by is None:
        board.attacker.name = board.attacker.title = "Pirate"
    else:
        board.attacker.title = f"{board.attacker.name} raids"
    return board


def costs_ottoman_vp(table: Table, by: str | None) -> bool:
    """Say whether this is Spain's piracy in the tutorial, which takes Ottoman VP (SB p. 5)."""
    return by == "spain" and not full_game(table)


def show_awards(table: Table, board: Board, shares: Force) -> None:
    pirate = board.attacker.subject
    awards = sum(shares.values())
    board.verdict = f"{pirate} wins {words.count(awards, 'award') if awards else 'nothing'}."
    vp = shares.get("vp", 0)
    if vp and costs_ottoman_vp(table, board.attacker.faction):
        board.orders.append(f"The Ottoman gives back up to {vp} piracy VP.")
    elif vp:
        board.orders.append(f"{pirate} gains {vp} VP.")
    if taken := boards.in_words(table, {kind: shares[kind] for kind in shares if kind in TAKEN}):
        board.orders.append(f"{pirate} takes {taken}.")
    removed = {kind: shares[kind] for kind in shares if kind not in ("vp", *TAKEN)}
    if pieces := listed(removed, {"armada": UnitName(singular="Armada level")}):
        board.orders.append(f"{board.defender.subject} removes {pieces}.")


def raid(table: Table, given: Raid, by: str | None) -> tuple[int, int, dict[str, object]]:
    """Roll for the defence and then the pirate, and count the piracy towards the turn's limits.

    Return the hits on the pirate, the awards that he wins, and the outcome's fields for both.
    """
    defence = given.defence()
    table.show(defence.describe("Defence"))
    hits_taken = pools.throw(table, given, "defender", defence, given.against).hits
    attack = given.attack(table, hits_taken)
    if given.is_called_off(table, hits_taken):
        boards.note(table, "No corsair is left, so there is no roll against a power at peace.")
        if given.attacker_rolls or given.attacker_hits:
            table.warn("The pirate's throw was not counted.")
        given = given.changed(attacker_rolls=None, attacker_hits=None)
    table.show(attack.describe("Pirate"))
    awards = pools.throw(table, given, "attacker", attack, by).hits
    if given.card != DUNKIRKERS:  # SB p. 32
        count_use(table, by, "piracies", f"{PIRACIES_A_TURN} piracies", PIRACIES_A_TURN)
    zone = words.fold(given.zone)
    if by and zone:
        mark_zone(table, zone, by)
    outcome: dict[str, object] = {"attacker_dice": attack.size, "defender_dice": defence.size}
    return hits_taken, awards, outcome | {"awards": awards}


def mark_zone(table: Table, zone: str, power: str) -> None:
    """Record a piracy in a zone. Warn of a power's second there, or a third power's (RB 16.5)."""
    earlier = PIRATES.get(table, zone) or ()
    if power in earlier:
        table.warn(f"{table.name(power)} may prey on a zone only once a turn.")
        return
    if len(earlier) >= POWERS_A_ZONE:
        table.warn(f"{table.names(earlier)} preyed on that zone already this turn.")
    PIRATES.set(table, zone, to=(*earlier, power))


def even_share(awards: int, available: Force) -> Force:
    """Share awards evenly among the kinds available. Any odd ones go to the first kinds."""
    shares = dict.fromkeys(available, 0)
    for _ in range(awards):
        not_used_up = [kind for kind in shares if shares[kind] < available[kind]]
        least_given = min(not_used_up, key=lambda kind: shares[kind])
        shares[least_given] += 1
    return {kind: count for kind, count in shares.items() if count}


def check_shares(awards: int, available: Force, shares: Force) -> None:
    if sum(shares.values()) != awards:
        raise Refusal(f"The awards must add up to {awards}, not {sum(shares.values())}.", "awards")
    fewest_if_even = max(shares.values(), default=0) - 1
    for kind, supply in available.items():
        share = shares.get(kind, 0)
        if share > supply:
            raise Refusal(f"Only {supply} of the {kind} award can be given.", "awards")
        if share < min(supply, fewest_if_even):
            raise Refusal(f"That is uneven: {kind} must be given before any repeats.", "awards")


def divide(table: Table, awards: int, available: Force, chosen: Force) -> Force:
    """Divide the awards by kind, as the players choose, or else evenly with VP first."""
    usual = even_share(awards, available)
    has_choice = usual != even_share(awards, dict(reversed(available.items())))
    if has_choice:
        names = table.setup.game.unit_names
        kinds = words.series(plural_of(kind, names) for kind in available if available[kind])
        text = f"Divide {words.count(awards, 'award')} evenly among {kinds}."
        table.offer("awards", text, boards.in_words(table, usual))
        if not chosen and not table.standalone:
            table.warn("The awards were not chosen, so VP came first.")
    shares = chosen or usual
    check_shares(awards, available, shares)
    return shares


def collect(table: Table, by: str | None, target: str | None, shares: Force, fate: str) -> None:
    """Score a piracy's VP and log its awards. `fate` ends the line with the pirate's losses."""
    vp = shares.get("vp", 0)
    whose = ""
    if costs_ottoman_vp(table, by):
        whose = " off the Ottoman"
        held = max(0, points.gained(table, "ottoman", "piracy"))
        if vp > held:
            table.warn(f"The Ottoman has only {held} piracy VP to lose. Prefer another award.")
        points.grant(table, "ottoman", "piracy", -min(vp, held))
    else:
        points.grant(table, by, "piracy", vp)
    loot = [
        f"{count} VP{whose}" if kind == "vp" else boards.in_words(table, {kind: count})
        for kind, count in shares.items()
        if count
    ]
    pirate = table.name(by) if by else "A pirate"
    raids = f"raids {table.name(target)}" if target else "raids"
    table.say(f"{pirate} {raids} and takes {words.series(loot) or 'nothing'}{fate}")
