"""`tracker games` and `tracker help`: what there is to play, and how."""

from argparse import Namespace

from screens.cli.output import complain, say, say_list, write
from screens.layout import columns
from tracker import words
from tracker.catalog import game_catalog, standalone
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal
from tracker.rules.game import rules_of
from tracker.rules.procedure import usage


def games(arguments: Namespace) -> None:
    action = words.pick(arguments.action or "list", ("list", "check", "template"), "games action")
    needs_file = action == "check"
    has_file = arguments.file is not None
    if needs_file != has_file:
        raise Refusal("Write it as: tracker games, tracker games check FILE, or games template")
    if action == "template":
        write(game_catalog.template())
    elif action == "check":
        check(arguments.file)
    else:
        list_games(GameCatalog())


def check(file: str) -> None:
    found = game_catalog.check(file)
    for fault in found.faults:
        complain(fault)
    if found.faults:
        raise Refusal(f"{words.count(len(found.faults), 'mistake')} in {found.path.name}.")
    does = "adds" if found.game else "has house rules for"
    say(f"No mistakes. It {does} {found.id}.")


def list_games(known: GameCatalog) -> None:
    rows = []
    for game, name in known.names().items():
        files = [file for file in known.files if file.id == game and not file.faults]
        source = ", ".join(file.path.name for file in files)
        if any(file.house for file in files):
            source = f"house rules in {source}"
        rows.append([game, name, source])
    say(*columns(rows), "")
    say(*(f"! {file.faults[0]}" for file in known.files if file.faults))
    say(f"Your own games and house rules go in {known.settings.games}")


def explain(arguments: Namespace) -> None:
    if not arguments.game:
        say(*arguments.usage().splitlines(), "", f"Games: {', '.join(GameCatalog().names())}")
        return
    table = standalone.bare_table(arguments.game)
    known = {one.id: one for one in rules_of(table).procedures}
    if arguments.procedure:
        one = known[words.pick(arguments.procedure, known.keys(), "procedure")]
        say(f"{one.name}. {one.help}", "")
        say_list([(f"{key}=", text) for key, text in usage(one, table)])
        return
    game = table.setup.game
    say(f"{game.name}. {game.credit}", "")
    lists = {"Factions": table.factions, "Tracks": table.setup.tracks, "Tables": game.tables}
    say_list([(f"{name}:", " ".join(ids)) for name, ids in lists.items()])
    say(f"Scenarios: {' '.join(scenario.id for scenario in game.scenarios)}", "")
    say_list([(f"{one.id}=", f"{' | '.join(one.choices)}. {one.help}") for one in game.options])
    say("")
    say_list([(one.id, one.help) for one in known.values()])
