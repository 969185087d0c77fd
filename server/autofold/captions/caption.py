"""Chooses the one line that a collapsed region shows."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from autofold.captions.bodies import EXTRA_FOR_PROSE, BodyCaptioner
from autofold.captions.generated import method_key
from autofold.syntax.declarations import Declaration
from autofold.syntax.file import Element, Syntax
from autofold.syntax.prose import first_sentence, is_code, prose_below_first_line
from autofold.syntax.step_reader import components
from autofold.text.licences import licence_name
from autofold.text.regions import Kind
from autofold.text.wording import SEPARATOR, counted, counted_by_kind, listed, shorten
from autofold.topics.inference import FileTopics

WIDTH = 90
LONG_WIDTH = 240
"""For a hover."""

_MOST_ELEMENTS = 6
_LONGEST_ELEMENT = 30
_TELLING_KINDS = ("test", "constant", "method", "function", "class", "field")
_ELEMENT_NOUNS: dict[int, str] = {Kind.ARRAY: "element", Kind.OBJECT: "key"}


class Captioner:
    """Captions the regions of one text."""

    def __init__(self, syntax: Syntax, topics: FileTopics) -> None:
        self._syntax = syntax
        self.bodies = BodyCaptioner(syntax, topics)

    def caption(self, region: int, width: int = WIDTH) -> str:
        """Empty if there is nothing to add to what is visible."""
        return _BY_KIND.get(self._syntax.regions.kind.item(region), Captioner._block)(self, region, width)

    def may_generate(self, region: int) -> bool:
        """Only for a method on which its author has said nothing."""
        if method_key(self._syntax, region) is None:
            return False
        body = self._syntax.hidden_body(region)
        return not self._syntax.comments.above(body.head) and not self.bodies.remark(body)

    def members(self, members: Sequence[Declaration], width: int) -> str:
        """Names the kind of member that says most about a type, and counts the rest if there is room."""
        kinds = {member.plain_kind for member in members}
        main = next((kind for kind in _TELLING_KINDS if kind in kinds), members[0].plain_kind)
        names = [member.name for member in members if member.plain_kind == main]
        text = listed(counted(len(names), main), dict.fromkeys(names), width)
        rest = counted_by_kind(member.plain_kind for member in members if member.plain_kind != main)
        return f"{text}{SEPARATOR}{rest}" if 0 < len(rest) <= width - len(text) - len(SEPARATOR) else text

    def _block(self, region: int, width: int) -> str:
        return self.bodies.caption(self._syntax.hidden_body(region), width)

    def _header(self, region: int, width: int) -> str:
        text = self._comment_text(region)
        name = licence_name(text)
        is_new = name and name != licence_name(text.partition("\n")[0])
        return shorten(name, width) if is_new else self._comment(region, width)

    def _doc(self, region: int, width: int) -> str:
        return shorten(prose_below_first_line(self._comment_text(region), width >= LONG_WIDTH), width + EXTRA_FOR_PROSE)

    def _comment(self, region: int, width: int) -> str:
        return "commented-out code" if is_code(self._comment_text(region)) else self._doc(region, width)

    def _comment_text(self, region: int) -> str:
        return self._syntax.comments.text(self._syntax.span(region))

    def _imports(self, region: int, _: int) -> str:
        return counted(self._syntax.parsed.import_count(*self._syntax.span(region)), "import")

    def _declarations(self, region: int, width: int) -> str:
        syntax, body = self._syntax, self._syntax.hidden_body(region)
        if docstring := syntax.comments.docstring(body.start, body.end) if body.name else None:
            return shorten(first_sentence(syntax.comments.text(docstring)), width + EXTRA_FOR_PROSE)
        members = syntax.members(region)
        return self.members(members, width) if members else self._block(region, width)

    def _data(self, region: int, width: int) -> str:
        """Quotes it all if that fits, and otherwise counts and names its elements."""
        syntax, body = self._syntax, self._syntax.hidden_body(region)
        size, hidden = syntax.elements(region, _MOST_ELEMENTS)
        if not hidden or (size <= _MOST_ELEMENTS and len(whole := self._quotation(region, 4 * width)) <= width):
            return shorten(whole if hidden else self._quotation(region, width), width)
        labels = [self._element_label(element) for element in hidden]
        return listed(counted(size, _ELEMENT_NOUNS[body.kind]), labels, width, size > len(labels))

    def _element_label(self, element: Element) -> str:
        """Its key or, for a record such as a case of a table test, the first text in it."""
        quoter, literals, (start, end) = self._syntax.quoter, self._syntax.parsed.literals, element.key or element.span
        text = quoter.quote(start, min(end, start + 8 * _LONGEST_ELEMENT))
        first = bisect_left(literals, (start, 0))
        if len(text) > _LONGEST_ELEMENT and first < len(literals) and literals[first][0] < end:
            text = quoter.quote(*literals[first])
        return shorten(text, _LONGEST_ELEMENT)

    def _quotation(self, region: int, width: int) -> str:
        body = self._syntax.hidden_body(region)
        return shorten(self._syntax.quoter.abridge(body.start, body.end, width).removesuffix(","), width)

    def _element(self, region: int, width: int) -> str:
        whole = self._quotation(region, 4 * width)
        body = self._syntax.hidden_body(region)
        rendered = components(self._syntax.parsed, body, body.start, body.end) if len(whole) > width else []
        return listed("renders", rendered, width, glue=" ") if rendered else shorten(whole, width)

    def _text_block(self, region: int, width: int) -> str:
        source, regions = self._syntax.source, self._syntax.regions
        start, end = source.line_starts.item(regions.first_line.item(region) + 1), regions.end.item(region)
        text = source.text(start, end).rstrip("\"'`").rstrip()
        size = counted(text.count("\n") + 1, "line")
        return shorten(f"{size}: {' '.join(text[: 8 * width].split())}", width) if text else ""


_BY_KIND: dict[int, Callable[[Captioner, int, int], str]] = {
    Kind.HEADER: Captioner._header,
    Kind.IMPORTS: Captioner._imports,
    Kind.DOC: Captioner._doc,
    Kind.COMMENT: Captioner._comment,
    Kind.STRING: Captioner._text_block,
    Kind.ARGUMENTS: Captioner._quotation,
    Kind.SIGNATURE: Captioner._quotation,
    Kind.ELEMENT: Captioner._element,
    **dict.fromkeys(_ELEMENT_NOUNS, Captioner._data),
    **dict.fromkeys(
        (Kind.TYPE, Kind.CLASS, Kind.ANONYMOUS, Kind.SECTION, Kind.FIELDS, Kind.MEMBERS), Captioner._declarations
    ),
}
