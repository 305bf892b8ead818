from dashboard.scans.in_step import InStep


def test_keys_that_either_side_lacks_are_passed_over():
    words = InStep(["ant", "ape", "bee", "dog", "doe", "eel"], lambda word: word[0])
    assert [list(words.of(letter)) for letter in "acdfg"] == [["ant", "ape"], [], ["dog", "doe"], [], []]


def test_nothing_is_read_before_it_is_needed():
    rows = iter([1, 2])
    InStep(rows, int).of(1)
    assert list(rows) == [1, 2]
