"""What a body does, in terms that fit any language. Its text is left in the source, as spans."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from autofold.text.source import Span


class Use(IntEnum):
    """What an effect is to the code around it."""

    STATE = 0
    """It changes something that outlives the body."""
    STEP = auto()
    """A call that is made for its own sake."""
    SETTING = auto()
    """A setter, or a change to one of the body's own variables."""
    RESULT = auto()
    """A call whose result is kept, tested or handed back."""
    OPERAND = auto()
    CHECK = auto()


class Frame(NamedTuple):
    """An outermost loop or choice in the body."""

    keyword: str
    """`for`, `while`, `if`, `else`, `switch` or `catch`."""
    subject: Span | None
    statement: int
    """Where it starts. An `else` shares this with its `if`."""
    start: int
    """Of what it governs."""


class Effect(NamedTuple):
    verb: str
    """Such as `calls`, `creates` or `sets`."""
    label: str
    """The shortest way to tell it, such as `out.write`."""
    use: Use
    start: int
    end: int
    """Of the code that tells it in full, such as `out.write(header)`."""
    name: Span
    frame: Frame | None


class Exit(NamedTuple):
    keyword: str
    """`return`, `throw`, `break`, `continue`, `goto`, or `fail` for a test."""
    start: int
    value: Span | None
    is_certain: bool
    condition: Span | None
    """Where one condition is the whole truth about it."""


@dataclass(slots=True)
class Facts:
    """Lists are in text order. Logging, getters and what nested declarations do are left out."""

    effects: list[Effect] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    assertions: list[Span] = field(default_factory=list)
    expected: Span | None = None
    """The exception without which a test fails."""
    stored: list[str] = field(default_factory=list)
    """The parameters that are copied to fields of the same name."""
    declared: set[bytes] = field(default_factory=set)
    builds_text: bool = False
    passes_errors: bool = False
    """It has routine guards that only hand an error to the caller."""
