"""The caption of code that acts: its author's words, a quotation of all of it, or its main steps."""

from functools import cached_property

from autofold.captions.interest import weigh
from autofold.captions.inventory import sum_up
from autofold.captions.retelling import retell
from autofold.captions.salience import word_salience
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.idioms import is_accessor
from autofold.syntax.prose import first_sentence
from autofold.syntax.step_reader import read_steps
from autofold.text.patterns import deferred
from autofold.text.wording import SEPARATOR, adds_to, counted, shorten
from autofold.topics.inference import FileTopics

EXTRA_FOR_PROSE = 10
"""A comment's first line is usually just its delimiter, which leaves more room than a signature does."""

_ROOM_FOR_REMARK = 48
_MOST_LINES_FOR_REMARK = 3
_LONGEST_HEAD = 400
_LONGEST_QUOTED = 600
_COMPOUND = deferred(
    rb"\s*+(?:(?:async )?(?:if|for|while|do|try|switch|select|with|match|def|class|synchronized)\b|\{)"
)
_OPENING_VERB = deferred(r"(return|yield|throw|raise) (?:(?<=throw )new )?")
_ONLY_RAISES = deferred(rb"\s*+raise [^\n]*+\s*+")
_NOTHING = {"": "does nothing", "pass": "does nothing", "...": ""}


class BodyCaptioner:
    def __init__(self, syntax: Syntax, topics: FileTopics) -> None:
        self._syntax = syntax
        self._topics = topics

    def caption(self, body: Body, width: int) -> str:
        """Empty for a plain accessor."""
        comments, whole_width = self._syntax.comments, width + EXTRA_FOR_PROSE
        if docstring := comments.docstring(body.start, body.end) if body.is_function else None:
            sentence = first_sentence(comments.text(docstring))
            if _ONLY_RAISES.fullmatch(self._syntax.parsed.code, body.start, body.end):
                sentence = f"{self._code(body, width // 2)}{SEPARATOR}{sentence}"
            return shorten(sentence, whole_width) if adds_to(sentence, self._head(body)) else self._code(body, width)
        if not (remark := self.remark(body)):
            return self._code(body, width)
        if not self._syntax.parsed.code[body.start : body.end].strip():
            return shorten(f"{_NOTHING['']}{SEPARATOR}{remark}", whole_width)
        # A remark often speaks only of the first step, so it joins only a few lines of code, and never crowds them out.
        code_lines = self._syntax.parsed.code[body.start : body.end].strip().count(b"\n") + 1
        if code_lines > _MOST_LINES_FOR_REMARK or comments.count_between(body.start, body.end) > 1:
            return self._code(body, width)
        has_room = len(remark) <= _ROOM_FOR_REMARK
        code = self._code(body, min(width, whole_width - len(remark + SEPARATOR)) if has_room else width)
        return both if code and len(both := f"{remark}{SEPARATOR}{code}") <= whole_width else code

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
        syntax = self._syntax
        steps = read_steps(syntax.parsed, body)
        weights = weigh(body, steps, syntax.parsed.code, self._salience)
        text = retell(syntax, body, steps, weights, width)
        text = sum_up(syntax, body, steps, weights, width) if text is None else text
        is_empty = not text or text.endswith(": ")
        return (
            counted(syntax.parsed.code.count(b"\n", body.start, body.end), "line") if is_empty else shorten(text, width)
        )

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
        return f"{verb[1]}s {whole[verb.end() :]}" if verb else _NOTHING.get(whole, whole)
