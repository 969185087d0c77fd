"""A file's methods as the description model reads them, each with its API sequence."""

from dataclasses import dataclass, replace
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from autofold.languages.java import JAVA
from autofold.languages.java.api_calls import (
    Scope,
    declared_variables,
    enter_type,
    field_text,
    resolve_call,
    static_import,
)
from autofold.syntax.file import Syntax
from autofold.syntax.parsing import Parsed
from autofold.syntax.prose import first_sentence
from autofold.text.method import ApiCall, Method

_PATTERNS = """
[(class_declaration) (interface_declaration) (enum_declaration) (record_declaration) (enum_constant)] @type
[(method_declaration) (constructor_declaration) (compact_constructor_declaration)] @method
[(local_variable_declaration) (formal_parameter) (catch_formal_parameter) (resource)
 (enhanced_for_statement) (instanceof_expression)] @variable
[(method_invocation) (object_creation_expression)] @call
(import_declaration) @import
"""


def find_methods(syntax: Syntax) -> list[Method]:
    """Every method and constructor with a body, in source order, including those of nested and anonymous types."""
    return [_method(syntax, found) for found in _walk(syntax.parsed)]


@dataclass(frozen=True, slots=True)
class _Frame:
    """A declaration that the walk is inside."""

    node: Node
    scope: Scope
    calls: list[tuple[int, ApiCall]]  # Each with its end, since a call runs after its receiver and arguments.


def _walk(parsed: Parsed) -> list[_Frame]:
    captures = QueryCursor(_query()).captures(parsed.root)
    nodes = [(node.start_byte, kind, node) for kind, found in captures.items() for node in found]
    stack = [_Frame(parsed.root, Scope(), [])]
    methods = []
    for start, kind, node in sorted(nodes, key=lambda entry: entry[:2]):
        while len(stack) > 1 and stack[-1].node.end_byte <= start:
            stack.pop()
        # An anonymous class's arguments come before its body, and belong to the code around it.
        frame = next((frame for frame in reversed(stack) if frame.node.start_byte <= start), stack[0])
        scope = frame.scope
        if kind == "import":
            scope.owners.update(static_import(node))
        elif kind == "variable":
            scope.variables.update(declared_variables(node, scope))
        elif kind == "call":
            frame.calls.append((node.end_byte, resolve_call(node, scope)))
            if (last := node.children[-1]).type == "class_body":
                stack.append(_Frame(last, enter_type(last, node, scope), []))
        elif kind == "type" and (body := node.child_by_field_name("body")):
            stack.append(_Frame(body, enter_type(body, node, scope), []))
        elif kind == "method":
            stack.append(_Frame(node, replace(scope, variables=scope.variables.new_child()), []))
            if node.child_by_field_name("body"):
                methods.append(stack[-1])
    return methods


def _method(syntax: Syntax, frame: _Frame) -> Method:
    source, node = syntax.source, frame.node
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    assert name is not None and body is not None
    doc = syntax.comments.above(node.start_byte)
    return Method(
        name=JAVA.spelling(source.text(*name.byte_range)),
        class_name=frame.scope.class_name,
        return_type=field_text(node, "type"),
        parameters=syntax.parsed.text(parameters) if (parameters := node.child_by_field_name("parameters")) else "",
        body=source.text(body.start_byte, body.end_byte),
        api_calls=tuple(call for _, call in sorted(frame.calls)),
        doc=first_sentence(syntax.comments.text(doc)) if doc else "",
        name_line=source.line_at(name.start_byte),
        # The brace that mends an unfinished file may lie past its end.
        body_lines=(source.line_at(body.start_byte), min(source.line_at(body.end_byte - 1), source.line_count - 1)),
        body_bytes=body.byte_range,
    )


@cache
def _query() -> Query:
    return Query(JAVA.grammar, _PATTERNS)
