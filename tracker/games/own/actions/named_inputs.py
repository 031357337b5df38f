"""An action's inputs that name a register's thing or a card, which may be new or in doubt."""

from data.format.action_names import is_private
from data.format.actions import Action, Input
from tracker.games.own.named.decks import FileDeck
from tracker.games.own.named.facts import attribute
from tracker.games.own.named.registers import FileRegister
from tracker.rules.fields import Field, Given
from tracker.rules.named.things import NewName
from tracker.state.setup import Game
from tracker.state.table import Table


def things_of(action: Action, asked: Input, game: Game) -> FileRegister | FileDeck | None:
    """Find what an input picks from. In a private action it is nothing, as new names are public."""
    key = asked.rows or ""
    if key not in game.listed or is_private(action, game):
        return None
    if key in game.registers:
        return FileRegister(key, game.registers[key])
    return FileDeck(key, game.decks[key])


def further_fields(asked: Input, things: FileRegister | FileDeck) -> dict[str, Field]:
    """Make the fields for a new name's facts, and for a holder who is in doubt."""

    def is_new(fact: str, given: Given) -> bool:
        return isinstance(given.get(attribute(asked.id)), NewName)

    fields = things.fact_fields(is_new, f"{asked.id}-") if things.is_open else {}
    if isinstance(things, FileRegister):
        fields[attribute(f"{asked.id}-from")] = things.from_field()
    return fields


def settled(action: Action, table: Table, given: Given) -> Given:
    """Learn any new names and confirm their holders. Return the answers, with those names' keys."""
    answers = dict(given)
    for asked in action.inputs:
        things = things_of(action, asked, table.setup.game)
        name = given.get(attribute(asked.id))
        if things is None or name is None:
            continue
        key = things.key_for(table, name, things.given_facts(given, f"{asked.id}-"))
        answers[attribute(asked.id)] = key
        if isinstance(things, FileRegister):
            field = f"{asked.id}-from"
            things.establish(table, key, given.get(attribute(field)), field)
    return answers
