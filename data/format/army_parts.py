"""What a file's armies add to its description: the generals' tracks, keys and set-up tasks."""

from collections.abc import Sequence

from data.format.armies import Armies
from data.schema import MOST_TRACKS, Game, Task, Track

KEYS = {"muster": "m", "transfer": "M"}


def with_armies(game: Game) -> Game:
    if game.armies is None:
        return game
    added = {
        "tracks": with_generals(game, game.armies),
        "shortcuts": with_army_keys(game.shortcuts, game.armies),
        "checklist": [*game.checklist, *set_up_tasks(game.tracks, game.armies)],
    }
    return game.model_copy(update=added)


def with_generals(game: Game, armies: Armies) -> list[Track]:
    """Add a secret track for each general. One that cannot be added is a mistake in the file."""
    taken = {"", *(track.id for track in game.tracks)}
    added = {
        general.key: Track(
            id=general.key,
            name=general.name,
            unit=f"troops of {general.name}"[:80],
            help="His troops are secret, until a battle shows them.",
            factions=[faction.id],
            scenarios=[each.id for each in game.scenarios if each.id in general.scenarios],
            sheet="Armies",
            max=armies.most_troops,
            secret=True,
            optional=True,
        )
        for faction in game.factions
        for general in armies.generals.get(faction.id, ())
        if general.key not in taken
    }
    return [*game.tracks, *added.values()][:MOST_TRACKS]


def with_army_keys(shortcuts: dict[str, str], armies: Armies) -> dict[str, str]:
    """Add the keys that these commands have in Maria, unless the file uses them."""
    free = {name: key for name, key in KEYS.items() if key not in shortcuts.values()}
    return {name: key for name, key in free.items() if name in armies.commands} | shortcuts


def set_up_tasks(tracks: Sequence[Track], armies: Armies) -> list[Task]:
    text = "Each player shares out the troops among the generals, in secret. Paper will do too."
    tasks = [Task(name="Army sheets", text=text, procedure="muster")]
    start = next((track.start for track in tracks if track.id == armies.track), 0)
    starts = [start.get(each) if isinstance(start, dict) else start for each in armies.generals]
    if armies.limit is not None and not all(starts):
        text = "Give the troops that each army begins with."
        tasks.insert(0, Task(name="Starting troops", text=text, procedure="starting-troops"))
    return tasks
