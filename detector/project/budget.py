"""A limit on the work of expanding macros, which can call themselves without end, or double their input each time."""

from collections.abc import Iterator
from contextlib import contextmanager


class TooLargeError(Exception):
    """The expansion is given up."""


class Budget:
    def __init__(self, steps: int) -> None:
        self._steps = steps

    def spend(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise TooLargeError

    @contextmanager
    def share(self, most: int) -> Iterator["Budget"]:
        """For one piece of the work, so that it cannot use up the whole. What it leaves is kept."""
        granted = min(most, self._steps)
        share = Budget(granted)
        try:
            yield share
        finally:
            self._steps -= granted - max(share._steps, 0)
