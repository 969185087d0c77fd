"""A text in the one form that every later stage reads."""

from typing import NamedTuple, Self

import numpy as np

from autofold.errors import AutofoldError
from autofold.text.arrays import Ints

MAX_BYTES = 5_000_000

Span = tuple[int, int]
"""A start and an end, as byte offsets."""


class Source(NamedTuple):
    """UTF-8 with LF line ends and no byte-order mark. Positions are byte offsets, and lines count from 0."""

    data: bytes
    line_starts: Ints
    """Where each line starts, and then where one more would."""

    @classmethod
    def from_text(cls, text: str) -> Self:
        data = text.removeprefix("\ufeff").encode(errors="replace")
        check_size(len(data))
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if data and not data.endswith(b"\n"):
            data += b"\n"
        line_ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
        return cls(data, np.concatenate(([0], line_ends + 1)))

    @property
    def line_count(self) -> int:
        return len(self.line_starts) - 1

    def lines_at(self, positions: Ints) -> Ints:
        return self.line_starts.searchsorted(positions, "right") - 1

    def line_at(self, position: int) -> int:
        return int(self.line_starts.searchsorted(position, "right")) - 1

    def text(self, start: int = 0, end: int | None = None) -> str:
        return self.data[start:end].decode(errors="replace")

    def line(self, number: int) -> str:
        return self.text(self.line_starts[number], self.line_starts[number + 1] - 1)


def check_size(byte_count: int) -> None:
    if byte_count > MAX_BYTES:
        raise AutofoldError(f"larger than the limit of {MAX_BYTES // 1_000_000} MB for one file")
