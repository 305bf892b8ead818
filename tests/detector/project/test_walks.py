from detector.project.walks import lineage_of, reachable

CYCLE = {"a": "b", "b": "c", "c": "b"}


def test_a_cycle_ends_both_walks():
    assert reachable(["a"], lambda node: [CYCLE[node]]) == {"a", "b", "c"}
    assert lineage_of("a", CYCLE.get, 10) == ["a", "b", "c"]


def test_a_lineage_is_cut_at_its_limit():
    assert lineage_of(0, lambda node: node + 1, 3) == [0, 1, 2]
