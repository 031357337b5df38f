"""The hooks and procedures of a user's game, all made from its description."""

from collections.abc import Mapping, Sequence

from data.schema import Game
from tracker.games.own import figures, notes, panels, state, sums, winning
from tracker.games.own.actions import taking
from tracker.games.own.armies.duel import duel_battle
from tracker.games.own.battles.aftermath import with_effects
from tracker.games.own.battles.by_faces import face_battle
from tracker.games.own.battles.by_ratio import ratio_battle
from tracker.games.own.battles.by_rounds import round_battle
from tracker.games.own.battles.one_throw import one_throw_battle
from tracker.games.own.named import card_plays, registers, relations
from tracker.games.own.named.decks import FileDeck
from tracker.games.own.named.facts import read_fact
from tracker.games.own.named.registers import FileRegister
from tracker.games.own.sequence import draws, go_commands, goes
from tracker.games.own.tables import roll_for
from tracker.rules import sequence, tracks
from tracker.rules.duel.spent import SPENT
from tracker.rules.game import ENTER, Goal, Note, Panel, Ranking, Report, Rules, chart_panel
from tracker.rules.procedure import Procedure
from tracker.state.facts import declared_in
from tracker.state.setup import Step
from tracker.state.table import Table, Term


def battles_of(game: Game) -> list[Procedure]:
    found = []
    for key, battle in game.all_battles.items():
        if battle.cards:
            found.append(duel_battle(key, battle, battle.cards, game))
        elif battle.table:
            found.append(ratio_battle(key, battle, battle.table, game))
        elif battle.faces:
            found.append(face_battle(key, battle))
        elif battle.rounds:
            found.append(round_battle(key, battle))
        else:
            found.append(one_throw_battle(key, battle))
    followed = map(with_effects, found, game.all_battles.values())
    return [relations.with_warning(battle) for battle in followed]


class OwnRules(Rules):
    facts = (*declared_in(state), SPENT)
    registers: Sequence[FileRegister]
    decks: Sequence[FileDeck]

    def __init__(self, game: Game) -> None:
        rolls = [roll_for(key, printed, game) for key, printed in game.die_tables.items()]
        self.registers = [FileRegister(key, each) for key, each in game.registers.items()]
        self.decks = [FileDeck(key, each) for key, each in game.decks.items()]
        self.procedures = [
            *(taking.procedure_for(key, each, game) for key, each in game.actions.items()),
            *battles_of(game),
            *rolls,
            *map(registers.command_for, self.registers),
            *map(card_plays.command_for, self.decks),
            *(relations.command_for(key, each) for key, each in game.relations.items()),
            *go_commands.procedures_for_goes(game),
        ]
        self.totals_on_the_board = [track.id for track in game.tracks if track.home]

    def read_cell(self, table: Table, key: str, column: str, text: str) -> int | str | None:
        listed = table.setup.game.listed.get(key)
        return read_fact(table, column, listed.facts[column], text) if listed else None

    # The sequence

    def open(self, table: Table) -> None:
        figures.start_rows(table)
        for register in self.registers:
            register.open(table)
        tracks.recompute(table)
        if first := sequence.first_due(table, list(table.setup.steps.values())):
            goes.set_order(table, first)

    def due(self, table: Table, step: Step) -> bool:
        return goes.is_due(table, step)

    def actors(self, table: Table, step: Step) -> list[str]:
        return goes.actors(table, step)

    def stage_name(self, table: Table, step: Step) -> str:
        if step.place is None:
            return step.stage_name
        if goes.is_undrawn(table, step):
            return f"{step.stage_name} (draw {step.place + 1})"
        name = table.name(goes.whose_stage(table, step, step.place))
        return name if step.described_stage.named_for_faction else f"{name} · {step.stage_name}"

    def enter(self, table: Table, step: Step) -> None:
        goes.set_order(table, step)

    def stay(self, table: Table, step: Step) -> bool:
        table.is_moving_on = True
        draws.require_drawn(table)
        return goes.end_go(table, step)

    def leave(self, table: Table, step: Step) -> None:
        table.is_moving_on = True
        draws.go_without(table)
        for deck in self.decks:
            if deck.described.turned and step.procedure == deck.id and not table.did(deck.id):
                table.warn(f"{deck.title(table)}: no card has been turned up at this step.")
        goes.end_step(table, step, after_go=winning.check_at_once)
        tracks.recompute(table)
        if not table.finished:
            winning.check_after(table, step)

    def jumped(self, table: Table) -> None:
        draws.refill(table)

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        return sums.terms_of(table, faction, track)

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        return isinstance(value, int) and sums.move_marker(table, faction, track, value)

    # Winning

    def after(self, table: Table) -> None:
        goes.find_first_go(table)
        draws.take_the_last(table)
        for deck in self.decks:
            deck.refill(table)
        winning.check_at_once(table)

    def end_turn(self, table: Table) -> None:
        if not winning.check(table, ["turn-end"]):
            winning.check_goal(table)
        if not table.finished:
            relations.expire(table)
        if not table.finished and table.turn < self.last_turn(table):
            draws.refill(table)

    def totals(self, table: Table) -> dict[str, int]:
        return winning.totals(table)

    def teams(self, table: Table) -> Mapping[str, str]:
        return winning.teams(table)

    def score(self, table: Table) -> None:
        winning.score(table)

    def leaders(self, table: Table) -> list[str]:
        return winning.winners_by_default(table) or winning.leaders(table)

    def ranking(self, table: Table) -> Ranking:
        lowest_leads = table.setup.game.victory.lowest
        return Ranking(winning.sort_keys(table), lowest_leads=lowest_leads)

    def leader(self, table: Table) -> str:
        return winning.leader_in_words(table)

    # For the players

    def opens(self, table: Table, wanted: str) -> str:
        if wanted == ENTER and goes.awaits_draw(table):
            return draws.draw_next.id
        return super().opens(table, wanted)

    def step_heading(self, table: Table) -> str:
        return "Who goes next?" if goes.awaits_draw(table) else table.step.name

    def reminder(self, table: Table) -> str:
        return "" if goes.awaits_draw(table) else table.step.remind

    def forbids_next(self, table: Table) -> str:
        if not goes.awaits_draw(table):
            return ""
        return f"Yet to be drawn: {table.names(draws.in_the_bag(table))}."

    def offers(self, table: Table) -> Sequence[str]:
        if goes.awaits_draw(table):
            return [draws.draw_next.id]
        return taking.offers(table, [self.opens(table, ENTER), *table.step.also])

    def goal(self, table: Table) -> Goal:
        victory = table.setup.game.victory
        track = table.setup.tracks.get(figures.score_track(table))
        goals = set(winning.goals(table).values())
        is_one_for_all = len(goals) == 1 and not isinstance(victory.goal, dict)
        if track is None or not is_one_for_all or victory.lowest or winning.teams(table):
            return super().goal(table)
        [goal] = goals
        return Goal(f"{track.name}: {goal} wins", track.id, goal)

    def advice(self, table: Table) -> Sequence[Note | str]:
        progress = goes.progress(table)
        return [progress] if progress else []

    def notes(self, table: Table) -> Sequence[Note | str]:
        in_play = [note for deck in self.decks for note in deck.notes(table)]
        in_force = [*notes.in_force(table), *notes.changed_seats(table), *relations.notes(table)]
        return [*notes.coming_win(table), *in_force, *in_play]

    def more_json(self, table: Table) -> dict[str, object]:
        return {"relations": relations.as_json(table)} if table.setup.game.relations else {}

    def reports(self, table: Table) -> list[Report]:
        found = [panels.seats(table), panels.ways_to_win(table)]
        found += [relations.report(table, key) for key in table.setup.game.relations]
        return [report for report in found if report.rows]

    def panels(self, table: Table) -> list[Panel]:
        """Offer the seats, the ways to win and the charts, with the winning track's first."""
        at_home = [track.id for track in table.setup.tracks.values() if track.home]
        charted = dict.fromkeys([figures.score_track(table), *at_home])
        charts = [chart_panel(track) for track in charted if track in table.setup.tracks]
        return [Panel(panels.seats), Panel(panels.ways_to_win), *charts]
