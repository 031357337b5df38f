"""The turn of Conquistador: which steps are due, and what happens as play passes each."""

from collections.abc import Collection, Sequence

from tracker import words
from tracker.games.conquistador import common, map_cells, state
from tracker.games.conquistador.areas import areas, control, ledger, settlements, sheet
from tracker.games.conquistador.combat import land_battle, naval_battle, prizes
from tracker.games.conquistador.common import FRANCE, waiting
from tracker.games.conquistador.display import notes, panels, reports
from tracker.games.conquistador.economy import (
    books,
    council,
    fisheries,
    furs,
    gold,
    income,
    initiative,
    purchases,
    seas,
    slavery,
    upkeep,
)
from tracker.games.conquistador.expeditions import (
    attrition,
    leaders,
    losses,
    missionaries,
    moving,
    naval_attrition,
    plans,
    sailing,
    unplaced,
    voyages,
)
from tracker.games.conquistador.natives import relations, uprisings
from tracker.games.conquistador.spain import (
    assaults,
    buccaneers,
    holding,
    loot,
    portugal,
    retaliation,
    towns,
    treasure,
    war,
)
from tracker.rules import general, tracks
from tracker.rules.game import ENTER, Goal, LedgerLine, Note, Offer, Panel, Report, Rules
from tracker.rules.printed_tables import QuickKeys
from tracker.state.facts import declared_in
from tracker.state.setup import Step
from tracker.state.table import Table, Term

POINTS_PER_DUCAT = 2  # SPI 20.0
RUTTERS_FOR_ALL = 4  # every nation gains a rutter as this turn ends, 6.4.9
MOST_PLACES_NAMED = 2  # in a warning of missed rolls
TASK_OF_STEP = {  # what each nation does in the steps that go down the initiative order
    "council.events": "taxes",
    "council.charters": "charter",
    "council.planning": "buy",
}
STEPS_FOR_LAND_UNITS = ("land.gold", "land.uprising", "land.attrition")
SHIPS = ("caravel", "carrack")
LAND_UNITS = ("soldier", "colonist", "buccaneer", "missionary", "trading-post", "slave")
AWAITED_BY_SCORE = {  # to-dos that cost ducats or units, by the start of their keys
    "upkeep-": "pay the upkeep",
    "event-": "apply the events",
    "losses-": "take the losses",
    "uprising-": "take the losses",
}
SKIPPABLE = {  # steps that bring money, each with its procedure and what it brings
    "council.events": ("taxes", "taxes"),
    "land.gold": ("mining", "gold from the mines"),
    "land.smuggling": ("smuggling", "smuggling"),
    "land.resource": ("income", "income"),
}


class Conquistador(Rules):
    edition_option = "map"
    copy_guide = map_cells.GUIDE
    sealed = plans.PLANS
    facts = declared_in(state)
    ledger_name = "Areas"
    unlisted_sheets = ("Ports", *(column.capitalize() for column in areas.COLUMNS))
    procedures = (
        land_battle.land,
        naval_battle.naval,
        purchases.buy,
        income.income,
        sheet.sheet,
        books.money,
        council.council,
        initiative.initiative,
        moving.move,
        voyages.charter,
        seas.seas,
        missionaries.missionary,
        buccaneers.buccaneers,
        buccaneers.outlaw,
        plans.plan,
        general.turn_up,
        general.take_back,
        war.war,
        voyages.cape,
        naval_attrition.naval_attrition,
        attrition.attrition,
        losses.losses,
        voyages.discover,
        gold.prospect,
        gold.mining,
        gold.bank,
        gold.galleon_raid,
        relations.alliance,
        relations.native_combat,
        uprisings.uprising,
        relations.natives,
        assaults.garrison,
        towns.capture,
        loot.loot,
        treasure.treasure_fleet,
        prizes.prizes,
        retaliation.retaliation,
        retaliation.spanish_land,
        furs.fur,
        fisheries.fisheries,
        seas.smuggling,
        upkeep.upkeep,
        unplaced.settle_unlanded,
        leaders.leader,
        slavery.slave_purchase,
        slavery.slave_sale,
    )

    def due(self, table: Table, step: Step) -> bool:
        match step.id:
            case "naval.guinea":  # 29.2
                return slavery.is_on(table)
            case "land.natives":  # 18.3, 23.1
                may_attack = any(
                    relations.areas_open_to_attack(table, nation) for nation in table.factions
                )
                has_pathfinder = any(one.kind == "pathfinder" for one in leaders.in_play(table))
                has_missionary = table.count(FRANCE, "missionary") > 0
                return may_attack or has_pathfinder or has_missionary
            case "land.retaliation" | "land.brazil" | "land.smuggling" | "final.gold":
                return bool(self.actors(table, step))
            case "final.discovery":
                return bool(voyages.undiscovered(table, {}))
        return True

    def is_idle(self, table: Table) -> bool:
        """Pass over the steps for land units while there are none, at a table that counts units."""
        if table.step.id not in STEPS_FOR_LAND_UNITS:
            return False
        counted = {
            kind
            for kind in (*SHIPS, *LAND_UNITS)
            for nation in table.factions
            if table.count(nation, kind)
        }
        return bool(counted) and counted.isdisjoint(LAND_UNITS)

    def actors(self, table: Table, step: Step) -> list[str]:
        match step.id:
            case "land.retaliation":  # 27.5.1
                return war.at_war(table)
            case "land.brazil":  # 27.9.1
                return portugal.in_brazil(table)
            case "land.smuggling":  # 28.3 B
                master = seas.master(table)
                return [master] if master else []
            case "final.gold":
                return [nation for nation in table.order if table.count(nation, "gold")]
        if step.id in TASK_OF_STEP:
            return waiting(table, TASK_OF_STEP[step.id])
        return table.order

    def opens(self, table: Table, wanted: str) -> str:
        """Open first what must come before a step's own procedure: a landing, or finding gold."""
        own = table.step.procedure if wanted == ENTER else None
        if own == "naval" and moving.has_unplanned_landing(table):
            return "landing"
        if own == "buy" and plans.is_expected(table):
            return "plan"
        if own == "mining" and waiting(table, "mining") and not gold.mines(table):
            return "prospect"
        return super().opens(table, wanted)

    def enter(self, table: Table, step: Step) -> None:
        if step.id == "council.events":
            books.call_loans(table)
            if news := leaders.arrivals(table):
                table.say(news)
        if step.id == "maintenance":
            unplaced.add_to_dos(table)

    def leave(self, table: Table, step: Step) -> None:
        if step.id in SKIPPABLE:
            owe_skipped(table, *SKIPPABLE[step.id])
        if step.id == "council.initiative" and not table.did("initiative"):
            initiative.set_initiative(table, {})
        elif step.id == "council.planning":
            leaders.record_buccaneer_arrivals(table)
            plans.PLANS.warn_of_missing(table)
            plans.PLANS.set_sail(table)
        elif step.id == "naval.hemispheric":
            moving.land_as_planned(table)
        elif step.id in ("naval.attrition", "final.attrition"):
            sailing.warn_of_missed_rolls(table)
        elif step.id == "final.gold":
            gold.remind_to_bank(table)
        elif step.id == "land.retaliation":
            retaliation.add_skipped_rolls(table)
        elif step.id == "land.uprising":
            warn_of_missed_rolls(table, "uprising check", uprisings.yet_to_check(table).values())
        elif step.id == "land.attrition":
            warn_of_missed_rolls(table, "attrition roll", attrition.yet_to_roll(table))
        elif step.id == "land.brazil":
            missed = [(nation, "brazil") for nation in portugal.yet_to_check(table)]
            warn_of_missed_rolls(table, "Portuguese uprising check", missed)
            portugal.clear_brazil(table)
        elif step.id == "land.resource" and upkeep.is_last_turn(table):
            buccaneers.ban_everywhere(table)
        elif step.id == "maintenance":
            upkeep.collect(table)

    def end_turn(self, table: Table) -> None:
        plans.PLANS.turn_up(table)
        if leaving := leaders.exits(table):
            table.say(leaving)
        for nation in table.factions:
            if common.has_event(table, nation, "civil-war") and table.count(nation, "soldier"):
                text = f"{table.name(nation)} loses 100 VP unless it shipped its soldiers home"
                table.owe_later(f"civil-war-{nation}", text, "")
            if table.turn == RUTTERS_FOR_ALL and table.value(nation, "rutter") == "no":
                table.set(nation, "rutter", "yes")
                table.say(f"{table.name(nation)} gains the South Cape rutter")
            table.set(nation, "available", 0)  # SPI 6.82
            table.set(nation, "bounds", 0)  # SPI 6.64
            tracks.clear_adjustment(table, nation, "due")
        holding.revert_towns(table)
        table.settle("initiative")
        if table.option("war-length") == "turn":
            state.WAR.clear(table)
        forget_turn(table)

    def jumped(self, table: Table) -> None:
        forget_turn(table)

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        if track == "treasury":
            change = int(value) - table.count(faction, track)
            books.book(table, faction, books.BY_HAND, change)
            return True
        if track == "areas":
            control.set_count(table, faction, int(value))
            return True
        column, _, area = track.removeprefix("area-").partition(":")
        if area:
            areas.set_on_sheet(table, faction, column, area, int(value))
            return True
        return False

    def quick_keys(self, key: str, column: str) -> QuickKeys | None:
        from tracker.games.conquistador.quick_keys import for_column  # only the grid needs them

        return for_column(key, column)

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        return map_cells.read_cell(table, key, column, text)

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        if track == "due":
            return upkeep.terms(table, faction)
        ducats = table.count(faction, "treasury")
        controlled = table.count(faction, "areas")
        return [
            (f"for {ducats} ducats", POINTS_PER_DUCAT * ducats),
            (f"for {words.count(controlled, 'area')}", control.POINTS_PER_AREA * controlled),
            ("VP", table.count(faction, "vp")),
        ]

    def after(self, table: Table) -> None:
        unplaced.drop_answered_to_dos(table)
        books.write_off_overdrafts(table)
        follow_ledger(table)
        control.ask(table, {})

    def score(self, table: Table) -> None:
        """Name the winner, once all upkeep and losses are taken and no area is in doubt."""
        state.SCORED_BY_LEDGER.set(table, to=True)
        follow_ledger(table)
        doubts = control.in_doubt(table)
        control.ask(table, doubts)
        tasks = {
            key: task for start, task in AWAITED_BY_SCORE.items() for key in table.owed_keys(start)
        }
        titles = words.series(areas.whole_name(table, area) for area in doubts)
        tasks |= dict.fromkeys(table.owed_keys(control.QUESTION), f"say who controls {titles}")
        if tasks:
            table.finish_undecided(f"first {words.series(dict.fromkeys(tasks.values()))}", tasks)
        else:
            super().score(table)

    def rescore(self, table: Table) -> None:
        books.write_off_overdrafts(table)
        if state.SCORED_BY_LEDGER.get(table):
            self.score(table)
        else:
            super().score(table)

    def totals(self, table: Table) -> dict[str, int]:
        return {nation: tracks.total(table, nation, "score") for nation in table.factions}

    def offers(self, table: Table) -> Sequence[Offer | str]:
        return notes.offers(table, super().offers(table))

    def goal(self, table: Table) -> Goal:
        return Goal("The highest score wins")

    def advice(self, table: Table) -> list[Note]:
        return notes.advice(table)

    def notes(self, table: Table) -> list[Note]:
        return notes.in_force(table)

    def reports(self, table: Table) -> list[Report]:
        return reports.reports(table)

    def ledger_lines(self, table: Table) -> list[LedgerLine]:
        return ledger.lines(table, in_full=True)

    def panels(self, table: Table) -> list[Panel]:
        return panels.offered(table)


def follow_ledger(table: Table) -> None:
    settlements.forget_abandoned(table)
    control.follow_ledger(table)
    tracks.recompute(table)


def owe_skipped(table: Table, procedure: str, what: str) -> None:
    """Add a to-do for the money of a step that was passed over."""
    skipped = waiting(table, procedure)
    if not skipped:
        return
    if procedure == "mining" and not gold.mines(table):
        return
    text = f"Turn {table.turn}'s {what}"
    if len(skipped) < len(table.factions):
        text += f" of {table.names(skipped)}"
    table.owe(f"{procedure}-{table.turn}", text, procedure, turn=table.turn)


def warn_of_missed_rolls(table: Table, roll: str, places: Collection[tuple[str, str]]) -> None:
    """Warn that these pairs of nation and area have not made the step's roll."""
    if len(places) > MOST_PLACES_NAMED:
        table.warn(f"No {roll} is entered for {len(places)} areas in the ledger.")
    elif places:
        named = (f"{table.name(nation)} in {areas.name(table, area)}" for nation, area in places)
        table.warn(f"No {roll} is entered for {words.series(named)}.")


def forget_turn(table: Table) -> None:
    for fact in state.THIS_TURN_ONLY:
        fact.clear(table)
