"""The bonuses that a wedding of named royals brings: RB 21.1, SB p. 33."""

from tracker.games.virgin_queen import points
from tracker.games.virgin_queen.diplomacy import influence
from tracker.games.virgin_queen.royals import roster, rulers
from tracker.games.virgin_queen.royals.wedding_dice import HUSBAND_KILLED, WIFE_DIES
from tracker.games.virgin_queen.state import (
    BETROTHED,
    ISABELLAS_PATRON,
    PHILIPS_PROMISE_SETTLED,
    PRAGUE_LOST,
    QUEEN_INELIGIBLE,
    ROYAL_RETURNS,
    ROYALS_NAMED,
    Betrothal,
)
from tracker.state.table import Table

REFORMED_POWERS = ("england", "protestant")
PROMISED_PAIR = ("philip", "valois")
SCOTTISH_INFLUENCE = 2
WILLIAM_RETURNS_AT = 2


def marry(table: Table, couple: Betrothal, result: int | str, vp: int) -> None:
    """Pay a couple's bonuses, then apply any death at the wedding, which cancels none of them."""
    groom, bride = couple.royals
    for key in couple.royals:
        roster.set_rating(table, key, roster.GONE)
    pay_valois(table, len(set(couple.royals) & set(roster.VALOIS)))
    pay_cards(table, couple)
    grant_influence_and_conversions(table, couple)
    record_lasting_effects(table, couple)
    if result == HUSBAND_KILLED:
        rulers.record_death(table, groom)
    elif groom == "william" and not vp:
        roster.set_rating(table, groom, WILLIAM_RETURNS_AT)
        ROYAL_RETURNS.set(table, groom, to=couple.turn + 1)
        table.say(f"William may wed again on turn {couple.turn + 1}")
    if result == WIFE_DIES:
        rulers.record_death(table, bride)


def pay_valois(table: Table, vp: int) -> None:
    """Give France 1 VP for each Valois who has married (RB 25.2)."""
    if not vp:
        return
    points.grant(table, "france", "valois", vp)
    table.say(f"France scores {vp} VP for a Valois marriage")
    if points.gained(table, "france", "valois") > len(roster.VALOIS):
        table.warn(f"There are only {len(roster.VALOIS)} Valois royals.")


def add_card(table: Table, power: str, cards: int) -> None:
    table.add(power, "cards", cards)
    table.say(f"{table.name(power)} gets {cards:+} card next turn")


def pay_cards(table: Table, couple: Betrothal) -> None:
    groom, bride = couple.royals
    if bride == "saxony" or (bride == "coligny" and couple.by in REFORMED_POWERS):
        add_card(table, couple.by, 1)
    if groom == "charles-ii" and couple.with_ in REFORMED_POWERS:
        add_card(table, couple.with_, -1)
    if groom == "navarre" and couple.with_ == "france":
        add_card(table, "protestant", 1)


def grant_influence_and_conversions(table: Table, couple: Betrothal) -> None:
    """Give the influence and the conversions that some royals bring."""
    groom, bride = couple.royals
    if bride == "mary":
        influence.add_influence(table, couple.by, "scotland", SCOTTISH_INFLUENCE)
        if groom == "darnley":
            influence.add_influence(table, "france", "scotland", SCOTTISH_INFLUENCE)
    if groom == "arran":
        sermon = {"by": "protestant", "in": "scotland"}
        table.follow_up_later("arran", "Arran's sermon in Scotland", "conversion", **sermon)
    if bride == "austria" and couple.by in ("spain", "france"):
        text = f"{table.name(couple.by)} suppresses heresy, for Elisabeth of Austria"
        table.follow_up_later("elisabeth", text, "conversion", by=couple.by)


def record_lasting_effects(table: Table, couple: Betrothal) -> None:
    """Record what the weddings of Elizabeth, Isabella and Rudolf change for good."""
    groom, bride = couple.royals
    if bride == "elizabeth":
        QUEEN_INELIGIBLE.set(table, to=True)
    if bride == "isabella" and rulers.is_ruler(table, groom):
        ISABELLAS_PATRON.set(table, to=couple.by)
        table.say(f"{table.name(couple.by)} adds 1 to its patronage rolls from now on")
    if groom == "rudolf":
        PRAGUE_LOST.set(table, to=True)
        table.say("The Holy Roman loses Prague's +2 for patronage")


def may_be_promised_pair(couple: Betrothal) -> bool:
    if couple.royals:
        return couple.royals == PROMISED_PAIR
    return (couple.by, couple.with_, couple.turn) == ("spain", "france", 1)


def settle_promise(table: Table, is_kept: bool) -> None:
    """Take a card from Spain unless Philip wed Elisabeth de Valois on turn 1."""
    if PHILIPS_PROMISE_SETTLED.get(table):
        return
    PHILIPS_PROMISE_SETTLED.set(table, to=True)
    if not is_kept:
        table.add("spain", "cards", -1)
        table.say("Spain gets -1 card next turn, as Philip has not wed Elisabeth de Valois")


def check_promise(table: Table) -> None:
    """Settle Philip's promise as broken when turn 1's marriages end, if royals go by name."""
    is_waiting = any(map(may_be_promised_pair, BETROTHED.all(table).values()))
    if table.turn == 1 and ROYALS_NAMED.get(table) and not is_waiting:
        settle_promise(table, is_kept=False)
