"""What to remember at each step, beyond its fixed reminder."""

from collections.abc import Iterator

from tracker.games.maria import powers
from tracker.games.maria.conquests import fortresses, victory
from tracker.games.maria.display import politics
from tracker.games.maria.politics import choosing, election, electors, subsidies, treaties
from tracker.games.maria.powers import advanced
from tracker.games.maria.state import (
    ELECTION_TURN,
    FACE_DOWN,
    LAST_WINNER,
    OBJECTIVES_REDUCED,
    PENDING,
    RECRUITED,
)
from tracker.rules.armies.generals import generals, is_removed
from tracker.rules.armies.sheets import without_sheet
from tracker.rules.game import Note, Offer
from tracker.state.table import Table

Advice = Iterator[Note | str]


def for_step(table: Table) -> list[Note | str]:
    stage, _, phase = table.step.id.partition(".")
    if stage == "politics":
        return list(politics_advice(table))
    advise = ADVICE_BY_PHASE.get(phase)
    return list(advise(table)) if advise else []


def applies(table: Table, offer: Offer | str) -> bool:
    """Whether one of the step's usual procedures can be of use now."""
    if offer == "hussars":  # RB 9: they hinder only Austria's enemies
        return table.step.stage != "austria"
    if offer == "election-card":
        return table.turn in election.ELECTION_TURNS and ELECTION_TURN.get(table) is None
    if offer in ("gain", "off-map", "place-markers"):  # what a Political Card may do
        return table.did("bid")
    return True


def is_idle(table: Table) -> bool:
    """Whether the step has nothing to do, by what is on record."""
    phase = table.step.id.partition(".")[2]
    if phase == "retro":
        # A ? marker may be on the board only, and a battle may have driven its defender away.
        is_marked = any(not table.is_owed(fortresses.owed_key(each)) for each in PENDING.all(table))
        return not (is_marked or table.had_done("battle"))
    if phase == "victory":
        has_winner = min(victory.distances(table).values()) <= 0
        return not (has_winner or any(stage_end_advice(table)))
    return False


def politics_advice(table: Table) -> Advice:
    if choosing.is_under_way(table) and (power := choosing.next_chooser(table)):
        yield f"It is {table.name(power)}'s turn to take a Political Card, or to pass."
    yield from politics.advice(table)
    if table.did("bid"):
        return
    winner = LAST_WINNER.get(table)  # RB 17.2
    if winner is None:
        yield "Nobody has won a combat, so turn up the top Tactical Card for trumps."
    else:
        yield f"{table.name(winner)} won the last combat and names trumps."
    if table.turn == 1 and without_sheet(table):
        yield Note("You can keep army sheets here.", "muster")
    is_card_unseen = electors.awaits_emperor(table) and ELECTION_TURN.get(table) is None
    if is_card_unseen and table.turn in election.ELECTION_TURNS:
        yield Note("If one is the election card, record it and turn up a third.", "election-card")


def draw_advice(table: Table) -> Advice:
    is_first_free_draw = (
        table.step.stage == "france" and table.turn == subsidies.COMPULSORY_TURNS + 1
    )
    if is_first_free_draw and ("france", "bavaria") not in subsidies.in_force(table):
        yield Note("Bavaria's subsidy has ended. France may renew it before drawing.", "subsidy")


def face_down_generals(table: Table) -> list[str]:
    return [
        general.name
        for key, general in sorted(generals(table).items())
        if general.power in table.active and FACE_DOWN.get(table, key)
    ]


def supply_advice(table: Table) -> Advice:
    if face_down := face_down_generals(table):
        yield f"These generals are face down: {', '.join(face_down)}."
    if table.step.stage != "austria":  # RB 9
        yield "Supply through a hussar costs card points. Who cannot pay loses his whole hand."


def neutrality_advice(table: Table) -> Advice:
    for power in table.active:
        if powers.is_neutral(table, power):
            yield f"{table.name(power)} is neutral."


def movement_advice(table: Table) -> Advice:
    yield from neutrality_advice(table)
    may_leave = table.step.stage == "prussia" and not powers.is_neutral(table, "prussia")
    if may_leave and table.count("prussia", "aside"):  # RB 19.1
        yield Note("If a piece leaves Prussia, its set-aside markers go back.", "return-markers")
    if face_down := face_down_generals(table):  # RB 9
        yield f"Face-down generals take no fortress: {', '.join(face_down)}."


def combat_advice(table: Table) -> Advice:
    yield from neutrality_advice(table)
    if table.step.stage == "austria" and advanced(table) and table.setup.players > 2:
        yield "Austria's combats come before the Pragmatic Army's."  # RB 11.1, 24


def retro_advice(table: Table) -> Advice:
    if not PENDING.all(table) and not table.did("retro"):
        yield Note(
            "No fortress is marked ? here. If one falls on the board, record it.", "fortress"
        )


def stage_end_advice(table: Table) -> Advice:
    stage = table.step.stage
    may_hold_silesia = not treaties.lacks_in_silesia(table)
    if stage == "prussia" and may_hold_silesia and not table.count("prussia", "silesia"):
        yield Note("If it holds all Silesia, Prussia may offer peace now.", "annex")  # RB 19.1
    may_reduce = table.count("france", "fortresses") and not OBJECTIVES_REDUCED.get(table)
    if stage == "france" and may_reduce:
        text = "With no general in Core-Austria, France may reduce its objectives now."
        yield Note(text, "reduce")  # RB 19.2


def recruit_advice(table: Table) -> Advice:
    done = RECRUITED.get(table)
    if done:
        yield f"Finished recruiting: {table.names(dict.fromkeys(done))}."
    known = generals(table).values()
    if removed := [each.name for each in known if is_removed(table, each.id)]:  # RB 13
        yield f"Generals who may return: {', '.join(removed)}."


ADVICE_BY_PHASE = {
    "draw": draw_advice,
    "supply": supply_advice,
    "movement": movement_advice,
    "combat": combat_advice,
    "retro": retro_advice,
    "victory": stage_end_advice,
    "recruit": recruit_advice,
}
