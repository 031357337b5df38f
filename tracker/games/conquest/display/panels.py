"""The panels of a large screen, and the reports of the Tracks page."""

from tracker import words
from tracker.games.conquest.economy import chaos, provinces
from tracker.games.conquest.season import players
from tracker.games.conquest.state import HELD_CARD
from tracker.rules.game import Listing, Panel, Report, chart_panel
from tracker.state.table import UNKNOWN, Table


def offered(table: Table) -> list[Panel]:
    return [
        Panel(provinces_by_rank),
        Panel(price_of_chaos),
        Panel(sides),
        Panel(held_cards),
        chart_panel("vp"),
        chart_panel("talents"),
        chart_panel("chaos"),
    ]


def provinces_by_rank(table: Table) -> Listing:
    """List each province's holders by rank, with the most valuable province first."""
    names = provinces.all_names(table)
    contested = provinces.contested(table)
    scores = {key: paid or {} for key, paid in provinces.all_scores(table).items()}
    lines = []
    for key in sorted(contested, key=lambda key: (-max(scores[key].values(), default=0), key)):
        holders = []
        for faction, tokens in sorted(contested[key].items(), key=lambda held: -held[1]):
            vp = scores[key].get(faction)
            worth = f" ({vp} VP)" if vp else ""
            holders.append(f"{table.name(faction)} {tokens}{worth}")
        lines.append((names.get(key, key), ", ".join(holders)))
    return Listing("Influence by province", lines)


def price_of_chaos(table: Table) -> Report:
    levels = chaos.after_cities(table)
    rows = []
    for faction in sorted(levels, key=lambda faction: -levels[faction]):
        now = table.count(faction, "chaos")
        penalty = table.count(faction, "penalty")
        if now or penalty:
            rows.append((table.name(faction), now, levels[faction], penalty))
    return Report("If the season ended now", ["", "Chaos", "After cities", "VP lost"], rows)


def sides(table: Table) -> Listing:
    lines = [
        (f"Side {letter}", ", ".join(map(table.name, side)))
        for letter, side in zip("AB", players.sides(table), strict=True)
        if side
    ]
    return Listing("Alliances", lines)


def held_cards(table: Table) -> Listing:
    held = HELD_CARD.all(table).values()
    lines = []
    for faction in table.order:
        names = []
        for card in held:
            if card.by == faction:
                name = card.name or f"a {card.kind} card"
                names.append(f"{name} (used)" if card.used else name)
        if senators := table.count(faction, "senators"):
            names.append(words.count(senators, "senator"))
        if names:
            lines.append((table.name(faction), ", ".join(names)))
    return Listing("Cards held", lines)


def scoring_report(table: Table) -> Report:
    names = provinces.all_names(table)
    rows = []
    for key, tokens in provinces.contested(table).items():
        scores = provinces.paid_scores(table, key, tokens) or {}
        by_holder = {faction: scores.get(faction, UNKNOWN) for faction in tokens}
        by_player = [by_holder.get(faction, "") for faction in table.factions]
        rows.append([names.get(key, key), table.cell("provinces", key, "VP"), *by_player])
    columns = ["Province", "Values", *map(table.name, table.factions)]
    return Report("Scoring", columns, rows, "The VP of each province if the season ended now.")


def cards_report(table: Table) -> Report:
    rows = [
        (number, table.name(held.by), held.name, held.kind, "used" if held.used else "")
        for number, held in HELD_CARD.all(table).items()
    ]
    return Report("Cards", ["No.", "Holder", "Card", "Kind", "This season"], rows)
