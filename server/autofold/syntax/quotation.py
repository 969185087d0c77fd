"""Puts code on one line, and abridges it to a width."""

import re
from functools import cached_property
from itertools import pairwise
from operator import add
from typing import Self

from autofold.syntax.parsing import Parsed
from autofold.text.patterns import deferred
from autofold.text.words import NAME_BYTES

_LONGEST_READ = 1500
_LONGEST_LITERAL = 48
_SHORTEST_INSIDE = 9

# Inside literals, what looks like code is swapped for bytes that UTF-8 never uses, so that tidying cannot touch it.
_SPECIAL, _MASKED = b" ()[]{};", bytes(range(0xF5, 0xFD))
_MASK, _UNMASK = bytes.maketrans(_SPECIAL, _MASKED), bytes.maketrans(_MASKED, _SPECIAL)
_NAME_PARTS = NAME_BYTES + b"."
_ELLIPSIS, _PADDING = b"\xfe", b"\xff"

_BRACKET = deferred(rb"[()\[\]{}]")
_WHOLE_WORDS = deferred(rb".*(?=[ .(\[{\xf5])", re.DOTALL)
_MESSAGE = deferred(
    rb'(assert(?:True|False|\w*Null|(\w++))\()"[^"]*\xf5[^"]*+", (?(2)(?=[^,(]*+(?:\([^()]*+\)[^,(]*+)?, ))'
)
_QUALIFIERS = deferred(rb"(?<![\w.)\]\"'])(?:[\w$]++\.){2,}(?=[\w$]++!?\.[\w$])")
_THREE_DOTS = deferred(rb"\.[\w$]++\.[\w$]++!?\.")
_END_OF_TEXT = deferred(rb'("[^"]{20}[^"\xf5]{0,8}+)[^"]{4,}+"(?=[,)] ?.{8})')
_CHOICE = deferred(rb" \? .* : .*")
_JOINT = deferred(rb" (?:&&|\|\||and|or) ")
_DOTTED_NAME = deferred(rb"[\w$.]*\.([\w$]++)")
_ENDING = deferred(rb"(?:(?<=\))\.[\w.]++\([^()]*+\)| (?:[=!]==?|is|is not) [^ ]++)\Z")
# Each branch starts with a plain character, which lets the search skip all others.
_SPACE_IN_BRACKETS = deferred(rb" (?:(?<=[(\[] )|(?=[)\]]|\??\.\w)|(?<=> )(?=<))|,(?: (?=[)\]])|(?= \}))")
_BRACED_STATEMENT = deferred(rb"(?:(?<=\) )|(?<=else ))\{ ((?!if\b)[^;{}]++;) \}")
_ASSERTION_NOISE = deferred(rb"Assert\w*+\.(?=assert)|((?:assert|require)\.\w++\()t, ")
_SELF = deferred(rb"(?:this|self)(?<![\w.]....)\.(?=[\w#])")
_SHADOWED = deferred(rb"(?:this|self)\.(\w++) = .*(?<![\w.])\1\b")
_GOES_ON = deferred(rb"(?:[{(\[,:;=*/&|<>.?\\]|(?<![-+])[-+]|;\})\n|.\n(?:[)\]}.?:&|+<]|and |or )", re.DOTALL)
_BARE_HEADER = deferred(rb"(?:\} )?(?:else|(?:else )?(?:if|for|while) ?\(.*\))")
_SAME_STATEMENT = (b"else", b"elif", b"except", b"finally")


class Quotation:
    """Code on one line, without comments or a final semicolon."""

    __slots__ = ("_code",)

    def __init__(self, code: bytes) -> None:
        self._code = code

    @classmethod
    def of_prose(cls, text: str) -> Self:
        return cls(text.encode())

    def __len__(self) -> int:
        """In bytes, which is never less than its width."""
        return len(self._code)

    def __str__(self) -> str:
        return _shown(self._code)

    def abridged(self, width: int) -> str:
        return _shown(_abridged(self._code, width))

    def length_within(self, width: int) -> int:
        """Its length if that is at most the width. Otherwise the width, or what its first name and brackets take."""
        return min(len(self), max(width, self._code.find(b"(", 1, 5 * _SHORTEST_INSIDE) + len("(…)")))

    def after(self, opening: str) -> "Quotation":
        return Quotation(opening.encode().replace("…".encode(), _ELLIPSIS) + self._code)

    def without_noise(self) -> "Quotation":
        noise = _ASSERTION_NOISE.match(self._code)
        code = (noise[1] or b"") + self._code[noise.end() :] if noise else self._code
        return Quotation(code if _SHADOWED.match(code) else _SELF.sub(b"", code))

    def without_blocks(self) -> "Quotation":
        """With its first block of statements, and all that follows, left out."""
        before, brace, _ = self._code.partition(b"{ ")
        opened = before.count(b"(") - before.count(b")")
        call = before[: _unclosed_bracket(before) + 1] if opened > 0 else before + b"{"
        closer = b")" * opened or b"}"
        return Quotation(call + _ELLIPSIS + closer) if brace else self


class Quoter:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed

    def quotation(self, start: int, end: int) -> Quotation:
        return Quotation(_tidied(self._masked[start : min(end, start + _LONGEST_READ)].translate(None, _PADDING)))

    def quote(self, start: int, end: int) -> str:
        return str(self.quotation(start, end))

    def abridge(self, start: int, end: int, width: int) -> str:
        return self.quotation(start, end).abridged(width)

    def statements(self, start: int, end: int) -> str | None:
        """With semicolons between them. None if one line could not show how they nest."""
        code = self._masked[start:end].translate(None, _PADDING)
        joined = code if self._parsed.language.needs_semicolons else self._with_semicolons(code)
        return (
            None
            if joined is None
            else _shown(_BRACED_STATEMENT.sub(rb"\1", _tidied(joined + b" ;")).replace(b";;", b";").rstrip(b"; "))
        )

    def _with_semicolons(self, code: bytes) -> bytes | None:
        lines = [line for line in code.split(b"\n") if line.strip()]
        pieces, depth, margins = [line.strip() for line in lines[:1]], 0, set[int]()
        for previous, line in pairwise(lines):
            depth += previous.count(b"(") + previous.count(b"[") - previous.count(b")") - previous.count(b"]")
            goes_on = depth > 0 or _GOES_ON.search(b"%b\n%b" % (previous.rstrip()[-2:], line.strip()[:4]))
            glue = b"\n" if goes_on or _BARE_HEADER.fullmatch(previous.strip()) else b"; "
            if self._parsed.language.is_indented and depth <= 0:
                # A semicolon after the end of a block would read as if the block went on.
                if margins and _margin(line) == _margin(lines[0]) < _margin(previous):
                    glue = glue if line.lstrip().startswith(_SAME_STATEMENT) else " · ".encode()
                margins.add(_margin(line))
            pieces += glue, line.strip()
        return None if len(margins - {_margin(line) for line in lines[:1]}) > 1 else b"".join(pieces)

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


def _abridged(code: bytes, width: int) -> bytes:
    """Keeps what stands outside brackets, and fills the brackets as far as there is room, the shortest first."""
    if len(code) <= width or len(code := _economized(code, width)) <= width:
        return code
    outside, inside = _split_at_brackets(code)
    room = width - sum(map(len, outside)) - sum(map(bool, inside))
    if room < 0:
        is_table = len(inside) > 1 and outside[1].lstrip(b")]}, ") in (b"{", b"[", b"(")
        return _cut(code, width) if is_table else _cut_skeleton(outside, inside, width)
    kept = [_ELLIPSIS * bool(part) for part in inside]
    cut = []
    for number in sorted(range(len(inside)), key=lambda number: len(inside[number])):
        if len(inside[number]) - len(kept[number]) <= room:
            room -= len(inside[number]) - len(kept[number])
            kept[number] = inside[number]
        else:
            cut.append(number)
    is_chain = any(piece.startswith(b").") for piece in outside)
    if len(cut) > 1 and not is_chain:
        # Several empty brackets say less than an unbroken start.
        return _cut(code, width)
    if cut and room >= _SHORTEST_INSIDE:
        favoured = max(cut) if is_chain else cut[0]
        kept[favoured] = _abridged(inside[favoured], room + 1)
    return _joined(outside, kept)


def _economized(code: bytes, width: int) -> bytes:
    """What goes first: an assertion's message, then qualifiers before a name, then the end of a long text."""
    if message := _MESSAGE.match(code):
        code = message[1] + code[message.end() :]
    if len(code) > width and _THREE_DOTS.search(code) and b".not." not in code:
        code = _QUALIFIERS.sub(_ELLIPSIS, code)
    return _END_OF_TEXT.sub(lambda text: text[1] + _ELLIPSIS + b'"', code) if len(code) > width else code


def _cut_skeleton(outside: list[bytes], inside: list[bytes], width: int) -> bytes:
    """The end of a chain or of a comparison says more than its middle."""
    skeleton = _joined(outside, [part if len(part) < _SHORTEST_INSIDE else _ELLIPSIS for part in inside])
    if len(skeleton) > width and (choice := _CHOICE.search(skeleton)):
        # Its condition alone would read as the value.
        ways = _cut(choice[0], width - 1)
        return _cut(skeleton[: choice.start()], width - len(ways)) + ways
    if len(skeleton) > width and (joint := _JOINT.search(skeleton)):
        rest = joint[0] + _ELLIPSIS
        last = skeleton.rfind(joint[0], 0, width - 1)
        return (skeleton[:last] if last > 0 else _cut(skeleton[: joint.start()], width - len(rest))) + rest
    # Without its `not`, an assertion's end would say the opposite.
    ending = None if b".not." in skeleton else _ENDING.search(skeleton, max(len(skeleton) - width // 2, 0))
    return _cut(skeleton, width - len(ending[0])) + ending[0].removeprefix(b".") if ending else _cut(skeleton, width)


def _cut(code: bytes, width: int) -> bytes:
    """Between words, since half a name is only noise."""
    if len(code) <= width:
        return code
    whole_words = _WHOLE_WORDS.match(code, 0, width)
    start = whole_words[0].rstrip(b" .([{" + _ELLIPSIS) if whole_words else b""
    if start.count(b'"') % 2:
        return start + _ELLIPSIS + b'"' if len(start) + 2 <= width else _cut(code, len(start))
    # Of a dotted name, the last part tells most.
    name_start = len(start.rstrip(_NAME_PARTS))
    if (
        (name := _DOTTED_NAME.match(code, name_start))
        and name.end() > len(start) > name_start
        and b".not." not in name[0]
    ):
        kept = code[:name_start] + _ELLIPSIS + name[1]
        if len(kept) + (name.end() < len(code)) <= width:
            return _cut(kept + code[name.end() :], width)
    return start + b" " * (code.startswith(b" ", len(start)) and len(start) + 2 <= width) + _ELLIPSIS


def _joined(outside: list[bytes], inside: list[bytes]) -> bytes:
    return b"".join(map(add, outside, inside)) + outside[-1]


def _split_at_brackets(code: bytes) -> tuple[list[bytes], list[bytes]]:
    """What the outermost brackets hold, and the pieces around that, which have the brackets themselves."""
    outside, inside, depth, edge = [], [], 0, 0
    for bracket in _BRACKET.finditer(code):
        if bracket[0] in b"([{":
            depth += 1
            if depth == 1:
                outside.append(code[edge : (edge := bracket.end())])
        elif depth:
            depth -= 1
            if not depth:
                inside.append(code[edge : (edge := bracket.start())])
    if depth:
        inside.append(code[edge:])
    outside.append(b"" if depth else code[edge:])
    return outside, inside


def _unclosed_bracket(code: bytes) -> int:
    """The position of the last parenthesis that is still open at the end."""
    opened = []
    for bracket in re.finditer(rb"[()]", code):
        if bracket[0] == b"(":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return opened[-1]


def _tidied(code: bytes) -> bytes:
    line = b" ".join(code.split())
    is_loose = b"\n" in code.strip() or b"( " in line or b"[ " in line
    return (_SPACE_IN_BRACKETS.sub(b"", line) if is_loose else line).removesuffix(b";")


def _shown(code: bytes) -> str:
    return (
        code.translate(_UNMASK)
        .replace(2 * _ELLIPSIS, _ELLIPSIS)
        .replace(_ELLIPSIS, "…".encode())
        .decode(errors="ignore")
    )


def _margin(line: bytes) -> int:
    return len(line) - len(line.lstrip())


def _shortened(literal: bytes) -> bytes:
    quote = literal[-1:]
    text = b" ".join(literal[: 8 * _LONGEST_LITERAL].split())
    if quote * 3 in text[:5]:
        prefix, _, text = text.partition(quote * 3)
        text = prefix + quote + text.removesuffix(quote * 3).strip(b" \\") + quote
    return text if len(text) <= _LONGEST_LITERAL else text[: _LONGEST_LITERAL - 2] + _ELLIPSIS + quote
