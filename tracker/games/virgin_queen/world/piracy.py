"""Piracy on the Europe map: RB 16.4."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.combat.forces import check_ships_owner, leader_and_extra
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.powers import MaybeBy, full_game, move_cards, only_enemy
from tracker.games.virgin_queen.world import raids
from tracker.games.virgin_queen.world.raids import UNLIMITED, Raid
from tracker.rules.battles import boards
from tracker.rules.battles.losses import choose
from tracker.rules.battles.pools import Pool, pool
from tracker.rules.fields import Faction, Force, Given, Number, Units, others
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

LARGER_SHIPS = ("galley", "galleon")
RAIDERS = ("corsair", *LARGER_SHIPS)
LIMITED_AWARDS = ("card", "ship", "armada")


class EuropeForces(Inputs):
    by: MaybeBy = None
    attacker: Annotated[
        Force,
        Units(
            "Pirate",
            (*RAIDERS, "leader", "extra"),
            most=20,
            grows=RAIDERS,
            needs=RAIDERS,
            piece="ship",
            letters=(("g", "galley"), ("n", "galleon")),
        ),
    ]
    defender: Annotated[
        Force,
        Units(
            "Defence",
            ("in-zone", "adjacent", "fortress", "knights", "extra"),
            most=20,
            stop=True,
            help="Squadrons in the zone or adjacent, fortresses, and the Knights of St. John",
        ),
    ] = {}
    ports: Annotated[int, Number("Target's ports", 1, 30, help="On this zone")]


def only_target(table: Table, given: Given) -> str | None:
    """Name the only power that can be raided. Corsairs may raid anyone, others only an enemy."""
    if table.standalone or (given.get("by") == "ottoman" and full_game(table)):
        return None
    return only_enemy(table, given)


def target_in_doubt(table: Table, given: Given) -> bool:
    return not table.standalone and only_target(table, given) is None


class EuropePiracy(Raid, EuropeForces):
    against: Annotated[
        str | None, Faction("Target", others, fill=only_target, stop_if=target_in_doubt)
    ] = None
    available: Annotated[
        Force,
        Units(
            "Awards to be had",
            LIMITED_AWARDS,
            help="Usually the defence's ships and any number of cards. Type it if that differs",
        ),
    ] = {}
    awards: Annotated[Force, Units("Awards", ("vp", *LIMITED_AWARDS), "award", asked=True)] = {}
    attacker_losses: Annotated[Force, Units("Pirate gives up", LARGER_SHIPS, asked=True)] = {}

    def ships(self, kinds: tuple[str, ...]) -> Force:
        return {kind: count for kind, count in self.attacker.items() if kind in kinds}

    def defence(self) -> Pool:
        force = self.defender
        if force.get("knights", 0) > 1:
            raise Refusal("There is only one unit of Knights.", "defender")
        return pool(
            (2 * force.get("in-zone", 0), "in the zone"),
            (force.get("adjacent", 0), "adjacent"),
            (force.get("fortress", 0), "fortress"),
            (force.get("knights", 0), "knights"),
            (force.get("extra", 0), "extra"),
        )

    def losses(self, hits_taken: int) -> tuple[int, int]:
        """Count the losses: a corsair for each hit, then a larger ship for two, rounded up."""
        corsairs = min(hits_taken, self.attacker.get("corsair", 0))
        hits_left = hits_taken - corsairs
        larger = min(sum(self.ships(LARGER_SHIPS).values()), (hits_left + 1) // 2)
        return corsairs, larger

    def is_at_peace(self, table: Table) -> bool:
        if table.standalone or self.by is None or self.against is None:
            return False
        return not wars.at_war(table, self.by, self.against)

    def is_called_off(self, table: Table, hits_taken: int) -> bool:
        """Say whether no corsair is left to raid a power at peace (RB 16.4 step 4)."""
        corsairs = self.attacker.get("corsair", 0)
        return 0 < corsairs <= hits_taken and self.is_at_peace(table)

    def attack(self, table: Table, hits_taken: int) -> Pool:
        afloat = sum(self.ships(RAIDERS).values()) - sum(self.losses(hits_taken))
        if not afloat or self.is_called_off(table, hits_taken):
            return pool()
        if afloat == 1:
            base = 1, "for one ship"
        elif self.ports == 1:
            base = 1, "for one port"
        else:
            base = 2, "base"
        return pool(base, *leader_and_extra(self.attacker))


def available_awards(table: Table, given: EuropePiracy) -> Force:
    """Count how many of each award the target can give."""
    target = given.against
    cards = table.count(target, "hand") if target and table.keeps(target, "hand") else UNLIMITED
    ships = given.defender.get("in-zone", 0) + given.defender.get("adjacent", 0)
    return {"vp": UNLIMITED, "card": cards, "ship": ships, "armada": 0} | given.available


@procedure("Piracy in Europe", battle=True, odds=raids.raid_odds)
def piracy(table: Table, given: EuropePiracy) -> Outcome:
    """The defence rolls first, and the ships that survive roll for awards."""
    board = raids.draw_up(table, given.by, given, (given.attacker, given.defender), RAIDERS)
    board.deciders["awards"] = given.against
    check_ships_owner(table, given.by, given.attacker)
    if given.is_at_peace(table) and not given.attacker.get("corsair") and not given.card:
        table.warn("Only corsairs may prey on a power at peace.")
    if given.by and given.against and powers.share_a_player(table, given.by, given.against):
        table.warn("One player runs both, so neither may prey on the other.")  # SB p. 12
    hits_taken, awards, outcome = raids.raid(table, given, given.by)
    corsairs, larger = given.losses(hits_taken)
    gone = choose(table, given, "attacker", given.ships(LARGER_SHIPS), LARGER_SHIPS, larger)
    gone = gone | {"corsair": corsairs}
    boards.lose(table, "attacker", gone)
    left = {kind: count - gone.get(kind, 0) for kind, count in given.ships(RAIDERS).items()}

    shares = raids.divide(table, awards, available_awards(table, given), given.awards)
    raids.show_awards(table, board, shares)
    if shares.get("card") and given.against is None and not table.standalone:
        table.warn("Nobody was named as losing the card.")
    move_cards(table, given.against, given.by, shares.get("card", 0))
    lost = corsairs + larger
    fate = f", and loses {words.count(lost, 'ship')}" if lost else ""
    raids.collect(table, given.by, given.against, shares, fate)
    return outcome | {"attacker_left": left, "shares": shares}
