"""Turns a file's bytes into text."""

import re
from typing import NamedTuple

from autofold.errors import AutofoldError
from autofold.text.patterns import deferred
from autofold.text.source import MAX_BYTES, Source

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_CANDIDATES = [*_UNICODE, "cp1252", "cp1251", "cp932", "gb18030", "big5", "cp949"]
# Among lines that read the same in every encoding, one comment's evidence would be lost. UTF-16's have a NUL at an end.
_PLAIN_LINE = deferred(rb"^(?!\0)[\0-\t\v-\x7f]*+(?<!\0)(?:\n|\Z)", re.MULTILINE)

_LITERAL = deferred(r'"[^"\n]*"')
_UNPRINTABLE = deferred(r"[\0-\x06\x0e-\x19\x1c-\x1f\ue000-\uf8ff]")
_SAMPLE_LENGTH = 8000
# Random bytes have about twice this share.
_MOST_UNPRINTABLE = 0.04


class Decoded(NamedTuple):
    source: Source
    guess: str | None
    """The encoding, if it was neither given nor Unicode, and so may be wrong."""


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    chosen = encoding or _detected(data)
    if chosen is None or _is_binary(text := data.decode(chosen, errors="replace")):
        raise AutofoldError("a binary file, not source code")
    is_sure = encoding or (chosen.lower() in _UNICODE and "\ufffd" not in text)
    return Decoded(Source.from_text(text), None if is_sure else chosen)


def _detected(data: bytes) -> str | None:
    if not (evidence := _PLAIN_LINE.sub(b"", data)):
        return "utf-8"
    # Most code is plain ASCII, and this import takes a tenth of a short run.
    from chardet import detect

    return detect(evidence, include_encodings=_CANDIDATES, prefer_superset=True, max_bytes=MAX_BYTES)["encoding"]


def _is_binary(text: str) -> bool:
    """A string literal may hold any character."""
    sample = _LITERAL.sub("", text[:_SAMPLE_LENGTH])
    return len(_UNPRINTABLE.findall(sample)) > _MOST_UNPRINTABLE * len(sample)
