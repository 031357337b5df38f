"""What the home screen offers at each step, and which steps have nothing to do."""

from tracker.games.conquest.economy import provinces
from tracker.games.conquest.season import auction, cards, placement, players, rounds
from tracker.games.conquest.state import HELD_CARD, LAST_CARD_TAKEN
from tracker.rules.game import Offer
from tracker.state.table import Table


def at_this_step(table: Table) -> list[Offer]:
    if rounds.in_round(table):
        return actions(table, rounds.whose(table))
    if table.step.id == "auction":
        is_open = bool(auction.unplaced(table, {}))
        return [Offer("auction", "Record the winning bid" if is_open else "Change the play order")]
    if table.step.id == "placement":
        is_open = bool(placement.lacking_influence(table, {}))
        label = "Enter starting influence" if is_open else "Add free influence"
        return [Offer("place", label), *missing_values(table)]
    if table.step.id == "close.taxes":
        return [Offer("taxes", "Check or change the taxes")]
    if table.step.id == "close.vp":
        return [Offer("scoring", "Check or change the VP"), *missing_values(table)]
    return []


def missing_values(table: Table) -> list[Offer]:
    return [Offer("values", "Copy provinces' VP")] if provinces.unvalued(table) else []


def actions(table: Table, faction: str) -> list[Offer]:
    """List a player's actions, without a second card in a round or influence it cannot pay for."""
    may_take_card = not cards.has_taken_one(table, faction)
    offers = [Offer("recruit")]
    if table.count(faction, "talents") >= table.figure("prices", "influence", "Talents"):
        offers.append(Offer("influence"))
    if may_take_card:
        offers.append(Offer("card", "Conquest card"))
    offers += map(Offer, ("special-tax", "move", "sail", "land"))
    offers += [Offer("naval", "Any battle"), Offer("vote")]
    if may_take_card or table.option("cities") == "free":
        offers.append(Offer("city"))
    if any(held.by == faction and not held.used for held in HELD_CARD.all(table).values()):
        offers.append(Offer("use", "Use a held card"))
    return offers


def is_idle(table: Table) -> bool:
    """Whether this is the chaos step with no chaos, or the clean-up before any card is taken."""
    if table.step.id == "close.chaos":
        tracks = ("chaos", "cities", "penalty")
        still_in = players.playing(table)
        return not any(table.count(faction, track) for faction in still_in for track in tracks)
    if table.step.id == "close.tidy":
        return not (LAST_CARD_TAKEN.all(table) or HELD_CARD.all(table))
    return False
