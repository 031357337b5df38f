"""A turn of Conquistador: which steps are due, and the upkeep as play passes."""

from tracker.games.conquistador import (
    areas,
    battle,
    books,
    common,
    council,
    furs,
    gold,
    income,
    leaders,
    natives,
    notes,
    planning,
    printed,
    slavery,
    spain,
    towns,
    upkeep,
    uprisings,
    voyages,
)
from tracker.games.conquistador.common import waiting
from tracker.rules import tracks
from tracker.rules.game import Report, Rules
from tracker.state.setup import Step
from tracker.state.table import Table, Term

DUCAT, AREA = 2, 150  # in the final score
RUTTERS_FOR_ALL = 4  # at the end of this turn
ROTA = {  # steps that go down the initiative order, and what each nation does in them
    "council.events": "taxes",
    "council.charters": "charter",
    "council.planning": "buy",
}
SKIPPABLE = {  # steps that bring money, with their procedures
    "council.events": ("taxes", "taxes"),
    "land.gold": ("mining", "gold from the mines"),
    "land.smuggling": ("smuggling", "smuggling"),
    "land.resource": ("income", "income"),
}


class Conquistador(Rules):
    edition = 2
    procedures = (
        battle.land,
        battle.naval,
        planning.buy,
        income.income,
        areas.sheet,
        books.money,
        books.pay,
        council.council,
        council.taxes,
        council.event,
        council.initiative,
        planning.charter,
        planning.seas,
        planning.missionary,
        planning.buccaneers,
        planning.outlaw,
        spain.war,
        spain.peace,
        voyages.cape,
        voyages.naval_attrition,
        voyages.attrition,
        voyages.discover,
        gold.prospect,
        gold.mining,
        gold.bank,
        gold.galleon_raid,
        natives.alliance,
        natives.native_combat,
        uprisings.uprising,
        uprisings.uprising_losses,
        uprisings.brazil,
        natives.natives,
        towns.garrison,
        towns.capture,
        towns.loot,
        towns.abandon,
        spain.treasure_fleet,
        spain.retaliation,
        spain.spanish_land,
        spain.spanish_naval,
        furs.fur,
        income.fisheries,
        income.smuggling,
        upkeep.upkeep,
        upkeep.arrears,
        leaders.leader,
        leaders.rent,
        leaders.ransom,
        areas.control,
        areas.add_area,
        slavery.slave_purchase,
        slavery.slave_sale,
        slavery.fort,
    )

    def due(self, table: Table, step: Step) -> bool:
        match step.id:
            case "naval.guinea":
                return slavery.is_on(table)
            case "land.natives":
                guides = any(one.kind == "pathfinder" for one in leaders.in_play(table))
                rights = any(natives.rights(table, nation) for nation in table.factions)
                return guides or rights or bool(table.count("france", "missionary"))
            case "land.retaliation" | "land.brazil" | "land.smuggling" | "final.gold":
                return bool(self.actors(table, step))
            case "final.discovery":
                return bool(voyages.undiscovered(table, {}))
        return True

    def actors(self, table: Table, step: Step) -> list[str]:
        match step.id:
            case "land.retaliation":
                return spain.at_war(table)
            case "land.brazil":
                return [n for n in table.order if "brazil" in areas.occupied(table, n)]
            case "land.smuggling":
                return [n for n in table.order if n == income.master(table)]
            case "final.gold":
                return [n for n in table.order if table.count(n, "gold")]
        return waiting(table, ROTA[step.id]) if step.id in ROTA else table.order

    def enter(self, table: Table, step: Step) -> None:
        if step.id == "council.events":
            books.call_loans(table)
            if news := leaders.arrivals(table):
                table.say(news)

    def leave(self, table: Table, step: Step) -> None:
        if step.id in SKIPPABLE:
            self.owe_skipped(table, *SKIPPABLE[step.id])
        if step.id == "council.initiative" and not table.did("initiative"):
            council.set_initiative(table, {})
        elif step.id == "council.planning":
            leaders.land_buccaneers(table)
        elif step.id == "land.brazil":
            uprisings.clear_brazil(table)
        elif step.id == "land.resource" and upkeep.is_last_turn(table):
            for nation in table.order:
                if any(kind.startswith("buccaneer") for kind in upkeep.kept(table, nation)):
                    planning.ban(
                        table,
                        nation,
                        min(planning.abroad(table, nation), table.count(nation, "buccaneer")),
                    )
                    table.warn(f"Any of {table.name(nation)}'s outside the Caribbean are lost.")
        elif step.id == "maintenance":
            upkeep.collect(table)

    def owe_skipped(self, table: Table, procedure: str, what: str) -> None:
        if (left := waiting(table, procedure)) and (procedure != "mining" or gold.mines(table)):
            whose = f" of {table.names(left)}" * (len(left) < len(table.factions))
            text = f"Turn {table.turn}'s {what}{whose}"
            table.owe(f"{procedure}-{table.turn}", text, procedure, turn=table.turn)

    def end_turn(self, table: Table) -> None:
        if leaving := leaders.exits(table):
            table.say(leaving)
        for nation in table.factions:
            if common.has_event(table, nation, "civil-war"):
                text = f"{table.name(nation)} loses 100 VP unless it shipped its soldiers home"
                table.owe(f"civil-war-{nation}", text, "")
            if table.turn == RUTTERS_FOR_ALL and table.value(nation, "rutter") == "no":
                table.set(nation, "rutter", "yes")
                table.say(f"{table.name(nation)} gains the South Cape rutter")
            for track in ("available", "bounds"):
                table.set(nation, track, 0)
            tracks.clear_adjustment(table, nation, "due")
        towns.revert_towns(table)
        table.settle("initiative")
        if table.option("war-length") == "turn":
            table.clear(spain.WAR)
        table.clear(common.TURN)

    def jumped(self, table: Table) -> None:
        table.clear(common.TURN)

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        column, _, area = track.removeprefix("area-").partition(":")
        if track == "treasury":
            books.book(table, faction, books.BY_HAND, int(value) - table.count(faction, track))
        elif area:
            areas.enter(table, faction, column, area, int(value))
        return track == "treasury" or bool(area)

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        return printed.read_cell(table, key, column, text)

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        if track == "due":
            return upkeep.terms(table, faction)
        ducats, held = table.count(faction, "treasury"), table.count(faction, "areas")
        return [
            (f"for {ducats} ducats", DUCAT * ducats),
            (f"for {held} areas", AREA * held),
            ("VP", table.count(faction, "vp")),
        ]

    def score(self, table: Table) -> None:
        furs.award_control(table)
        super().score(table)

    def rescore(self, table: Table) -> None:
        upkeep.collect_shortfall(table)
        super().score(table)

    def totals(self, table: Table) -> dict[str, int]:
        return {nation: tracks.total(table, nation, "score") for nation in table.factions}

    def advice(self, table: Table) -> list[str]:
        at_planning = table.step.id in ("council.initiative", "council.planning")
        return notes.advice(table) + notes.reminders(table) * at_planning

    def notes(self, table: Table) -> list[str]:
        return notes.standing(table)

    def reports(self, table: Table) -> list[Report]:
        return notes.reports(table)
