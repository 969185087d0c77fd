"""Turns a file's bytes into text."""

import re
from contextlib import suppress
from typing import NamedTuple

from autofold.errors import AutofoldError
from autofold.text.source import Source

# Without a byte-order mark, UTF-16 shows in the ASCII characters that source starts with.
_OPENINGS = {
    "utf-8": re.compile(rb"\xef\xbb\xbf"),
    "utf-16-le": re.compile(rb"\xff\xfe|(?:[\t-~]\0){2}"),
    "utf-16-be": re.compile(rb"\xfe\xff|(?:\0[\t-~]){2}"),
}
_USUAL = "Windows-1252"
_CANDIDATES = [_USUAL, "utf-8", "cp1251", "cp932", "gb18030", "big5", "cp949"]
# Two East Asian characters in a row, or four Cyrillic ones. Western accents mostly stand alone.
_FOREIGN_WORD = re.compile(rb"[\x80-\xff]{2}(?:[\x80-\xff][@-\xff])+[\x80-\xff]?")

_LITERAL = re.compile(r'"[^"\n]*"')
_UNPRINTABLE = re.compile(r"[\0-\x06\x0e-\x19\x1c-\x1f\ue000-\uf8ff]")
_SAMPLE_LENGTH = 8000
# Random bytes have about twice this share.
_MOST_UNPRINTABLE = 0.04


class Decoded(NamedTuple):
    source: Source
    guess: str | None
    """The encoding, if it was neither given nor Unicode, and so may be wrong."""


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    known = encoding or _unicode_form(data)
    chosen = known or _guess(data)
    text = data.decode(chosen, errors="replace")
    if _is_binary(text):
        raise AutofoldError("a binary file, not source code")
    return Decoded(Source.from_text(text), None if known else chosen)


def _unicode_form(data: bytes) -> str | None:
    """Unicode shows itself, so there is nothing to guess."""
    for name, opening in _OPENINGS.items():
        if opening.match(data):
            return name
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    return None


def _guess(data: bytes) -> str:
    # Loading it takes longer than folding a file.
    import chardet

    # Among the code, one comment's evidence would be lost.
    words = b" ".join(_FOREIGN_WORD.findall(data))
    verdict = chardet.detect(words, include_encodings=_CANDIDATES, prefer_superset=True, empty_input_encoding=None)
    return verdict["encoding"] or _USUAL


def _is_binary(text: str) -> bool:
    """A string literal may hold any character."""
    sample = _LITERAL.sub("", text[:_SAMPLE_LENGTH])
    return len(_UNPRINTABLE.findall(sample)) > _MOST_UNPRINTABLE * len(sample)
