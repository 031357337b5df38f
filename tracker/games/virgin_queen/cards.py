"""The deal, and the rulers who affect it."""

from typing import Annotated

from tracker.errors import Refusal
from tracker.games.virgin_queen.powers import seated, taking_part
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

PROTESTANT_CARDS, PROTESTANT_MOST = 4, 7


def for_keys(table: Table, power: str) -> int | None:
    """None where the cell is not known."""
    keys = table.count(power, "keys")
    if power == "protestant":
        return min(PROTESTANT_MOST, PROTESTANT_CARDS + min(keys, table.count(power, "dutch-keys")))
    on_table = str(keys) in table.printed("key-cards").columns
    cell = table.cell("key-cards", power, keys) if on_table else None
    return cell if isinstance(cell, int) else None


def deal_to(table: Table, power: str) -> str:
    """Uses up the power's markers, unless a counted hand must wait for a missing cell."""
    base, name = for_keys(table, power), table.name(power)
    extra = table.count(power, "ruler-cards") + table.count(power, "cards")
    if base is None and table.keeps(power, "hand"):
        text = f"{name}'s deal: how many cards for {table.count(power, 'keys')} keys?"
        table.owe(f"deal-{power}", text, "key-cards", by=power)
        return f"{name} ?"
    table.show(
        f"{name}: {'?' if base is None else base} for keys, "
        f"{table.count(power, 'ruler-cards'):+} ruler, {table.count(power, 'cards'):+} markers"
    )
    table.set(power, "cards", 0)
    if base is None:
        return f"{name} ?" + f"{extra:+}" * bool(extra)
    if table.keeps(power, "hand"):
        table.add(power, "hand", max(0, base + extra))
    return f"{name} {max(0, base + extra)}"


def deal(table: Table) -> None:
    table.say("Deal " + ", ".join(deal_to(table, power) for power in taking_part(table)))
    for power in table.factions:
        table.set(power, "home", table.count(power, "ruler-homes") * (power in seated(table)))


def with_rows(table: Table, given: Given) -> list[str]:
    return [power for power in table.factions if power != "protestant"]


def first_unknown(table: Table, given: Given) -> str | None:
    return next((power for power in taking_part(table) if for_keys(table, power) is None), None)


class KeyCards(Inputs):
    by: Annotated[str, Faction("Power", with_rows, fill=first_unknown)]
    cards: Annotated[
        int, Number("Cards for its keys", high=12, help="As its power card shows, without bonuses")
    ]


@procedure("Cards for keys")
def key_cards(table: Table, given: KeyCards) -> None:
    """Tells the tracker, once, how many cards a power's present number of keys gives."""
    keys = table.count(given.by, "keys")
    if str(keys) not in table.printed("key-cards").columns:
        raise Refusal(f"{keys} keys is beyond the table. Change the hand by hand.", "by")
    printed_tables.learn(table, "key-cards", given.by, keys, given.cards)
    table.say(f"{keys} keys give {table.name(given.by)} {given.cards} cards")
    if table.settle(f"deal-{given.by}"):
        table.say(f"Deal {deal_to(table, given.by)}")


def rulers(table: Table, given: Given) -> dict[str, str]:
    names = table.row_names("rulers")
    return {k: names[k] for k in names if table.cell("rulers", k, "Power") in (*table.factions, "")}


class Ruler(Inputs):
    name: Annotated[str, Choice("Ruler", rulers, "ruler")]
    by: Annotated[
        str,
        Faction(
            "Power",
            fill=lambda t, g: t.cell("rulers", g["name"], "Power") if "name" in g else None,
        ),
    ]


@procedure("New ruler")
def ruler(table: Table, given: Ruler) -> None:
    """Sets a power's admin rating and extra cards from its ruler."""
    table.set(given.by, "admin", table.figure("rulers", given.name, "Admin"))
    table.set(given.by, "ruler-cards", table.figure("rulers", given.name, "Cards"))
    table.set(given.by, "ruler-homes", 2 if given.name == "suleiman" else 1)
    if table.step.stage in ("draw", "diplomacy", "spring") and given.by in seated(table):
        table.set(given.by, "home", table.count(given.by, "ruler-homes"))
    table.say(f"{table.name(given.by)}'s ruler: {rulers(table, {})[given.name]}")
