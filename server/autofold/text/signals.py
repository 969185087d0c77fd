"""Things that code and comments do, in terms that fit any language."""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from autofold.text.arrays import Ints


class Signal(IntEnum):
    CALL = 0
    STATEMENT = auto()
    ASSIGNMENT = auto()
    ARITHMETIC = auto()
    LOGIC = auto()
    COMPARISON = auto()
    INDEXING = auto()
    MEMBER_ACCESS = auto()
    COMMA = auto()
    NUMBER = auto()
    STRING = auto()
    ANNOTATION = auto()
    BRANCH = auto()
    ALTERNATIVE = auto()
    LOOP = auto()
    JUMP = auto()
    RETURN = auto()
    THROW = auto()
    GUARDED = auto()
    CREATION = auto()
    TYPE_TEST = auto()
    NULL = auto()
    TRUTH_VALUE = auto()
    SELF = auto()
    INHERITED = auto()
    PRIMITIVE = auto()
    VOID = auto()
    BOOLEAN = auto()
    PUBLIC = auto()
    PROTECTED = auto()
    PRIVATE = auto()
    STATIC = auto()
    FINAL = auto()
    ABSTRACT = auto()
    INTERFACE = auto()
    ENUMERATION = auto()
    SUBTYPING = auto()
    LOGGING = auto()
    ASSERTION = auto()
    FAILURE = auto()
    OVERRIDE = auto()
    DEPRECATION = auto()
    TEST = auto()
    COMMENT = auto()
    COMMENT_WORD = auto()
    DOC_TAG = auto()
    DOC_MARKUP = auto()
    DOC_INHERITED = auto()
    SENTENCE = auto()
    COMMENTED_CODE = auto()
    BLANK_LINE = auto()


def signal_names(prefix: str, signals: Iterable[Signal]) -> tuple[str, ...]:
    return tuple(f"{prefix}_{signal.name.lower()}" for signal in signals)


class Signals(NamedTuple):
    """Each occurrence of a signal, in no order."""

    position: Ints
    signal: Ints
