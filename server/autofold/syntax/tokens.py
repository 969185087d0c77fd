"""Reads identifiers and comments as words, and keywords and operators as signals."""

from functools import cache
from typing import NamedTuple

import numpy as np

from autofold.syntax.language import Language
from autofold.syntax.parsing import Parsed
from autofold.text.arrays import Ints, Keys, distinct
from autofold.text.signals import Signal, Signals
from autofold.text.words import NAME_BYTES, Words, keys_of, look_up

_NONE = 255
_TELLING_WORDS = {
    Signal.LOGGING: "log logger logging debug trace warn warning println",
    Signal.ASSERTION: "check verify validate require expect fail",
    Signal.FAILURE: "exception error throwable",
    Signal.OVERRIDE: "override",
    Signal.DEPRECATION: "deprecated",
    Signal.TEST: "test",
    Signal.DOC_INHERITED: "inherit",
}


def _byte_table(signals: dict[Signal, bytes]) -> bytes:
    by_byte = {byte: signal for signal, characters in signals.items() for byte in characters}
    return bytes(by_byte.get(byte, _NONE) for byte in range(256))


_CODE_PUNCTUATION = _byte_table(
    {
        Signal.CALL: b"(",
        Signal.STATEMENT: b";",
        Signal.ASSIGNMENT: b"=",
        Signal.ARITHMETIC: b"+-*/%^~",
        Signal.LOGIC: b"&|!?",
        Signal.COMPARISON: b"<>",
        Signal.INDEXING: b"[",
        Signal.MEMBER_ACCESS: b".",
        Signal.COMMA: b",",
        Signal.NUMBER: b"0123456789",
        Signal.STRING: b'"',
        Signal.ANNOTATION: b"@",
    }
)
_COMMENT_PUNCTUATION = _byte_table(
    {Signal.DOC_TAG: b"@", Signal.DOC_MARKUP: b"<{", Signal.SENTENCE: b".", Signal.COMMENTED_CODE: b";="}
)
_IS_IDENTIFIER_PART = np.array([byte in NAME_BYTES or byte > 127 for byte in range(256)])
_IS_DIGIT = np.array([byte in b"0123456789" for byte in range(256)])
_ENDS_STATEMENT = _IS_IDENTIFIER_PART | np.array([byte in b'")]' for byte in range(256)])


class Tokens(NamedTuple):
    words: Words
    """The words of identifiers and comments."""
    signals: Signals


def tokenize(parsed: Parsed) -> Tokens:
    text = bytearray(parsed.source.data)
    for start, end in parsed.literals:
        text[start:end] = parsed.code[start:end]
    words = Words.split(bytes(text))
    code = np.frombuffer(parsed.code, np.uint8)
    first, before = code[words.start], code[words.start - 1]
    in_code = first != ord(" ")
    known_keys, known_signals, known_initials = _known_words(parsed.language)
    known = look_up(known_keys, words.keys)[words.word]
    spelled_as_keyword = known_initials[known] > 0
    stands_alone = ~(_IS_IDENTIFIER_PART[before] | _IS_IDENTIFIER_PART[code[words.end]])
    is_keyword = spelled_as_keyword & stands_alone & (first == known_initials[known])
    # The letters of 10L and 0xFF, but not those of `utf8Bytes`.
    is_in_number = _IS_DIGIT[before] & (words.end - words.start <= 2)
    is_in_number[1:] |= is_in_number[:-1] & (before[1:] == ord("x"))

    word_signals = np.where(spelled_as_keyword == is_keyword, known_signals[known], _NONE)
    telling = word_signals != _NONE
    comment_starts = np.array([start for start, _ in parsed.comments], np.intp)
    line_starts = parsed.source.line_starts
    found = [
        (words.start[telling], word_signals[telling]),
        _all(words.start[~in_code], Signal.COMMENT_WORD),
        _all(comment_starts, Signal.COMMENT),
        _all(line_starts[:-1][np.diff(line_starts) == 1], Signal.BLANK_LINE),
        _punctuation(words.text, parsed.code),
    ]
    if not parsed.language.needs_semicolons:
        found.append(_all(_statement_ends(code, line_starts), Signal.STATEMENT))
    signals = Signals(*(np.concatenate(column) for column in zip(*found, strict=True)))
    return Tokens(words.select(~(is_keyword | is_in_number)), signals)


@cache
def _known_words(language: Language) -> tuple[Keys, Ints, Ints]:
    """Sorted keys, each one's signal, and a keyword's first letter. The last two end with a row for other words."""
    by_word = {
        word: (_NONE if signal is None else signal, ord(word[0]) if table is language.keywords else 0)
        for table in (_TELLING_WORDS, language.keywords)
        for signal, words in table.items()
        for word in words.split()
    }
    rows = dict(zip(keys_of(by_word).tolist(), by_word.values(), strict=True))
    signals, initials = np.array([*(rows[key] for key in sorted(rows)), (_NONE, 0)], np.uint8).T
    return np.array(sorted(rows), np.uint64), signals, initials


def _statement_ends(code: Ints, line_starts: Ints) -> Ints:
    """The ends of the lines that could end a statement, where a semicolon would stand."""
    marks = np.append(0, np.flatnonzero(code > ord(" ")))
    last = distinct(marks[marks.searchsorted(line_starts[1:]) - 1])
    return np.asarray(last[_ENDS_STATEMENT[code[last]]] + 1)


def _all(positions: Ints, signal: Signal) -> tuple[Ints, Ints]:
    return positions, np.full(len(positions), signal, np.uint8)


def _punctuation(text: bytes, code: bytes) -> tuple[Ints, Ints]:
    in_code = np.frombuffer(code.translate(_CODE_PUNCTUATION), np.uint8)
    anywhere = np.frombuffer(text.translate(_COMMENT_PUNCTUATION), np.uint8)
    signals = np.where(np.frombuffer(code, np.uint8) == ord(" "), anywhere, in_code)
    positions = np.flatnonzero(signals != _NONE)
    return positions, signals[positions]
