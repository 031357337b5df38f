"""The panels of a large screen, and the reports of the Tracks page."""

from tracker import words
from tracker.games.conquest.economy import forecast, provinces, scoring
from tracker.games.conquest.season import players
from tracker.games.conquest.state import HELD_CARD
from tracker.rules.game import Listing, Panel, Report, chart_panel
from tracker.state.table import UNKNOWN, Table


def offered(table: Table) -> list[Panel]:
    return [
        Panel(provinces_by_rank),
        Panel(seasons_end),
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


def seasons_end(table: Table) -> Report:
    """Show what the rest of the season's end would give and take. It is empty once that is done."""
    rows = []
    if coming := forecast.penalties(table):
        for faction in players.playing(table):
            taxes = 0 if scoring.is_paid(table, "taxes") else table.count(faction, "taxes")
            scored = coming.vp[faction] - table.count(faction, "vp")
            rows.append((table.name(faction), taxes, scored, -coming.lost[faction]))
    return Report("If the season ended now", ["", "Taxes", "Province VP", "Chaos VP"], rows)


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
    columns = ["Province", "VP by place", *map(table.name, table.factions)]
    return Report("Scoring", columns, rows, "The VP that each player would score now.")


def cards_report(table: Table) -> Report:
    rows = [
        (number, table.name(held.by), held.name, held.kind, "used" if held.used else "")
        for number, held in HELD_CARD.all(table).items()
    ]
    return Report("Cards", ["Number", "Holder", "Card", "Kind", "This season"], rows)
