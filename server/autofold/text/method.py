"""A method as plain data, whatever its language."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class ApiCall(NamedTuple):
    """One step of an API sequence, such as `BufferedReader.read`."""

    receiver: str  # A simple type name; empty when the file does not tell.
    name: str  # `new` for a constructor.

    def __str__(self) -> str:
        return f"{self.receiver}.{self.name}" if self.receiver else self.name


@dataclass(frozen=True, slots=True)
class Method:
    """A method or constructor that has a body.

    Methods with the same code are equal wherever they stand and whatever their doc comment says,
    so one can key a cache of descriptions. Lines are 0-based.
    """

    name: str
    class_name: str
    return_type: str  # Empty for a constructor.
    parameters: str
    body: str
    api_calls: tuple[ApiCall, ...]
    doc: str = field(default="", compare=False)  # The first sentence of its doc comment.
    name_line: int = field(default=0, compare=False)
    body_lines: tuple[int, int] = field(default=(0, 0), compare=False)  # Both inclusive.
    body_bytes: tuple[int, int] = field(default=(0, 0), compare=False)

    @property
    def is_constructor(self) -> bool:
        return not self.return_type


@dataclass(frozen=True, slots=True)
class Description:
    text: str  # Such as "Reads the header from the given stream": never empty, and with no full stop.
    shown: bool  # False if it is too unsure or too obvious.


@dataclass(frozen=True, slots=True)
class DescribedMethod:
    line: int  # Of the name, from 1.
    name: str
    text: str
    source: Literal["javadoc", "doc", "borrowed", "model"]
    shown: bool
    lender: str = ""  # Of a borrowed sentence.
