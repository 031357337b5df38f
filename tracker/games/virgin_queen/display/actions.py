"""What a power can do with its impulse, and the steps that have nothing to do."""

from tracker.games.virgin_queen.cards import impulses
from tracker.games.virgin_queen.cards.deck import CARDS, names_cards
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.powers import seatless
from tracker.games.virgin_queen.religion import operatives
from tracker.games.virgin_queen.royals import betrothals, patronage
from tracker.games.virgin_queen.state import CARD_CP, LASTING
from tracker.rules.game import Note, Offer
from tracker.state.table import Table

RELIGIOUS_ACTIONS = {  # RB 18.2 and 18.3
    "spain": "Preach or suppress",
    "england": "Suppress heresy",
    "france": "Suppress heresy",
    "protestant": "Preach a sermon",
}
BUILDS = {  # RB 17.2 to 17.4: what each power can build for 1 CP, and for 2
    "ottoman": ("cavalry, corsair, expedition", "galley"),
    "spain": ("mercenary", "galley, galleon, patrol"),
    "england": ("mercenary, expedition", "galleon"),
    "france": ("mercenary, expedition", "galley, galleon"),
    "holy-roman": ("mercenary", "galley"),
    "protestant": ("mercenary, expedition", "galleon"),
}


def card_offers(table: Table) -> list[Offer | str]:
    """Offer the cards of the power that plays next, by its name if another is still acting."""
    power = impulses.IMPULSES.whose(table)
    whose = f"{table.name(power)}'s" if impulses.spender(table) else ""
    found: list[Offer | str] = []
    if table.value(power, "hand") != 0:
        found.append(Offer("play", f"{whose} card" if whose else ""))
    if table.count(power, "home"):
        found.append(Offer("home-card", f"{whose or 'Play'} Home card"))
    return found


def heading(table: Table) -> str:
    cp = CARD_CP.get(table) if impulses.spender(table) else 0
    name = table.name(impulses.acting_power(table))
    return f"{name}'s impulse, on a card of {cp} CP" if cp else f"{name}'s impulse"


def card_notes(table: Table) -> list[Note]:
    """List what events have left in force this turn, and the mandatory events still to come."""
    notes = [Note(text, label="This turn") for text in LASTING.all(table, table.turn).values()]
    if names_cards(table) and table.step.stage in ("diplomacy", "spring", "action"):
        to_come = CARDS.mandatory_to_come(table)
        notes += [Note(CARDS.name(table, card), label="Mandatory") for card in to_come]
    return notes


def offers(table: Table) -> list[Offer | str]:
    """List the actions of the power with the impulse, without those that it has used up."""
    power = impulses.acting_power(table)
    found = card_offers(table)
    if not impulses.spender(table):
        if not found:
            return []
        if names_cards(table):  # its card comes first
            return [*found, Offer("response", "Response card")]
    found.append(Offer("field", "Battle" if power == "spain" else "Battle or piracy"))
    found += ["assault", "naval"] if power == "spain" else ["assault", "naval", "piracy"]
    if power in RELIGIOUS_ACTIONS:
        found.append(Offer("conversion", RELIGIOUS_ACTIONS[power]))
    if power == "protestant":  # RB 18.4
        found.append("rebellion")
    found.append("influence")
    has_sponsored_both = table.count(power, "artists") and table.count(power, "scientists")
    if power not in seatless(table) and not has_sponsored_both:  # RB 11.1, SB p. 12
        found.append(Offer("sponsor", "Sponsor"))
    return [*found, *espionage(table, power), Offer("response", "Response card")]


def espionage(table: Table, power: str) -> list[Offer | str]:
    """List the actions of RB 19. A power may attempt one plot in a turn."""
    if table.turn < operatives.FIRST_TURN:
        return []
    found: list[Offer | str] = ["intelligence"]
    if not table.count(power, "assassinations"):
        found.append(Offer("assassination", "Assassinate"))
        if power == "spain":
            found.append(Offer("catholic-rebellion", "Catholic Rebellion"))
    return found


def costs(table: Table) -> str:
    """List the common actions that the power with the impulse can buy, by their cost."""
    for_one, for_two = BUILDS[impulses.acting_power(table)]
    return (
        f"1 CP: move, sail, assault, control a space, {for_one}.\n"
        f"2 CP: move over a pass, regular, {for_two}, fortress."
    )


def is_idle(table: Table) -> bool:
    """Whether the step has nothing to do, by the turn and by what is on record."""
    match table.step.id:
        case "draw.deck":  # RB 8.3
            return table.turn == 1
        case "diplomacy.ransom":
            return not captives.any_held(table)
        case "marriage.weddings":
            return not betrothals.couples(table, {})
        case "patronage.artists" | "patronage.scientists":
            return not patronage.waiting(table, patronage.is_science_step(table))
    return False
