"""Commands that make, move and restore campaigns."""

import os
import stat
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from screens.cli import streams
from screens.cli.arguments import pairs
from screens.cli.output import campaigns_to_change, complain, say, say_json, write
from screens.cli.show import open_for_viewer
from screens.export import export as write_export
from screens.text.layout import columns
from tracker import words
from tracker.campaigns import backups
from tracker.campaigns.collection import Campaigns
from tracker.catalog.game_catalog import GameCatalog
from tracker.errors import Refusal


def new(arguments: Namespace) -> None:
    campaign = campaigns_to_change().create(
        arguments.game,
        arguments.name,
        scenario=arguments.scenario,
        players=arguments.players,
        options=pairs(arguments.option, "--option"),
        people=pairs(arguments.player, "--player"),
        seed=arguments.seed,
    )
    catalog = GameCatalog()
    for text in (*catalog.warnings(), *catalog.warnings_of(campaign.setup.game.id)):
        complain(text)
    say(f"Created {campaign.name}: {os.path.realpath(campaign.path)}")


def export(arguments: Namespace) -> None:
    campaign = open_for_viewer(arguments, arguments.name)
    say(write_export(Campaigns(), campaign, arguments.file, arguments.replace, arguments.tracks))


def import_campaign(arguments: Namespace) -> None:
    name = campaigns_to_change().bring_in(arguments.file, arguments.name)
    say(f"Imported {name}")


def list_backups(arguments: Namespace) -> None:
    campaigns = Campaigns()
    name = campaigns.find_backed_up(arguments.name)
    found = backups.backups(campaigns.store, name)
    if arguments.json:
        say_json([{"backup": x.label, "time": x.when, "entries": x.entries} for x in found])
    elif found:
        rows = [(backup.label, backup.when, backup.entries) for backup in found]
        say(*columns([("Backup", "Made", "Entries"), *rows]))
        say("", f"Go back to one with: tracker restore {words.for_shell(name)} {found[0].label}")
    else:
        say(f"{name} has no backup.")


def restore(arguments: Namespace) -> None:
    campaigns = campaigns_to_change()
    name = campaigns.find_backed_up(arguments.name)
    say(backups.restore(campaigns.store, name, arguments.backup))


def list_folders(arguments: Namespace) -> None:
    """Print the folders' real paths, which the Microsoft Store's Python moves elsewhere."""
    store = Campaigns().store
    folders = {
        "campaigns": store.folder,
        "backups": store.root / "backups",
        "settings": store.settings.folder,
        "games": store.settings.games,
    }
    paths = {name: os.path.realpath(folder) for name, folder in folders.items()}
    if arguments.json:
        say_json(paths)
    else:
        say(*columns([(name.capitalize(), path) for name, path in paths.items()]))


def invite(arguments: Namespace) -> None:
    from tracker.campaigns.invite import earlier_use, invitation, may_end_in_mid_line
    from tracker.campaigns.public_keys import read_key

    campaign = campaigns_to_change().open(arguments.name)
    key = read_key(arguments.public_key_file)
    output = output_file()
    usual_file = Path.home() / ".ssh" / "authorized_keys"
    if clash := earlier_use(key, output or usual_file):
        if output:
            raise Refusal(clash)
        complain(clash)  # the new line may be meant for another file
    line = invitation(campaign, arguments.faction, key, os.path.abspath(sys.argv[0]))
    if streams.IS_WINDOWS:
        complain("This line needs an SSH server that runs commands with sh, as on Linux or macOS.")
    if output and may_end_in_mid_line(output):
        write("\n")
    elif not output and may_end_in_mid_line(usual_file):
        complain("~/.ssh/authorized_keys lacks its last newline. Add one before this line.")
    write(f"{line}\n")


def output_file() -> Path | None:
    """Return the file that standard output goes to, or None for a pipe or a terminal."""
    with suppress(OSError, AttributeError):
        descriptor = sys.stdout.fileno()
        if stat.S_ISREG(os.fstat(descriptor).st_mode):
            return Path(f"/dev/fd/{descriptor}")
    return None
