"""Seats through a real OpenSSH server on loopback, with its own config and throwaway keys."""

import getpass
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.terminal import TRACKER, Terminal

SSHD = shutil.which("sshd") or shutil.which("sshd", path="/usr/sbin")
NAME = '-it\'s "ours" $HOME \\'
KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f"


class Server:
    def __init__(self, folder, campaign, factions):
        self.folder = folder
        for name in ("host", *factions):
            subprocess.run(
                ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / name], check=True
            )
        invite = [TRACKER, "invite", "--", campaign]
        lines = [subprocess.check_output([*invite, f, folder / f"{f}.pub"]) for f in factions]
        (folder / "authorized_keys").write_bytes(b"".join(lines))
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{self.port}\nHostKey {folder}/host\nPidFile none\n"
            f"AuthorizedKeysFile {folder}/authorized_keys\nStrictModes no\nUsePAM no\n"
            "PasswordAuthentication no\nKbdInteractiveAuthentication no\nAcceptEnv LC_ALL\n"
            "Subsystem sftp internal-sftp\n"
            f'SetEnv "PYTHONPATH={os.environ.get("PYTHONPATH", "")}"\n'
        )
        command = [SSHD, "-De", "-f", folder / "sshd_config"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        said = self.process.stderr.readline()
        if "Missing privilege separation directory" in said:
            self.process.communicate()
            pytest.skip(f"sshd cannot start as root until its folder is made. {said.strip()}")
        assert "Server listening" in said, said

    def ssh(self, faction, *flags):
        settings = [
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "IdentitiesOnly=yes",
        ]
        settings += ["BatchMode=yes", "LogLevel=INFO", "SendEnv=LC_ALL", "IdentityAgent=none"]
        options = [word for setting in settings for word in ("-o", setting)]
        target = ["-p", str(self.port), "-l", getpass.getuser(), *flags, "127.0.0.1"]
        return ["ssh", "-F", "/dev/null", "-i", str(self.folder / faction), *options, *target]


@pytest.fixture
def server(campaigns, home):
    if not (SSHD and shutil.which("ssh")):
        pytest.skip("there is no sshd here, so the test over real SSH was skipped")
    campaigns.create("maria", NAME).do("austria karl =6")
    running = Server(home, NAME, ("austria", "prussia", "france"))
    yield running
    running.process.terminate()
    running.process.communicate()


def test_two_seats_play_and_one_comes_back(server, campaigns):
    with ExitStack() as stack:
        austria, prussia = (
            stack.enter_context(Terminal(*server.ssh(f))) for f in ("austria", "prussia")
        )
        austria.expect("[Maria Theresa]")
        prussia.expect("[Frederick]")
        austria.send("NNN")
        prussia.expect("Now: Draw cards · Prussia")
        prussia.until(lambda: b"\a" in prussia.received)
        prussia.send("2-")
        austria.expect("9 of 13")
        prussia.process.kill()
        austria.send("gak")
        austria.expect(" 6]")
        prussia = stack.enter_context(Terminal(*server.ssh("prussia")))
        prussia.expect("9 of 13")
        prussia.send("gakv")
        prussia.expect("only its own player can see it", "Only the shared screen can peek")
        prussia.send("q")
        assert prussia.ended() == 0
    entries = campaigns.open(NAME).ledger.document
    assert [entries.entry(n).seat for n in (4, 5)] == ["maria-theresa", "frederick"]


def test_three_seats_bid_and_fight_and_one_is_cut_off_in_each(server, campaigns):
    """The battle is the rulebook's example (RB 11.1), with its armies 4 troops larger."""
    campaigns.open(NAME).do("army by=prussia troops=friedrich:7+schwerin:1")

    def waits_for(*factions):
        austria.until(lambda: campaigns.open(NAME).waiting_for() == list(factions))

    with ExitStack() as stack:

        def connect(faction):
            terminal = stack.enter_context(Terminal(*server.ssh(faction)))
            terminal.expect("saved")
            return terminal

        austria, prussia, france = map(connect, ("austria", "prussia", "france"))
        prussia.send("y7\r")
        france.expect("Your Tactical Card for France is due")
        france.process.kill()
        france = connect("france")
        france.expect("Your Tactical Card for France is due")
        france.send("yb\r")
        waits_for("pragmatic", "austria")
        prussia.expect("Your Tactical Card for Pragmatic is due")
        prussia.send("yn\r")
        austria.expect("Your Tactical Card for Austria is due (")
        assert "Prussia 7" not in austria.text + france.text
        assert "bluff" not in austria.text
        austria.send("y9\r")
        for terminal in (austria, prussia, france):
            terminal.expect("Austria 9", "Prussia 7")

        austria.send("\x1b")
        austria.expect("Now: ")
        austria.send("bka\rfrsc\r")
        prussia.expect("Prussia · Defender: frsc")
        france.expect("waiting for Prussia")
        assert "ahead by" not in austria.text + prussia.text + france.text
        prussia.send("\r")
        austria.expect("Prussia ahead by 2")
        austria.send("t")
        prussia.expect("Austria ahead by 8")
        prussia.send("5")
        austria.expect("Austria ahead by 3")
        prussia.process.kill()
        austria.send("9")
        austria.expect("That is for Prussia to answer.")
        prussia = connect("prussia")
        prussia.expect("Prussia · Cards: t 5")
        prussia.send("3")
        austria.expect("Austria · Cards: t 5 3")
        austria.send("7")
        prussia.expect("Austria ahead by 7")
        prussia.send("4\r\r")
        austria.expect("Austria · Saxony is now")
        austria.send("\r")
        for terminal in (austria, prussia, france):
            terminal.expect("Friedrich and Schwerin retreat 3 cities", "saved")
        waits_for()
    campaign = campaigns.open(NAME)
    entries = [campaign.ledger.entry(number) for number in campaign.ledger.in_force()]
    assert [entry.procedure for entry in entries].count("battle") == 1
    table = campaign.whole_table()
    assert (table.value("prussia", "friedrich"), table.value("prussia", "schwerin")) == (4, 1)


def test_a_key_gets_no_command_file_or_forwarding(server, home):
    def attempt(*flags, words=()):
        command = [*server.ssh("prussia", *flags), *words]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30
        )
        assert (done.returncode != 0, done.stdout) == (True, "")
        return done.stderr

    assert "ssh -t" in attempt(words=["touch", str(home / "made")])
    attempt("-s", words=["sftp"])
    assert "prohibited" in attempt("-W", f"127.0.0.1:{server.port}")
    assert not (home / "made").exists()


def test_an_invitation_names_a_faction_that_stays_in_the_seat(start, cli, home):
    start("maria")
    (home / "key.pub").write_bytes(f'\ufeff{KEY} x",command="sh\r\n'.encode())
    line = cli("invite 'game 1' saxony key.pub").out
    assert line.startswith('restrict,pty,command="')
    assert line.endswith(f"open --seat prussia -- 'game 1'\" {KEY} play-tracker:prussia\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("-----BEGIN OPENSSH PRIVATE KEY-----", "private key"),
        (f"{KEY}\n{KEY}", "one OpenSSH public key"),
        (f'command="sh" {KEY}', "not an OpenSSH public key"),
        (KEY.replace("ssh-ed25519", "ssh-rsa"), "not an OpenSSH public key"),
        ("", "not an OpenSSH public key"),
    ],
)
def test_what_is_not_one_public_key_is_refused(start, cli, home, text, message):
    start("maria")
    (home / "key.pub").write_text(text)
    ran = cli("invite 'game 1' france key.pub")
    assert (ran.status, ran.out, message in ran.err) == (2, "", True)
