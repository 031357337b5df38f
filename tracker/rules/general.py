"""The procedures that games share."""

from collections.abc import Collection
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.rules.card_checks import locate
from tracker.rules.fields import Choice, Faction, Given, Options, Text, active
from tracker.rules.game import Rules, rules_of
from tracker.rules.name_checks import rename, verify
from tracker.rules.printed_tables import cells
from tracker.rules.procedure import Inputs, Procedure, by_any_id, procedure
from tracker.rules.sealed import SealedChoice, is_shared_screen
from tracker.rules.sequence import require_play
from tracker.state.common import OPTION, PLAYER, PRIVATE_NOTE
from tracker.state.people import is_respelling
from tracker.state.table import Table


class End(Inputs):
    winner: Annotated[
        list[str],
        Faction(
            "Winner", many=True, stop=True, help="Leave it empty to score the game as it stands"
        ),
    ] = []


@procedure("End the game")
def end(table: Table, given: End) -> None:
    """Score the game as it stands, or name the winner if the others concede."""
    require_play(table)
    if given.winner:
        table.finish(table.with_teams(given.winner), "the table agreed")
    else:
        table.rules.score(table)


def seats(table: Table, given: Given) -> dict[str, str]:
    return {seat.id: seat.name for seat in table.setup.seats}


def find_seat(table: Table, typed: str) -> str:
    """Find a seat by its own name, by a faction that it runs, or else by its player's name."""
    seat_names = seats(table, {})
    names = seat_names | table.names_by_id()
    people = PLAYER.all(table)
    if not words.matches(typed, names) and words.matches(typed, people):
        return words.pick(typed, people, "seat")
    found = words.pick(typed, names, "seat")
    if found in seat_names:
        return found
    seat = table.seat(found)
    if seat is None:
        raise Refusal(f"No player runs {table.name(found)} in this game.")
    return seat


class Seat(Choice):
    """A field that offers the seats, and also takes a faction or a player's name."""

    def people(self, table: Table) -> dict[str, str]:
        return dict(PLAYER.all(table))

    def parse(self, text: str, table: Table, given: Given) -> str:
        found = words.matches(text, self.options(table, given))
        return found[0] if len(found) == 1 else find_seat(table, text)


CHANGES = {"substitute": "another person takes over", "correction": "the name was wrong"}


def is_renaming(table: Table, given: Given) -> bool:
    old = PLAYER.get(table, given.get("seat") or "")
    return bool(old and given.get("name")) and not table.finished


def likely_change(table: Table, given: Given) -> str | None:
    if not is_renaming(table, given):
        return None
    old = PLAYER.get(table, given["seat"]) or ""
    return "correction" if is_respelling(old, given["name"]) else "substitute"


class Player(Inputs):
    seat: Annotated[str, Seat("Seat", seats, "seat")]
    name: Annotated[str, Text("Name", stop=True, help="Leave it empty to clear the name")] = ""
    change: Annotated[
        str,
        Choice(
            "Change",
            CHANGES,
            fill=likely_change,
            when=is_renaming,
            stop=True,
            is_searched=False,
            help="After a substitution, both players are in the record",
        ),
    ] = ""


@procedure("Name a player")
def player(table: Table, given: Player) -> None:
    """Give, change or clear the name of the person who plays a side."""
    old = PLAYER.get(table, given.seat)
    PLAYER.set(table, given.seat, to=given.name or None)
    seat = table.setup.seat_name(given.seat)
    if given.change == "substitute":
        table.say(f"{given.name} takes the seat of {seat} over from {old}")
    elif old and given.name:
        table.say(f"The name at the seat of {seat} is corrected from {old} to {given.name}")
    elif given.name:
        table.say(f"{given.name} takes the seat of {seat}")
    else:
        table.say(f"The seat of {seat} has no player's name now")


def own_faction(table: Table, given: Given) -> str | None:
    """Suggest the faction that is to act or, at a seat, one of that seat's factions."""
    if len(table.own) == len(table.factions):
        return active(table, given)
    for faction in (*table.active, *table.factions):
        if faction in table.own:
            return faction
    return None


class Private(Inputs):
    by: Annotated[str, Faction("Whose", fill=own_faction)]
    text: Annotated[str, Text("Note", words.LONGEST_TEXT, secret=True)]


@procedure("Private note")
def private(table: Table, given: Private) -> None:
    """Write a note or a plan that only one player can read."""
    table.say(f"{words.clause(table.name(given.by), 'write')} a private note")
    table.whisper(given.by, given.text)
    PRIVATE_NOTE.add(table, given.by, value=(table.turn, given.text))


def owed_items(table: Table, given: Given) -> Options:
    return {key: item.text for key, item in table.owed().items()} | {"all": "all"}


class Dismiss(Inputs):
    item: Annotated[str, Choice("To-do", owed_items, "to-do")]


@procedure("Skip a to-do", offered=Table.owes_anything)
def dismiss(table: Table, given: Dismiss) -> None:
    """Take a payment or choice off the to-do list without doing it."""
    for key, item in table.owed().items():
        if given.item in (key, "all"):
            table.settle(key)
            table.say(f"The players skip a to-do: {item.text}")


def open_options(table: Table, given: Given) -> dict[str, str]:
    game = table.setup.game
    return {each.id: each.name for each in game.options if not game.is_fixed(each)}


def settings(table: Table, given: Given) -> dict[str, str]:
    chosen = [each for each in table.setup.game.options if each.id == given.get("name")]
    return chosen[0].named_choices if chosen else {}


def present_setting(table: Table, given: Given) -> str | None:
    return table.option(given["name"]) if "name" in given else None


class Option(Inputs):
    name: Annotated[str, Choice("House rule", open_options, "option")]
    to: Annotated[str, Choice("From now on", settings, "setting", stop=True, fill=present_setting)]


@procedure("Change a house rule", offered=lambda table: bool(open_options(table, {})))
def option(table: Table, given: Option) -> None:
    """Decide a point that the rules leave open, from now on. Earlier entries stay as they are."""
    chosen = next(each for each in table.setup.game.options if each.id == given.name)
    OPTION.set(table, chosen.id, to=given.to)
    table.say(f"{chosen.name}: {chosen.named_choices[given.to]}, from now on")
    if chosen.help:
        table.show(chosen.help)


# A game with a sealed choice lists the next two among its own procedures.


def is_under_way(table: Table) -> bool:
    choice = rules_of(table).sealed
    return choice is not None and bool(choice.answered(table))


def choice_under_way(table: Table) -> SealedChoice:
    """Get the sealed choice that is under way, or refuse if this is not the shared screen."""
    choice = rules_of(table).sealed
    if choice is None or not choice.answered(table):
        raise Refusal("Nothing is face down.")
    if not is_shared_screen(table):
        raise Refusal(f"Only the shared screen can do that to everyone's {choice.plural}.")
    return choice


@procedure("Turn up what is face down", offered=is_under_way)
def turn_up(table: Table, given: Inputs) -> None:
    """Show everything that lies face down. A player who has laid nothing goes without."""
    choice = choice_under_way(table)
    if missing := choice.missing(table):
        table.warn(f"There was no {choice.noun} from {table.names(missing)}.")
    choice.turn_up(table)


@procedure("Take back what is face down", offered=is_under_way)
def take_back(table: Table, given: Inputs) -> None:
    """Give back everything that lies face down, without showing any of it."""
    choice_under_way(table).take_back(table)


FOR_NAMED_THINGS = (verify, rename, locate)
GENERAL = (cells, *FOR_NAMED_THINGS, private, player, option, dismiss, end)


def with_general(rules: Rules) -> list[Procedure]:
    """List a game's procedures, and then the general ones whose ids it does not use itself."""
    own = {one.id for one in rules.procedures}
    return [*rules.procedures, *(one for one in GENERAL if one.id not in own)]


def procedures(table: Table) -> dict[str, Procedure]:
    """Index by id the procedures that apply at this table now."""
    return {one.id: one for one in with_general(rules_of(table)) if one.offered(table)}


def offered_among(table: Table, ids: Collection[str | None]) -> dict[str, Procedure]:
    """Look up procedures by id or synonym, leaving out those that do not apply now."""
    known = by_any_id(with_general(rules_of(table)))
    return {key: one for key, one in known.items() if key in ids and one.offered(table)}
