"""A season's end: taxes, province VP and the price of chaos."""

from typing import Annotated

from tracker import words
from tracker.errors import Refusal
from tracker.games.conquest import provinces
from tracker.games.conquest.provinces import UNSCORED, names, score, unvalued
from tracker.rules import printed_tables, sequence, tracks
from tracker.rules.fields import Choice, Each, Given, Number, Numbers, YesNo
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import UNKNOWN, Table

CITY_RELIEF = 3
PENALTIES = (10, 5)
PAID = "paid/"  # paid/TRACK: the last season that it was paid for
PUNISHED = "punished/"  # each season's penalties, which a late ruling or value may change
PAYMENTS = {"taxes": ("talents", "Taxes"), "province-vp": ("vp", "Province VP")}

Amounts = dict[str, int]


def collect(table: Table, due: str, typed: Amounts) -> None:
    track, name = PAYMENTS[due]
    told = []
    for faction in table.order:
        terms = tracks.breakdown(table, faction, due)
        amount = typed.get(faction, tracks.total(table, faction, due))
        why = tracks.spell_out(terms) if amount == sum(n for _, n in terms) else "as typed"
        table.add(faction, track, amount)
        table.show(f"{table.name(faction)} {amount}: {why}")
        told.append(f"{table.name(faction)} {amount}")
    table.put(PAID + due, table.turn)
    table.say(f"{name}: {', '.join(told)}")


def collect_once(table: Table, due: str) -> None:
    if table.get(PAID + due) != table.turn:
        collect(table, due, {})
        if due == "province-vp":
            provinces.owe_unvalued(table)


def collect_typed(table: Table, due: str, typed: Amounts) -> None:
    if table.get(PAID + due) == table.turn:
        table.warn("That has been paid once this season already.")
    if due == "province-vp" and all(n == table.count(f, due) for f, n in typed.items()):
        provinces.owe_unvalued(table)
    collect(table, due, typed)
    if table.step.procedure == table.narration.procedure and not table.finished:
        sequence.advance(table)


def amounts(due: str) -> Each:
    return Each(Number("", high=999, stop=True), fill=lambda table, each: table.count(each, due))


class Taxes(Inputs):
    amounts: Annotated[Amounts, amounts("taxes")]


class Scoring(Inputs):
    amounts: Annotated[Amounts, amounts("province-vp")]


@procedure("Collect taxes")
def taxes(table: Table, given: Taxes) -> None:
    """Pays this season's taxes as typed, in place of the tracker's own figures."""
    collect_typed(table, "taxes", given.amounts)


@procedure("Score the provinces")
def scoring(table: Table, given: Scoring) -> None:
    """Scores this season's VP as typed, in place of the tracker's own figures."""
    collect_typed(table, "province-vp", given.amounts)


def chaos_after_cities(table: Table) -> Amounts:
    relief = 0 if table.get(PAID + "penalty") == table.turn else CITY_RELIEF
    left = {
        each: table.count(each, "chaos") - relief * tracks.total(table, each, "cities")
        for each in table.factions
    }
    stops = table.option("chaos-floor") == "zero"
    return {faction: max(0, n) if stops else n for faction, n in left.items()}


def rulings(table: Table) -> dict[str, object]:
    return {key: table.cell("rulings", key, "Answer") for key in table.printed("rulings").rows}


def penalties(chaos: Amounts, ruled: dict[str, object]) -> Amounts:
    """All who tie take the loss."""
    liable = [n for n in chaos.values() if n > 0 or ruled["calm"] == "yes"]
    levels = sorted(set(liable), reverse=True)[:2]
    if levels and liable.count(levels[0]) > 1 and ruled["second"] != "yes":
        del levels[1:]
    by_level = dict(zip(levels, PENALTIES, strict=False))
    return {faction: by_level.get(n, 0) for faction, n in chaos.items()}


def losses(chaos: Amounts, vp: Amounts, extra: Amounts, ruled: dict[str, object]) -> Amounts:
    due = {faction: n + extra[faction] for faction, n in penalties(chaos, ruled).items()}
    if ruled["negative"] == "yes":
        return due
    return {faction: min(n, max(0, vp[faction])) for faction, n in due.items()}


def punish(table: Table) -> None:
    if table.get(f"{PUNISHED}{table.turn}"):
        return
    chaos, ruled = chaos_after_cities(table), rulings(table)
    vp = {faction: table.count(faction, "vp") for faction in chaos}
    extra = {f: tracks.total(table, f, "penalty") - n for f, n in penalties(chaos, ruled).items()}
    lost = losses(chaos, vp, extra, ruled)
    for faction in table.order:
        before, cities = table.count(faction, "chaos"), tracks.total(table, faction, "cities")
        relief = f" - {CITY_RELIEF * cities} for cities = {chaos[faction]}" * bool(cities)
        table.show(f"{table.name(faction)}: chaos {before}{relief}, loses {lost[faction]} VP")
        table.set(faction, "chaos", chaos[faction])
        table.add(faction, "vp", -lost[faction])
        tracks.clear_adjustment(table, faction, "penalty")
    table.put(PAID + "penalty", table.turn)
    told = [f"{table.name(f)} -{n} VP" for f, n in lost.items() if n]
    table.say(f"Chaos: {', '.join(told) or 'nobody loses VP'}")
    table.put(f"{PUNISHED}{table.turn}", {"chaos": chaos, "vp": vp, "extra": extra, "lost": lost})
    review(table)


def review(table: Table) -> None:
    """Applies the rulings as they now stand to past seasons, and asks for those that matter."""
    ruled = rulings(table)
    for season, kept in table.under(PUNISHED).items():
        facts = kept["chaos"], kept["vp"], kept["extra"]
        lost = losses(*facts, ruled)
        for faction, n in lost.items():
            if change := kept["lost"][faction] - n:
                table.add(faction, "vp", change)
                table.say(f"{table.name(faction)} {change:+} VP for season {season}")
        unknown = [key for key in ruled if ruled[key] == UNKNOWN]
        asked = [key for key in unknown if losses(*facts, ruled | {key: "yes"}) != lost]
        table.put(PUNISHED + season, kept | {"lost": lost})
        for key in asked:
            table.owe(f"ruling-{key}", questions(table, {})[key], "ruling", question=key)


def questions(table: Table, given: Given) -> dict[str, str]:
    return table.row_names("rulings")


class Ruling(Inputs):
    question: Annotated[str, Choice("Question", questions, "question")]
    answer: Annotated[bool, YesNo("Your rulebook says")]


@procedure("Settle a rule of chaos")
def ruling(table: Table, given: Ruling) -> None:
    """Answers a point that our sources leave open. Your later campaigns will know it too."""
    answer = "yes" if given.answer else "no"
    printed_tables.learn(table, "rulings", given.question, "Answer", answer)
    table.say(f"{questions(table, {})[given.question]} {answer.capitalize()}")
    table.settle(f"ruling-{given.question}")
    review(table)


class Province(Inputs):
    name: Annotated[
        str,
        Choice(
            "Province",
            names,
            open=True,
            stop=True,
            fill=lambda table, given: next(iter(unvalued(table)), None),
            help="Or type a new name",
        ),
    ]
    vp: Annotated[list[int], Numbers("VP by rank", high=99, help="As the board prints: 15 5")]


@procedure("A province's VP")
def province(table: Table, given: Province) -> None:
    """Gives a key province its values, or adds one. Your later campaigns will know it too."""
    key = words.fold(given.name)
    if not key:
        raise Refusal("A province's name needs a letter.", "name")
    if key not in names(table, {}):
        printed_tables.learn(table, "provinces", key, "Name", given.name)
    values = printed_tables.store(
        table, ("provinces", key, "VP"), "/".join(map(str, given.vp)), "vp"
    )
    table.say(f"{names(table, {})[key]} scores {values}")
    is_owed = table.settle(f"province-{key}")
    for season, tokens in table.under(f"{UNSCORED}{key}/").items() if is_owed else ():
        pay_late(table, int(season), score(table, key, tokens) or {})
    table.clear(f"{UNSCORED}{key}/")
    review(table)


def pay_late(table: Table, season: int, scores: Amounts) -> None:
    """They came before that season's penalty, which may have stopped at 0 for want of them."""
    for faction, vp in scores.items():
        table.add(faction, "vp", vp)
        table.show(f"{table.name(faction)} scores {vp} for season {season}.")
    if kept := table.get(f"{PUNISHED}{season}"):
        raised = {faction: vp + scores.get(faction, 0) for faction, vp in kept["vp"].items()}
        table.put(f"{PUNISHED}{season}", kept | {"vp": raised})
