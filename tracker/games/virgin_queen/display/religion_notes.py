"""What the players are told of unrest, Mary, the League and the operatives."""

from tracker import words
from tracker.games.virgin_queen.keys.register import KEYS, UNREST
from tracker.games.virgin_queen.powers import NOBODY
from tracker.games.virgin_queen.religion import catholic_league, spains_card
from tracker.games.virgin_queen.royals import mary
from tracker.games.virgin_queen.state import (
    CIPHER_KEY,
    FORTRESSES_WAITING,
    INFORMANT,
    JESUITS,
    JESUITS_WAITING,
    LEAGUE_FORMED,
)
from tracker.rules.game import Note, Report
from tracker.state.common import STANDING
from tracker.state.table import UNKNOWN, Table


def advice(table: Table) -> list[str]:
    if table.step.id == "draw.fortresses":
        return [
            f"Spain's power card fills to {spains_card.on_the_card(*spains_card.refilled(table))}."
        ]
    return catholic_league.advice(table)


def unrest(table: Table) -> list[Note]:
    """List each power's keys in unrest, by name as far as the names are known."""
    notes = []
    changed = STANDING.all(table, KEYS.id)  # no key starts in unrest
    troubled = [key for key, standing in changed.items() if UNREST in standing.marks]
    for holder in KEYS.holders(table):
        places = [KEYS.name(table, key) for key in troubled if KEYS.holder(table, key) == holder]
        if holder == NOBODY:
            notes += [Note(place, label="Unrest") for place in places]
            continue
        if unnamed := KEYS.unnamed_in(table, holder, "unrest"):
            places.append(words.count(unnamed, "key"))
        if places:
            notes.append(Note(f"{', '.join(places)} ({table.name(holder)})", label="Unrest"))
    return notes


def standing(table: Table) -> list[Note | str]:
    lines: list[Note | str] = []
    if mary.status(table) == "captured":
        lines.append("Mary is captured")
    if LEAGUE_FORMED.get(table):
        lines.append("The Catholic League has formed")
    if JESUITS.get(table):
        lines.append(f"{words.count(JESUITS.get(table), 'Jesuit')} in England")
    informants = [
        Note(f"{table.name(owner)} on {table.name(target)}", label="Informant")
        for (owner, target), condition in INFORMANT.all(table).items()
        if condition == "active"
    ]
    return lines + informants


def report(table: Table) -> Report:
    rows = []
    for power in table.factions:
        informants = [
            table.name(target) + ("" if condition == "active" else " (neutralised)")
            for target, condition in INFORMANT.all(table, power).items()
        ]
        cipher = table.names(CIPHER_KEY.all(table, power))
        assassin = "used" if table.count(power, "assassinations") else ""
        rows.append((table.name(power), ", ".join(informants), cipher, assassin))
    fortresses = FORTRESSES_WAITING.get(table)
    jesuits = JESUITS_WAITING.get(table)
    card = UNKNOWN
    if fortresses is not None and jesuits is not None:
        card = spains_card.on_the_card(fortresses, jesuits)
    about = (
        f"Mary: {mary.status(table) or UNKNOWN}. Jesuits in England: {JESUITS.get(table)}."
        f" On Spain's card: {card}."
    )
    return Report("Spies", ["Power", "Informants on", "Cipher key", "Assassin"], rows, about)
