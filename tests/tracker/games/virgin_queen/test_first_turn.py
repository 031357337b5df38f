"""A first turn, played by keys. The expected values are model-labelled, from the rules."""

from tests.support.driving import play_by_keys
from tracker.games.virgin_queen.royals import roster

KEYS = [
    # A new campaign for six, past its set-up checklist.
    "nv" + "<enter>" * 12 + "<escape>",
    # The card draw. The deal stays in view.
    "N",
    # Philip II is betrothed to Elisabeth de Valois, with their odds. Key m does this at any time.
    "<enter>ph<enter>v<enter>",
    # Diplomacy ends, and the Holy Roman picks a balanced preference.
    "N<enter>b<enter><space>",
    # A field battle: 4 Ottoman infantry and a leader rated 1, against 2.
    "bf4l1<enter>2<enter>",
    # Each side's dice. The Ottoman wins by 2 hits to 1.
    "15162<enter>642<enter>",
    # The Ottoman and Spain play their Home cards.
    "hh",
    # England's captain, rated 2, raids an undefended zone of 2 settlements.
    "bw2<enter><enter>2<enter>",
    # He scores a hit, which is paid as 1 VP.
    "1451<enter>v<enter>",
    # England, France and the Holy Roman play their Home cards.
    "hhh",
    # The Protestant's sermon converts 3 spaces, which moves three scores.
    "k45623<enter><enter>",
    # Its Home card, the Ottoman's second, and an ordinary card for Spain.
    "hhp",
    # All pass, and winter goes by.
    "<space><space><space><space><space><space>N",
    # The wedding gives 2 VP to each power, and France 1 for a Valois.
    "<enter>46<enter><space>",
    # England scores 1 for the Virgin Queen.
    "<enter><enter><space>",
    # The men roll for their age.
    "<enter>5263<enter>N",
    # Nobody was sponsored. France scores Paris, and turn 2 begins.
    "N<enter><enter><enter>N",
]


def test_a_first_turn_by_keys():
    table = play_by_keys(KEYS)
    assert (table.turn, table.step.id, table.owed()) == (2, "draw.personages", {})
    assert table.count("protestant", "spaces") == 18 + 3
    assert table.value("holy-roman", "preference") == "balanced"
    assert {power: table.count(power, "vp") for power in table.factions} == {
        "ottoman": 11,
        "spain": 17 - 1 + 2,  # the Protestant track, and the wedding
        "england": 6 + 1 + 1 + 1,  # the track, piracy and the Virgin Queen
        "france": 9 + 2 + 1 + 1,  # the wedding, its Valois and Paris
        "holy-roman": 8,
        "protestant": 1 + 1,
    }
    # They were rated 2, 2, 2 and 1, and rolled 5, 2, 6 and 3.
    men = ("carlos", "charles-ii", "william", "arran")
    assert [roster.rating(table, man) for man in men] == [2, 1, 2, 0]
