"""What to remember at each step, beyond its fixed reminder."""

from collections.abc import Iterable, Sequence

from tracker import words
from tracker.games.virgin_queen import points, powers
from tracker.games.virgin_queen.cards import dealing, impulses
from tracker.games.virgin_queen.cards.deck import CARDS, OWNERS
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.diplomacy import wars
from tracker.games.virgin_queen.display import arrivals, winter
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
    if step.id == "draw.deck":
        return new_cards(table)
    if step.id == "draw.deal" and rulers.selim_is_overdue(table):
        return [Note("Selim II always rules by turn 3: record him before the deal.", "ruler")]
    if winter.is_on_checklist(table):
        return winter.checklist(table)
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


def new_cards(table: Table) -> list[str]:
    """Say which cards enter this turn (RB 6.2)."""
    entering = CARDS.entering(table, table.turn)
    lines = []
    if shared := [card for card in entering if card not in OWNERS]:
        lines.append(f"Shuffle in {as_runs(shared)}.")
    for card in filter(OWNERS.get, entering):
        lines.append(f"{table.name(OWNERS[card])} takes {CARDS.name(table, card)} ({card}).")
    if rulers.selims_card_is_due(table):
        lines.append("If Selim II is still in the deck, the Ottoman takes that card.")
    return lines if table.turn > table.setup.scenario.first_turn else []


def as_runs(cards: list[str]) -> str:
    """Write card numbers with each unbroken run shortened, as in "cards 100-110 and 112"."""
    runs: list[list[str]] = []
    for card in cards:
        if runs and int(card) == int(runs[-1][-1]) + 1:
            runs[-1].append(card)
        else:
            runs.append([card])
    numbers = words.series(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs)
    return f"cards {numbers}" if cards[1:] else f"card {numbers}"


def captives_advice(table: Table) -> list[Note | str]:
    if not captives.any_held(table):
        return []
    free_return = Note("A deal can free a leader with no ransom.", "release")
    return [f"{listed(captives.standing(table))}.", free_return]


def listed(names: Iterable[str]) -> str:
    return "; ".join(names) or "nobody"


def impulse_advice(table: Table) -> list[str]:
    if impulses.spender(table):
        return []
    power = impulses.IMPULSES.whose(table)
    lines = []
    if passes := passes_in_a_row(table):
        needed = len(powers.taking_part(table))
        lines.append(
            f"{words.count(passes, 'pass', 'passes')} in a row. The phase ends at {needed}."
        )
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
        f"{vp + points.preference_points(table, choice)} VP if {choice.title()}"
        for choice in preference.CHOICES
    ]
    return f"By its secret preference, the Holy Roman has {words.series(possible, 'or')}."
