"""Virgin Queen's turn: the set-up, who acts, and the upkeep as play passes."""

from collections.abc import Sequence

from tracker import words
from tracker.games.virgin_queen import (
    awards,
    points,
    powers,
    set_up,
    state,
    turn_awards,
    victory,
)
from tracker.games.virgin_queen.cards import (
    dealing,
    early_entries,
    events,
    home_cards,
    impulses,
    plays,
)
from tracker.games.virgin_queen.cards.deck import CARDS
from tracker.games.virgin_queen.combat import (
    assaults,
    captives,
    field_battles,
    foreign_wars,
    interception,
    naval,
)
from tracker.games.virgin_queen.diplomacy import (
    allies,
    deals,
    declarations,
    gifts,
    influence,
    minor_wars,
    status,
    wars,
)
from tracker.games.virgin_queen.display import (
    actions,
    advice,
    notes,
    panels,
    religion_notes,
    reports,
    winter,
)
from tracker.games.virgin_queen.keys import changes, counts
from tracker.games.virgin_queen.keys.register import KEYS
from tracker.games.virgin_queen.powers import zero_for_all
from tracker.games.virgin_queen.religion import (
    assassination,
    catholic_league,
    catholic_rebellion,
    conversion,
    intelligence,
    operatives,
    planting,
    preference,
    rebellions,
    spains_card,
)
from tracker.games.virgin_queen.royals import (
    ageing,
    betrothals,
    jilting,
    patronage,
    rulers,
    science,
    weddings,
)
from tracker.games.virgin_queen.world import (
    colonies,
    navigation,
    piracy,
    suez,
    treasure_fleet,
    world_piracy,
)
from tracker.rules import general
from tracker.rules.game import ENTER, Goal, Note, Offer, Panel, Report, Rules
from tracker.state.facts import declared_in
from tracker.state.setup import Step
from tracker.state.table import Table, Term

# What Enter does at the steps whose forms also have another use.
STEP_LABELS = {
    "marriage.queen": "Score the Virgin Queen",
    "victory.awards": "Score Paris and Central Europe",
    "draw.treasures": "Roll for a colony",
    "marriage.ageing": "Roll for the men's age",
}


class VirginQueen(Rules):
    sealed = home_cards.KEEPING
    decks = (CARDS,)
    totals_on_the_board = ("vp",)
    facts = declared_in(state)
    revealable = ("preference",)
    registers = (KEYS,)
    procedures = (
        field_battles.field,
        assaults.assault,
        naval.naval,
        piracy.piracy,
        world_piracy.world_piracy,
        treasure_fleet.treasure_fleet,
        interception.interception,
        captives.capture,
        foreign_wars.foreign_war,
        suez.suez,
        navigation.navigation,
        colonies.colonies,
        plays.response,
        plays.play,
        plays.home_card,
        plays.eliminate_moriscos,
        events.answer_event,
        impulses.impulse,
        awards.award,
        conversion.conversion,
        rebellions.rebellion,
        influence.influence,
        status.minor_status,
        minor_wars.minor_war,
        patronage.sponsor,
        intelligence.intelligence,
        assassination.assassination,
        catholic_rebellion.catholic_rebellion,
        planting.informant,
        spains_card.fortress,
        declarations.war,
        deals.deal,
        captives.ransom,
        declarations.excommunication,
        betrothals.betroth,
        betrothals.festivities,
        jilting.jilt,
        weddings.wedding,
        patronage.patronage,
        science.science,
        ageing.age,
        rulers.ruler,
        dealing.key_cards,
        home_cards.keep,
        general.turn_up,
        general.take_back,
        catholic_league.league,
        preference.preference,
        preference.reveal,
        changes.change_key,
        victory.catholic_victory,
    )

    def open(self, table: Table) -> None:
        set_up.open_scenario(table)

    def last_turn(self, table: Table) -> int:
        agreed = table.option("last-turn")
        last = table.setup.scenario.last_turn
        return min(int(agreed), last) if agreed.isdigit() else last

    def due(self, table: Table, step: Step) -> bool:
        if step.id == "marriage.queen":
            return turn_awards.queen_may_score(table)
        if step.id == "winter.league":
            return not state.LEAGUE_FORMED.get(table)
        return True

    def is_idle(self, table: Table) -> bool:
        return actions.is_idle(table)

    def is_on_checklist(self, table: Table) -> bool:
        return winter.is_on_checklist(table)

    def apply_known(self, table: Table) -> bool:
        return turn_awards.score_if_known(table)

    def actors(self, table: Table, step: Step) -> list[str]:
        if step.id == "action" and table.step.id == "action":
            return [impulses.acting_power(table)]
        if step.id == "marriage.queen":
            return ["england"]
        return []

    def order(self, table: Table) -> list[str]:
        return powers.taking_part(table)

    def enter(self, table: Table, step: Step) -> None:
        if step.id == "draw.treasures":
            colonies.owe_rolls(table)
        if step.id == "action":  # RB 25.1: keys gained in diplomacy can win only from here on
            victory.check_sudden(table)

    def stay(self, table: Table, step: Step) -> bool:
        if step.id != "action":
            return False
        return impulses.move_on(table)

    def leave(self, table: Table, step: Step) -> None:
        match step.id:
            case "draw.fortresses":
                spains_card.refill(table)
            case "draw.deal":
                dealing.deal(table)
            case "spring":
                home_cards.KEEPING.warn_of_missing(table)
                preference.owe_choice(table)
            case "action":
                impulses.end_phase(table)
                home_cards.KEEPING.turn_up(table)  # nobody may pass with one unplayed: RB 11
                victory.check_sudden(table)
            case "winter.loans":
                gifts.return_loans(table)
            case "winter.return":
                rulers.ensure_selim(table)
            case "winter.alliances":  # RB 20.5
                wars.end_alliances(table)
            case "winter.piracy":  # RB 20.7
                zero_for_all(table, "piracies")
                state.PIRATES.clear(table)
                if not powers.full_game(table):  # the tutorial has no step for this reset
                    influence.reset_in_winter(table)
            case "winter.diplomacy":
                influence.reset_in_winter(table)
            case "winter.espionage":  # RB 20.8
                zero_for_all(table, "assassinations")
                operatives.return_neutralised(table)
            case "winter.league":
                catholic_league.owe_check(table)
            case "marriage.weddings":
                weddings.owe_weddings(table)
            case "marriage.queen":
                turn_awards.owe(table, turn_awards.QUEEN)
            case "marriage.ageing":
                ageing.leave_step(table)
            case "patronage.artists":
                patronage.owe_rolls(table)
            case "patronage.scientists":
                zero_for_all(table, "artists")
                zero_for_all(table, "scientists")
                patronage.owe_rolls(table)
            case "victory.awards":
                turn_awards.owe(table, turn_awards.PARIS)
            case "victory.check":
                check_victory(table, is_last_turn=table.turn >= self.last_turn(table))

    def after(self, table: Table) -> None:
        early_entries.note_form(table)
        impulses.count_cp(table)
        events.keep_up(table)

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        if isinstance(value, int) and not table.setup.track(track).secret:
            early_entries.note_change(table, faction, track, value - table.count(faction, track))
        if track == "unrest" and isinstance(value, int):  # RB 25.2: a key in unrest is not counted
            counts.follow_unrest(table, faction, value - table.count(faction, track))
        if track == "spaces" and isinstance(value, int):
            counts.doubt_religion(table, None, value - table.count(faction, track))
        return False

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        if track == "vp":
            return points.vp_terms(table, faction)
        return [(f"for {name}", vp) for name, vp in points.bonuses(table, faction).items()]

    def score(self, table: Table) -> None:
        check_victory(table, is_last_turn=True)

    def rescore(self, table: Table) -> None:
        victory.recheck_winner(table)

    def totals(self, table: Table) -> dict[str, int]:
        return {power: table.count(power, "vp") for power in victory.contenders(table)}

    def offers(self, table: Table) -> Sequence[Offer | str]:
        if label := STEP_LABELS.get(table.step.id):
            return [Offer(self.opens(table, ENTER), label)]
        return actions.offers(table) if table.step.id == "action" else super().offers(table)

    def step_heading(self, table: Table) -> str:
        if table.step.id == "action":
            return actions.heading(table)
        return table.step.stage_name if winter.is_on_checklist(table) else table.step.name

    def reminder(self, table: Table) -> str:
        if winter.is_on_checklist(table):
            return ""
        return actions.costs(table) if table.step.id == "action" else table.step.remind

    def forbids_next(self, table: Table) -> str:
        return impulses.bar_to_passing(table) if table.step.id == "action" else ""

    def goal(self, table: Table) -> Goal:
        vp = victory.winning_vp(table)
        other_ways = f"or full keys, or {victory.PROTESTANT_WIN} spaces"
        wins = f"wins, {other_ways}" if powers.full_game(table) else "wins for the Ottoman"
        return Goal(f"{vp} VP {wins}", "vp", vp)

    def advice(self, table: Table) -> Sequence[Note | str]:
        return [*advice.for_step(table), *religion_notes.advice(table)]

    def notes(self, table: Table) -> list[Note | str]:
        return [*notes.standing(table), *religion_notes.standing(table), *actions.card_notes(table)]

    def leader(self, table: Table) -> str:
        return f"{super().leader(table)} of {victory.winning_vp(table)} VP"

    def reports(self, table: Table) -> list[Report]:
        return reports.offered(table)

    def panels(self, table: Table) -> list[Panel]:
        return panels.offered(table)


def check_victory(table: Table, is_last_turn: bool) -> None:
    for power in powers.seatless(table):
        allies.score_for_ally(table, power)
    owed = len(table.owed())
    if owed:
        table.warn(f"{words.count(owed, 'thing')} still to do may change these totals.")
    victory.check_turn(table, is_last_turn)
