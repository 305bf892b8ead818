from detector.languages.line_counter import LineCounter


def test_offsets_may_come_in_any_order():
    counter = LineCounter("a\nb\n\nc", "\n")
    assert [counter.line_at(offset) for offset in (5, 0, 2, 1, 4, 5)] == [4, 1, 2, 1, 3, 4]
