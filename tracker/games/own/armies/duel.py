"""A user's duel of cards: between stacks of generals, or else between plain strengths."""

from dataclasses import replace
from typing import Annotated

from data.format.armies import DuelCards
from data.format.battles import Battle
from data.schema import Game
from tracker import words
from tracker.errors import Refusal
from tracker.games.own.armies.generals import FileArmies, pack_of
from tracker.games.own.battles.armies import AGAINST, ATTACKING, name_of
from tracker.rules.armies import combat, stacks
from tracker.rules.armies.generals import ArmyRules, all_generals, enemies_first
from tracker.rules.battles import boards
from tracker.rules.battles.pools import SIDES
from tracker.rules.duel import odds, play
from tracker.rules.duel.cards import ATTACKER, DEFENDER, Card, cards_field, opponent
from tracker.rules.duel.play import MARGIN
from tracker.rules.fields import Force, Units, YesNo
from tracker.rules.odds import Odds
from tracker.rules.procedure import Inputs, Outcome, Procedure, procedure
from tracker.state.board import Afterthought
from tracker.state.table import Table

TROOP = "troop"
HELP = "Follows a combat card by card. The side that is behind plays, until one side stops."


def retreat_field(rules: Battle) -> YesNo:
    text = "With no path, the loser loses all"
    return YesNo("Loser can retreat", help=text, when=lambda table, given: rules.retreat)


def require_enemies(table: Table, cards: DuelCards, factions: list[str], key: str) -> None:
    if cards.allied(*factions) or table.setup.game.are_allies(*factions):
        raise Refusal(f"{table.names(factions)} are allies, and cannot fight each other.", key)


def follow_defeat(table: Table, rules: Battle, loser: str, lost: int, retreat: int) -> None:
    """Add to the tally, and let the players say afterwards that the loser found no path."""
    if isinstance(rules.tally, str) and table.setup.has(loser, rules.tally):
        table.nudge(loser, rules.tally, lost)
    if retreat:
        no_path = Afterthought("Cannot retreat", {"retreat": "no"})
        boards.current(table).afterthoughts.append(no_path)


def duel_of_generals(key: str, rules: Battle, cards: DuelCards, armies: ArmyRules) -> Procedure:
    pack = pack_of(cards)
    played = cards_field(pack)

    class Fight(Inputs):
        attacker: Annotated[Force, stacks.stack_field(armies, "Attacker", all_generals)]
        defender: Annotated[Force, stacks.stack_field(armies, "Defender", enemies_first)]
        cards: Annotated[list[Card], played] = []
        retreat: Annotated[bool, retreat_field(rules)] = True
        margin: Annotated[int | None, MARGIN] = None

    def cover_odds(table: Table, given: Fight) -> Odds:
        return combat.cover_odds(table, pack, given)

    @procedure(name_of(key, rules), id=key, battle=True, odds=cover_odds if pack.hand else None)
    def battle(table: Table, given: Fight) -> Outcome:
        forces = given.attacker, given.defender
        factions = [stacks.power_of(table, next(iter(force))) for force in forces if force]
        if len(set(factions)) == len(SIDES):  # before any sheet is shown
            require_enemies(table, cards, factions, "defender")
        sides = combat.draw_up(table, given)
        score, loser = combat.fight(table, pack, sides, given)
        if not score:
            return combat.end_in_draw(table, sides)
        result = stacks.defeat(sides[loser], abs(score), () if given.retreat else sides[loser])
        if not rules.retreat:
            result = replace(result, retreat=0)
        outcome = combat.end_in_defeat(table, sides, loser, abs(score), result)
        follow_defeat(table, rules, factions[loser], result.lost, result.retreat)
        return outcome

    return replace(battle, help=HELP)


class Strengths(Inputs):
    by: str
    against: str
    attacker: Force
    defender: Force
    cards: list[Card]
    retreat: bool
    margin: int | None

    @property
    def factions(self) -> list[str]:
        return [self.by, self.against]

    @property
    def troops(self) -> list[int]:
        return [self.attacker[TROOP], self.defender[TROOP]]

    @property
    def score(self) -> int:
        return self.troops[ATTACKER] - self.troops[DEFENDER]


def lose_troops(table: Table, rules: Battle, given: Strengths, loser: int, margin: int) -> Outcome:
    beaten = given.factions[loser]
    troops = given.troops[loser]
    lost = min(margin, troops) if given.retreat else troops
    retreat = margin if rules.retreat and lost < troops else 0
    outcome = play.end_in_defeat(table, loser, margin, lost, retreat)
    boards.lose(table, SIDES[loser], {TROOP: lost})
    name = table.name(beaten)
    table.say(f"{table.name(given.factions[opponent(loser)])} beats {name} by {margin}")
    if retreat:
        table.say(f"{name} retreats {retreat}")
        boards.current(table).orders.append(f"{name} retreats {words.count(retreat, 'space')}.")
    boards.say_losses(table)
    if isinstance(rules.track, str) and table.setup.has(beaten, rules.track):
        table.nudge(beaten, rules.track, -lost)
    follow_defeat(table, rules, beaten, lost, retreat)
    return outcome


def duel_of_strengths(key: str, rules: Battle, cards: DuelCards) -> Procedure:
    pack = pack_of(cards)
    played = cards_field(pack)
    strength = Units("", (TROOP,), most=99, needs=(TROOP,), piece=TROOP, help="Its strength")

    class Fight(Strengths):
        by: Annotated[str, ATTACKING]
        against: Annotated[str, AGAINST]
        attacker: Annotated[Force, replace(strength, label="Attacker")]
        defender: Annotated[Force, replace(strength, label="Defender")]
        cards: Annotated[list[Card], played] = []
        retreat: Annotated[bool, retreat_field(rules)] = True
        margin: Annotated[int | None, MARGIN] = None

    def cover_odds(table: Table, given: Fight) -> Odds:
        return odds.cover_odds(table, pack, given.factions, given.score, given.cards)

    @procedure(name_of(key, rules), id=key, battle=True, odds=cover_odds if pack.hand else None)
    def battle(table: Table, given: Fight) -> Outcome:
        require_enemies(table, cards, given.factions, "against")
        boards.draw_up(table, given.factions, (given.attacker, given.defender), [TROOP])
        names = [table.name(faction) for faction in given.factions]
        forces = [f"{name} {troops}" for name, troops in zip(names, given.troops, strict=True)]
        score, loser = play.fight(table, pack, given.score, " against ".join(forces), given)
        if not score:
            return play.end_in_draw(table, names)
        return lose_troops(table, rules, given, loser, abs(score))

    return replace(battle, help=HELP)


def duel_battle(key: str, rules: Battle, cards: DuelCards, game: Game) -> Procedure:
    if game.armies:
        return duel_of_generals(key, rules, cards, FileArmies(game, game.armies))
    return duel_of_strengths(key, rules, cards)
