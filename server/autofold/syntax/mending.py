"""Keeps half-typed code parsing. A mended text has the offsets of the original."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from autofold.syntax.brackets import indented_blocks, pair_braces, unmatched_brackets
from autofold.syntax.language import Language
from autofold.syntax.lexing import lex
from autofold.text.patterns import deferred
from autofold.text.source import Source, Span

_DEEPEST_RUN = 300
_AS_PARENTHESES = bytes.maketrans(b"<[", b"((")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"()<>[];{}"))
_STRUCTURE = deferred(rb"""[{}()\[\]"'`\\\n]""")
_CONFLICT_MARKER = deferred(rb"^([<|=>])\1{6,}+(?: [^\n]*+)?$", re.MULTILINE)


class Mended(NamedTuple):
    root: Node
    block_ends: dict[int, int]
    """By their starts, as braces or indentation have them. From its first error on, the tree is not to be trusted."""


def parse_mended(source: Source, language: Language) -> Mended:
    parse = language.parser.parse
    root = None if _has_bottomless_run(source.data) else parse(source.data).root_node
    if root and not root.has_error:
        return Mended(root, {})

    text, blocks = _mended(source, language)
    mended = root if root and text == source.data else parse(text).root_node
    # Without a grammar, a rare literal can be misread, and the mending is then worse than the fault.
    if root and mended.has_error and all(_is_harmless(error, source) for error in _errors(root)):
        return Mended(root, {})
    first_error = next(_errors(mended), None)
    return Mended(mended, {start: end for start, end in blocks if first_error and end > first_error.start_byte})


def _mended(source: Source, language: Language) -> tuple[bytes, list[Span]]:
    # The parser takes a NUL for an error, even in a literal.
    lexed = lex(source.data.replace(b"\0", b" "), language)
    text, code = bytearray(lexed.text), bytearray(lexed.code)

    def fill(start: int, end: int, filler: bytes = b" ") -> None:
        text[start:end] = code[start:end] = filler * (end - start)

    for marker in _CONFLICT_MARKER.finditer(lexed.code):
        fill(*marker.span())
    if _has_bottomless_run(lexed.code):
        for run in re.finditer(rb"(?>(?:[(<\[][^()<>\[\];{}]*+){%d,})" % _DEEPEST_RUN, lexed.code):
            fill(*run.span())
    for pattern, filler in language.unknown_syntax:
        for match in re.finditer(pattern, lexed.text):
            text[slice(*match.span(1))] = filler * len(match[1])
    if not language.is_indented:
        braces = pair_braces(source, bytes(code))
        for position in braces.stray:
            fill(position, position + 1)
        _insert_braces(text, code, braces.missing)
    for position in unmatched_brackets(bytes(code)):
        fill(position, position + 1)
    return bytes(text), indented_blocks(source, bytes(code)) if language.is_indented else braces.pairs


def _insert_braces(text: bytearray, code: bytearray, positions: list[int]) -> None:
    """Each takes the next white space. A semicolon stands in for a line end that is lost that way."""
    text += b" " * len(positions)
    code += b" " * len(positions)
    free, written = 0, []
    for position in positions:
        free = max(free, position)
        while free < len(text) - 1 and text[free] > ord(" "):
            free += 1
        text[free] = code[free] = ord("}")
        written.append(free)
    for position in written:
        if text.startswith((b" ", b"\t"), position + 1):
            text[position + 1] = ord(";")


def _has_bottomless_run(code: bytes) -> bool:
    """tree-sitter needs quadratic time and memory to give up on hundreds of brackets that only open."""
    return b"(" * _DEEPEST_RUN in code.translate(_AS_PARENTHESES, _NOT_BRACKETS)


def _is_harmless(error: Node, source: Source) -> bool:
    """Whether it leaves the blocks and the literals around it as they are."""
    text = error.type.encode() if error.is_missing else source.data[slice(*error.byte_range)]
    return not _STRUCTURE.search(text)


def _errors(root: Node) -> Iterator[Node]:
    """The outermost ones, in text order."""
    waiting = [root] if root.has_error else []
    while waiting:
        node = waiting.pop()
        inner = [] if node.is_error else [child for child in reversed(node.children) if child.has_error]
        waiting += inner
        if not inner:
            yield node
