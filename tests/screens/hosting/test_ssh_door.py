"""The SSH door, through the real `ssh` client on loopback."""

from tests.support.hosting import Host


def test_a_friend_joins_with_a_code_and_plays(start, campaigns):
    start("maria")
    with Host() as host, host.join("prussia") as guest:
        guest.send(":note Tea at nine\r")
        guest.expect("Tea at nine")
        guest.until(lambda: campaigns.open("game 1").length == 1)
        guest.send("q")
        assert guest.ended() == 0
        assert guest.is_restored
    assert campaigns.open("game 1").ledger.entry(1).seat == host.seat("prussia")["id"]
