"""Line numbers for a reader that asks for few of them, mostly in the order of the text."""

from typing import AnyStr, Generic


class LineCounter(Generic[AnyStr]):
    def __init__(self, text: AnyStr, line_end: AnyStr, first_line: int = 1) -> None:
        self._text: AnyStr = text
        self._line_end: AnyStr = line_end
        self._offset, self._line = 0, first_line

    def line_at(self, offset: int) -> int:
        """Counts from the offset that was asked for last."""
        if offset >= self._offset:
            self._line += self._text.count(self._line_end, self._offset, offset)
        else:
            self._line -= self._text.count(self._line_end, offset, self._offset)
        self._offset = offset
        return self._line
