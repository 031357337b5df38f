"""What one power gives or lends another in a deal, and the limits on that: RB 9.1, 9.2, 20.3."""

from tracker import words
from tracker.errors import Refusal
from tracker.forces.writing import UnitName, listed
from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.keys import counts
from tracker.games.virgin_queen.keys.register import free_track
from tracker.games.virgin_queen.state import GIFTS, LOAN
from tracker.rules.fields import Force
from tracker.state.facts import Amounts
from tracker.state.table import Table

MOST_IN_A_TURN = {"card": 2, "treasure": 2, "mercenary": 4}  # from one power to another
KEY_KINDS = ("key", "dutch-key", "key-in-unrest")  # keys that are counted, and not named
GIVABLE = (*MOST_IN_A_TURN, "space", *KEY_KINDS)
LENDABLE = ("ship", "naval-leader")
NAMES = {
    "dutch-key": UnitName(singular="Dutch key"),
    "key-in-unrest": UnitName(singular="key in unrest", plural="keys in unrest"),
    "naval-leader": UnitName(singular="naval leader"),
}
WHICH_SPACES = (
    "A space can be ceded only to its home power, between France and the Protestant in France,"
    " between Spain and the Protestant in the Netherlands, or if it is independent and near the"
    " receiver's home. Displace any units in it."
)


def in_words(things: Amounts) -> str:
    return listed(dict(things), NAMES)


def added(earlier: Amounts | None, more: Force) -> Force:
    total = dict(earlier or {})
    for kind, count in more.items():
        total[kind] = total.get(kind, 0) + count
    return total


def check_limits(table: Table, giver: str, taker: str, gift: Force) -> None:
    """Warn of a gift that passes the turn's limit, or that goes back the way that one came."""
    so_far = added(GIFTS.get(table, table.turn, giver, taker), gift)
    received = GIFTS.get(table, table.turn, taker, giver) or {}
    for kind, most in MOST_IN_A_TURN.items():
        if kind in gift and so_far[kind] > most:
            limit = in_words({kind: most})
            table.warn(f"{table.name(giver)} may give {table.name(taker)} only {limit} in a turn.")
        if kind in gift and received.get(kind):
            both = table.names((giver, taker))
            table.warn(f"{both} may not give each other {words.plural(kind)} in the same turn.")
    GIFTS.set(table, table.turn, giver, taker, to=so_far)


def give_cards(table: Table, giver: str, taker: str, count: int) -> None:
    if table.keeps(giver, "hand") and table.count(giver, "hand") < count:
        held = words.count(table.count(giver, "hand"), "card")
        table.warn(f"{table.name(giver)} had only {held}, apart from Home cards.")
    powers.move_cards(table, giver, taker, count)


def give_mercenaries(table: Table, giver: str, taker: str, count: int) -> None:
    if "ottoman" in (giver, taker):  # RB 5.3
        raise Refusal("The Ottoman has no mercenaries, and can take none.", f"{giver}-gives")
    if taker == "holy-roman":
        table.warn("The Holy Roman may not receive mercenaries.")
    for_hire = ", or its Mercenaries for Hire track" if giver == "holy-roman" else ""
    table.show(
        f"{table.name(giver)} takes them from any spaces{for_hire}. {table.name(taker)} puts its"
        " own in a capital that it controls, free of unrest."
    )
    table.change_pieces(giver, "mercenary", -count)
    table.change_pieces(taker, "mercenary", count)


def cede_unnamed(table: Table, giver: str, taker: str, kind: str, count: int) -> None:
    """Move keys between the two powers' counts."""
    is_dutch = kind == "dutch-key"
    in_unrest = kind == "key-in-unrest"
    held = table.count(giver, "unrest" if in_unrest else free_track(giver, is_dutch))
    if held < count:
        raise Refusal(
            f"{table.name(giver)} has not {in_words({kind: count})} to cede.", f"{giver}-gives"
        )
    if kind == "key" and {giver, taker} == {"spain", "protestant"}:
        table.warn("That counts as a key outside the Netherlands. For one there, type Dutch key.")
    for _ in range(count):
        counts.move_unnamed(table, giver, taker, is_dutch, in_unrest)


def give(table: Table, giver: str, taker: str, gift: Force) -> None:
    """Hand over cards, treasures, mercenaries, spaces and unnamed keys."""
    table.say(f"{table.name(giver)} gives {table.name(taker)} {in_words(gift)}")
    check_limits(table, giver, taker, gift)
    if gift.keys() & {"card", "treasure"}:
        table.show(f"{table.name(taker)} draws at random, and never takes a Home card.")
    if gift.keys() & {"space", *KEY_KINDS}:
        table.show(WHICH_SPACES)
    for kind, count in gift.items():
        if kind == "card":
            give_cards(table, giver, taker, count)
        elif kind == "mercenary":
            give_mercenaries(table, giver, taker, count)
        elif kind in KEY_KINDS:
            cede_unnamed(table, giver, taker, kind, count)


def lend(table: Table, lender: str, borrower: str, loan: Force) -> None:
    """Lend ships and naval leaders until winter (RB 9.2)."""
    both = table.names((lender, borrower))
    if not wars.allied(table, lender, borrower):
        table.warn(f"Only allies may lend ships, and {both} are not allied.")
    if LOAN.is_set(table, borrower, lender):
        table.warn(f"{both} may not lend each other ships in the same turn.")
    total = added(LOAN.get(table, lender, borrower), loan)
    if "ship" not in total:
        table.warn("A naval leader may be lent only with his ships.")
    LOAN.set(table, lender, borrower, to=total)
    table.say(f"{table.name(lender)} lends {table.name(borrower)} {in_words(loan)}")
    table.show(
        f"Mark each ship as loaned, and move it to {table.name(borrower)}'s nearest port."
        " Corsairs, patrols and the Armada cannot be lent."
    )


def loans(table: Table) -> list[tuple[str, str, str]]:
    """List each loan in words, as its lender, its borrower and what is lent."""
    return [
        (table.name(lender), table.name(borrower), in_words(loan))
        for (lender, borrower), loan in LOAN.all(table).items()
    ]


def return_loans(table: Table) -> None:
    for lender, borrower, what in loans(table):
        table.say(f"{lender} gets {what} back from {borrower}")
    LOAN.clear(table)
