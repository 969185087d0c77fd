"""Puts a little code on one line."""

import re
from functools import cached_property
from itertools import pairwise

from autofold.syntax.parsing import Parsed

_LONGEST_READ = 1200
_LONGEST_LITERAL = 48
_LONGEST_KEPT = 12
_ELLIPSIS = "…".encode()

# Inside literals, what looks like code is swapped for bytes that UTF-8 never uses, so that tidying cannot touch it.
_MASK = bytes.maketrans(b" (){};,", bytes(range(0xF8, 0xFF)))
_UNMASK = bytes.maketrans(bytes(range(0xF8, 0xFF)), b" (){};,")
_PADDING = b"\xff"

_ARGUMENTS = re.compile(rb"\((?>(?:[^()]++|\((?>(?:[^()]++|\((?>(?:[^()]++|\([^()]*+\))*)\))*)\))*)\)")
_BLOCK = re.compile(rb"\{(?>(?:[^{}]++|\{(?>(?:[^{}]++|\{(?>(?:[^{}]++|\{[^{}]*+\})*)\})*)\})*)\}")
_SPACE_IN_BRACKETS = re.compile(rb"(?<=[(\[]) |,? (?=[)\]])| (?=\??\.\w)|,(?= \})|(?<=>) (?=<)")
_BRACED_STATEMENT = re.compile(rb"(?:(?<=\) )|(?<=else ))\{ ((?!if\b)[^;{}]++;) \}")
_GOES_ON = re.compile(rb"(?:[{(\[,:;=*/&|<>.?\\]|(?<![-+])[-+])\n|.\n(?:[)\]}.?:&|+<]|and |or )", re.DOTALL)
_SAME_STATEMENT = (b"else", b"elif", b"except", b"finally")


class Quoter:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed

    def quote(self, start: int, end: int) -> str:
        """Without comments or a final semicolon."""
        return _shown(self._tidy(start, end))

    def abridge(self, start: int, end: int, width: int) -> str:
        """Leaves out blocks, and then the arguments of a chain, until it fits. It may still be too long."""
        code = self._tidy(start, end)
        if len(code) > width and b"{" in code[1:]:
            code = code[:1] + _BLOCK.sub(_elided, code[1:])
        # The end of a chain says more than the arguments at its start.
        if len(code) > width and b")." in code:
            chain = _ARGUMENTS.sub(_elided, code)
            code = chain if b")." in chain and len(chain) > width // 2 else code
        return _shown(code)

    def statements(self, start: int, end: int) -> str | None:
        """With semicolons between them. None if one line could not show how they nest."""
        if self._parsed.language.needs_semicolons:
            return _shown(_BRACED_STATEMENT.sub(rb"\1", self._tidy(start, end)))
        lines = [line for line in self._masked[start:end].translate(None, _PADDING).split(b"\n") if line.strip()]
        pieces, depth, levels = lines[:1], 0, set()
        for previous, line in pairwise(lines):
            depth += previous.count(b"(") + previous.count(b"[") - previous.count(b")") - previous.count(b"]")
            glue = (
                b" " if depth > 0 or _GOES_ON.search(b"%b\n%b" % (previous.rstrip()[-2:], line.strip()[:4])) else b"; "
            )
            if self._parsed.language.is_indented and depth <= 0:
                levels.add(margin := _margin(line))
                is_dedent = margin < _margin(previous) and margin == _margin(lines[0]) and len(levels) > 1
                glue = " · ".encode() if is_dedent and not line.lstrip().startswith(_SAME_STATEMENT) else glue
            pieces += glue, line.strip()
        return None if len(levels) > 2 else _shown(_tidied(b"".join(pieces)))

    def _tidy(self, start: int, end: int) -> bytes:
        return _tidied(self._masked[start : min(end, start + _LONGEST_READ)].translate(None, _PADDING))

    @cached_property
    def _masked(self) -> bytes:
        """The code with its literals put back, each on one line and short."""
        data, masked = self._parsed.source.data, bytearray(self._parsed.code)
        for start, end in self._parsed.literals:
            literal = data[start:end]
            if end - start > _LONGEST_LITERAL or b"\n" in literal:
                literal = _shortened(literal).ljust(end - start, _PADDING)
            masked[start:end] = literal.translate(_MASK)
        return bytes(masked)


def _tidied(code: bytes) -> bytes:
    line = b" ".join(code.split())
    return _SPACE_IN_BRACKETS.sub(b"", line) if b"\n" in code or b"( " in line else line


def _shown(code: bytes) -> str:
    return code.removesuffix(b";").translate(_UNMASK).decode(errors="ignore")


def _margin(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def _elided(brackets: re.Match[bytes]) -> bytes:
    """Spares what is short, and casts."""
    whole, inside = brackets[0], brackets[0][1:-1]
    is_kept = len(inside) <= _LONGEST_KEPT or (inside.isalnum() and inside[:1].isupper())
    return whole if is_kept else whole[:1] + _ELLIPSIS + whole[-1:]


def _shortened(literal: bytes) -> bytes:
    quote = literal[-1:]
    text = b" ".join(literal[: 8 * _LONGEST_LITERAL].split())
    if quote * 3 in text[:5]:
        prefix, _, text = text.partition(quote * 3)
        text = prefix + quote + text.removesuffix(quote * 3).strip() + quote
    return text if len(text) <= _LONGEST_LITERAL else text[: _LONGEST_LITERAL - 4] + _ELLIPSIS + quote
