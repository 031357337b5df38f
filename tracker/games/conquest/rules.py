"""A season of Conquest: who acts, the upkeep, and what the screens say of it."""

from tracker import words
from tracker.games.conquest import (
    actions,
    battle,
    cards,
    chaos,
    dropping_out,
    panels,
    placement,
    players,
    provinces,
    rounds,
    season,
    senate,
    state,
)
from tracker.rules.game import Note, Panel, Report, Rules
from tracker.rules.procedure import Procedure
from tracker.state.facts import declared_in
from tracker.state.setup import Step
from tracker.state.table import UNKNOWN, Lapsing, Table, Term

LAID_OUT = 2  # province tokens, and conquest cards, for each player in a season
AT_SEASONS_END = ("taxes", "province-vp", "penalty")


class Conquest(Rules):
    edition = 2
    facts = declared_in(state)
    procedures = (
        battle.land,
        battle.naval,
        battle.fought,
        cards.card,
        actions.recruit,
        provinces.influence,
        actions.special_tax,
        actions.move,
        actions.fleet,
        actions.sail,
        senate.vote,
        actions.pass_action,
        provinces.city,
        cards.use,
        rounds.action,
        rounds.auction,
        rounds.order,
        placement.place,
        placement.starting,
        placement.units_placed,
        season.province,
        season.values,
        season.taxes,
        season.scoring,
        chaos.ruling,
        senate.senator,
        dropping_out.drop_out,
        dropping_out.rejoin,
    )

    def last_turn(self, table: Table) -> int:
        return int(table.option("seasons"))

    def actors(self, table: Table, step: Step) -> list[str]:
        if step != table.step:
            return []
        found = placement.next_to_place(table, {})
        return [found] if found else []

    def way_to(self, table: Table, procedure: str) -> str:
        if procedure == "place" and placement.is_setting_up(table):
            return placement.starting.id
        return procedure

    def in_place_of_next(self, table: Table) -> Procedure | None:
        return placement.units_placed if placement.still_to_place(table) else None

    def stay(self, table: Table, step: Step) -> bool:
        if not rounds.in_round(table):
            return False
        table.say(f"{table.name(rounds.whose(table))} passes")
        return rounds.next_action(table)

    def leave(self, table: Table, step: Step) -> None:
        if step.id == "auction" and rounds.unplaced(table, {}):
            table.owe("order", "This season's play order and alliances", "order")
        elif step.id == "close.taxes":
            season.collect_once(table, "taxes")
        elif step.id == "close.vp":
            season.collect_once(table, "province-vp")
        elif step.id == "close.chaos":
            chaos.punish(table)
        elif step.id == "close.tidy":
            clean_up(table)

    def lapsing(self, table: Table) -> Lapsing:
        chaos_tracks = ["chaos"] if table.option("chaos") == "resets" else []
        return dict.fromkeys([state.PLACED, *chaos_tracks], "close.tidy")

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        if column == "Answer":
            return words.pick(text, ("yes", "no"), "answer")
        if column == "VP":
            return provinces.read_values(text)
        return None

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        if track in AT_SEASONS_END and state.DROPPED_OUT.get(table, faction):
            return []
        if track == "taxes":
            return provinces.tax_terms(table, faction)
        if track == "province-vp":
            return provinces.vp_terms(table, faction)
        if track == "penalty":
            levels = chaos.after_cities(table)
            loss = chaos.penalties(levels, chaos.rulings(table))[faction]
            return [(f"for {levels[faction]} chaos after cities", loss)]
        if track == "cities":
            return provinces.holdings(table, faction, "city")
        return provinces.holdings(table, faction, "tokens")

    def totals(self, table: Table) -> dict[str, int]:
        return {faction: table.count(faction, "vp") for faction in table.factions}

    def score(self, table: Table) -> None:
        still_in = [each for each in table.factions if each in players.playing(table)]
        best = max(table.count(faction, "vp") for faction in still_in)
        winners = [faction for faction in still_in if table.count(faction, "vp") == best]
        table.finish(winners, f"the highest score, {best}", by_score=True)

    def advice(self, table: Table) -> list[str]:
        if table.step.stage == "prepare":
            return [f"Lay out {LAID_OUT * len(players.playing(table))}."]
        if table.step.id == "auction":
            return auction_advice(table)
        if to_place := placement.still_to_place(table):
            return [f"To place: {table.names(to_place)}."]
        if rounds.in_round(table):
            return [f"Action {rounds.action_number(table)} of {rounds.ACTIONS}."]
        return []

    def notes(self, table: Table) -> list[Note | str]:
        notes: list[Note | str] = []
        if penalties := coming_penalties(table):
            notes.append(f"Chaos after cities: {', '.join(penalties)}")
        if sides := players.sides_text(table):
            notes.append(sides)
        if gone := dropping_out.gone(table, {}):
            notes.append(f"Dropped out: {table.names(gone)}")
        if unvalued := provinces.unvalued(table):
            text = f"No VP yet for {words.count(len(unvalued), 'province')}"
            notes.append(Note(text, procedure="values"))
        return notes

    def leaders(self, table: Table) -> list[str]:
        still_in = [each for each in table.factions if each in players.playing(table)]
        coming = {faction: vp_at_seasons_end(table, faction) for faction in still_in}
        best = max(coming.values())
        return [faction for faction, vp in coming.items() if vp == best]

    def leader(self, table: Table) -> str:
        leaders = self.leaders(table)
        return f"{table.few_names(leaders)}, heading for {vp_at_seasons_end(table, leaders[0])}"

    def reports(self, table: Table) -> list[Report]:
        return [scoring_report(table), cards_report(table)]

    def panels(self, table: Table) -> list[Panel]:
        return panels.offered(table)


def clean_up(table: Table) -> None:
    cards.refresh(table)
    rounds.end_alliances(table)
    if table.option("chaos") == "resets":
        for faction in table.factions:
            table.set(faction, "chaos", 0)


def auction_advice(table: Table) -> list[str]:
    unplaced = rounds.unplaced(table, {})
    if not unplaced:
        return [f"All are placed: {players.sides_text(table)}."]
    to_place = f"To place: {table.names(unplaced)}."
    is_first_auction = not players.placed(table)
    if is_first_auction and table.turn > 1:
        played_last = unplaced[-1]
        return [f"{table.name(played_last)} opens.", to_place]
    return [to_place]


def coming_penalties(table: Table) -> list[str]:
    """Who would lose VP if the season ended now, the most chaos first."""
    levels = chaos.after_cities(table)
    tied: dict[tuple[int, int], list[str]] = {}
    for faction in sorted(levels, key=lambda faction: -levels[faction]):
        if penalty := table.count(faction, "penalty"):
            tied.setdefault((penalty, levels[faction]), []).append(faction)
    return [f"{table.names(who)} -{penalty} ({level})" for (penalty, level), who in tied.items()]


def vp_at_seasons_end(table: Table, faction: str) -> int:
    vp = table.count(faction, "vp")
    if not season.is_paid(table, "province-vp"):
        vp += table.count(faction, "province-vp")
    if not season.is_paid(table, "penalty"):
        vp -= table.count(faction, "penalty")
    return vp


def scoring_report(table: Table) -> Report:
    names = provinces.names(table, {})
    rows = []
    for key, tokens in provinces.contested(table).items():
        scores = provinces.paid_scores(table, key, tokens) or {}
        by_holder = {faction: scores.get(faction, UNKNOWN) for faction in tokens}
        by_player = [by_holder.get(faction, "") for faction in table.factions]
        rows.append([names.get(key, key), table.cell("provinces", key, "VP"), *by_player])
    columns = ["Province", "Values", *map(table.name, table.factions)]
    return Report("Scoring", columns, rows, "The VP of each province if the season ended now.")


def cards_report(table: Table) -> Report:
    rows = [
        (number, table.name(held.by), held.name, held.kind, "used" if held.used else "")
        for number, held in state.HELD_CARD.all(table).items()
    ]
    return Report("Cards", ["No.", "Holder", "Card", "Kind", "This season"], rows)
