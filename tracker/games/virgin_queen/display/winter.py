"""Winter as one checklist, of only what applies this turn: RB 20."""

from tracker import words
from tracker.games.virgin_queen import powers
from tracker.games.virgin_queen.cards.deck import CARDS, HOME_CARDS, MORISCO_REVOLT, names_cards
from tracker.games.virgin_queen.diplomacy import gifts, influence
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.religion import operatives
from tracker.games.virgin_queen.royals import rulers
from tracker.games.virgin_queen.state import ALLIANCE, INFORMANT, MINOR_RESOLVED
from tracker.state.table import Table


def is_on_checklist(table: Table) -> bool:
    """Whether play is at a winter step that needs no answer, as all but the League's do."""
    return table.step.stage == "winter" and table.step.id != "winter.league"


def checklist(table: Table) -> list[str]:
    """List what there is to do on the board, from the present step to the end of winter."""
    steps = list(table.setup.steps)
    to_come = steps[steps.index(table.step.id) :]
    return [line for step in to_come for line in tasks(table, step)]


def tasks(table: Table, step: str) -> list[str]:
    match step:
        case "winter.moriscos":
            return moriscos(table)
        case "winter.treasures":
            return [f"Discard unused treasures. Then {new_treasures(table)}."]
        case "winter.loans":
            # The tutorial's winter begins here, and SB p. 5 leaves RB 20.1 in force.
            return loans(table) if powers.full_game(table) else moriscos(table)
        case "winter.return":
            captains = ", and captains home or to a colony" if powers.full_game(table) else ""
            return [
                f"Ships go to the nearest port{captains}.",
                "Troops go to the capital or nearest fort (4 each). If cut off, lose half.",
                *selim(table),
            ]
        case "winter.alliances":
            pairs = [" – ".join(map(table.name, pair)) for pair in ALLIANCE.all(table)]
            return [f"Remove the Allied markers: {', '.join(pairs)}."] if pairs else []
        case "winter.regulars":
            return regulars(table)
        case "winter.piracy":
            return piracy(table)
        case "winter.espionage":
            return espionage(table)
        case "winter.diplomacy":
            names = [influence.name_of(table, target) for target in MINOR_RESOLVED.all(table)]
            return [f"Reset the influence markers on {words.series(names)}."] if names else []
    return []


def moriscos(table: Table) -> list[str]:
    place = CARDS.place(table, MORISCO_REVOLT)
    if not names_cards(table) and place != "removed":
        return ["If the Morisco unit is out, put unrest on 2 empty spaces within 2 of it."]
    if place != "table":
        return []
    return [
        "Put unrest on 2 empty spaces within 2 of Granada.",
        "If the Moriscos are eliminated, type :moriscos instead.",
    ]


def selim(table: Table) -> list[str]:
    if not rulers.is_suleimans_last_turn(table):
        return []
    return ["Selim II (6) was not played: put him on the Ottoman's card now."]


def loans(table: Table) -> list[str]:
    return [
        f"{lender} takes {what} back from {borrower}."
        for lender, borrower, what in gifts.loans(table)
    ]


def regulars(table: Table) -> list[str]:
    """Say who adds a regular (RB 20.6). An inactive power adds none (SB p. 13)."""
    playing = powers.taking_part(table)
    inactive = [power for power in table.factions if power not in playing]
    but = f", but none for {table.names(inactive)}" if inactive else ""
    lines = [f"Add 1 regular to each capital held free of unrest{but}."]
    if "holy-roman" in playing:
        lines.append("The Holy Roman may take 2 mercenaries instead, or 4 for hire.")
    return lines


def new_treasures(table: Table) -> str:
    """Say who takes treasures from the two rows (RB 20.7)."""
    holder = KEYS.holder(table, "lisbon")
    if holder == powers.NOBODY:
        return "Spain takes its row"
    who = table.name(holder) if holder else "any holder of Lisbon"
    return f"Spain takes its row, and {who} one of Portugal's"


def piracy(table: Table) -> list[str]:
    """List RB 20.7's tasks. The treasures are with the discards, unless play is past those."""
    lines = []
    if any(table.count(power, "piracies") for power in table.factions):
        lines.append("Lift the piracy markers.")
    is_listed = table.step.id in ("winter.moriscos", "winter.treasures")
    if powers.full_game(table) and not is_listed:
        lines.append(f"From the treasures, {new_treasures(table)}.")
    return lines


def espionage(table: Table) -> list[str]:
    if table.turn < operatives.FIRST_TURN:
        return []
    markers = [
        f"{table.name(owner)}'s neutralised informant"
        for (owner, _), condition in INFORMANT.all(table).items()
        if condition == "neutralised"
    ]
    markers += [
        f"{table.name(power)}'s assassination marker"
        for power in table.factions
        if table.count(power, "assassinations")
    ]
    if not names_cards(table):
        markers.append("Walsingham, if he was used")
    elif CARDS.record_of(table, HOME_CARDS["england"]["walsingham"]):
        markers.append("Walsingham")
    return [f"Take back {words.series(dict.fromkeys(markers))}."] if markers else []
