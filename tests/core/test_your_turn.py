"""Scripts that act for a seat, and wait for its turn."""


def test_a_command_for_a_seat_has_its_signature_and_no_more_than_its_rights(cli):
    cli("new maria g")
    assert cli("do g --seat saxony", "prussia friedrich =7").status == 0
    assert cli("do g", "austria karl =6", "--seat", "prussia").status == 2
    assert cli("do g --seat nobody next").status == 2
    assert cli("do g next").status == 0
    assert [each["seat"] for each in cli("log g --json").json] == ["frederick", None]
