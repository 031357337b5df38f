"""A season of Conquest: who acts, the upkeep, and what the screens say of it."""

from tracker import words
from tracker.games.conquest import actions, battle, cards, provinces, rounds, season
from tracker.rules.game import Report, Rules
from tracker.state.setup import Step
from tracker.state.table import Table, Term

LAID_OUT = 2  # tokens and cards for each player


class Conquest(Rules):
    edition = 2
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
        cards.vote,
        actions.pass_action,
        provinces.city,
        cards.use,
        rounds.action,
        rounds.auction,
        rounds.order,
        provinces.place,
        season.province,
        season.taxes,
        season.scoring,
        season.ruling,
    )

    def last_turn(self, table: Table) -> int:
        return int(table.option("seasons"))

    def actors(self, table: Table, step: Step) -> list[str]:
        if step != table.step:
            return []
        found = provinces.next_to_place(table, {})
        return [found] if found else []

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
            season.punish(table)
        elif step.id == "close.tidy":
            cards.refresh(table)
            table.put(rounds.PLACED, None)
            table.settle("order")
            for faction in table.factions if table.option("chaos") == "resets" else ():
                table.set(faction, "chaos", 0)

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        if column == "Answer":
            return words.pick(text, ("yes", "no"), "answer")
        return provinces.read_values(text) if column == "VP" else None

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        if track == "taxes":
            return provinces.tax_terms(table, faction)
        if track == "province-vp":
            return provinces.vp_terms(table, faction)
        if track == "penalty":
            chaos = season.chaos_after_cities(table)
            loss = season.penalties(chaos, season.rulings(table))[faction]
            return [(f"for {chaos[faction]} chaos after cities", loss)]
        return provinces.holdings(table, faction, "city" if track == "cities" else "tokens")

    def totals(self, table: Table) -> dict[str, int]:
        return {faction: table.count(faction, "vp") for faction in table.factions}

    def advice(self, table: Table) -> list[str]:
        step = table.step.id
        if table.step.stage == "prepare":
            return [f"Lay out {LAID_OUT * len(table.factions)}."]
        if step == "auction" and (left := rounds.unplaced(table, {})):
            opens = table.turn > 1 and len(left) == len(table.factions)
            return [f"{table.name(left[-1])} opens."] * opens + [f"To place: {table.names(left)}."]
        if rounds.in_round(table):
            return [f"Action {table.go % rounds.ACTIONS + 1} of {rounds.ACTIONS}."]
        return []

    def notes(self, table: Table) -> list[str]:
        chaos = season.chaos_after_cities(table)
        losing = sorted((f for f in chaos if table.count(f, "penalty")), key=lambda f: -chaos[f])
        told = [f"{table.name(f)} -{table.count(f, 'penalty')} ({chaos[f]})" for f in losing]
        lines = [f"Chaos after cities: {', '.join(told)}"] * bool(told)
        if all(sides := rounds.sides(table)):
            lines.append(" v ".join(", ".join(map(table.name, side)) for side in sides))
        if unknown := provinces.unvalued(table):
            lines.append(f"Key y: no VP yet for {words.count(len(unknown), 'province')}")
        return lines

    def leader(self, table: Table) -> str:
        def to_come(faction: str, due: str) -> int:
            return 0 if table.get(season.PAID + due) == table.turn else table.count(faction, due)

        ends = {
            f: vp + to_come(f, "province-vp") - to_come(f, "penalty")
            for f, vp in self.totals(table).items()
        }
        best = [faction for faction in ends if ends[faction] == max(ends.values())]
        return f"{table.few_names(best)}, heading for {ends[best[0]]}"

    def reports(self, table: Table) -> list[Report]:
        names, values = provinces.names(table, {}), []
        for key, tokens in provinces.contested(table).items():
            vp = provinces.score(table, key, tokens) or {}
            printed = table.cell("provinces", key, "VP")
            row = [vp.get(faction, "?" * (faction in tokens)) for faction in table.factions]
            values.append([names.get(key, key), printed, *row])
        held = [
            (key, table.name(each["by"]), each["name"], each["kind"], "used" * each["used"])
            for key, each in table.under(cards.HELD).items()
        ]
        columns = ["Province", "Values", *map(table.name, table.factions)]
        return [
            Report("Scoring", columns, values, "The VP of each province if the season ended now."),
            Report("Cards", ["No.", "Holder", "Card", "Kind", "This season"], held),
        ]
