"""A user's armies gain troops: at the start, for a price, or free."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from data.format.armies import Armies, DuelCards
from tracker import words
from tracker.errors import Refusal
from tracker.games.own import formulas
from tracker.games.own.armies.generals import FileArmies, pack_of
from tracker.games.own.formulas import Scope
from tracker.rules import printed_tables
from tracker.rules.armies import reinforcing
from tracker.rules.armies.generals import generals_of, present_generals, total_troops
from tracker.rules.armies.reinforcing import Gain
from tracker.rules.battles import boards
from tracker.rules.duel import payments
from tracker.rules.duel.cards import Card
from tracker.rules.fields import Faction, Field, Given, Number, YesNo
from tracker.rules.general import own_faction
from tracker.rules.procedure import Inputs, InputsWithCells, Outcome, Procedure, procedure
from tracker.state.narration import Place
from tracker.state.table import Table

STARTING_TROOPS = "starting-troops"
PAYMENT = "settle-recruits"


def without_troops(table: Table, described: Armies) -> list[str]:
    """List the factions that start with as many troops as their limit, and have yet to get them."""
    if described.limit is None:
        return []
    manned = [faction for faction in table.factions if present_generals(table, faction)]
    return [faction for faction in manned if not total_troops(table, faction)]


def require_room(table: Table, described: Armies, faction: str, troops: int, advice: str) -> None:
    """Refuse a starting total that leaves a general with no troops, or with too many."""
    fewest = len(present_generals(table, faction))
    most = fewest * described.most_troops
    if not fewest <= troops <= most:
        holders = f"{table.name(faction)}'s {words.count(fewest, 'general')}"
        raise Refusal(f"{holders} can hold {fewest} to {most} troops, not {troops}. {advice}")


def known_limit(table: Table, described: Armies, faction: str) -> int | None:
    with suppress(Refusal):
        return formulas.number(described.limit or 0, Scope(table, faction))
    return None


def check_typed_limit(table: Table, described: Armies, place: Place, value: int | str) -> None:
    """Refuse a chart value that would give an army an impossible number of starting troops."""
    for faction in without_troops(table, described):
        trial = table.scratch()
        before = known_limit(trial, described, faction)
        printed_tables.learn(trial, *place, value)
        troops = known_limit(trial, described, faction)
        if troops is not None and troops != before:
            require_room(table, described, faction, troops, "Type it again.")


def start_at_limit(table: Table, described: Armies, faction: str, asks: bool = False) -> int:
    troops = formulas.number(described.limit or 0, Scope(table, faction, asks=asks))
    require_room(table, described, faction, troops, "Correct the chart value first.")
    table.set(faction, described.track, troops)
    return troops


def starting_procedure(described: Armies) -> Procedure:
    def is_due(table: Table) -> bool:
        return bool(without_troops(table, described))

    @procedure("Starting troops", offered=is_due, instant=True)
    def starting_troops(table: Table, given: InputsWithCells) -> None:
        """Gives each army that has no troops yet as many as it may have."""
        if not is_due(table):
            raise Refusal("Every army has its troops already.")
        for faction in without_troops(table, described):
            troops = start_at_limit(table, described, faction, asks=True)
            table.say(f"{table.name(faction)} starts with {words.count(troops, 'troop')}")
        table.hint("To change a figure that is remembered, correct it in the chart values.")
        table.settle(STARTING_TROOPS)

    return starting_troops


class Recruit(Gain, InputsWithCells):
    free: bool = False
    dearer: bool = False
    values: list[Card] = []
    cards: int = 0


def with_generals(table: Table, given: Given) -> list[str]:
    return [faction for faction in table.factions if generals_of(table, faction)]


def are_bought(table: Table, given: Given) -> bool:
    return not given.get("free")


def recruit_fields(armies: FileArmies) -> dict[str, Field]:
    """List the form's fields in order. The file decides which there are."""
    described = armies.described
    found: dict[str, Field] = {
        "by": Faction(armies.power_name, with_generals, fill=own_faction),
        "troops": Number("Troops", high=99, help="0 for none" if described.pieces else ""),
    }
    for piece in described.pieces:
        found[piece] = Number(
            words.title(piece), high=20, stop=True, help="How many. Empty for none"
        )
    found["back"] = reinforcing.BACK
    found["to"] = replace(reinforcing.shares_field(armies), label="Generals' shares (secret)")
    found["free"] = YesNo("Free, by an event", help="Yes if nothing is paid for them")
    if described.dearer:
        text = f"Yes makes each cost {described.dearer.extra} more"
        found["dearer"] = YesNo(described.dearer.name, help=text, when=are_bought)
    if armies.cards:
        found["values"] = replace(payments.values_field(pack_of(armies.cards)), when=are_bought)
        found["cards"] = replace(payments.COUNT, when=are_bought)
    return found


def check_limit(table: Table, described: Armies, given: Recruit) -> None:
    if described.limit is None or not given.troops:
        return
    limit = formulas.number(described.limit, Scope(table, given.by, asks=True))
    total = total_troops(table, given.by)
    if total + given.troops > limit:
        name = table.name(given.by)
        raise Refusal(f"{name} may have {limit} troops at most, and has {total}.", "troops")


def cost_of(table: Table, described: Armies, given: Recruit, pieces: dict[str, int]) -> int:
    extra = described.dearer.extra if described.dearer and given.dearer else 0
    scope = Scope(table, given.by, asks=True)
    bought = [(given.troops, described.price)]
    bought += [(count, described.pieces[piece]) for piece, count in pieces.items()]
    return sum(count * (formulas.number(price, scope) + extra) for count, price in bought if count)


def unpaid(table: Table, faction: str) -> int:
    """Count the points that a faction has spent on recruits without saying with which cards."""
    item = table.owed().get(f"{PAYMENT}-{faction}")
    return int(item.inputs["cost"]) if item else 0


def owe_payment(table: Table, faction: str, cost: int) -> None:
    cost += unpaid(table, faction)
    text = f"Say which cards {table.name(faction)} paid for {cost} points of recruits"
    table.owe_later(f"{PAYMENT}-{faction}", text, PAYMENT, by=faction, cost=cost)


def payment_procedure(duel: DuelCards) -> Procedure:
    pack = pack_of(duel)
    paid = payments.values_field(pack)
    count = replace(payments.COUNT, stop_if=lambda table, given: not given.get("values"))

    class Payment(Inputs):
        by: Annotated[str, Faction("Paid by", with_generals, fill=own_faction)]
        cost: Annotated[int, Number("Points", 1, 9999)]
        values: Annotated[list[Card], paid] = []
        cards: Annotated[int, count] = 0

    @procedure("Name the cards paid", id=PAYMENT, offered=lambda t: bool(t.owed_keys(PAYMENT)))
    def settle_recruits(table: Table, given: Payment) -> None:
        """Takes the cards that were paid for earlier recruits off the hand."""
        if not given.cards:
            raise Refusal("Give the cards' values, or how many were paid.", "cards")
        payments.pay(table, pack, given.by, given.cost, given.values, given.cards)
        table.say(f"{table.name(given.by)} pays {words.count(given.cards, 'card')} for recruits")
        table.settle(f"{PAYMENT}-{given.by}")

    return settle_recruits


def recruit_procedure(armies: FileArmies) -> Procedure:
    described = armies.described

    @procedure("Recruit or gain troops", synonyms=("gain",), implies={"gain": {"free": "yes"}})
    def recruit(table: Table, given: Recruit) -> Outcome:
        """Troops and pieces that are bought, or free from an event. Who gets troops is secret."""
        counts = given.as_dict()
        pieces = {piece: counts[piece] for piece in described.pieces if counts[piece]}
        if not given.troops and not pieces:
            raise Refusal("Say how many are recruited.")
        check_limit(table, described, given)
        cost = 0 if given.free else cost_of(table, described, given, pieces)
        gained = boards.in_words(table, ({"troop": given.troops} if given.troops else {}) | pieces)
        price = f" for {words.count(cost, 'point')}" if cost else ""
        table.say(f"{table.name(given.by)} {'gains' if given.free else 'recruits'} {gained}{price}")
        reinforcing.reinforce(table, given)
        for piece, count in pieces.items():
            table.change_pieces(given.by, piece, count)
        if armies.cards:
            payments.pay(table, pack_of(armies.cards), given.by, cost, given.values, given.cards)
            if cost and not given.cards and table.setup.has(given.by, armies.cards.hand or ""):
                owe_payment(table, given.by, cost)
        return {"cost": cost}

    hints = {key: Annotated[Any, field] for key, field in recruit_fields(armies).items()}
    defaults = dict.fromkeys(described.pieces, 0)
    order = type("Order", (Inputs,), {"__annotations__": hints})  # a base's inputs come first
    form = type("Form", (Recruit, order), {"__annotations__": hints, **defaults})
    return replace(recruit, model=form)
