"""What a body does, statement by statement, in terms that fit any language. Text stays in the source, as spans."""

from enum import IntEnum, auto
from typing import NamedTuple

from autofold.text.source import Span


class Act(IntEnum):
    CHANGE = 0
    """It assigns to something that outlives the body."""
    CALL = auto()
    """A call that is made for its own sake."""
    SETTING = auto()
    """A setter, or a change inside one of the body's own variables."""
    RESULT = auto()
    """It keeps the result of a call in a variable."""
    VALUE = auto()
    """It keeps any other value in a variable, takes a lock, or defers a call."""
    DEFINITION = auto()
    STORE = auto()
    """It copies a parameter to a field of the same name."""
    ASSERTION = auto()
    ROUTINE = auto()
    """Logging, tidying up, checking arguments, or passing an error on."""
    EXIT = auto()


class Guard(NamedTuple):
    """The innermost choice that a step depends on."""

    keyword: str
    """`if`, `else`, `case` or `catch`."""
    subject: Span | None
    statement: int
    """Where the whole choice starts: the first `if` of a chain, or a switch."""
    way: int
    """Which of that choice's ways it is, from 0."""
    is_partial: bool
    """Whether its subject is not the whole truth: it lies in another choice, or shares its steps with other cases."""


class Frame(NamedTuple):
    """The outermost loop or callback that a step is in."""

    keyword: str
    """`for`, `while` or `callback`."""
    subject: Span | None
    statement: int
    """Where the loop starts, or the step that hands the callback over."""


class Step(NamedTuple):
    act: Act
    verb: str
    """An exit's keyword, such as `return` or `throw`. Also `fail`, `expect`, `define`, `ignore` and `restore`."""
    place: int
    """Where its statement starts."""
    start: int
    end: int
    """Of the code that tells it, after any verb. May be empty."""
    variable: bytes
    """The one of the body's own that it sets or changes, if any."""
    guard: Guard | None
    frame: Frame | None
