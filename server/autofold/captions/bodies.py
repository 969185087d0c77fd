"""The caption of code that acts: its author's words, a quotation of all of it, or its main steps."""

import re
from functools import cached_property

from autofold.captions.retelling import retell
from autofold.captions.salience import word_salience
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.idioms import is_accessor
from autofold.syntax.prose import first_sentence
from autofold.text.wording import SEPARATOR, adds_to, counted, shorten
from autofold.topics.inference import FileTopics

EXTRA_FOR_PROSE = 20
"""A comment's first line is usually just its delimiter, which leaves more room than a signature does."""

_ROOM_FOR_CODE = 50
_LONGEST_HEAD = 400
_LONGEST_QUOTED = 600
_COMPOUND = re.compile(
    rb"\s*+(?:(?:async )?(?:if|for|while|do|try|switch|select|with|match|def|class|synchronized)\b|\{)"
)
_OPENING_VERB = re.compile(r"(return|yield|throw|raise) (?:(?<=throw )new )?")
_NOTHING = ("", "pass", "...")


class BodyCaptioner:
    def __init__(self, syntax: Syntax, topics: FileTopics) -> None:
        self._syntax = syntax
        self._topics = topics

    def caption(self, body: Body, width: int) -> str:
        """Empty for a plain accessor."""
        comments, whole_width = self._syntax.comments, width + EXTRA_FOR_PROSE
        if docstring := comments.docstring(body.start, body.end) if body.is_function else None:
            sentence = first_sentence(comments.text(docstring))
            return shorten(sentence, whole_width) if adds_to(sentence, self._head(body)) else self._code(body, width)
        if not (remark := self.remark(body)):
            return self._code(body, width)
        if not self._syntax.parsed.code[body.start : body.end].strip():
            return shorten(remark, whole_width)
        # A remark often speaks only of the first step, so it never stands alone for code, nor crowds the code out.
        room = whole_width - len(remark + SEPARATOR)
        code = self._code(body, min(room, width) if room >= _ROOM_FOR_CODE else width)
        remark = (
            shorten(remark, whole_width - len(code + SEPARATOR)) if len(code) < max(room, _ROOM_FOR_CODE) + 1 else ""
        )
        return SEPARATOR.join(filter(None, (remark, code)))

    def remark(self, body: Body) -> str:
        """The comment that opens a body, if it adds to what is visible."""
        comments = self._syntax.comments
        if not (remark := comments.opening_remark(body.start, body.end)):
            return ""
        doc = comments.above(body.head)
        return remark if adds_to(remark, f"{self._head(body)} {comments.text(doc) if doc else ''}") else ""

    @cached_property
    def _salience(self) -> bytes:
        return word_salience(self._syntax, self._topics)

    def _head(self, body: Body) -> str:
        return self._syntax.source.text(max(body.head, body.start - _LONGEST_HEAD), body.start)

    def _code(self, body: Body, width: int) -> str:
        if (whole := self._whole(body, width)) is not None:
            return whole
        text = retell(self._syntax, body, self._salience, width)
        return shorten(text, width) or counted(self._syntax.parsed.code.count(b"\n", body.start, body.end), "line")

    def _whole(self, body: Body, width: int) -> str | None:
        """A short body, or one plain statement. None for any other."""
        if body.end - body.start > _LONGEST_QUOTED:
            return None
        quoter, code = self._syntax.quoter, self._syntax.parsed.code[body.start : body.end]
        size = len(code.translate(None, b" \t\n"))
        if body.name and size < width and is_accessor(body.name, code):
            return ""
        if b"\n" not in code.strip() and b";" not in code.rstrip(b"; \t\n") and not _COMPOUND.match(code):
            whole: str | None = quoter.abridge(body.start, body.end, width - 1)
        else:
            whole = quoter.statements(body.start, body.end) if size < width else None
        if whole is None or len(whole) >= width:
            return None
        verb = _OPENING_VERB.match(whole)
        return f"{verb[1]}s {whole[verb.end() :]}" if verb else "does nothing" if whole in _NOTHING else whole
