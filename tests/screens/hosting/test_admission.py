"""Codes, peers and limits, with no connection made."""

import asyncio
import re
import stat

import pytest

pytest.importorskip("termios", reason="Windows cannot host")

from screens.hosting import network
from screens.hosting import table as table_module
from screens.hosting.table import HostedTable, WrongCode
from tracker.campaigns import seat_codes
from tracker.campaigns.seat_codes import WATCHERS, hosting, is_code
from tracker.errors import Refusal

NEAR = "192.168.1.7"
FAR = "203.0.113.9"


def codes_of(campaigns, name):
    with hosting(campaigns.open(name)) as codes:
        return {seat.id: seat.code for seat in codes.seats()}


@pytest.fixture
def game(start):
    return start("maria")


@pytest.fixture
def table(game, campaigns):
    with hosting(campaigns.open("game 1")) as codes:
        yield HostedTable(codes, "127.0.0.1")


@pytest.fixture
def clock(monkeypatch):
    """The table's time, which passes only when it sleeps."""
    now = [0.0]
    yield_turn = asyncio.sleep

    async def sleep(seconds):
        until = now[0] + seconds
        await yield_turn(0)
        now[0] = max(now[0], until)

    monkeypatch.setattr(table_module, "monotonic", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    return now


def code_for(table, user):
    return table.codes.named(user).code


def test_a_code_has_fifty_bits_and_no_look_alikes():
    made = {seat_codes.make_code() for _ in range(200)}
    assert len(made) == 200
    assert all(re.fullmatch(r"\w{4}-\w{4}-\w{2}", code) for code in made)
    letters = set("".join(made)) - {"-"}
    assert len(letters) ** 10 == 2**50
    assert letters.isdisjoint("OIL")


@pytest.mark.parametrize(
    "typed", ["k0qm-1xhd-94", "K0QM1XHD94", " koqm lxhd 94\n", "KOQM–IXHD–94", "Ｋ0QM-1XHD-94"]
)
def test_a_code_is_taken_as_people_type_it(typed):
    assert is_code(typed, "K0QM-1XHD-94")


@pytest.mark.parametrize(
    "typed", ["", "K0QM-1XHD-9", "K0QM-1XHD-944", "李\udcff", "K" * 10**6], ids=len
)
def test_nothing_else_is_that_code(typed):
    assert not is_code(typed, "K0QM-1XHD-94")


def test_codes_follow_a_rename_but_no_copy_and_go_with_the_campaign(game, campaigns):
    first = codes_of(campaigns, "game 1")
    assert len(set(first.values())) == 4
    campaigns.rename("game 1", "Friday")
    assert codes_of(campaigns, "Friday") == first
    campaigns.copy("Friday", "game 1")
    assert set(codes_of(campaigns, "game 1").values()).isdisjoint(first.values())
    campaigns.delete("Friday")
    campaigns.undelete(campaigns.binned()[0], "Friday")
    assert set(codes_of(campaigns, "Friday").values()).isdisjoint(first.values())


def test_a_code_is_in_one_file_which_only_its_owner_reads(table, game, cli, home):
    game.do("next turn")
    game.campaign.close()
    for kind in ("json", "html", "csv"):
        assert cli(f"export 'game 1' out.{kind} --reveal").status == 0
    code = code_for(table, "prussia").encode()
    [holder] = [path for path in home.rglob("*") if path.is_file() and code in path.read_bytes()]
    assert stat.S_IMODE(holder.stat().st_mode) == 0o600
    assert code.decode() not in repr(table.seats)


def test_a_code_opens_its_own_seat_only(table, clock):
    code = code_for(table, "prussia")
    for user in ("prussia", "Saxony", "frederick", None):
        assert asyncio.run(table.admit(NEAR, user, code)).id == "frederick"
    for user in ("austria", "watch", "root", ""):
        with pytest.raises(WrongCode):
            asyncio.run(table.admit(NEAR, user, code))
    assert asyncio.run(table.admit(NEAR, "watch", code_for(table, "watch"))).id == WATCHERS


def test_a_faction_that_changes_seats_is_looked_up_afresh(table, game, clock):
    assert table.codes.named("saxony").id == "frederick"
    game.do("saxony-side side=austrian")
    seat = game.table.seat("saxony")
    assert seat == game.table.seat("austria")
    assert asyncio.run(table.admit(NEAR, "saxony", code_for(table, "austria"))).id == seat
    assert "saxony" in next(each for each in table.seats if each.id == seat).factions


def test_a_new_code_voids_the_old_one_even_after_it_was_taken(table, clock):
    old = code_for(table, "prussia")
    seat = asyncio.run(table.admit(NEAR, None, old))
    table.new_code(seat.id)
    with pytest.raises(WrongCode):
        asyncio.run(table.admit(NEAR, None, old))
    with pytest.raises(WrongCode, match="new code"):
        asyncio.run(table.join(seat, (80, 24)))


PRIVATE = """127.0.0.1 127.255.0.1 ::1 10.0.0.0 10.255.255.255 172.16.0.0 172.31.255.255 192.168.0.1
100.64.0.0 100.127.255.255 169.254.1.1 fe80::1%eth0 fc00::1 fdff::1 ::ffff:192.168.1.7"""
NOT_PRIVATE = """9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 192.169.0.0 100.63.255.255
100.128.0.0 0.0.0.0 192.0.2.1 198.18.0.1 240.0.0.1 :: 2001:db8::1 fec0::1 fe00::1
::ffff:203.0.113.9 2002:c0a8:107::1 localhost"""


def test_the_private_ranges_are_exact():
    assert [each for each in PRIVATE.split() if not network.is_private(each)] == []
    assert [each for each in NOT_PRIVATE.split() if network.is_private(each)] == []


def test_public_opens_ssh_to_other_peers_but_never_the_browser(table):
    code = code_for(table, "prussia")
    with pytest.raises(Refusal, match="own network"):
        asyncio.run(table.admit(FAR, "prussia", code))
    table.public = True
    assert asyncio.run(table.admit(FAR, "prussia", code)).id == "frederick"
    with pytest.raises(Refusal, match="own network"):
        asyncio.run(table.admit(FAR, None, code))


def test_wrong_codes_wait_in_turn_and_hold_up_no_other_peer(table, clock):
    async def play():
        peers = [NEAR, f"::ffff:{NEAR}"] * 10
        wrong = [asyncio.create_task(table.admit(peer, "prussia", "x")) for peer in peers]
        await asyncio.sleep(0)
        await table.admit("192.168.1.8", "prussia", code_for(table, "prussia"))
        assert not any(task.done() for task in wrong[1:16])
        return await asyncio.gather(*wrong, return_exceptions=True)

    answers = asyncio.run(play())
    assert [type(each) for each in answers] == [WrongCode] * 16 + [Refusal] * 4
    assert clock[0] == 1 + 1 + 2 + 13 * 4


def test_hanging_up_on_a_wrong_code_saves_no_time(table, clock):
    async def play():
        wrong = asyncio.create_task(table.admit(NEAR, "prussia", "x"))
        for _ in range(2):
            await asyncio.sleep(0)
        wrong.cancel()
        assert clock[0] == 0
        await table.admit(NEAR, "prussia", code_for(table, "prussia"))

    asyncio.run(play())
    assert clock[0] == 1


def test_one_peer_on_the_internet_cannot_pass_for_many():
    assert network.peer_key("2001:db8::1") == network.peer_key("2001:db8::ffff:2")
    assert network.peer_key("fd00::1") != network.peer_key("fd00::2")


def test_a_full_table_still_has_room_in_an_empty_seat(table, monkeypatch):
    async def stay(guest, *_):
        await guest._is_closing.wait()

    async def play():
        first, second, third, _ = table.seats
        for _ in range(12):
            await table.join(first, (80, 24))
        with pytest.raises(Refusal, match="limit of 12"):
            await table.join(first, (80, 24))
        for seat in [*[second] * 12, third]:
            await table.join(seat, (80, 24))
        with pytest.raises(Refusal, match="limit of 24"):
            await table.join(third, (80, 24))
        await table.close()

    monkeypatch.setattr(table_module.Guest, "run", stay)
    asyncio.run(play())
    assert not table.guests


@pytest.mark.parametrize(
    ("found", "listen", "public", "address", "advice"),
    [
        ({"docker0": "172.17.0.1", "vpn": "100.64.0.2", "wlan0": NEAR}, "0.0.0.0", False, NEAR, ""),
        ({"docker0": "172.17.0.1", "eth0": FAR}, "0.0.0.0", False, "127.0.0.1", "no private"),
        ({"eth0": FAR, "eth1": NEAR}, "0.0.0.0", True, FAR, ""),
        ({}, "0.0.0.0", False, "127.0.0.1", "Wi-Fi"),
        ({}, FAR, False, FAR, "--public"),
    ],
)
def test_friends_are_given_an_address_or_the_host_is_told_what_to_do(
    monkeypatch, found, listen, public, address, advice
):
    monkeypatch.setattr(network, "interfaces", lambda: {"lo": "127.0.0.1", **found})
    given, told = network.address_to_give(listen, public)
    assert given == address
    assert advice in told
    assert bool(told) == bool(advice)


def test_this_machines_interfaces_are_found():
    assert "127.0.0.1" in network.interfaces().values()


def test_a_faction_that_changes_seat_is_opened_by_its_new_seats_code(start, campaigns):
    """When France quits, Pompadour takes over the Imperial Army (Friedrich, rule 11)."""
    game = start("friedrich", "goto 6 clock", "fate card=India", "goto 7 clock")
    with hosting(campaigns.open("game 1")) as codes:
        code = {seat.id: seat.code for seat in codes.seats()}
        assert codes.opened_by("imperial", code["maria-theresa"]).id == "maria-theresa"
        game.do("fate card=America")
        codes.seats()
        assert codes.opened_by("imperial", code["maria-theresa"]) is None
        assert codes.opened_by("imperial", code["pompadour"]).id == "pompadour"
        assert codes.opened_by("france", code["pompadour"]).id == "pompadour"
