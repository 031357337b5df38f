"""`tracker games` and `tracker help`: what there is to play, and how."""

import os
from argparse import Namespace
from collections.abc import Mapping

from screens.cli.arguments import build, pairs
from screens.cli.output import campaigns_to_change, complain, say, say_list, write
from screens.text.layout import columns
from tracker import words
from tracker.catalog import game_catalog, standalone
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.rules import printed_tables
from tracker.rules.game import rules_of
from tracker.rules.general import with_general
from tracker.rules.procedure import usage
from tracker.state.table import Table

ACTIONS = ("list", "check", "template", "share", "take", "update")
MOST_SUGGESTED = 6


def games(arguments: Namespace) -> None:
    action = words.pick(arguments.action or "list", ACTIONS, "games action")
    has_file = arguments.file is not None
    is_file_right = action == "template" or has_file == (action != "list")
    if not is_file_right or (action == "share") != (arguments.game is not None):
        raise Refusal(
            "Write it as: tracker games, tracker games check FILE, games template [NAME], "
            "games share FILE --game GAME, games take FILE, or games update CAMPAIGN"
        )
    if action == "template":
        write(game_catalog.template(arguments.file))
    elif action == "check":
        check(arguments.file)
    elif action == "share":
        options = pairs(arguments.option, "--option")
        share(arguments.game, arguments.file, options, arguments.replace)
    elif action == "take":
        take(arguments.file, arguments.replace)
    elif action == "update":
        update_campaign(arguments.file, arguments.reveal)
    else:
        list_games(GameCatalog())


def check(file: str) -> None:
    found = game_catalog.check(file)
    for fault in found.faults:
        complain(fault)
    if found.faults:
        raise Refusal(f"{words.count(len(found.faults), 'mistake')} in {found.path.name}.")
    does = "adds" if found.game else "has house rules for"
    for warning in found.warnings:
        complain(f"Warning: {warning}")
    but = f", but {words.count(len(found.warnings), 'warning')}" if found.warnings else ""
    say(f"No mistakes{but}. It {does} {found.id}.")


def share(game: str, file: str, options: Mapping[str, str], replace: bool) -> None:
    from tracker.catalog import sharing

    table = standalone.bare_table(game, options or standalone.edition_in_use(game))
    for warning in table.narration.warnings:
        complain(warning)
    say(sharing.write(table, file, replace))


def take(file: str, replace: bool) -> None:
    from tracker.catalog import sharing

    house = sharing.read(file)
    options = {key: str(choice) for key, choice in house.options.items()}
    table = standalone.bare_table(house.extends, options)
    sharing.take(table, house, replace)
    standalone.remember(table)
    for warning in table.narration.warnings:
        complain(warning)
    say(f"{table.narration.said[-1].rstrip('.')}. Your campaigns now know them.")


def update_campaign(name: str, may_reveal: bool) -> None:
    from tracker.updates import update

    campaign = campaigns_to_change().open(name)
    planned = update.plan(campaign)
    if not planned.changes:
        say(f"Nothing has changed: {campaign.name} has all that {planned.source} says.")
        return
    if planned.reveals and not may_reveal:
        raise Refusal(f"Not updated. {planned.secrets_told} If that is meant, add --reveal.")
    way_back = update.save(campaign, planned)
    for warning in planned.warnings:
        complain(f"Warning: {warning}")
    today = [*(f"{name} is no longer secret." for name in planned.reveals), *planned.today]
    say(f"{campaign.name} is updated from {planned.source}, and keeps every entry.", "")
    say("In the file:", *(f"  {line}" for line in planned.changes), "")
    say("On the table:", *(f"  {line}" for line in today or ["Nothing changes."]), "", way_back)


def list_tables(table: Table) -> None:
    """Print how many cells each printed table lacks, for a bare `cells` command."""
    rows = [("Chart", "Name", "Missing")]
    for key, name in printed_tables.editable(table, {}).items():
        lacking = printed_tables.lacking(table, key)
        rows.append((key, name, words.count(lacking, "value") if lacking else "nothing"))
    say(*columns(rows), "")
    say(
        "Type them with: cells table=T row=R column=C values=A,B",
        "In the app, :cells shows each chart to fill in.",
    )


def list_games(known: GameCatalog) -> None:
    rows = []
    for game, name in known.names().items():
        files = [file for file in known.files_of(game) if not file.faults]
        source = ", ".join(file.path.name for file in files)
        if any(file.house for file in files):
            source = f"house rules in {source}"
        rows.append([game, name, source])
    say(*columns(rows), "")
    say(*(f"! {file.faults[0]}" for file in known.files if file.faults))
    say(f"Your own games and house rules go in {os.path.realpath(known.settings.games)}")
    say(f"To start one: tracker games template [{' | '.join(game_catalog.templates())}]")


def explain_word(table: Table, word: str) -> None:
    """Explain the best match for a command's name or a player's word, and list the others."""
    from tracker.views.search import Index

    everything = with_general(rules_of(table))
    found = Index(table, everything).find(word)
    if not found:
        raise words.no_single_match(word, [], [one.id for one in everything], "command")
    best, *others = found
    say(f"{best.name}. {best.text}")
    if best.procedure:
        say(f"Command: {best.command}", "")
        say_list([(f"{key}=", text) for key, text in usage(best.procedure, table)])
    elif best.cell:
        say(f"Command: {' '.join(best.cell)} +1")
    commands = [(each.command, each.name) for each in others if each.procedure]
    is_named = best.procedure is not None and words.fold(word) in best.procedure.ids
    if commands and not is_named:
        say("", "See also:")
        say_list(commands[:MOST_SUGGESTED])


def explain(arguments: Namespace) -> None:
    if not arguments.game:
        top, _ = build()
        say(*top.format_help().splitlines(), "", f"Games: {', '.join(GameCatalog().names())}")
        return
    table = standalone.bare_table(arguments.game)
    known = list(rules_of(table).procedures)
    if arguments.procedure:
        explain_word(table, arguments.procedure)
        return
    game = table.setup.game
    say(f"{game.name}. {game.credit}", "")
    lists = {"Factions": table.factions, "Tracks": table.setup.tracks, "Charts": game.tables}
    say_list([(f"{name}:", " ".join(ids)) for name, ids in lists.items()])
    say(f"Scenarios: {' '.join(scenario.id for scenario in game.scenarios)}", "")
    say_list([(f"{one.id}=", f"{' | '.join(one.choices)}. {one.help}") for one in game.options])
    say("")
    say_list([(one.id, f"{one.name}. {one.help}") for one in known])
    say("", f"To look one up, by any word for it: tracker help {game.id} WORD")
