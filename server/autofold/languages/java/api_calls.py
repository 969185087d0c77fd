"""Resolves calls to `Type.method`, as far as one file's imports and declarations allow."""

import re
from collections import ChainMap
from dataclasses import dataclass, field

from tree_sitter import Node

from autofold.text.method import ApiCall

_TYPE_NAME = re.compile(r"[A-Z]\w*[a-z]\w*|[A-Z]{2,4}")
_ANNOTATION = re.compile(r"@[\w.]+(\([^)]*\))?")


@dataclass(frozen=True, slots=True)
class Scope:
    """The names that are visible at one place in a file, with their simple types."""

    class_name: str = ""
    superclass: str = ""
    variables: ChainMap[str, str] = field(default_factory=ChainMap)
    fields: dict[str, str] = field(default_factory=dict)
    owners: ChainMap[str, str] = field(default_factory=ChainMap)  # Method name -> its class.
    results: ChainMap[str, str] = field(default_factory=ChainMap)  # Method name -> return type.


def resolve_call(call: Node, scope: Scope) -> ApiCall:
    """Names a method invocation or an object creation."""
    if call.type == "object_creation_expression":
        return ApiCall(simple_type(call.child_by_field_name("type")), "new")
    name = field_text(call, "name")
    receiver = call.child_by_field_name("object")
    if receiver is None:
        return ApiCall(scope.owners.get(name, scope.superclass or scope.class_name), name)
    return ApiCall(_expression_type(receiver, scope), name)


def declared_variables(declaration: Node, scope: Scope) -> dict[str, str]:
    """The names and types that a field, local variable, parameter or pattern introduces."""
    type_node = declaration.child_by_field_name("type") or declaration.child_by_field_name("right")
    if declaration.type == "catch_formal_parameter":
        type_node = next((child.children[0] for child in declaration.children if child.type == "catch_type"), None)
    declared = simple_type(type_node)
    variables = {}
    for declarator in declaration.children_by_field_name("declarator") or [declaration]:
        value = declarator.child_by_field_name("value")
        if declared != "var":
            variables[field_text(declarator, "name")] = declared
        elif value is not None and declaration.type != "enhanced_for_statement":
            variables[field_text(declarator, "name")] = _expression_type(value, scope)
    return variables


def enter_type(body: Node, declaration: Node, outer: Scope) -> Scope:
    """The scope inside a type's body, where members are visible before their declarations."""
    anonymous_base = simple_type(declaration.child_by_field_name("type"))
    class_name = field_text(declaration, "name") or anonymous_base
    if declaration.type == "enum_constant":
        class_name = outer.class_name
    extends = declaration.child_by_field_name("superclass")
    components = declaration.child_by_field_name("parameters")
    members = (components.named_children if components else []) + body.named_children
    if members and members[-1].type == "enum_body_declarations":
        members += members[-1].named_children
    fields: dict[str, str] = {}
    results: dict[str, str] = {}
    for member in members:
        if member.type in ("field_declaration", "constant_declaration", "formal_parameter"):
            fields |= declared_variables(member, outer)
        elif member.type == "method_declaration":
            results[field_text(member, "name")] = simple_type(member.child_by_field_name("type"))
    return Scope(
        class_name,
        simple_type(extends.named_child(0)) if extends and extends.named_child_count else "",
        outer.variables.new_child(fields),
        fields,
        outer.owners.new_child(dict.fromkeys(results, class_name)),
        outer.results.new_child(results),
    )


def static_import(declaration: Node) -> dict[str, str]:
    """The member that `import static a.Owner.member;` brings in, with its owner."""
    *path, member = re.findall(r"[\w$*]+", node_text(declaration))
    return {member: path[-1]} if "static" in path else {}


def simple_type(node: Node | None) -> str:
    """`java.util.List<String>` gives `List`."""
    erased = _ANNOTATION.sub("", node_text(node)).partition("<")[0]
    return erased.rpartition(".")[2].strip()


def field_text(node: Node, field_name: str) -> str:
    return node_text(node.child_by_field_name(field_name))


def node_text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _expression_type(expression: Node, scope: Scope) -> str:
    while expression.type == "parenthesized_expression" and expression.named_child_count:
        expression = expression.named_children[0]
    match expression.type:
        case "identifier":
            name = node_text(expression)
            return scope.variables.get(name) or _as_type_name(name)
        case "field_access":
            owner, name = expression.children[0], field_text(expression, "field")
            if owner.type == "this":
                return scope.fields.get(name, "")
            return "PrintStream" if name in ("out", "err") else _as_type_name(name)
        case "method_invocation" if expression.child_by_field_name("object") is None:
            return scope.results.get(field_text(expression, "name"), "")
        case "object_creation_expression" | "cast_expression":
            return simple_type(expression.child_by_field_name("type"))
        case "array_access" if expression.children[0].type == "identifier":
            return scope.variables.get(field_text(expression, "array"), "").removesuffix("[]")
        case "this":
            return scope.class_name
        case "super":
            return scope.superclass
        case "string_literal":
            return "String"
        case "class_literal":
            return "Class"
    return ""


def _as_type_name(name: str) -> str:
    """An undeclared name is a type if it is spelled like one, and not like a constant."""
    return name if _TYPE_NAME.fullmatch(name) else ""
