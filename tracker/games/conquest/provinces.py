"""Influence and cities by province, and the taxes and VP that they give."""

import re
from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquest import cards, rounds
from tracker.games.conquest.rounds import By
from tracker.rules import printed_tables
from tracker.rules.fields import Choice, Faction, Given, Number, others
from tracker.rules.procedure import Inputs, procedure
from tracker.state import paths
from tracker.state.table import UNKNOWN, Table, Term

TAX, CITY_TAX = 5, 10
STARTING_TOKENS = 4
UNSCORED = "unscored/"  # unscored/PROVINCE/SEASON: the tokens then, while its values are not known

Tokens = dict[str, int]


def names(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("provinces")


def holdings(table: Table, faction: str, track: str) -> list[Term]:
    known = names(table, {})
    held = table.under(paths.track(faction, f"{track}:"))
    return [(f"in {known.get(province, province)}", n) for province, n in held.items()]


def contested(table: Table) -> dict[str, Tokens]:
    """Every province that holds influence, with whose."""
    found: dict[str, Tokens] = {}
    for faction in table.factions:
        for province, count in table.under(paths.track(faction, "tokens:")).items():
            found.setdefault(province, {})[faction] = count
    return found


def tax_terms(table: Table, faction: str) -> list[Term]:
    known, terms = names(table, {}), []
    for province, count in table.under(paths.track(faction, "tokens:")).items():
        name = known.get(province, province)
        if not table.count(faction, f"city:{province}"):
            terms.append((name, TAX * count))
        else:
            paying = count if table.option("city-tax") == "token" else 1
            terms.append((f"{name} (city)", CITY_TAX * paying))
    elsewhere = table.get(paths.adjustment(faction, "influence"), 0)
    return terms + [("elsewhere", TAX * elsewhere)] * bool(elsewhere)


def read_values(text: str) -> str:
    values = re.findall(r"[^\s/]+", text)
    if not 0 < len(values) <= 6 or not all(re.fullmatch("[0-9]{1,2}", x) for x in values):
        raise Refusal(f"A province's VP go by rank, as in 15/5, not {words.quoted(text)}.")
    return "/".join(values)


def score(table: Table, province: str, tokens: Tokens) -> Tokens | None:
    """Each holder's VP. None while a value that is needed is not known."""
    printed = str(table.cell("provinces", province, "VP")).split("/")
    rule, counts, scores = table.option("vp-ties"), sorted(tokens.values(), reverse=True), {}
    for faction, count in tokens.items():
        ahead = [other for other in counts if other > count]
        rank = len(set(ahead)) if rule == "next" else len(ahead)
        sharing = counts.count(count) if rule == "split" else 1
        if UNKNOWN in printed[: rank + sharing]:
            return None
        scores[faction] = sum(map(int, printed[rank : rank + sharing])) // sharing
    return scores


def vp_terms(table: Table, faction: str) -> list[Term]:
    known = names(table, {})
    return [
        (known.get(province, province), vp)
        for province, tokens in contested(table).items()
        if faction in tokens and (vp := (score(table, province, tokens) or {}).get(faction))
    ]


def unvalued(table: Table) -> list[str]:
    return [key for key, tokens in contested(table).items() if score(table, key, tokens) is None]


def owe_unvalued(table: Table) -> None:
    for key in unvalued(table):
        table.put(f"{UNSCORED}{key}/{table.turn}", contested(table)[key])
        text = f"{names(table, {}).get(key, key)} is unscored: give its VP"
        table.owe(f"province-{key}", text, "province", name=key)


def add_token(table: Table, faction: str, province: str, count: int) -> None:
    if province not in table.printed("provinces").rows:
        printed_tables.learn(table, "provinces", province, "Name", names(table, {})[province])
    table.add(faction, f"tokens:{province}", count)


def next_to_place(table: Table, given: Given) -> str | None:
    if table.step.id != "placement":
        return rounds.acting(table, given)
    return next((f for f in table.order if table.count(f, "influence") < STARTING_TOKENS), None)


class Place(Inputs):
    by: Annotated[str, Faction("Player", fill=next_to_place)]
    province: Annotated[
        list[str],
        Choice("Provinces", names, "province", many=True, help="One a token, as in it it ac eg"),
    ]


@procedure("Place free influence")
def place(table: Table, given: Place) -> None:
    """Tokens that cost nothing and take no action, as at set-up."""
    for key in given.province:
        add_token(table, given.by, key, 1)
    where = words.series(names(table, {})[key] for key in given.province)
    table.say(f"{table.name(given.by)} places influence in {where}")


class Influence(Inputs):
    by: By
    province: Annotated[
        str | None, Choice("Province", names, "province", stop=True, help="Optional")
    ] = None
    count: Annotated[int, Number("Tokens", 1, 2, stop=True, help="A general 1, Caesar 2")] = 1
    from_: Annotated[str | None, Faction("Taken from", others, asked=True)] = None


@procedure("Buy influence")
def influence(table: Table, given: Influence) -> None:
    """Turns a province token, or another player's unprotected one, for 10 talents each."""
    cost = given.count * table.figure("prices", "influence", "Talents")
    rounds.pay(table, given.by, cost, "count")
    rivals = set(contested(table).get(given.province or "", {})) - {given.by}
    if rivals:
        table.offer("from", "Whose token was it? Leave it empty for a province token.")
    for faction, change in ((given.by, given.count), (given.from_, -given.count)):
        if faction and given.province:
            held = table.count(faction, f"tokens:{given.province}")
            if held + change < 0:
                table.warn(f"{table.name(faction)} had only {held} there, by the tracker's count.")
            add_token(table, faction, given.province, max(change, -held))
        elif faction:
            path = paths.adjustment(faction, "influence")
            table.put(path, max(0, table.get(path, 0) + change) or None)
    rounds.warn_if_allies(table, given.by, given.from_, "take each other's influence")
    where = f" in {names(table, {})[given.province]}" if given.province else ""
    source = f" from {table.name(given.from_)}" if given.from_ else ""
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
    add_token(table, given.by, given.province, 0)
    table.set(given.by, f"city:{given.province}", 1)
    table.say(f"{table.name(given.by)} builds a city in {name} for {given.cost}")
    if table.option("cities") == "card":
        cards.use_card_action(table, given.by)
