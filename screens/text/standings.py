"""Who is ahead, and by which tracks, for the scoreboard, the result and the report."""

from tracker.rules.game import rules_of
from tracker.state.setup import Track
from tracker.state.table import Table
from tracker.views import summary

ORDINALS = {1: "st", 2: "nd", 3: "rd"}


def tracks(table: Table) -> list[Track]:
    """List the deciding track, and then the other main ones.

    A finished game leaves out what is worked out for a turn to come, such as taxes due.
    """
    deciding = table.setup.track(rules_of(table).ranking(table).track or summary.score_track(table))
    others = [track for track in summary.home_tracks(table) if track.id != deciding.id]
    if table.finished:
        others = [track for track in others if not track.derived or track.show == "bar"]
    return [deciding, *others]


def places(table: Table) -> dict[str, str]:
    """Give each faction's place in words, from the first to the last.

    A team takes one place. A faction that cannot win has none, and nor has any if nobody won.
    """
    rules = rules_of(table)
    first = summary.winners(table) if table.finished else rules.leaders(table)
    keys = {faction: (1, *key) for faction, key in rules.ranking(table).sort_keys.items()}
    keys |= dict.fromkeys(first, (0,))
    teams = rules.teams(table)
    rivals = list({teams.get(faction, faction): key for faction, key in keys.items()}.values())

    found = {}
    for faction in sorted(keys, key=lambda each: (keys[each], teams.get(each, ""))):
        place = ordinal(1 + len([key for key in rivals if key < keys[faction]]))
        if table.finished and faction in first:
            found[faction] = "★ Winner"
        elif not first:
            found[faction] = ""
        else:
            found[faction] = f"Tied {place}" if rivals.count(keys[faction]) > 1 else place
    return found | {faction: "" for faction in table.factions if faction not in found}


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else ORDINALS.get(number % 10, "th")
    return f"{number}{ending}"
