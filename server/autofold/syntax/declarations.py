"""What a file, a type or a run of lines declares, from what the symbols query finds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tree_sitter import Node

from autofold.syntax.body import Body
from autofold.syntax.comments import Comments
from autofold.syntax.idioms import is_accessor
from autofold.syntax.parsing import Parsed
from autofold.syntax.prose import first_sentence
from autofold.syntax.queries import Captures
from autofold.text.patterns import deferred
from autofold.text.regions import Kind
from autofold.text.source import Span

TYPE_KINDS = ("class", "interface", "enum", "record", "struct", "type", "annotation", "module", "namespace", "suite")
GROUP_KINDS = ("namespace", "suite")
"""They only group what they hold."""
FUNCTION_KINDS = ("function", "method", "constructor", "test", "accessor", "entry point")
DATA_KINDS = ("field", "constant", "variable")

_SUPERTYPES = ("extends", "implements")
_ANNOTATION = deferred(rb"@(?!interface\b)[\w.]++(?:\([^()\n]{0,60}\))?")
_MODIFIER = deferred(r"@?[\w.]+")
_TYPE_NAME = deferred(r"[*&]?(?:[a-z]\w*+\.)*([\w$.]*+)")
_LONGEST_HEAD = 600
_LONGEST_ACCESSOR = 200


@dataclass(eq=False)
class Declaration:
    """A type, a function or a variable. Whatever a list of names does not need is read when it is asked for."""

    _parsed: Parsed
    _comments: Comments
    role: str
    """As the query captured it."""
    _captures: Captures
    owner: "Declaration | None" = None
    members: list["Declaration"] = field(default_factory=list)
    supertypes: dict[str, list[str]] = field(default_factory=dict)
    """Under `extends` and `implements`."""
    bases: list[str] = field(default_factory=list)
    """The same, each with the package or module that is written before it."""
    is_exported: bool = False
    """By name, away from its declaration."""

    @cached_property
    def name(self) -> str:
        start, end = self._captures["name"][0].byte_range
        return self._parsed.language.spelling(" ".join(self._parsed.source.text(start, end).strip("\"'`").split()))

    @cached_property
    def plain_kind(self) -> str:
        """A noun, such as `method`, `field` or `interface`."""
        if self.role != "function":
            return self.role
        if self.name.encode() == self._parsed.language.constructor_name:
            return "constructor"
        return "method" if self.owner and self.owner.holds_methods else "function"

    @cached_property
    def kind(self) -> str:
        """Also tells a `constant`, a `test`, an `accessor` and an `entry point`."""
        kind, name = self.plain_kind, self.name
        if kind in DATA_KINDS:
            return "constant" if name.isupper() or {"static", "final"}.issubset(self._modifiers) else kind
        if kind not in ("method", "function"):
            return kind
        heading, is_local = self._parsed.language.test_heading, self.owner and not self.owner.holds_methods
        if heading and not is_local and re.search(heading, self._before_name + name):
            return "test"
        if name == "main":
            return "entry point"
        body = self.body
        is_short = body is not None and body.end - body.start < _LONGEST_ACCESSOR
        is_plain = body and is_short and is_accessor(body.name, self._parsed.code[body.start : body.end])
        return "accessor" if is_plain else kind

    @property
    def holds_methods(self) -> bool:
        return self.role in TYPE_KINDS and self.role not in GROUP_KINDS

    @property
    def receiver(self) -> str:
        """The type that a method belongs to, where it is declared outside that type."""
        return self._type_name(self._captures["receiver"][0]) if "receiver" in self._captures else ""

    @cached_property
    def label(self) -> str:
        """The name, with any parameters."""
        parameters = self._definition.child_by_field_name("parameters")
        if parameters is None or self.role in ("test", "suite") or self._is_property:
            return self.name
        parsed = self._parsed
        labels = (
            parsed.language.parameter_label(text) for node in parameters.named_children if (text := parsed.text(node))
        )
        return f"{self.name}({', '.join(filter(None, labels))})"

    @property
    def parameters(self) -> str:
        """As they are written, in their parentheses."""
        node = self._definition.child_by_field_name("parameters")
        return self._parsed.text(node).replace("( ", "(").replace(" )", ")") if node else ""

    @cached_property
    def annotations(self) -> list[str]:
        """Or decorators, less the routine ones. Short arguments are kept."""
        parsed = self._parsed
        found = _ANNOTATION.finditer(parsed.code, max(self.start, self.name_start - _LONGEST_HEAD), self.name_start)
        written = (" ".join(parsed.source.text(*annotation.span()).split()) for annotation in found)
        return [text for text in written if not text.startswith(parsed.language.routine_annotations)]

    @cached_property
    def type(self) -> str:
        """What a variable holds or a function returns. Empty if it is nothing, or is not written."""
        field_name = "type" if self.role in DATA_KINDS else self._parsed.language.result_field
        node = self._definition.child_by_field_name(field_name)
        text = self._parsed.text(node).lstrip(": ") if node and self.role not in TYPE_KINDS else ""
        return "" if text in ("void", "None") else text

    @property
    def value(self) -> Span | None:
        return self._captures["value"][0].byte_range if "value" in self._captures else None

    @cached_property
    def comment(self) -> str:
        """Its whole documentation, as it is written."""
        comments, start = self._comments, self._node.start_byte
        span = comments.above(start) or comments.above(self.start)
        if body := self._body_node:
            span = span or comments.docstring(*body.byte_range)
        return self._parsed.source.text(*span) if span else ""

    @cached_property
    def doc(self) -> str:
        return first_sentence(self.comment)

    @property
    def start(self) -> int:
        """With its decorators."""
        return self._parsed.head_of(self._node.start_byte)

    @property
    def name_start(self) -> int:
        return self._captures["name"][0].start_byte

    @property
    def end(self) -> int:
        return (self._body_node or self._node).end_byte

    @property
    def line(self) -> int:
        """Of its name."""
        source = self._parsed.source
        return min(source.line_at(self.name_start), source.line_count - 1)

    @cached_property
    def is_public(self) -> bool:
        owner = self.owner.plain_kind if self.owner else ""
        is_exported = self.is_exported and not self.name.startswith("_")
        return is_exported or self._parsed.language.is_public(self.name, self._modifiers, owner)

    @property
    def is_static(self) -> bool:
        return "static" in self._modifiers or "@staticmethod" in self._modifiers

    @property
    def is_abstract(self) -> bool:
        return "abstract" in self._modifiers

    @cached_property
    def body(self) -> Body | None:
        """Of a function."""
        if self.role not in FUNCTION_KINDS or (node := self._body_node) is None:
            return None
        start, end = node.byte_range
        has_braces = not self._parsed.language.is_indented and self._parsed.code.startswith(b"{", start)
        return Body(Kind.METHOD, node, self.start, start + has_braces, end - has_braces, self.name.encode())

    @property
    def size(self) -> int:
        return self.end - self._node.start_byte

    def part(self, field_name: str) -> Node | None:
        """Such as its `parameters` or its `body`."""
        return self._definition.child_by_field_name(field_name)

    @property
    def _node(self) -> Node:
        return self._captures[self.role][0]

    @property
    def _definition(self) -> Node:
        """The node with the parameters and the body, which for a function in a variable is that variable's value."""
        return self._captures.get("definition", self._captures[self.role])[0]

    @cached_property
    def _body_node(self) -> Node | None:
        return self._captures["body"][0] if "body" in self._captures else self._definition.child_by_field_name("body")

    @property
    def _is_property(self) -> bool:
        """Whether callers write no parentheses."""
        return any(word == "get" or (word[0] == "@" and word.endswith("property")) for word in self._modifiers)

    @cached_property
    def _before_name(self) -> str:
        end = self.name_start
        return self._parsed.code[max(self.start, end - _LONGEST_HEAD) : end].decode(errors="replace")

    @cached_property
    def _modifiers(self) -> list[str]:
        return _MODIFIER.findall(self._before_name)

    def _type_name(self, node: Node) -> str:
        return str(_TYPE_NAME.findall(self._parsed.text(node))[0])


def ungrouped(declarations: Iterable[Declaration]) -> Iterator[Declaration]:
    """With what a namespace or a suite of tests holds in its place."""
    for declared in declarations:
        yield from ungrouped(declared.members) if declared.plain_kind in GROUP_KINDS else (declared,)


def find_declarations(
    parsed: Parsed, comments: Comments, holder: Node, span: Span | None, depth: int
) -> list[Declaration]:
    """The outermost ones below a node, each with those inside it as its members."""
    found = sorted(
        (node.start_byte, -node.end_byte, captures.get("name", (node,))[0].start_byte, pattern, number, role, captures)
        for number, (pattern, role, captures) in enumerate(parsed.language.symbols.matches(holder, span, depth))
        if (node := captures[role][0]) and (not span or span[0] <= node.start_byte < span[1])
    )
    outermost: list[Declaration] = []
    enclosing: list[tuple[int, int, Declaration]] = []
    named = set()
    exported = {parsed.text(captures[role][0]) for *_, role, captures in found if role == "export"}
    for start, negated_end, name_start, _, _, role, captures in found:
        if role == "export" or (name_start in named and role not in _SUPERTYPES):
            continue
        # Variables that are declared together share one node, and none of them holds the next.
        while enclosing and (enclosing[-1][1] <= start or enclosing[-1][:2] == (start, -negated_end)):
            enclosing.pop()
        owner = enclosing[-1][2] if enclosing else None
        if role in _SUPERTYPES:
            if owner:
                owner.supertypes.setdefault(role, []).append(owner._type_name(captures[role][0]))
                owner.bases.append(re.split(r"[<\[]", parsed.text(captures[role][0]))[0].strip("* "))
        else:
            named.add(name_start)
            declaration = Declaration(parsed, comments, role, captures, owner)
            declaration.is_exported = bool(exported) and declaration.name in exported
            (owner.members if owner else outermost).append(declaration)
            enclosing.append((start, -negated_end, declaration))
    return outermost
