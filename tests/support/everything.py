"""Works out every view of a campaign, as the screens and exports do."""

from screens.export.report import as_html
from screens.export.spreadsheet import as_csv
from tracker.rules import sequence, tracks
from tracker.rules.game import rules_of
from tracker.rules.general import procedures
from tracker.state import paths
from tracker.views import history, log, now, panels, recap, reference, summary


def draw_table(table):
    rules = rules_of(table)
    told = [summary.status(table), summary.when(table), now.next_move(table)]
    told += [summary.notes(table), summary.advice(table), summary.in_order(table)]
    told += [rules.outlook(table), rules.leader(table), rules.leaders(table), sequence.plan(table)]
    for report in summary.reports(table):
        assert all(len(row) == len(report.columns) for row in report.rows), report.name
    told += [panel.content(table) for panel in rules.panels(table)]
    told.append(rules.battle_notes(table, table.factions))
    for faction, track in table.setup.derived:
        for key in tracks.keys_of(table, track):
            terms = tracks.breakdown(table, faction, key)
            assert sum(amount for _, amount in terms) == table.value(faction, key), (faction, key)
    for one in procedures(table).values():
        told.append(one.read(table, {}))
    for item in summary.owed(table):
        if one := procedures(table).get(item.procedure):
            told.append(one.read(table, item.inputs))
    return told


def draw_history(campaign):
    """The slow ones. The history that they walk must lead back to the opening state."""
    told = [summary.summary(campaign), recap.recap(campaign)]
    told += [(each.name, each.text, each.rows) for each in reference.articles(campaign.view)]
    told += [(log.caption(campaign, line.entry), line.json()) for line in log.lines(campaign)]
    told += [history.luck_rows(campaign), as_html(campaign), as_csv(campaign)]
    told += panels.panels(campaign)
    ledger = campaign.ledger
    state = dict(ledger.document.header.opening)
    for number in ledger.history:
        for path, before, after in ledger.effects_of(number):
            if path == paths.DICE:  # an insertion rolls today's dice, outside the order of play
                continue
            assert state.pop(path, None) == before, (number, path)
            if after is not None:
                state[path] = after
    assert state == {path: value for path, value in ledger.state.items() if path != paths.DICE}
    return told


def known_part(shown, known):
    """A later release may add tracks, and rows to a track."""
    if not isinstance(known, dict):
        return shown
    return {key: known_part(shown[key], known[key]) for key in known}
