from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detector.compare import compare, compare_files, match, sentence
from detector.languages.fingerprint import fingerprint
from detector.report import STATUSES, Location, Stop, TestRow


def suite(name, tests, *, module="core", framework="junit4", status="active", base=None):
    """`suite("shop.CartTest>Empty", "adds=1 sums")`: a digit or word after `=` stands for a body."""
    names = tuple(name.split(">"))
    path = f"{module}/src/test/{names[0].replace('.', '/')}.java"
    parts = [test.partition("=") for test in tests.split()]
    return [
        TestRow(path, names, test, framework, status, False, Location(base or path, line), bool(base), fingerprint=body)
        for line, (test, _, body) in enumerate(parts, 1)
    ]


def kinds(old, new):
    return dict(Counter(change.kind for change in compare(old, new)))


CART, BASKET, ORDER = "shop.CartTest", "shop.BasketTest", "shop.OrderTest"
LONG = "addsOneItem={} sumsAllItems={} dropsLastItem={}"

SEEN_THROUGH = {
    "edited body": (suite(CART, "a=1"), suite(CART, "a=2"), {}),
    "swapped base": (suite(CART, "a=1", base="Old.java"), suite(CART, "a=2", base="New.java"), {}),
    "pulled up": (suite(CART, "a=1"), suite(CART, "a=1", base="Base.java"), {}),
    "other module": (suite(CART, "a=1"), suite(CART, "a=2", module="web"), {"moved": 1}),
    "other package": (suite(CART, "a"), suite("store.CartTest", "a"), {"moved": 1}),
    "other package, edited": (suite(CART, "a=1 b=2"), suite("store.CartTest", "a=3 b=4"), {"moved": 2}),
    "package vouches for its class": (
        suite(CART, "a=1") + suite(ORDER, "b=2"),
        suite("store.CartTest", "a=1") + suite("store.OrderTest", "b=3"),
        {"moved": 2},
    ),
    "class affix": (suite("shop.TestCart", "a=1"), suite(CART, "a=2"), {"moved": 1}),
    "renamed class": (suite(CART, "a=1 b=2 c"), suite(BASKET, "a=1 b=9 c"), {"moved": 3}),
    "renamed class of slight tests": (suite(CART, "a b"), suite(BASKET, "a b"), {"moved": 2}),
    "renamed with its subject": (suite(CART, "a=1 b=2 c=3"), suite("shop.BigCartTest", "a=4 b=5 c=6"), {"moved": 3}),
    "reworded subclass that writes no test": (
        suite(CART, "a=1 b=2 c=3", base="B") + suite(ORDER, "a=1 b=2 c=3", base="B"),
        suite("shop.BigCartTest", "a=1 b=2 c=3", base="B") + suite(ORDER, "a=1 b=2 c=3", base="B"),
        {"moved": 3},
    ),
    "other package, one edited test": (
        suite(CART, "addsOneItem=1"),
        suite("store.CartTest", "addsOneItem=2"),
        {"moved": 1},
    ),
    "renamed subclass": (
        suite(CART, "a=1 b=2", base="B") + suite(CART, "c=3") + suite(ORDER, "a=1 b=2", base="B"),
        suite(BASKET, "a=1 b=2", base="B") + suite(BASKET, "c=3") + suite(ORDER, "a=1 b=2", base="B"),
        {"moved": 3},
    ),
    "dropped prefix": (suite(CART, "testAdds=1 testsums"), suite(CART, "adds=2 sums"), {"renamed": 2}),
    "prefix of overloads": (suite(CART, "testA=1 testA=2"), suite(CART, "a=3 a=4"), {"renamed": 2}),
    "same body": (suite(CART, "a=1"), suite(CART, "b=1"), {"renamed": 1}),
    "renamed in a base": (
        suite(CART, "a=1", base="B") + suite(ORDER, "a=1", base="B"),
        suite(CART, "b=1", base="B") + suite(ORDER, "b=1", base="B"),
        {"renamed": 2},
    ),
    "into a nested class": (suite(CART, "a=1 b"), suite(CART, "b") + suite(f"{CART}>Empty", "a=2"), {"moved": 1}),
    "renamed nested class": (suite(f"{CART}>Empty", "a b"), suite(f"{CART}>New", "a b"), {"moved": 2}),
    "to another class": (
        suite(CART, "a=1 b") + suite(ORDER, "c"),
        suite(CART, "b") + suite(ORDER, "c d=1"),
        {"moved": 1, "renamed": 1},
    ),
    "all at once": (
        suite(CART, "testA=1 testB=2 c=3", framework="junit3"),
        suite("store.BasketTest", "a=1 b=9 d=3", module="web", framework="junit5"),
        {"moved": 3, "renamed": 3, "migrated": 3},
    ),
    "split": (
        suite(CART, "a=1 b=2 c=3 d=4 e=5 f"),
        suite(BASKET, "a=1 b=2 c=9") + suite(ORDER, "d=4 e=5 f"),
        {"moved": 6},
    ),
    "split and edited": (
        suite(CART, LONG.format(1, 2, 3) + " a"),
        suite(CART, "a") + suite(ORDER, LONG.format(4, 5, 6)),
        {"moved": 3},
    ),
    "copied": (suite(CART, "a=1 b=2"), suite(CART, "a=1 b=2") + suite(BASKET, "a=1 b=2"), {"added": 2}),
    "one overload goes": (suite(CART, "a=1 a=2"), suite(CART, "a=2"), {"removed": 1}),
    "one overload is renamed": (suite(CART, "a=1 a=2"), suite(CART, "a=9 b=1"), {"renamed": 1}),
    "one of two modules goes": (
        suite(CART, "a=1") + suite(CART, "a=1", module="web"),
        suite(CART, "a=1"),
        {"removed": 1},
    ),
}

KEPT_APART = {
    "equal name": (suite(CART, "works=1"), suite(ORDER, "works=2")),
    "equal name and slight body": (suite(CART, "works"), suite(ORDER, "works")),
    "equal common names": (suite(CART, "create=1 read=2 delete=3"), suite(ORDER, "create=4 read=5 delete=6")),
    "equal class name": (suite(CART, "works=1"), suite("billing.CartTest", "works=2", module="web")),
    "slight bodies": (suite(CART, "a"), suite(CART, "b")),
    "placeholders": tuple(suite(CART, f"{name}={fingerprint(b'{ assertTrue(true); }')}") for name in "ab"),
    "duplicated bodies": (suite(CART, "a=1 b=1"), suite(CART, "c=1 d=1")),
    "sibling groups": (suite(f"{CART}>Empty", "works=1"), suite(f"{CART}>Full", "works=2")),
    "two equal successors": (suite(CART, "a=1 b=2"), suite(BASKET, "a=1 b=2") + suite(ORDER, "a=1 b=2")),
    "punctuation": (suite(CART, "a+b=1"), suite(CART, "a-b=2")),
    "far-off body": (suite(CART, "adds=1"), suite("billing.TaxTest", "rounds=1")),
}


@pytest.mark.parametrize(("old", "new", "expected"), SEEN_THROUGH.values(), ids=SEEN_THROUGH)
def test_a_change_that_loses_nothing_is_seen_through(old, new, expected):
    assert kinds(old, new) == expected


@pytest.mark.parametrize(("old", "new"), KEPT_APART.values(), ids=KEPT_APART)
def test_different_tests_are_a_removal_and_an_addition(old, new):
    assert kinds(old, new) == {"removed": len(old), "added": len(new)}


def test_a_new_subclass_does_not_stand_in_for_a_deleted_sibling():
    stays = suite(CART, "a=1 b=2", base="B")
    old, new = (stays + suite(name, "a=1 b=2", base="B") for name in (BASKET, ORDER))
    assert kinds(old, new) == {"removed": 2, "added": 2}


def test_a_class_that_many_modules_have_moves_within_each():
    old, new = (
        [row for number in range(30) for row in suite(name, "a=1 b", module=f"m{number}")]
        for name in (CART, "store.CartTest")
    )
    pairs = match(old, new).pairs
    assert len(pairs) == 60
    assert all(before.path.split("/")[0] == after.path.split("/")[0] for before, after in pairs)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("active", "skipped", ["skipped"]),
        ("xfail", "todo", ["skipped"]),
        ("skipped", "focused", ["unskipped"]),
        ("skipped", "todo", []),
        ("active", "xfail", []),
        ("skipped", "unreachable", ["unreachable"]),
        ("unreachable", "active", ["revived"]),
        ("unreachable", "skipped", ["skipped", "revived"]),
    ],
)
def test_each_change_of_status_has_its_kinds(before, after, expected):
    assert list(kinds(suite(CART, "a", status=before), suite(CART, "a", status=after))) == expected


def test_a_skip_that_a_finding_hid_is_not_new():
    [hidden] = suite(CART, "a", status="unreachable")
    hidden.stopped_by = Stop("pom.xml", 1, "", "skipped", "")
    assert kinds([hidden], suite(CART, "a", status="skipped")) == {"revived": 1}


def test_the_sentence_ends_on_the_losses():
    old = suite(CART, "a b c")
    migrated = suite(CART, "a b", framework="junit5") + suite(CART, "c", status="skipped")
    assert sentence(compare(old, migrated)) == "2 migrated, 1 newly skipped, none lost."
    assert sentence(compare(old, old)) == "No changes, none lost."
    assert sentence(compare(old, [])) == "3 lost (removed)."
    stopped = suite(CART, "a z", status="unreachable")
    assert sentence(compare(old, stopped)) == "1 added (1 never run), 3 lost (2 removed, 1 no longer run)."


reports = st.lists(
    st.builds(
        suite,
        st.sampled_from([CART, BASKET, "store.CartTest", "shop.BigCartTest", f"{CART}>Empty", f"{BASKET}>Empty"]),
        st.lists(
            st.builds(
                "{}={}".format,
                st.sampled_from(["a", "testA", "b", "c", "addsOneItem", "sumsAllItems", "dropsLastItem"]),
                st.sampled_from(["", *"123456"]),
            ),
            max_size=5,
        ).map(" ".join),
        module=st.sampled_from(["core", "web"]),
        framework=st.sampled_from(["junit4", "junit5"]),
        status=st.sampled_from(STATUSES),
        base=st.sampled_from([None, None, "Base.java"]),
    ),
    max_size=5,
).map(lambda suites: [row for rows in suites for row in rows])
thoroughly = settings(max_examples=200, deadline=None)


@thoroughly
@given(reports)
def test_a_report_equals_itself(rows):
    assert compare(rows, rows[::-1]) == []


@thoroughly
@given(reports, reports)
def test_every_row_is_accounted_for_once(old, new):
    pairs, removed, added = match(old, new)
    assert sorted(map(id, [*removed, *(before for before, _ in pairs)])) == sorted(map(id, old))
    assert sorted(map(id, [*added, *(after for _, after in pairs)])) == sorted(map(id, new))


@thoroughly
@given(reports, reports)
def test_both_directions_find_the_same_pairs(old, new):
    forth = {(id(before), id(after)) for before, after in match(old, new).pairs}
    assert forth == {(id(after), id(before)) for before, after in match(new, old).pairs}


@thoroughly
@given(reports, reports, st.randoms())
def test_the_order_of_rows_does_not_matter(old, new, random):
    assert compare(old, new) == compare(random.sample(old, len(old)), random.sample(new, len(new)))


@thoroughly
@given(reports, reports, st.randoms())
def test_file_by_file_in_any_order_gives_the_same_rows(old, new, random):
    paths = sorted({row.path for row in old + new})
    random.shuffle(paths)
    files = ([[row for row in side if row.path == path] for side in (old, new)] for path in paths)
    assert list(compare_files(files, [])) == compare(old, new)


def in_one_file(*groups):
    """Each group as (title or None, tests)."""
    rows = [row for title, tests in groups for row in suite(title or "-", tests)]
    for row in rows:
        row.path, row.suite = "cart.test.js", tuple(name for name in row.suite if name != "-")
    return rows


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ([("TestCart", "adds=1")], [(None, "adds=2")], {"moved": 1}),
        ([("cart", "adds=1")], [("the basket", "adds=2")], {"moved": 1}),
        ([("cart", "adds=1 a"), ("till", "b")], [("cart", "a"), ("till", "adds=2 b")], {"removed": 1, "added": 1}),
        ([("bank", "adds=1"), ("till", "adds=2")], [(None, "adds=3")], {"removed": 2, "added": 1}),
    ],
)
def test_a_file_vouches_for_a_name_that_it_has_once(old, new, changes):
    assert kinds(in_one_file(*old), in_one_file(*new)) == changes


def test_a_class_named_like_its_file_is_that_file():
    old, new = in_one_file(("TestCart", "adds=1 sums=2")), in_one_file((None, "adds=3 sums=4"))
    for row in new:
        row.path = "tests/test_cart.py"
    assert kinds(old, new) == {"moved": 2}
