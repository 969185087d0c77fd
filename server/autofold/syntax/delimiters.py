"""The brackets and quotes around a region, and what stands for them when it is collapsed."""

import re

from autofold.syntax.brackets import unmatched_brackets
from autofold.syntax.parsing import Parsed
from autofold.text.patterns import deferred
from autofold.text.regions import COMMENTS, RUNS, Kind, Regions

_OPENING_BRACKET = deferred(rb":?+\s*+([{(\[])")
_AS_CLOSERS = bytes.maketrans(b"{([", b"})]")
_CLOSING_DELIMITER = deferred(rb"""(?:\*/|"{3}|'{3}|`|</[\w.:-]*+>|/>)\Z""")
_DELIMITED = (*COMMENTS, Kind.STRING, Kind.ELEMENT)
_LONGEST_DELIMITER = 80
_MOST_CLOSERS = 8


def own_bracket(parsed: Parsed, regions: Regions, region: int) -> re.Match[bytes] | None:
    """A region's opening bracket, if it is also closed. It may stand a line below, or after a case's colon."""
    code, start, end = parsed.code, regions.start.item(region), regions.end.item(region)
    if regions.kind.item(region) in RUNS or (parsed.language.is_indented and code[start] == ord(":")):
        return None
    opening = _OPENING_BRACKET.match(code, start, end)
    return opening if opening and code.endswith(opening[1].translate(_AS_CLOSERS), opening.end(), end) else None


def elision(parsed: Parsed, regions: Regions, region: int) -> str:
    """What follows a collapsed region's first line: an ellipsis, and the delimiters that it hides."""
    source, code, kind = parsed.source, parsed.code, regions.kind.item(region)
    start, end = regions.start.item(region), regions.end.item(region)
    first_hidden = source.line_starts.item(regions.first_line.item(region) + 1)
    after = source.line_starts.item(regions.last_line.item(region) + 1)
    opener = closer = b""
    if bracket := own_bracket(parsed, regions, region):
        opener = b" " + bracket[1] if bracket.end() > first_hidden else b""
        closer = _closers(code[bracket.end() : first_hidden]) + code[end - 1 : end]
    elif kind == Kind.IMPORTS:
        closer = _closers(code[start:first_hidden])
    elif kind in _DELIMITED:
        delimiter = _CLOSING_DELIMITER.search(source.data, max(start, end - _LONGEST_DELIMITER), end)
        closer = delimiter[0] if delimiter else b""
    closer = closer + code[end:after].strip() if closer and end <= after else b""
    return f"{opener.decode()} … {closer.decode(errors='replace')}".rstrip()


def _closers(code: bytes) -> bytes:
    """For the brackets that the code leaves open."""
    unmatched = unmatched_brackets(code)[:_MOST_CLOSERS] if code.strip() else []
    return bytes(code[position] for position in reversed(unmatched) if code[position] in b"{([").translate(_AS_CLOSERS)
