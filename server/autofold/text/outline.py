"""A file's types and functions, as far as one can lend its documentation to another."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32


class Extent(NamedTuple):
    """A function's text, from its name on."""

    start: int
    end: int
    checksum: int

    def holds_in(self, data: bytes) -> bool:
        return crc32(data[self.start : self.end]) == self.checksum


class Receiver(IntEnum):
    NONE = 0
    SELF = 1
    BASE = 2


class Work(IntEnum):
    """How much a body does."""

    NONE = 0
    """There is none, or it is empty, or it refuses."""
    CONSTANT = 1
    """It returns one, or what it was given."""
    ONE_LINE = 2
    """And that does not call on a base."""
    MORE = 3


class Handover(NamedTuple):
    """A body that is one call, with the function's own parameters in their order."""

    receiver: Receiver
    callee: str
    """With no receiver, it may have dots."""
    returns: bool


class Routine(NamedTuple):
    owner: str
    """Its type, with those around it, such as `Map.Entry`. Empty for a function."""
    name: str
    parameters: tuple[str, ...]
    """Their types, where the language tells functions apart by them."""
    results: tuple[str, ...]
    doc: str
    """The first sentence."""
    is_public: bool
    is_virtual: bool
    is_marked_override: bool
    work: Work
    extent: Extent
    handover: Handover | None


class TypeOutline(NamedTuple):
    bases: list[str]
    is_interface: bool


class Outline(NamedTuple):
    types: dict[str, TypeOutline]
    routines: list[Routine]


class Loan(NamedTuple):
    """Another function's sentence, for one that has none."""

    extent: Extent
    name: str
    lender: str
    """Such as `Reader.read`."""
    sentence: str
    is_handover: bool


Loans = Mapping[int, Loan]
"""By where the borrower's name starts."""
