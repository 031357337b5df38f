"""A campaign whose JSON keys an editor has reordered opens as the clean one does."""

import json
from pathlib import Path

import pytest

from data import loader
from saves.document import Document
from saves.errors import Damaged
from saves.store import Store
from tracker.campaigns.collection import Campaigns
from tracker.catalog import game_files
from tracker.views import log, reference, summary

FIXTURES = Path(__file__).parents[1] / "fixtures"


def reversed_keys(raw):
    return json.dumps(json.loads(raw, object_pairs_hook=lambda pairs: dict(pairs[::-1])))


def sorted_keys(raw):
    return json.dumps(json.loads(raw), sort_keys=True)


def as_seen(campaign):
    table = campaign.view
    return (
        summary.summary(campaign),
        summary.owed(table),
        summary.reports(table),
        [(article.name, article.rows) for article in reference.articles(table)],
        [line.text for line in log.lines(campaign)],
        {key: list(battle.units) for key, battle in table.setup.game.all_battles.items()},
    )


def start(tmp_path, name):
    if name in loader.built_in_ids():
        game = loader.built_in(name)
    else:
        game = game_files.read(loader.TEMPLATES / f"{name}.toml").game
    campaigns = Campaigns(Store(tmp_path))
    return campaigns, campaigns.create(game, "Friday")


def as_format_2(campaign):
    whole = json.loads(campaign.path.read_bytes())
    del whole["key_order"]
    return json.dumps(whole | {"format": 2})


@pytest.mark.parametrize("reorder", [sorted_keys, reversed_keys])
@pytest.mark.parametrize("name", [*loader.built_in_ids(), *loader.templates()])
def test_a_new_campaign_opens_alike(tmp_path, name, reorder):
    campaigns, clean = start(tmp_path, name)
    clean.path.write_text(reorder(clean.path.read_bytes()))
    assert as_seen(campaigns.open("Friday")) == as_seen(clean)


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("format-*/**/campaigns/*.json")), ids=lambda path: path.stem
)
def test_an_older_campaign_opens_alike_or_names_the_cause(tmp_path, path):
    campaigns = Campaigns(Store(tmp_path))
    clean = campaigns.open(campaigns.store.create("Friday", Document.parse(path.read_bytes())))
    clean.path.write_text(sorted_keys(path.read_bytes()))
    if any(len(battle.units) > 1 for battle in clean.setup.game.all_battles.values()):
        with pytest.raises(Damaged, match="an editor has reordered its keys"):
            campaigns.open("Friday")
    else:
        assert as_seen(campaigns.open("Friday")) == as_seen(clean)


def test_an_older_campaign_of_ones_own_has_its_ranges_sorted_by_number(tmp_path):
    campaigns, clean = start(tmp_path, "salt-road")
    whole = json.loads(as_format_2(clean))
    whole["description"].pop("battle", None)
    rows = {"2-4": ["Rain"], "5-9": ["Cloud"], "10+": ["Sun"]}
    whole["description"]["tables"]["sky"] = {
        "name": "Sky",
        "dice": 2,
        "columns": ["Day"],
        "rows": rows,
    }
    clean.path.write_text(sorted_keys(json.dumps(whole)))
    assert list(campaigns.open("Friday").setup.game.tables["sky"].rows) == ["2-4", "5-9", "10+"]
