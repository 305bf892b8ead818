from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detector.spill import Shelf, in_groups, in_order


@given(st.lists(st.tuples(st.text("aB\0é\uffff😀", max_size=2), st.integers(-2, 2))), st.booleans())
def test_the_order_is_that_of_python_ties_included(keys, descending):
    expected = sorted(range(len(keys)), key=keys.__getitem__, reverse=descending)
    assert list(in_order(((key, at) for at, key in enumerate(keys)), int, descending=descending)) == expected


def test_keys_that_only_look_alike_are_other_groups():
    keyed = [(("a", "b"), 1), ("ab", 2), (("ab",), 3), (("a", "b"), 4), ("1", 5), (1, 6)]
    assert sorted(map(list, in_groups(keyed, int))) == [[1, 4], [2], [3], [5], [6]]


def test_a_shelf_is_a_dictionary():
    with closing(Shelf(tuple[int, str])) as shelf:
        shelf["a", 1], shelf["b"], shelf["a", 1] = (1, "first"), (2, "other"), (3, "last")
        assert (shelf["a", 1], shelf.get("a"), "b" in shelf, "c" in shelf) == ((3, "last"), None, True, False)
        assert (shelf.pop("b"), list(shelf.values())) == ((2, "other"), [(3, "last")])
        with pytest.raises(KeyError):
            shelf.pop("b")
