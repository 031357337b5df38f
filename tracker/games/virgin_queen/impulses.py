"""The Action Phase: whose impulse it is, plays and passes."""

from typing import Annotated

from tracker import words
from tracker.games.virgin_queen import victory
from tracker.games.virgin_queen.powers import move_cards, taking_part
from tracker.rules.fields import Faction, Force, Given, Number, Units, YesNo
from tracker.rules.procedure import Inputs, Outcome, procedure
from tracker.state import paths
from tracker.state.table import Table

IMPULSE = "play/impulse"
PASSES = "play/passes"  # in a row


def in_action(table: Table) -> bool:
    return table.standalone or (table.step.id == "action" and not table.finished)


def whose(table: Table) -> str:
    """The power with the impulse. One that has dropped out hands it on."""
    start = table.factions.index(table.get(IMPULSE)) if table.go else 0
    in_turn = table.factions[start:] + table.factions[:start]
    return next(power for power in in_turn if power in taking_part(table))


def passes(table: Table) -> int:
    return int(table.get(PASSES, 0)) if table.go else 0


def hand_on(table: Table, passed: int, to: str | None = None) -> None:
    powers = taking_part(table)
    table.put(IMPULSE, to or powers[(powers.index(whose(table)) + 1) % len(powers)])
    table.put(PASSES, passed or None)
    table.put(paths.GO, table.go + 1)


def bar_to_passing(table: Table, power: str) -> str:
    if table.count(power, "home"):
        return "its Home card is unplayed"
    hand, admin = table.count(power, "hand"), table.count(power, "admin")
    return f"it holds {hand} cards with an admin rating of {admin}" if hand > admin else ""


def take_pass(table: Table) -> bool:
    """True while the phase goes on."""
    power, run = whose(table), passes(table) + 1
    if bar := bar_to_passing(table, power):
        table.warn(f"{table.name(power)} may not pass: {bar}.")
    table.say(f"{table.name(power)} passes")
    if run >= len(taking_part(table)):
        table.say("All have passed, and the phase ends")
        return False
    hand_on(table, run)
    victory.check_sudden(table)
    return True


def play_card(table: Table, is_home: bool, spent: str = "") -> None:
    power = whose(table)
    name = table.name(power)
    if is_home:
        if not table.count(power, "home"):
            table.warn(f"{name} had no Home card left.")
        table.drop(power, "home", 1)
    else:
        if table.value(power, "hand") == 0:
            table.warn(f"{name} had no card left, by the tracker's count.")
        move_cards(table, power, None, 1)
    table.say(f"{name} plays {'its Home card' if is_home else 'a card'}{spent}")
    hand_on(table, 0)
    victory.check_sudden(table)


@procedure("Play a card", instant=True, offered=in_action)
def play(table: Table, given: Inputs) -> None:
    """Ends an impulse in which a card was played, and breaks the run of passes."""
    play_card(table, is_home=False)


@procedure("Play the Home card", instant=True, offered=in_action)
def home_card(table: Table, given: Inputs) -> None:
    """Ends an impulse in which a Home card was played."""
    play_card(table, is_home=True)


def actions(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("costs")


class Spend(Inputs):
    on: Annotated[
        Force, Units("Spent on", actions, "action", 20, stop=True, help="As in mov2 reg1 ass")
    ] = {}
    cp: Annotated[int | None, Number("The card's CP", 1, 20, help="With any treasure")] = None
    home: Annotated[bool, YesNo("Home card")] = False


@procedure("Add up CP", offered=in_action)
def spend(table: Table, given: Spend) -> Outcome:
    """Shows every cost, adds up an impulse's actions, and plays the card."""
    costs = {key: table.figure("costs", key, "CP") for key in table.printed("costs").rows}
    for price in () if given.on else sorted(set(costs.values())):
        table.hint(f"{price} CP: {', '.join(key for key in costs if costs[key] == price)}")
    if not given.on:
        table.hint("2 to 4: artist, scientist, assassination. 2 to 5: rebellion")
    total = sum(costs[key] * count for key, count in given.on.items())
    table.show(
        *(f"{n} × {actions(table, {})[key]}: {n * costs[key]}" for key, n in given.on.items())
    )
    if given.cp is not None and total > given.cp:
        table.warn(f"That is {total - given.cp} CP more than the card gives.")
    play_card(table, given.home, f" for {total} CP" * bool(total))
    return {"cp": total}


class Jump(Inputs):
    to: Annotated[str, Faction("Impulse goes to", lambda table, given: taking_part(table))]
    passes: Annotated[int, Number("Passes in a row", high=5, fill=lambda table, _: passes(table))]


@procedure("Jump the impulse order", offered=in_action)
def impulse(table: Table, given: Jump) -> None:
    """Gives the impulse to any power, for cards that skip or reorder impulses."""
    hand_on(table, given.passes, given.to)
    table.say(f"The impulse goes to {table.name(given.to)}")


def advice(table: Table) -> list[str]:
    power, run = whose(table), passes(table)
    home = ", h its Home card" * bool(table.count(power, "home"))
    so_far = f" {words.count(run, 'pass', 'passes')} of {len(taking_part(table))}." * bool(run)
    empty = " An empty hand must pass." * (table.value(power, "hand") == 0 and not home)
    return [f"Key p: {table.name(power)} played a card{home}.{so_far}{empty}"]
