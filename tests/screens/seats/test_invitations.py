"""Giving a seat: the guest's key, the host's authorized_keys, and the campaign that it is for."""

import base64
import re
import shutil
import subprocess

import pytest

from saves.errors import SaveError
from tests.screens.seats.test_ssh import KEY
from tests.support import paths
from tests.support.terminal import TRACKER
from tracker.campaigns import backups

DATA = KEY.split()[1]
CERTIFICATE = "ssh-ed25519-cert-v01@openssh.com"
FROM_1_0 = paths.FIXTURES / "format-1" / "maria.json"


def key_of(kind, *parts):
    packed = b"".join(len(part).to_bytes(4) + part for part in (kind.encode(), *parts))
    return f"{kind} {base64.b64encode(packed).decode()}"


OTHER = key_of("ssh-ed25519", bytes(32))


def block(*lines):
    return "\r\n".join(["---- BEGIN SSH2 PUBLIC KEY ----", *lines, "---- END SSH2 PUBLIC KEY ----"])


@pytest.fixture
def invite(cli, home):
    def invite(name="game 1", content=KEY, faction="france"):
        (home / "key.pub").write_bytes(content.encode("cp1252"))
        return cli("invite", name, faction, "key.pub")

    return invite


@pytest.mark.parametrize(
    "content",
    [
        f"{KEY} Zoë’s laptop…\r\n",
        f"{KEY} not my PRIVATE KEY",
        block('Comment: "Zoë, at \\', 'home"', DATA[:40], DATA[40:]),
    ],
)
def test_a_key_is_read_as_other_systems_save_it(start, invite, content):
    start("maria")
    assert invite(content=content).out.endswith(f'" {KEY} play-tracker:france\n')


@pytest.mark.parametrize("is_windows", [False, True])
def test_a_windows_host_is_told_that_the_line_needs_sh(start, invite, monkeypatch, is_windows):
    start("maria")
    monkeypatch.setattr("screens.cli.streams.IS_WINDOWS", is_windows)
    ran = invite()
    assert (ran.status, "with sh" in ran.err) == (0, is_windows)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (KEY[:-4], "cut short"),
        (KEY[:-1], "cut short"),
        (key_of("ssh-rsa", b"\1\0\1"), "cut short"),
        (block(DATA[:40]), "cut short"),
        (block(DATA).rpartition("\r")[0], "cut short"),
        (block(DATA) + "\n" + block(DATA), "2 keys"),
        (key_of("ssh-dss", b"p", b"q", b"g", b"y"), "is a DSA key"),
        (key_of(CERTIFICATE, b"nonce", b"key"), "is a certificate"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\nComment: Zoë", "is a private key"),
        ("---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----", "is a private key"),
    ],
)
def test_a_key_that_would_not_work_is_refused(start, invite, content, message):
    start("maria")
    ran = invite(content=content)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("before", ["", f"{OTHER} host", f"{OTHER} host\n", f"# {KEY}\n"])
def test_the_line_never_joins_the_last_of_the_file(start, home, before):
    start("maria")
    (home / "key.pub").write_text(KEY)
    (home / "keys").write_text(before)
    with (home / "keys").open("a") as keys:
        subprocess.run([TRACKER, "invite", "game 1", "france", "key.pub"], stdout=keys, check=True)
    *old, new = (home / "keys").read_text().splitlines()
    assert old == before.splitlines()
    assert new.startswith("restrict,")


def test_one_key_is_not_given_a_second_seat(start, home):
    start("maria")
    (home / "key.pub").write_text(KEY)
    for faction in ("france", "austria"):
        with (home / "keys").open("a") as keys:
            command = [TRACKER, "invite", "game 1", faction, "key.pub"]
            ran = subprocess.run(command, stdout=keys, stderr=subprocess.PIPE, text=True)
    assert ran.returncode == 2
    assert "keys already has this key, for the seat of france" in ran.stderr
    assert (home / "keys").read_text().count(DATA) == 1


def test_through_a_pipe_it_warns_of_a_missing_newline(start, invite, home):
    start("maria")
    (home / ".ssh").mkdir()
    (home / ".ssh" / "authorized_keys").write_text(KEY)
    ran = invite()
    assert ran.out.startswith("restrict,")
    assert "lacks its last newline" in ran.err
    assert "already has this key" in ran.err


def id_in(ran):
    return re.search(r"TRACKER_CAMPAIGN_ID=(\w+)", ran.out)[1]


@pytest.fixture(params=["new", "from 1.0"])
def friday(request, campaigns):
    if request.param == "new":
        campaigns.create("maria", "friday")
    else:
        campaigns.store.folder.mkdir(parents=True)
        shutil.copy(FROM_1_0, campaigns.store.path("friday"))
    campaign = campaigns.open("friday")
    campaign.sit("prussia")
    return campaign


def test_a_key_stays_with_its_campaign(friday, campaigns, invite, home):
    own_id = id_in(invite("friday"))
    campaigns.copy("friday", "a copy")
    campaigns.bring_in(str(campaigns.export(campaigns.open("friday"), "out.json")))
    campaigns.rename("friday", "old")
    campaigns.create("maria", "friday")
    assert campaigns.open("friday", own_id).name == "old"

    campaigns.store.path("old").write_text("damaged")
    backups.restore(campaigns.store, "old", None)
    assert campaigns.open("friday", own_id).name == "old"


def test_a_key_to_a_deleted_campaign_is_told_so(friday, campaigns, invite, cli, monkeypatch):
    own_id = id_in(invite("friday"))
    monkeypatch.setenv("TRACKER_CAMPAIGN_ID", own_id)
    campaigns.copy("friday", "a copy")
    campaigns.delete("friday")
    campaigns.create("maria", "friday")
    assert '"friday" has been deleted' in cli("open --seat prussia friday").err
    campaigns.undelete(campaigns.binned()[0], "found")
    assert campaigns.open("friday", own_id).name == "found"


@pytest.mark.parametrize("has_polled", [False, True])
def test_an_open_seat_follows_a_rename(friday, campaigns, has_polled):
    length = friday.length
    campaigns.rename("friday", "old")
    campaigns.create("maria", "friday")
    campaigns.open("old").do("note from the host")
    if has_polled:
        friday.refresh()
    friday.do("note from the seat")
    assert (campaigns.open("old").length, campaigns.open("friday").length) == (length + 2, 0)


def test_an_open_seat_never_enters_a_new_campaign_of_the_same_name(friday, campaigns):
    campaigns.delete("friday")
    campaigns.create("maria", "friday")
    for act in (friday.refresh, lambda: friday.do("note from the seat")):
        with pytest.raises(SaveError, match="has been deleted"):
            act()
    assert not friday.looks_changed()
    assert campaigns.open("friday").length == 0
