"""A user's hit-on-N battle: one throw a side, a unit lost for each hit, and more hits wins."""

from dataclasses import replace
from typing import Annotated

from data.schema import Battle
from tracker.errors import Refusal
from tracker.rules import losses, pools
from tracker.rules.fields import Faction, Force, Units, active
from tracker.rules.odds import Odds, tally
from tracker.rules.pools import SIDES, Pool, Throws
from tracker.rules.procedure import Inputs, Outcome, Procedure, procedure
from tracker.state.table import Table


def battle_for(rules: Battle) -> Procedure:
    kinds = tuple(rules.units)

    def army(label: str) -> Units:
        return Units(label, (*kinds, "extra"), grows=kinds, help="Extra is dice that are not units")

    class Armies(Inputs):
        by: Annotated[str | None, Faction("Attacking", stop=True, fill=active)] = None
        against: Annotated[str | None, Faction("Against", stop=True)] = None
        attacker: Annotated[Force, army("Attacker")]
        defender: Annotated[Force, army("Defender")]

    class Fight(Throws, Armies):
        attacker_losses: Annotated[Force, Units("Attacker gives up", kinds, asked=True)] = {}
        defender_losses: Annotated[Force, Units("Defender gives up", kinds, asked=True)] = {}

    def units(given: Fight, side: str) -> Force:
        return {kind: n for kind, n in getattr(given, side).items() if kind in kinds}

    def pool(given: Fight, side: str) -> Pool:
        if not any(units(given, side).values()):
            raise Refusal(f"The {side} needs at least one unit.", side)
        sources = [(n * rules.units[kind], f"for {kind}") for kind, n in units(given, side).items()]
        sources.append((getattr(given, side).get("extra", 0) * ("extra" not in kinds), "extra"))
        return Pool(
            (*sources, (rules.defender_dice * (side == "defender"), "defending")), rules.hit_on
        )

    def result(sizes: list[int], scored: int, taken: int) -> tuple[str, int, int]:
        winner = rules.ties if scored == taken else SIDES[taken > scored]
        return winner, min(taken, sizes[0]), min(scored, sizes[1])

    def odds(table: Table, given: Fight) -> Odds:
        sizes = [sum(units(given, side).values()) for side in SIDES]
        hits = pools.pairs(*(pool(given, side) for side in SIDES))
        worlds = ((weight, result(sizes, a, d)) for weight, a, d in hits)
        return tally(worlds, SIDES, "attacker_loses", "defender_loses")

    @procedure("Battle", battle=True, odds=odds)
    def battle(table: Table, given: Fight) -> Outcome:
        dice, owners = [pool(given, side) for side in SIDES], (given.by, given.against)
        scored, taken = pools.contest(table, given, dice, owners)
        sizes = [sum(units(given, side).values()) for side in SIDES]
        winner, *lost = result(sizes, scored.hits, taken.hits)
        outcome: dict[str, object] = {"winner": winner}
        for side, owner, thrown, count in zip(SIDES, owners, dice, lost, strict=True):
            gone = losses.choose(table, given, side, units(given, side), kinds, count)
            left = {kind: n - gone.get(kind, 0) for kind, n in units(given, side).items()}
            outcome |= {f"{side}_dice": thrown.size, f"{side}_loses": count, f"{side}_left": left}
            if rules.track and owner and table.setup.has(owner, rules.track):
                table.nudge(owner, rules.track, -count)
        victor = dict(zip(SIDES, owners, strict=True)).get(winner)
        verdict = (
            "a draw"
            if winner == "draw"
            else f"{table.name(victor) if victor else 'the ' + winner} wins"
        )
        table.say(
            f"Battle: {verdict}, hits {scored.hits} to {taken.hits}. Losses {lost[0]} and {lost[1]}"
        )
        return outcome

    return replace(battle, help=f"Dice hit on {rules.hit_on} or more, and each hit removes a unit.")
