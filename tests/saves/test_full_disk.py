"""Whichever write a full disk refuses, an operation is done whole or says that it was not."""

import errno
import os
from itertools import count

import pytest

from saves.store import Store
from tracker.campaigns import backups
from tracker.campaigns.collection import Campaigns
from tracker.errors import NotWritten

OPERATIONS = {
    "new": (lambda own: own.create("maria", "x"), "No campaign was made"),
    "copy": (lambda own: own.copy("g", "x"), "No campaign was made"),
    "import": (lambda own: own.bring_in("out.json", "x"), "No campaign was made"),
    "branch": (lambda own: own.branch(own.open("g"), 1, "x"), "No campaign was made"),
    "rename": (lambda own: own.rename("g", "x"), '"g" keeps its name'),
    "undelete": (lambda own: own.undelete(own.binned()[0], "x"), "was not brought back"),
    "delete": (lambda own: own.delete("g"), "was not deleted"),
    "restore": (lambda own: backups.restore(own.store, "g", "start"), "was not restored"),
}


def prepared(root):
    campaigns = Campaigns(Store(root))
    for name in ("g", "binned"):
        campaigns.create("maria", name).do("next turn")
    campaigns.delete("binned")
    campaigns.export(campaigns.open("g"), "out.json", replace=True)
    return campaigns


def contents(campaigns):
    """Each campaign's length and number of backups, and the same for the bin."""
    found = {
        name: (campaigns.open(name).ledger.length, len(campaigns.store.backups(name)))
        for name in campaigns.names()
    }
    return found, len(campaigns.binned()), len(list(campaigns.store.root.glob("bin/*/*.json")))


def refuse_one_write(patch, refused):
    """Returns the calls that have been made."""
    calls = []

    def refusing(real):
        def call(*args, **keywords):
            calls.append(real)
            if len(calls) == refused:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*args, **keywords)

        return call

    for name in ("fsync", "mkdir", "rename", "replace"):
        patch.setattr(os, name, refusing(getattr(os, name)))
    return calls


@pytest.mark.parametrize("name", OPERATIONS)
def test_all_or_nothing(home, monkeypatch, name):
    operation, outcome = OPERATIONS[name]
    untroubled = prepared(home / "untroubled")
    before = contents(untroubled)
    operation(untroubled)
    after = contents(untroubled)
    assert after != before
    refusals = []
    for refused in count(1):
        campaigns = prepared(home / str(refused))
        expected = after
        with monkeypatch.context() as patch:
            calls = refuse_one_write(patch, refused)
            try:
                operation(campaigns)
            except NotWritten as problem:
                refusals.append(str(problem))
                expected = before
        assert contents(campaigns) == expected
        if len(calls) < refused:
            break
    assert refusals
    assert all("no space left" in text and outcome in text for text in refusals)
