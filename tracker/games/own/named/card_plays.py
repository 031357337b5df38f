"""The command of a deck from a game file: a card is played from a hand, or turned up."""

from data.format.named import EVENT
from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.own import formulas
from tracker.games.own.actions.taking import end_go
from tracker.games.own.effects.applying import apply_effects
from tracker.games.own.named import card_events
from tracker.games.own.named.decks import FileDeck
from tracker.games.own.sequence import goes
from tracker.games.own.state import PLAYS
from tracker.rules import sequence, tracks
from tracker.rules.fields import Choice, Faction, Field, Given, YesNo, active
from tracker.rules.named.things import NewName
from tracker.rules.procedure import Inputs, InputsWithCells, Outcome, Procedure
from tracker.state.table import Table


def fields_of(deck: FileDeck) -> dict[str, Field]:
    def has_other_uses(table: Table, given: Given) -> bool:
        return bool(deck.described.uses) and not deck.card(str(given.get("card"))).mandatory

    def is_player_in_doubt(table: Table, given: Given) -> bool:
        return not goes.is_taken_by_one(table)

    uses = [EVENT, *deck.described.uses]
    fields: dict[str, Field] = {
        "card": deck.field("Card"),
        **deck.fact_fields(lambda fact, given: isinstance(given.get("card"), NewName)),
    }
    if not deck.described.turned:
        fields["by"] = Faction("Played by", fill=active, stop_if=is_player_in_doubt)
    if deck.described.uses:
        fields["as_"] = Choice(
            "Played for", uses, "use", stop_if=has_other_uses, fill=lambda table, given: EVENT
        )
    if deck.described.event_may_wait:
        fields["event_first"] = YesNo("Event first", asked=True)
    fields["reshuffle"] = YesNo("Reshuffle the discards first", asked=True)
    return fields


def chosen_card(table: Table, deck: FileDeck, given: Given) -> str:
    card = deck.copy_to_move(table, deck.key_for(table, given["card"], deck.given_facts(given)))
    may_have_run_out = deck.described.reshuffle == "when-empty" and not deck.has_odds
    if may_have_run_out and given["reshuffle"] is None and deck.place(table, card) == "discards":
        name = deck.name(table, card)
        raise Question(f"{name} was discarded. Has the deck been reshuffled since?", "reshuffle")
    return card


def play(table: Table, deck: FileDeck, key: str, by: str, use: str, is_first: bool | None) -> None:
    """Put a card on its pile, and apply the deck's effects and then those of its event."""
    described = deck.described
    card = deck.card(key)
    name = deck.name(table, key)
    if card.mandatory and use != EVENT:
        raise Refusal(f"{name} is mandatory, so it is played as an event.", "as")
    scope = card_events.scope_of(table, deck, key, by, use)
    happens = use == EVENT or formulas.holds(described.event_when or 0, scope)
    may_wait = happens and use != EVENT and described.event_may_wait
    if may_wait and is_first is None:
        raise Question(f"The event of {name} happens too. Does it come first?", "event-first")
    waits = may_wait and not is_first
    happens = happens and not waits
    how = "as an event" if use == EVENT else f"for {use.replace('-', ' ')}"
    deck.play(table, key, by, how, card.after if happens else "discards", "card")
    deck.note_order(table, key)
    if happens:
        PLAYS.add(table, deck.id, key, amount=1)
    if described.turned:
        table.say(f"{described.name}: {name} is turned up")
    else:
        said = f"{words.clause(table.name(by), 'play')} {name}"
        table.say(f"{said} {how}" if described.uses else said)
    if happens and use != EVENT:
        table.say("Its event happens too")
    if happens and card.text:
        table.show(card.text)
    tracks.recompute(table)
    was_to_do = bool(table.follow_ups("procedure", deck.id))
    event = card.effects if happens else []
    apply_effects([*described.effects, *event, *described.afterwards], scope)
    if waits:
        table.say("Its event comes afterwards")
        card_events.put_off(table, deck, key, by, use)
    elif formulas.holds(described.ends_go, scope):
        end_go(deck.id, table, by, was_to_do)


def finish_play(table: Table, deck: FileDeck, key: str, by: str, use: str) -> None:
    """Let an event happen that was put off."""
    card_events.happen_late(table, deck, key, by, use)
    if formulas.holds(deck.described.ends_go, card_events.scope_of(table, deck, key, by, use)):
        end_go(deck.id, table, by, was_to_do=True)


def command_for(deck: FileDeck) -> Procedure:
    described = deck.described

    def rule(table: Table, given: Inputs) -> Outcome:
        sequence.require_play(table)
        inputs = given.as_dict()
        if inputs["reshuffle"]:
            deck.shuffle_back(table)
        if not inputs["card"]:
            if inputs["reshuffle"]:
                return None
            raise Question("Name the card.", "card")
        if not described.turned and not inputs["by"]:
            raise Question("Who plays it?", "by")
        if described.turned and table.step.procedure == deck.id and table.had_done(deck.id):
            table.warn("A card has been turned up at this step already.")
        by = inputs.get("by") or ""
        use = inputs.get("as_") or EVENT
        for card, earlier_use in card_events.waiting(table, deck, by):
            if use == EVENT and card in described.keys_of(str(inputs["card"])):
                finish_play(table, deck, card, by, earlier_use)
                return {"card": deck.name(table, card)}
        card = chosen_card(table, deck, inputs)
        play(table, deck, card, by, use, inputs.get("event_first"))
        return {"card": deck.name(table, card)}

    verb = "turned up" if described.turned else "played"
    return Procedure(
        described.name,
        id=deck.id,
        help=described.help or f"Name the card that is {verb}, and what it does is applied.",
        model=deck.model(fields_of(deck), InputsWithCells),
        rule=rule,
        odds=(lambda table, given: deck.next_card(table)) if deck.has_odds else None,
    )
