"""Influence and cities by province, and the taxes and VP that they give."""

import re
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquest import cards, players, rounds
from tracker.games.conquest.rounds import By
from tracker.games.conquest.state import OUT_AT_SCORING, UNSCORED
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Given, Number
from tracker.rules.procedure import Inputs, procedure
from tracker.rules.tracks import shared_by_totals
from tracker.state.common import ADJUSTMENT
from tracker.state.facts import Amounts
from tracker.state.table import UNKNOWN, Table, Term

TAX = 5  # for each token
CITY_TAX = 10  # in place of that, where the token's owner has a city
MOST_RANKS = 6


@shared_by_totals
def all_names(table: Table) -> dict[str, str]:
    return table.row_names("provinces")


def names(table: Table, given: Given) -> dict[str, str]:
    return all_names(table)


def holdings(table: Table, faction: str, track: str) -> list[Term]:
    known = names(table, {})
    held = table.by_row(faction, track)
    return [(f"in {known.get(province, province)}", count) for province, count in held.items()]


def contested(table: Table) -> dict[str, dict[str, int]]:
    """Every province that holds influence, with each holder's tokens."""
    found: dict[str, dict[str, int]] = {}
    for faction in table.factions:
        for province, count in table.by_row(faction, "tokens").items():
            found.setdefault(province, {})[faction] = count
    return found


def tax_terms(table: Table, faction: str) -> list[Term]:
    known = names(table, {})
    cities = table.by_row(faction, "city")
    terms = []
    for province, count in table.by_row(faction, "tokens").items():
        name = known.get(province, province)
        if not cities.get(province):
            terms.append((name, TAX * count))
        else:
            paying = count if table.option("city-tax") == "token" else 1
            terms.append((f"{name} (city)", CITY_TAX * paying))
    in_no_province = ADJUSTMENT.get(table, faction, "influence")
    if in_no_province:
        terms.append(("elsewhere", TAX * in_no_province))
    return terms


def read_values(text: str) -> str:
    values = re.findall(r"[^\s/]+", text)
    are_numbers = all(re.fullmatch("[0-9]{1,2}", value) for value in values)
    if not are_numbers or not 0 < len(values) <= MOST_RANKS:
        raise Refusal(f"A province's VP go by rank, as in 15/5, not {words.quoted(text)}.")
    return "/".join(values)


def score(table: Table, province: str, tokens: Amounts) -> dict[str, int] | None:
    """Each holder's VP. None while a value that is needed is not known."""
    by_rank = str(table.cell("provinces", province, "VP")).split("/")
    tie_rule = table.option("vp-ties")
    counts = list(tokens.values())
    scores = {}
    for faction, count in tokens.items():
        ahead = [other for other in counts if other > count]
        rank = len(set(ahead)) if tie_rule == "next" else len(ahead)
        sharing = counts.count(count) if tie_rule == "split" else 1
        if UNKNOWN in by_rank[: rank + sharing]:
            return None
        shared_values = by_rank[rank : rank + sharing]
        scores[faction] = sum(map(int, shared_values)) // sharing
    return scores


def paid_scores(table: Table, province: str, tokens: Amounts) -> dict[str, int] | None:
    """The same, but a player who has dropped out holds a rank and is paid nothing."""
    gone = players.dropped_out(table)
    if all(faction in gone for faction in tokens):
        return dict.fromkeys(tokens, 0)
    scores = score(table, province, tokens)
    if scores is None:
        return None
    return {faction: 0 if faction in gone else vp for faction, vp in scores.items()}


@shared_by_totals
def all_scores(table: Table) -> dict[str, dict[str, int] | None]:
    """By each province that holds influence."""
    return {key: paid_scores(table, key, tokens) for key, tokens in contested(table).items()}


def vp_terms(table: Table, faction: str) -> list[Term]:
    known = names(table, {})
    terms = []
    for province, scores in all_scores(table).items():
        if scores and scores.get(faction):
            terms.append((known.get(province, province), scores[faction]))
    return terms


def unvalued(table: Table) -> list[str]:
    """The provinces that cannot be scored until their VP are given."""
    return [key for key, scores in all_scores(table).items() if scores is None]


def owe_unvalued(table: Table) -> None:
    OUT_AT_SCORING.set(table, table.turn, to=tuple(players.dropped_out(table)) or None)
    for key in unvalued(table):
        UNSCORED.set(table, key, table.turn, to=contested(table)[key])
        text = f"{names(table, {}).get(key, key)} is unscored: give its VP"
        table.owe(f"province-{key}", text, "province", name=key)


def keep_name(table: Table, province: str) -> None:
    """A province that players added may be only in the user's settings: the campaign copies it."""
    if province not in table.printed("provinces").rows:
        printed_tables.learn(table, "provinces", province, "Name", names(table, {})[province])


def add_token(table: Table, faction: str, province: str, count: int) -> None:
    keep_name(table, province)
    table.add(faction, f"tokens:{province}", count)


def enemy_holders(table: Table, given: Given) -> list[str]:
    """The enemies with tokens in the province, or all of them if no province is named."""
    if not given.get("province"):
        return players.enemies(table, given)
    friends = [given.get("by"), *players.allies_of(table, given.get("by"))]
    holders = contested(table).get(given["province"], {})
    return [faction for faction in holders if faction not in friends]


class Influence(Inputs):
    by: By
    province: Annotated[
        str | None, Choice("Province", names, "province", stop=True, help="Optional")
    ] = None
    count: Annotated[int, Number("Tokens", 1, 2, stop=True, help="A general 1, Caesar 2")] = 1
    from_: Annotated[str | None, players.Likely("Taken from", enemy_holders, asked=True)] = None
    taken: Annotated[int | None, Number("How many of theirs", 1, 2, asked=True)] = None


def change_influence(table: Table, faction: str, province: str | None, change: int) -> None:
    """It stops at 0. With no province, the tokens count only towards the player's total."""
    if province is None:
        held = ADJUSTMENT.get(table, faction, "influence")
        ADJUSTMENT.set(table, faction, "influence", to=max(0, held + change))
        return
    held = table.count(faction, f"tokens:{province}")
    if held + change < 0:
        table.warn(f"{table.name(faction)} had only {held} there, by the tracker's count.")
    add_token(table, faction, province, max(change, -held))


def take_from_owner(table: Table, given: Influence, owner: str) -> int:
    """Caesar's two tokens need not both be another player's. Returns how many were."""
    if given.count > 1:
        has_one = given.province and table.count(owner, f"tokens:{given.province}") == 1
        question = f"How many were {table.name(owner)}'s? Any other is a province token."
        table.offer("taken", question, "1" if has_one else str(given.count))
    taken = given.taken or given.count
    if taken > given.count:
        raise Refusal(f"Only {given.count} token is bought, so {taken} cannot be taken.", "taken")
    change_influence(table, owner, given.province, -taken)
    return taken


@procedure("Buy influence")
def influence(table: Table, given: Influence) -> None:
    """Turns a province token, or another player's unprotected one, for 10 talents each."""
    cost = given.count * table.figure("prices", "influence", "Talents")
    rounds.pay(table, given.by, cost, "count")
    if given.province and enemy_holders(table, {"by": given.by, "province": given.province}):
        table.offer("from", "Whose token was it? Leave it empty for a province token.")
    change_influence(table, given.by, given.province, given.count)
    source = ""
    if given.from_:
        taken = take_from_owner(table, given, given.from_)
        owner = table.name(given.from_)
        source = f" from {owner}" if taken == given.count else f" ({taken} from {owner})"
    elif given.taken:
        raise Refusal("Say whose token was taken.", "from")
    players.warn_if_allies(table, given.by, given.from_, "take each other's influence")
    where = f" in {names(table, {})[given.province]}" if given.province else ""
    table.say(f"{table.name(given.by)} buys {given.count} influence{where}{source} for {cost}")
    rounds.use_action(table, given.by)


def city_price(table: Table, given: Given) -> int | None:
    return printed_tables.known(table, "prices", "city", "Talents")


class City(Inputs):
    by: By
    province: Annotated[str, Choice("Province", names, "province")]
    cost: Annotated[int, Number("Cost", high=999, stop=True, fill=city_price, help="On its card")]


@procedure("Build a city")
def city(table: Table, given: City) -> None:
    """A city adds a die in defence, raises the tax there, and takes off 3 chaos a season."""
    name = names(table, {})[given.province]
    if table.count(given.by, f"city:{given.province}"):
        raise Refusal(f"{table.name(given.by)} has a city in {name} already.", "province")
    rounds.pay(table, given.by, given.cost, "cost")
    if given.cost:
        printed_tables.store(table, ("prices", "city", "Talents"), given.cost, "cost")
    keep_name(table, given.province)
    table.set(given.by, f"city:{given.province}", 1)
    table.say(f"{table.name(given.by)} builds a city in {name} for {given.cost}")
    if table.option("cities") == "card":
        cards.use_card_action(table, given.by)
