"""Colours code by the look of its words, which needs no grammar's help and takes linear time."""

import re

import numpy as np

from autofold.syntax.parsing import Parsed
from autofold.text.arrays import Ints
from autofold.text.patterns import deferred
from autofold.text.styles import Style

_WORD = deferred(
    rb"""(?<![\w$\x80-\xff]) (?:
          (?P<ANNOTATION>@[A-Za-z][\w.]*+)
        | (?P<CONSTANT>\d[\w.]*+ | [A-Z][A-Z\d_]++(?![\w(]))
        | (?P<FUNCTION>[a-z_$][\w$]*+(?=\())
        | (?P<TYPE>[A-Z][\w$]*+)
        | (?P<PLAIN>[a-z]++(?![\w$\x80-\xff])) )""",
    re.VERBOSE,
)


def highlight(parsed: Parsed) -> Ints:
    """The style of each byte of the source."""
    code, keywords = parsed.code, parsed.language.reserved_words
    styles = np.zeros(len(code), np.uint8)
    for word in _WORD.finditer(code):
        start, end = word.span()
        is_keyword = word[0] in keywords and not code.endswith(b".", 0, start)
        styles[start:end] = Style.KEYWORD if is_keyword else Style[word.lastgroup or ""]
    for spans, style in (parsed.literals, Style.STRING), (parsed.comments, Style.COMMENT):
        for start, end in spans:
            styles[start:end] = style
    return styles
