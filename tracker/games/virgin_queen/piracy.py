"""Piracy in Europe and on the world map, and the treasure fleet."""

from collections.abc import Callable
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.forces import bonuses
from tracker.games.virgin_queen.powers import MaybeBy, who
from tracker.rules import pools
from tracker.rules.fields import Faction, Force, Number, Text, Units, others, write_force
from tracker.rules.losses import choose
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import Pool, Throws, pool
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state.table import Table

ZONE = "piracy-zone/"  # who has preyed there this turn
PIRACIES, POWERS_A_ZONE = 3, 2
PLENTY = 999
RAIDERS = ("corsair", "galley", "galleon")
EUROPE_AWARDS = ("vp", "card", "ship", "armada")
WORLD_AWARDS = ("vp", "treasure", "patrol")
CAPTAIN = ("unhurt", "damaged", "lost")


def even_share(hits: int, available: Force) -> Force:
    """No kind twice until each has been given once. Odd ones go to the kinds named first."""
    shares = dict.fromkeys(available, 0)
    for _ in range(hits):
        shares[min((k for k in shares if shares[k] < available[k]), key=lambda k: shares[k])] += 1
    return {kind: count for kind, count in shares.items() if count}


def divide(table: Table, hits: int, available: Force, chosen: Force) -> Force:
    usual = even_share(hits, available)
    if usual != even_share(hits, dict(reversed(available.items()))):
        kinds = words.series(kind for kind in available if available[kind])
        text = f"Divide {words.count(hits, 'award')} evenly among {kinds}."
        table.offer("awards", text, write_force(usual))
        if not chosen and not table.standalone:
            table.warn("The awards were not chosen, so VP came first.")
    chosen = chosen or usual
    if sum(chosen.values()) != hits:
        raise Refusal(f"The awards must add up to {hits}, not {sum(chosen.values())}.", "awards")
    for kind in available:
        if chosen.get(kind, 0) > available[kind]:
            raise Refusal(f"Only {available[kind]} of the {kind} award can be given.", "awards")
        if chosen.get(kind, 0) < min(available[kind], max(chosen.values(), default=0) - 1):
            raise Refusal(f"That is uneven: {kind} must be given before any repeats.", "awards")
    return chosen


def plunder_odds(defence: Pool, attack_after: Callable[[int], Pool]) -> Odds:
    """The defence rolls first, and the pirate's dice depend on its hits."""
    attacks = [attack_after(taken) for taken in range(defence.size + 1)]
    most = max(each.size for each in attacks)
    worlds = (
        (weight * other * 6 ** (most - attack.size), (None, awards))
        for weight, attack in zip(defence.weights(), attacks, strict=True)
        for awards, other in enumerate(attack.weights())
    )
    return tally(worlds, (), "awards")


class Raid(Inputs):
    against: Annotated[str | None, Faction("Target", others)] = None
    defender_rolls: Annotated[list[int] | None, pools.rolls("Defence's dice")] = None
    attacker_rolls: Annotated[list[int] | None, pools.rolls("Pirate's dice")] = None
    defender_hits: Annotated[int | None, pools.hits("Or defence's hits")] = None
    attacker_hits: Annotated[int | None, pools.hits("Or pirate's hits")] = None
    zone: Annotated[str, Text("Zone", 40, help="Optional: to be warned of the limits by zone")] = ""


def raid(
    table: Table, given: "Europe | World", defence: Pool, attack_after: Callable[[int], Pool]
) -> tuple[int, int, dict[str, object]]:
    """Both throws. Returns the defence's hits, the pirate's, and the outcome so far."""
    table.show(defence.describe("Defence"))
    taken = pools.throw(table, given, "defender", defence, given.against).hits
    attack = attack_after(taken)
    table.show(attack.describe("Pirate"))
    hits = pools.throw(table, given, "attacker", attack, given.by).hits
    powers.use_mark(table, given.by, "piracies", f"{PIRACIES} piracies", PIRACIES)
    if given.by and (zone := words.fold(given.zone)):
        before = table.get(ZONE + zone, [])
        if given.by in before or len(before) >= POWERS_A_ZONE:
            table.warn(f"{table.names(before)} preyed on that zone already this turn.")
        table.put(ZONE + zone, list(dict.fromkeys([*before, given.by])))
    return (
        taken,
        hits,
        {"attacker_dice": attack.size, "defender_dice": defence.size, "awards": hits},
    )


def collect(table: Table, by: str | None, shares: Force, fate: str) -> None:
    points.grant(table, by, "piracy", shares.get("vp", 0))
    names = (f"{n} VP" if kind == "vp" else words.count(n, kind) for kind, n in shares.items() if n)
    table.say(f"Piracy: {who(table, by, 'pirate')} takes {words.series(names) or 'nothing'}{fate}")


class EuropeForces(Inputs):
    by: MaybeBy = None
    attacker: Annotated[
        Force,
        Units(
            "Pirate",
            (*RAIDERS, "leader", "extra"),
            most=20,
            grows=RAIDERS,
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


class Europe(Raid, EuropeForces):
    available: Annotated[
        Force,
        Units(
            "Can be given",
            EUROPE_AWARDS[1:],
            help="If not the defence's ships, any number of cards and no Armada level",
        ),
    ] = {}
    awards: Annotated[Force, Units("Awards", EUROPE_AWARDS, "award", asked=True)] = {}
    attacker_losses: Annotated[Force, Units("Pirate gives up", RAIDERS[1:], asked=True)] = {}

    def defence(self) -> Pool:
        force = self.defender
        if not any(self.attacker.get(kind) for kind in RAIDERS):
            raise Refusal("The pirate needs at least one ship.", "attacker")
        if force.get("knights", 0) > 1:
            raise Refusal("There is only one unit of Knights.", "defender")
        rest = ((force.get(kind, 0), kind) for kind in ("adjacent", "fortress", "knights", "extra"))
        return pool((2 * force.get("in-zone", 0), "in the zone"), *rest)

    def losses(self, hits: int) -> tuple[int, int]:
        """Corsairs, one a hit; then other ships, one for two hits, rounded up."""
        corsairs = min(hits, self.attacker.get("corsair", 0))
        ships = self.attacker.get("galley", 0) + self.attacker.get("galleon", 0)
        return corsairs, min(ships, (hits - corsairs + 1) // 2)

    def attack(self, hits: int) -> Pool:
        afloat = sum(self.attacker.get(kind, 0) for kind in RAIDERS) - sum(self.losses(hits))
        why = "for one ship" if afloat == 1 else "for one port" if self.ports == 1 else ""
        return pool((1 if why else 2, why or "base"), *bonuses(self.attacker)) if afloat else pool()


@procedure(
    "Piracy in Europe",
    battle=True,
    odds=lambda _, given: plunder_odds(given.defence(), given.attack),
)
def piracy(table: Table, given: Europe) -> Outcome:
    """The defence rolls first, and the ships that survive roll for awards."""
    taken, hits, outcome = raid(table, given, given.defence(), given.attack)
    corsairs, larger = given.losses(taken)
    ships = {kind: count for kind, count in given.attacker.items() if kind in RAIDERS[1:]}
    gone = choose(table, given, "attacker", ships, RAIDERS[1:], larger)
    gone = gone | {"corsair": corsairs}
    target = given.against
    available = {
        "vp": PLENTY,
        "card": table.count(target, "hand") if target and table.keeps(target, "hand") else PLENTY,
        "ship": given.defender.get("in-zone", 0) + given.defender.get("adjacent", 0),
        "armada": 0,
    }
    shares = divide(table, hits, available | given.available, given.awards)
    powers.move_cards(table, target, given.by, shares.get("card", 0))
    lost = corsairs + larger
    collect(table, given.by, shares, f", and loses {words.count(lost, 'ship')}" * bool(lost))
    left = {kind: n - gone.get(kind, 0) for kind, n in given.attacker.items() if kind in RAIDERS}
    return outcome | {"attacker_left": left, "shares": shares}


def captain_field() -> Units:
    text = "His piracy rating; 2d is a damaged captain rated 2"
    return Units("Captain", ("leader", "damaged", "extra"), most=20, help=text)


def is_damaged(captain: Force) -> bool:
    if captain.get("damaged", 0) > 1:
        raise Refusal("A captain is damaged once at most: a second hit removes him.", "attacker")
    return bool(captain.get("damaged"))


class WorldForces(Inputs):
    by: MaybeBy = None
    attacker: Annotated[Force, captain_field()]
    defender: Annotated[
        Force,
        Units(
            "Defence",
            ("patrol", "fortress", "portuguese", "extra"),
            most=20,
            stop=True,
            letters=(("p", "patrol"),),
        ),
    ] = {}
    settlements: Annotated[int, Number("Settlements", 1, 30, help="The target's, in this zone")]


class World(Raid, WorldForces):
    available: Annotated[
        Force,
        Units(
            "Can be given", WORLD_AWARDS[1:], help="If not the patrols and a full hold of treasure"
        ),
    ] = {}
    awards: Annotated[Force, Units("Awards", WORLD_AWARDS, "award", asked=True)] = {}

    def defence(self) -> Pool:
        return pool(*((count, kind) for kind, count in self.defender.items()))

    def captain(self, hits: int) -> str:
        return CAPTAIN[min(2, hits + is_damaged(self.attacker))]

    def attack(self, hits: int) -> Pool:
        state = self.captain(hits)
        why = "damaged" if state == "damaged" else "for one settlement" * (self.settlements == 1)
        dice = (1 if why else 2, why or "base"), *bonuses(self.attacker)
        return pool() if state == "lost" else pool(*dice)


@procedure(
    "World piracy", battle=True, odds=lambda _, given: plunder_odds(given.defence(), given.attack)
)
def world_piracy(table: Table, given: World) -> Outcome:
    """The defence rolls first. One hit damages the captain, and a second removes him."""
    taken, hits, outcome = raid(table, given, given.defence(), given.attack)
    captain = given.captain(taken)
    hold = 2 if captain == "unhurt" else 1
    available = {"vp": PLENTY, "treasure": hold, "patrol": given.defender.get("patrol", 0)}
    shares = divide(table, hits, available | given.available, given.awards)
    if shares.get("treasure") and given.defender.get("fortress"):
        table.show("With a fortress here, Spain may shield one treasure from the draw.")
    collect(table, given.by, shares, f"; the captain is {captain}" * bool(taken))
    return outcome | {"captain": captain, "shares": shares}


class Convoy(Inputs):
    by: MaybeBy = None
    attacker: Annotated[Force, captain_field()]
    escorts: Annotated[int, Number("Escorts", high=20)]

    def pools(self) -> tuple[Pool, Pool]:
        base = (1, "damaged") if is_damaged(self.attacker) else (2, "base")
        return pool(base, *bonuses(self.attacker)), pool((1, "fleet"), (self.escorts, "escorts"))


class TreasureFleet(Throws, Convoy):
    vp: Annotated[int, Number("Taken as VP", high=40, asked=True)] = 0


def fleet_result(scored: int, taken: int) -> tuple[str, int]:
    winner = "pirate" if scored > taken else "fleet" if taken > scored else "neither"
    return winner, max(0, scored - taken)


def fleet_odds(table: Table, given: TreasureFleet) -> Odds:
    worlds = ((weight, fleet_result(a, d)) for weight, a, d in pools.pairs(*given.pools()))
    return tally(worlds, ("pirate", "neither", "fleet"), "awards")


@procedure("Treasure fleet", odds=fleet_odds, offered=powers.full_game)
def treasure_fleet(table: Table, given: TreasureFleet) -> Outcome:
    """Only the difference in hits counts. If it is the pirate's, he picks the awards, evenly."""
    scored, taken = pools.contest(table, given, given.pools(), (given.by, "spain"))
    winner, awards = fleet_result(scored.hits, taken.hits)
    if given.vp > awards:
        raise Refusal(f"There are only {awards} awards to take.", "vp")
    if awards:
        table.offer("vp", f"The pirate picks {awards}, evenly. How many are VP?", "0")
        table.say(
            f"Treasure fleet: {who(table, given.by, 'pirate')} picks {words.count(awards, 'award')}"
        )
        points.grant(table, given.by, "piracy", given.vp)
    else:
        table.say(f"Treasure fleet: the pirate fails, hits {scored.hits} to {taken.hits}")
    return {"winner": winner, "awards": awards, "margin": scored.hits - taken.hits}
