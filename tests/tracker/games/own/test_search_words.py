from tracker.catalog import game_catalog
from tracker.views.search import Index

WORDS = """
[search.tracks]
gold = ["money"]

[[search.notes]]
name = "Roads"
words = ["highway"]
text = "The board keeps them."
"""


def test_a_game_file_has_search_words_of_its_own(mine):
    index = Index(mine(WORDS).table)
    assert index.find("money")[0].name == "Gold"
    assert index.find("highways")[0].text == "The board keeps them."


def test_a_word_for_a_track_that_is_not_there_is_a_mistake(put, small):
    path = put(small(WORDS.replace("gold =", "silver =")))
    (fault,) = game_catalog.check(str(path)).faults
    assert 'there is no track "silver"' in fault
