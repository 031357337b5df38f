"""What to remember at each step, beyond its fixed reminder."""

from collections.abc import Iterable, Sequence

from tracker import words
from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.cards import dealing, impulses
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.display import arrivals
from tracker.games.virgin_queen.religion import preference
from tracker.games.virgin_queen.royals import betrothals, patronage, rulers
from tracker.rules.game import Note
from tracker.rules.impulses import passes_in_a_row
from tracker.state.table import Table


def for_step(table: Table) -> Sequence[Note | str]:
    step = table.step
    if step.id == "draw.personages":
        return arrivals.advice(table)
    if step.id == "diplomacy.ransom":
        return captives_advice(table) or ["No captive is on record."]
    if step.id == "diplomacy.war":
        return war_advice(table)
    if step.id == "draw.deck" and rulers.selims_card_is_due(table):
        return ["If Selim II is still in the deck, the Ottoman takes that card."]
    if step.id == "draw.deal" and rulers.selim_is_overdue(table):
        return [Note("Selim II always rules by turn 3: record him before the deal.", "ruler")]
    if step.id == "winter.loans" and not powers.full_game(table):
        # The tutorial's winter begins here, and SB p. 5 leaves RB 20.1 in force.
        return ["Any Morisco unit spreads unrest to 2 empty spaces within 2 of it."]
    if step.id == "winter.regulars":
        return regulars_advice(table)
    if step.id == "action":
        return impulse_advice(table)
    if step.id == "diplomacy.negotiation":
        return [*dealing.dealt_note(table), *captives_advice(table)]
    if dealt := dealing.dealt_note(table):
        return dealt
    if step.id == "marriage.weddings":
        return [f"Betrothed: {listed(betrothals.couples(table, {}).values())}."]
    if step.stage == "patronage":
        waiting = patronage.waiting(table, patronage.is_science_step(table))
        return [f"Still to roll: {listed(waiting.values())}."]
    if step.id == "victory.check" and preference.is_undeclared(table):
        return [preference_advice(table)]
    return []


def captives_advice(table: Table) -> list[Note | str]:
    if not captives.any_held(table):
        return []
    free_return = Note("A leader may also be returned by agreement.", "release")
    return [f"{listed(captives.standing(table))}.", free_return]


def regulars_advice(table: Table) -> list[str]:
    """Note the exceptions to winter's new regulars (RB 20.6, SB p. 13)."""
    playing = powers.taking_part(table)
    inactive = [power for power in table.factions if power not in playing]
    lines = [f"{table.name(power)} is inactive, and adds none." for power in inactive]
    if "holy-roman" in playing:
        lines.append("The Holy Roman may take 2 mercenaries instead, or 4 for hire.")
    return lines


def listed(names: Iterable[str]) -> str:
    return "; ".join(names) or "nobody"


def impulse_advice(table: Table) -> list[str]:
    power = impulses.IMPULSES.whose(table)
    lines = []
    if passes := passes_in_a_row(table):
        needed = len(powers.taking_part(table))
        lines.append(f"{words.count(passes, 'pass', 'passes')} in a row: {needed} end the phase.")
    if table.value(power, "hand") == 0 and not table.count(power, "home"):
        lines.append(f"{table.name(power)} has no cards, and must pass.")
    return lines


def war_advice(table: Table) -> list[str]:
    if wars.at_war(table, "england", "spain"):
        return []
    return [f"A war between England and Spain now costs {wars.anglo_spanish_cost_now(table)} CP."]


def preference_advice(table: Table) -> str:
    vp = table.count("holy-roman", "vp")
    possible = [
        f"{vp + points.preference_points(table, choice)} if {choice}"
        for choice in preference.CHOICES
    ]
    return f"The Holy Roman has {', '.join(possible)}."
