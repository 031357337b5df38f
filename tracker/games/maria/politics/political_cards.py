"""What a Political Card did: shifts and new troops (RB 17.5)."""

from typing import Annotated

from tracker import words
from tracker.games.maria.politics import boxes, shifts
from tracker.games.maria.politics.boxes import TRACKS
from tracker.games.maria.powers import MAJORS, advanced, majors
from tracker.games.maria.state import ANNOUNCED
from tracker.games.maria.troops import recruiting
from tracker.rules import printed_tables
from tracker.rules.armies.reinforcing import Gain, removed_generals
from tracker.rules.fields import Choice, Faction, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

LONGEST_SHIFT = 4  # that the form offers
SHIFTS = {"none": 0} | {
    shifts.place_key(shift): shift for shift in range(-LONGEST_SHIFT, LONGEST_SHIFT + 1) if shift
}


def owed_key(power: str) -> str:
    return f"political-card-{power}"


def unreported_takers(table: Table) -> list[str]:
    """List the powers that took a Political Card and have not entered what it did."""
    return [power for power in MAJORS if table.is_owed(owed_key(power))]


def ask_takers(table: Table, takers: list[str]) -> None:
    for power in takers:
        text = f"What did {table.name(power)}'s Political Card do?"
        if power in table.own:
            table.follow_up(owed_key(power), text, political_card.id, "step", by=power)
        else:
            table.owe_later(owed_key(power), text, political_card.id, by=power)


def close(table: Table) -> None:
    """Move the markers as politics ends. A card whose effects were not entered counts as none."""
    for power in unreported_takers(table):
        table.settle(owed_key(power))
    shifts.apply_announced(table)
    shifts.forget_unfollowed(table)


def next_taker(table: Table, given: Given) -> str | None:
    return next((power for power in unreported_takers(table) if power in table.own), None)


def is_any_track_begun(table: Table) -> bool:
    return any(boxes.is_begun(table, track) for track in TRACKS)


def shift_field(track: str) -> Choice:
    return Choice(
        f"{TRACKS[track]} shift",
        {key: boxes.in_words(shift) if shift else key for key, shift in SHIFTS.items()},
        "shift",
        moves_on=True,
        stop_if=lambda table, given: is_any_track_begun(table),
        help="Type l1 for 1 box left, r2 for 2 right, or n for none",
    )


class PoliticalCard(Inputs):
    by: Annotated[str, Faction("Taken by", majors, fill=next_taker)]
    saxony: Annotated[str, shift_field("saxony")] = "none"
    russia: Annotated[str, shift_field("russia")] = "none"
    italy: Annotated[str, shift_field("italy")] = "none"
    troops: Annotated[int, Number("New troops", high=48, stop=True, help="Empty for none")] = 0
    to: Annotated[
        str,
        Faction(
            "For",
            stop=True,
            fill=lambda table, given: given.get("by"),
            when=lambda table, given: bool(given.get("troops")),
        ),
    ] = ""


@procedure("What a Political Card did", offered=advanced)
def political_card(table: Table, given: PoliticalCard) -> None:
    """Record a card's shifts and new troops. The markers move once both cards are recorded."""
    typed = given.as_dict()
    announced = {track: SHIFTS[typed[track]] for track in TRACKS if SHIFTS[typed[track]]}
    if not announced:
        hint_at_shifts(table)
    moves = [f"{TRACKS[track]} {boxes.in_words(shift)}" for track, shift in announced.items()]
    done = [f"shifts {', '.join(moves)}"] if moves else []
    if given.troops:
        done.append(f"gives {table.name(given.to)} {words.count(given.troops, 'troop')}")
    what = words.series(done) or "shifts nothing and gives no troops"
    table.say(f"{table.name(given.by)}'s Political Card {what}")
    table.settle(owed_key(given.by))
    if done and table.setup.players == 2:
        discard_second_card(table, given.by)
    if given.troops:
        give_troops(table, given.to, given.troops)
    for track, shift in announced.items():
        ANNOUNCED.add(table, track, amount=shift)
        if missing := boxes.missing_rows(table, track):
            printed_tables.wish(table, f"{track}-track", missing[0], boxes.COLUMN)
    if not unreported_takers(table):
        shifts.apply_announced(table)
    elif announced:
        table.show("The markers move once the other card is recorded, or when Politics ends.")


def hint_at_shifts(table: Table) -> None:
    if not is_any_track_begun(table):
        table.hint("If the card shifts a marker, go up to that track's row.")
    for track, name in TRACKS.items():
        if (at := boxes.place(table, track)) is not None:
            left = boxes.effect_of_shift(table, track, at, at - 1)
            right = boxes.effect_of_shift(table, track, at, at + 1)
            table.hint(f"If {name} went 1 left: {left}. If 1 right: {right}.")


def discard_second_card(table: Table, taker: str) -> None:
    """Discard the other card of a player who took both, in a game for two (RB 24)."""
    for power in unreported_takers(table):
        if table.seat(power) == table.seat(taker):
            table.settle(owed_key(power))
            table.say(f"{table.name(power)}'s card is discarded")


def give_troops(table: Table, power: str, troops: int) -> None:
    """Add a card's troops. If a removed general could return with them, `gain` asks first."""
    if not removed_generals(table, {"by": power}):
        recruiting.reinforce(table, Gain(by=power, troops=troops))
        return
    key = f"gain-{power}-{table.entry_number}"
    text = f"{table.name(power)} shares out {words.count(troops, 'new troop')}"
    table.follow_up_later(key, text, "gain", by=power, troops=troops)
