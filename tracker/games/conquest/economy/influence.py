"""Buying influence, and building cities."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquest.economy import provinces
from tracker.games.conquest.season import cards, placement, players, rounds
from tracker.games.conquest.season.rounds import By
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.state.common import ADJUSTMENT
from tracker.state.table import Table


def enemy_holders(table: Table, given: Given) -> list[str]:
    """List the enemies with tokens in the province, or all enemies if none is named."""
    if not given.get("province"):
        return players.enemies(table, given)
    friends = [given.get("by"), *players.allies_of(table, given.get("by"))]
    holders = provinces.contested(table).get(given["province"], {})
    return [faction for faction in holders if faction not in friends]


class Influence(Inputs):
    by: By
    province: Annotated[
        str | None,
        Choice(
            "Province",
            provinces.names,
            "province",
            stop=True,
            help="If you name none, the tracker counts the token for taxes, but cannot score it",
        ),
    ] = None
    count: Annotated[
        int,
        Number(
            "Tokens",
            1,
            2,
            stop=True,
            fill=lambda table, given: 1,
            help="A general can buy one token, and Caesar two",
        ),
    ]
    from_: Annotated[
        str | None,
        players.Likely(
            "Taken from",
            enemy_holders,
            help="Leave it empty for a province's own token, or name the enemy who loses one",
        ),
    ] = None
    taken: Annotated[int | None, Number("How many of theirs", 1, 2, asked=True)] = None


def change_influence(table: Table, faction: str, province: str | None, change: int) -> None:
    """Add or remove tokens, down to 0. With no province, only the player's total changes."""
    if province is None:
        held = ADJUSTMENT.get(table, faction, "influence")
        ADJUSTMENT.set(table, faction, "influence", to=max(0, held + change))
        return
    held = table.count(faction, f"tokens:{province}")
    if held + change < 0:
        table.warn(f"The tracker counts only {held} influence there for {table.name(faction)}.")
    provinces.add_token(table, faction, province, max(change, -held))


def take_from_owner(table: Table, given: Influence, owner: str) -> int:
    """Take tokens from another player, and return how many. Caesar may take only one of two."""
    has_one = given.province and table.count(owner, f"tokens:{given.province}") == 1
    usual = 1 if has_one else given.count
    if given.count > 1:
        question = f"How many were {table.name(owner)}'s? The rest were province tokens."
        table.offer("taken", question, str(usual))
    taken = given.taken or usual
    if taken > given.count:
        raise Refusal(f"Only {given.count} token is bought, so {taken} cannot be taken.", "taken")
    change_influence(table, owner, given.province, -taken)
    return taken


@procedure("Buy influence")
def influence(table: Table, given: Influence) -> None:
    """Pay 10 talents to replace a province token, or an enemy's unprotected influence, with the
    player's own influence."""
    cost = given.count * table.figure("prices", "influence", "Talents")
    rounds.pay(table, given.by, cost, "count")
    if placement.is_setting_up(table):
        table.warn(f'Play has not begun. For starting tokens, use "{placement.place.name}".')
    is_open = given.province and not given.from_
    if is_open and enemy_holders(table, {"by": given.by, "province": given.province}):
        table.offer("from", "An enemy has influence there. Was the token theirs?")
    change_influence(table, given.by, given.province, given.count)
    source = ""
    taken = 0
    if given.from_:
        taken = take_from_owner(table, given, given.from_)
        owner = table.name(given.from_)
        source = f" from {owner}" if taken == given.count else f" ({taken} from {owner})"
    elif given.taken:
        raise Refusal("Say whose token was taken.", "from")
    players.warn_if_allies(table, given.by, given.from_, "take each other's influence")
    where = f" in {provinces.all_names(table)[given.province]}" if given.province else ""
    name = table.name(given.by)
    table.say(f"{name} buys {given.count} influence{where}{source} for {cost} talents")
    replaced = [f"{taken} of {table.name(given.from_)}'s tokens"] if given.from_ else []
    if given.count > taken:
        replaced.append(words.count(given.count - taken, "province token"))
    table.show(f"On the board: replace {words.series(replaced)} with {name}'s influence.")
    rounds.use_action(table, given.by)


def city_price(table: Table, given: Given) -> int | None:
    return printed_tables.known(table, "prices", "city", "Talents")


class City(Inputs):
    by: By
    province: Annotated[str, Choice("Province", provinces.names, "province")]
    cost: Annotated[
        int,
        Number(
            "Cost in talents",
            high=999,
            stop=True,
            fill=city_price,
            help="Copy it from the corner of the city's card. The tracker remembers it",
        ),
    ]


@procedure("Build a city")
def city(table: Table, given: City) -> None:
    """A city adds a die in defence, raises the tax there, and takes off 3 chaos a season."""
    name = provinces.all_names(table)[given.province]
    if table.count(given.by, f"city:{given.province}"):
        raise Refusal(f"{table.name(given.by)} has a city in {name} already.", "province")
    rounds.pay(table, given.by, given.cost, "cost")
    if given.cost:
        printed_tables.store(table, ("prices", "city", "Talents"), given.cost, "cost")
    provinces.keep_name(table, given.province)
    table.set(given.by, f"city:{given.province}", 1)
    table.say(f"{table.name(given.by)} builds a city in {name} for {given.cost} talents")
    table.show(f"On the board: put a city in {name}.")
    if table.option("cities") == "card":
        cards.use_card_action(table, given.by)
