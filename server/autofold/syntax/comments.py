"""Groups a text's comments, and finds those that speak of the file, a declaration or a body."""

import re
from bisect import bisect
from functools import cached_property

from autofold.syntax.parsing import Parsed
from autofold.syntax.prose import first_sentence, is_code
from autofold.text.licences import is_legal_notice
from autofold.text.patterns import deferred
from autofold.text.source import Span

_MARKER = deferred(rb"(?://|#)\s*+(?:(?P<open>#?region\b|<editor-fold\b)|#?endregion\b|</editor-fold>)")
_NEXT_LINE = deferred(rb"\n[ \t\f]*+")
_BLANK = deferred(rb"\s*+")
_NOT_FOR_READERS = deferred(
    r"noinspection|nosonar|nopmd|nolint|noqa|checkstyle|\$non-nls|@formatter|auto-generated|fall(?:s|-)?\s?thr|\w:S\d"
    r"|gen-(?:first|begin)|@@protoc|editor-fold|(?:es|ts|py|js)[lh]int|prettier-|istanbul|c8 ignore|@ts-|\w://|\w/\w++/\w"
    r"|^(?:type|pragma|go|fmt):|^#?region\b|^(?:todo|fixme|xxx)\b|^\W*+\w*+\W*+$",
    re.IGNORECASE,
)
_HEADINGS = ("module dependencies", "dependencies", "imports")
_LONGEST_READ = 2000


class Comments:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed
        self._data = parsed.source.data
        self._doc_start = re.compile(parsed.language.doc_comment)
        self.spans: list[Span] = []
        """Line comments that stand alone on consecutive lines are one."""
        self.markers: list[re.Match[bytes]] = []
        """The author's fold markers. The group `open` tells a start from an end."""
        self._join_lines()

    def is_doc(self, start: int) -> bool:
        return bool(self._doc_start.match(self._data, start))

    def text(self, span: Span) -> str:
        return self._parsed.source.text(span[0], min(span[1], span[0] + _LONGEST_READ))

    @cached_property
    def headers(self) -> list[Span]:
        """The first comments, which are about the file's ownership or tooling and not about its code."""
        parsed, code = self._parsed, self._parsed.code
        leading = self.spans[: bisect(self.spans, (self._first_code, 0))]
        if not leading:
            return []
        if parsed.language.has_modules:
            return [span for span in leading if not self.is_doc(span[0]) or is_legal_notice(self.text(span))]
        # The last one may document the first type, or the package if the file declares nothing else.
        start, end = leading[-1]
        precedes_imports = bool(parsed.imports) and parsed.imports[0].start_byte == self._first_code
        precedes_package = bool(code[end : self._first_code].strip()) and self._first_code < len(code)
        is_header = precedes_imports or precedes_package or is_legal_notice(self.text((start, end)))
        return leading if is_header else leading[:-1]

    def of_file(self, first_declaration: int | None) -> str:
        """The doc comment of the module or package, and not that of the declaration which starts at this offset."""
        headers = set(self.headers)
        for span in self.spans[: bisect(self.spans, (self._first_code, 0))]:
            is_taken = first_declaration is not None and not self._parsed.language.is_indented
            if (
                span not in headers
                and self.is_doc(span[0])
                and first_sentence(self.text(span)).lower() not in _HEADINGS
                and not (is_taken and span == self.above(first_declaration))
            ):
                return self._parsed.source.text(*span)
        return ""

    def above(self, position: int | None) -> Span | None:
        """The doc comment of the declaration that starts here. Plain comments may stand between the two."""
        language = self._parsed.language
        if position is None or language.is_indented:
            return None
        index, nearest = bisect(self.spans, (position, 0)), None
        while index and _BLANK.fullmatch(self._data, self.spans[index - 1][1], position):
            index -= 1
            start, end = span = self.spans[index]
            if language.any_comment_documents and not _NEXT_LINE.fullmatch(self._data, end, position):
                break
            if self.is_doc(start):
                return None if index < 2 and is_legal_notice(self.text(span)) else span
            if language.any_comment_documents and self._stands_alone(start) and self._remark(span):
                nearest = nearest or span
            position = start
        return nearest

    def count_between(self, start: int, end: int) -> int:
        return bisect(self.spans, (end, 0)) - bisect(self.spans, (start, 0))

    def opening(self, start: int, end: int) -> Span | None:
        """The comment with which a body begins."""
        index = bisect(self.spans, (start, 0))
        if index < len(self.spans) and self.spans[index][0] < end:
            return self.spans[index] if _BLANK.fullmatch(self._data, start, self.spans[index][0]) else None
        return None

    def docstring(self, start: int, end: int) -> Span | None:
        """The documentation that stands inside a body, in a language that puts it there."""
        while self._parsed.language.is_indented and (span := self.opening(start, end)):
            if self.is_doc(span[0]):
                return span
            start = span[1]
        return None

    def opening_remark(self, start: int, end: int) -> str:
        """The first sentence of a comment that opens a body, unless it is code or is meant for a tool."""
        span = self.opening(start, end)
        return self._remark(span) if span else ""

    def _remark(self, span: Span) -> str:
        text = self.text(span)
        sentence = "" if is_code(text) else first_sentence(text)
        return "" if _NOT_FOR_READERS.search(sentence) else sentence

    @cached_property
    def _first_code(self) -> int:
        """Past the package clause, if there is one."""
        opening = re.match(rb"\s*+(?:%b)?\s*+" % self._parsed.language.package_clause, self._parsed.code)
        return opening.end() if opening else 0

    def _stands_alone(self, start: int) -> bool:
        margin = self._data[max(0, start - 200) : start].rstrip(b" \t\f")
        return not margin or margin.endswith(b"\n")

    def _join_lines(self) -> None:
        data, spans, opener = self._data, self.spans, self._parsed.language.line_comment
        run_is_doc = None
        for start, end in self._parsed.comments:
            is_doc = None
            if data.startswith(opener, start):
                if marker := _MARKER.match(data, start, end):
                    self.markers.append(marker)
                    run_is_doc = None
                    continue
                is_doc = self.is_doc(start)
                if is_doc is run_is_doc and _NEXT_LINE.fullmatch(data, spans[-1][1], start):
                    spans[-1] = (spans[-1][0], end)
                    continue
                if not self._stands_alone(start):
                    is_doc = None
            run_is_doc = is_doc
            spans.append((start, end))
