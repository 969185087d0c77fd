"""Outlines a file's types and functions, and finds the functions that only hand over to another."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from tree_sitter import Node

from autofold.syntax.body import Body
from autofold.syntax.declarations import Declaration
from autofold.syntax.file import Syntax
from autofold.text.outline import Extent, Handover, Outline, Receiver, Routine, TypeOutline, Work
from autofold.text.patterns import deferred
from autofold.text.signals import Signal

_ONE_CALL = deferred(
    r"(?P<returns>return )?(?:await )?(?P<path>(?>(?:[\w$#]++(?:\(\))?\.)*))(?P<name>[\w$#]++)"
    r"\((?P<arguments>[\w$*.,= ]*+)\);?"
)
_NAMED_AS_ITSELF = deferred(r"(\w++) ?= ?\1")
_NAME = deferred(r"(?<![\w$])[^\W\d]\w*+")
_JOINED = deferred(rb"[\w.]")
_HIDDEN_NAME = deferred(r"#|__(?!.*__$)")
_REFUSAL = deferred(
    rb"un(?:supported|implemented)|not.?(?:supported|implemented|allowed)|can(?:not|'t)|warn", re.IGNORECASE
)
_NAMED_CONSTANTS = deferred(r"return (?>(?:(?:\w++\.)?[A-Z]\w*+[ |;]*+)+)|return \w++\.(?:empty\w*+|of)\(\);?")
_CHOICES = (Signal.BRANCH, Signal.GUARDED, Signal.LOOP)
_LONGEST_SHORT_BODY = 600
_LONGEST_PARAMETER = 300


def outline(syntax: Syntax) -> Outline:
    types = list(_types(syntax))
    counts = Counter(name for name, _ in types)
    types = [(name, declared) for name, declared in types if counts[name] == 1]
    routines = list(_routines(syntax, "", syntax.declarations, syntax.parsed.root))
    for name, declared in types:
        routines += _routines(syntax, name, declared.members, declared.part("body"))
    return Outline({name: TypeOutline(one.bases, one.kind == "interface") for name, one in types}, routines)


def lone_callee(syntax: Syntax, body: Body) -> bytes:
    """What an undocumented body hands over to, by a test that needs no declarations. Empty if it does more."""
    is_one_call = syntax.parsed.code.count(b"(", body.start, body.end) <= 2
    call = _ONE_CALL.fullmatch(_short_code(syntax, body) or "") if is_one_call else None
    if not call or syntax.comments.above(body.head):
        return b""
    in_head = _NAME.findall(syntax.source.text(body.head, body.start))
    return call["name"].encode() if {*_NAME.findall(call["arguments"])} <= {*in_head} else b""


def may_be_documented(syntax: Syntax, name: bytes) -> bool:
    """Whether the name stands anywhere with a comment. It searches the whole text, but needs no declarations."""
    code, at = syntax.parsed.code, 0
    while (at := code.find(name, at + 1)) >= 0:
        if not _JOINED.match(code, at - 1) and not _JOINED.match(code, at + len(name)) and _has_comment(syntax, at):
            return True
    return False


def _has_comment(syntax: Syntax, name_start: int) -> bool:
    """Whether there is one where a declaration with its name here would have its documentation."""
    code = syntax.parsed.code
    if syntax.language.is_indented:
        return bool(
            syntax.comments.opening(
                code.find(b":\n", name_start, name_start + _LONGEST_SHORT_BODY) + 1 or len(code), len(code)
            )
        )
    earliest = max(name_start - _LONGEST_SHORT_BODY, 0)
    previous_end = max(code.rfind(ending, earliest, name_start) for ending in (b";\n", b"}\n"))
    return previous_end < 0 or syntax.comments.count_between(previous_end, name_start) > 0


def _types(syntax: Syntax) -> Iterator[tuple[str, Declaration]]:
    """Those that have a name outside a function."""
    waiting = [(one.name, one) for one in syntax.declarations if one.holds_methods]
    while waiting:
        name, declared = waiting.pop()
        yield name, declared
        waiting += [(f"{name}.{one.name}", one) for one in declared.members if one.holds_methods]


def _routines(syntax: Syntax, owner: str, members: Sequence[Declaration], holder: Node | None) -> Iterator[Routine]:
    """Less those of anonymous classes and object literals, which lie deeper than the holder's own statements."""
    code = syntax.parsed.code
    starts = {node.start_byte for node in syntax.parsed.children(holder, 0, len(code))} if holder else None
    for declared in members:
        is_property = not declared.receiver and code.endswith(b".", 0, declared.name_start)
        if (
            (starts is None or declared.start in starts)
            and not is_property
            and declared.plain_kind in ("function", "method")
        ):
            yield _routine(syntax, owner or declared.receiver, declared)


def _routine(syntax: Syntax, owner: str, declared: Declaration) -> Routine:
    language, start, end = syntax.language, declared.name_start, declared.end
    head = syntax.parsed.code[declared.start : start].decode(errors="replace")
    # With no keyword for it, the receiver is named in the parentheses before the method's name.
    selves = language.keywords.get(Signal.SELF, "").split() or re.findall(r"\((\w++) ", head)
    parameters = _parameters(syntax, declared.part("parameters"))
    parameters = parameters[1:] if owner and parameters and parameters[0][0] in selves else parameters
    names = [name for name, _ in parameters]
    results = _parameters(syntax, declared.part(language.result_field)) if language.conventions.is_structural else []
    code = _short_code(syntax, declared.body) if declared.body else ""
    is_hidden = re.search(r"\bprivate\b", head) or _HIDDEN_NAME.match(declared.name)
    return Routine(
        owner=owner,
        name=declared.name,
        parameters=tuple(kind for _, kind in parameters),
        results=tuple(kind for _, kind in results),
        doc=declared.doc,
        is_public=declared.is_public,
        is_virtual=bool(owner) and not (declared.is_static or is_hidden),
        is_marked_override="@override" in head.lower(),
        work=_work(syntax, declared.body, code, names, selves),
        extent=Extent(start, end, crc32(syntax.source.data[start:end])),
        handover=_handover(syntax, declared, code, names, selves) if code else None,
    )


def _parameters(syntax: Syntax, node: Node | None) -> list[tuple[str, str]]:
    """Each one's name and type. Either is empty if it is not known."""
    parsed, pattern = syntax.parsed, syntax.language.conventions.parameter
    if node is None:
        return []
    if not parsed.code.startswith(b"(", node.start_byte):
        return [("", parsed.text(node))]
    parameters = []
    for text in filter(None, map(parsed.text, node.named_children)):
        parts = found.groupdict("") if (found := re.fullmatch(pattern, text[:_LONGEST_PARAMETER])) else None
        if parts is None:
            parameters.append(("", text))
        elif any(parts.values()):
            parameters += [(name, parts.get("type", "")) for name in parts["names"].split(", ")]
    return parameters


def _short_code(syntax: Syntax, body: Body) -> str | None:
    """On one line. None for a body that is too long to be one call."""
    code = syntax.parsed.code[body.start : body.end].strip()
    return " ".join(code.decode(errors="replace").split()) if len(code) < _LONGEST_SHORT_BODY else None


def _work(
    syntax: Syntax, body: Body | None, code: str | None, parameters: Sequence[str], selves: Sequence[str]
) -> Work:
    if body is None or code is None:
        return Work.MORE if body else Work.NONE
    names, language = _NAME.findall(code), syntax.language
    choices = " ".join(language.keywords[signal] for signal in _CHOICES).split()
    says_no = language.throw_verb in names or _REFUSAL.search(syntax.source.data, body.start, body.end)
    if says_no and not set(names) & set(choices):
        return Work.NONE
    if all(name.encode() in language.reserved_words for name in names):
        return Work.CONSTANT if code.startswith("return ") else Work.NONE
    returns_constants = _NAMED_CONSTANTS.fullmatch(code) and not set(names) & {*selves, *parameters}
    if returns_constants or code.rstrip(";").removeprefix("return ") in parameters:
        return Work.CONSTANT
    is_one_line = b"\n" not in syntax.parsed.code[body.start : body.end].strip() and ";" not in code[:-1]
    return Work.ONE_LINE if is_one_line and language.keywords.get(Signal.INHERITED) not in names else Work.MORE


def _handover(
    syntax: Syntax, declared: Declaration, code: str, parameters: Sequence[str], selves: Sequence[str]
) -> Handover | None:
    if not (call := _ONE_CALL.fullmatch(code)) or declared.part("parameters") is None:
        return None
    written = filter(None, (argument.strip(". ") for argument in call["arguments"].split(",")))
    arguments = [named[1] if (named := _NAMED_AS_ITSELF.fullmatch(argument)) else argument for argument in written]
    path, name = call["path"].removesuffix("."), call["name"]
    if arguments != [parameter.lstrip(".") for parameter in parameters]:
        return None
    is_expression = not (syntax.language.is_indented or syntax.parsed.code.endswith(b"}", 0, declared.end))
    returns = bool(call["returns"]) or is_expression
    if path in selves:
        return Handover(Receiver.SELF, name, returns)
    if path.removesuffix("()") == syntax.language.keywords.get(Signal.INHERITED):
        return Handover(Receiver.BASE, name, returns)
    callee = call["path"] + name
    is_local = callee.partition(".")[0] in (*parameters, *selves)
    return None if is_local or "(" in callee else Handover(Receiver.NONE, callee, returns)
