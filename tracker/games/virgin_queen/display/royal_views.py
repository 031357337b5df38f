"""What the players are shown of the royals, and of the matches open to them."""

from itertools import product

from tracker.games.virgin_queen.diplomacy import influence
from tracker.games.virgin_queen.royals import betrothals, roster, science, wedding_dice
from tracker.games.virgin_queen.state import SCIENCE_OWNER, Betrothal
from tracker.rules.game import Listing, Report
from tracker.rules.odds import percent
from tracker.state.table import Table


def rated(table: Table, keys: list[str]) -> str:
    return ", ".join(f"{roster.name(table, key)} {roster.shown_rating(table, key)}" for key in keys)


def panel(table: Table) -> Listing:
    pool = roster.pool(table)
    lines = []
    for power in table.factions:
        if own := [key for key in pool if roster.printed(table, key).power == power]:
            lines.append((table.name(power), rated(table, own)))
    return Listing("Royals", lines)


def royals_report(table: Table) -> Report:
    rows = []
    for key in roster.pool(table):
        royal = roster.printed(table, key)
        rating = roster.shown_rating(table, key)
        rows.append((royal.name, table.name(royal.power), rating, royal.bonus))
    about = (
        "The royals who are free to wed. A rating with ? may be wrong, as it missed an ageing roll."
    )
    return Report("Royals", ["Royal", "Power", "Rating", "Bonus"], rows, about)


def open_matches(table: Table) -> list[Betrothal]:
    """List every match that the rules allow now, the highest modifier first."""
    pool = roster.pool(table)
    grooms = [key for key in pool if roster.is_groom(table, key)]
    brides = [key for key in pool if not roster.is_groom(table, key)]
    found = []
    for groom, bride in product(grooms, brides):
        ratings = roster.rating(table, groom), roster.rating(table, bride)
        couple = betrothals.named_couple(table, groom, bride, ratings)
        payer = betrothals.influence_payer(table, couple)
        is_affordable = payer is None or influence.influence_on(table, payer, "holy-roman")
        if is_affordable and not betrothals.objections(table, couple):
            found.append(couple)
    return sorted(found, key=betrothals.modifier_of, reverse=True)


def matches_report(table: Table) -> Report:
    rows = []
    for couple in open_matches(table):
        modifier = betrothals.modifier_of(couple)
        sums = wedding_dice.sums(couple.royals)
        row_of = {pips: wedding_dice.row_for(table, pips + modifier) for pips in set(sums)}
        scoring = {pips for pips, row in row_of.items() if table.figure("wedding", row, "VP")}
        vp_chance = len([pips for pips in sums if pips in scoring]) / len(sums)
        chances = wedding_dice.odds(table, modifier, couple.royals).outcomes
        deaths = (wedding_dice.HUSBAND_KILLED, wedding_dice.WIFE_DIES)
        death_chance = sum(chances.get(result, 0) for result in deaths)
        rows.append((couple.names, f"{modifier:+}", percent(vp_chance), percent(death_chance)))
    about = "Every match that the rules allow now, before festivities and Anna's second roll."
    return Report("Matches", ["Couple", "Modifier", "Scores VP", "One dies"], rows, about)


def science_report(table: Table) -> Report:
    rows = [
        (bonus.name, table.name(owner), bonus.effect)
        for key, bonus in science.bonuses(table).items()
        if (owner := SCIENCE_OWNER.get(table, key))
    ]
    return Report("Science", ["Bonus", "Owner", "Effect"], rows)
