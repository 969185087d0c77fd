"""Separates code from comments and literals with no grammar, for a text that does not parse."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from autofold.syntax.language import Language
from autofold.text.source import Span

_BLOCK_COMMENT = rb"/\*[^*]*+\*++(?>(?:[^/*][^*]*+\*++)*)/"
_ALL_BUT_LINE_ENDS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


class Lexed(NamedTuple):
    text: bytes
    """Its unclosed strings and comments end with their lines."""
    code: bytes


def lex(data: bytes, language: Language) -> Lexed:
    if not language.is_indented:
        tail = data.rfind(b"*/") + 1
        data = data[:tail] + data[tail:].replace(b"/*", b"//")
    text, comments, literals = bytearray(data), [], []
    for piece in _pieces(language).finditer(data):
        start, end = piece.span()
        if piece["comment"]:
            comments.append((start, end))
        elif piece["literal"]:
            literals.append((start, end))
        else:
            # An unclosed string has swallowed the rest of its line. A block's opener at the very end was meant as code.
            length = len(piece[0].rstrip().removesuffix(b":" if language.is_indented else b"{"))
            text[start : start + length] = b"0".ljust(length)
    return Lexed(bytes(text), blanked(text, comments, literals))


def blanked(data: bytes | bytearray, comments: Iterable[Span], literals: Iterable[Span]) -> bytes:
    """Every literal becomes a plain string of spaces, and comments keep only their line ends."""
    code = bytearray(data)
    for start, end in comments:
        code[start:end] = data[start:end].translate(_ALL_BUT_LINE_ENDS)
    for start, end in literals:
        # In broken code, a literal may be a lone quote.
        code[start:end] = (b'"%*b' % (end - start - 1, b'"'))[: end - start]
    return bytes(code)


@cache
def _pieces(language: Language) -> re.Pattern[bytes]:
    comment = language.line_comment + rb"[^\n]*+" + (b"" if language.is_indented else b"|" + _BLOCK_COMMENT)
    # After a letter, a quote is more likely an apostrophe in markup than the start of a string.
    return re.compile(rb"(?P<comment>%b)|(?P<literal>%b)|(?:[\"`]|(?<![\w}>])')[^\n]*+" % (comment, language.literal))
