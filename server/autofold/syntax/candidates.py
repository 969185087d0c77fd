"""Everything that could fold, before it is placed on lines."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from autofold.syntax.comments import Comments
from autofold.syntax.parsing import Parsed
from autofold.text.patterns import deferred
from autofold.text.regions import KIND_NAMES, Kind, RegionOptions
from autofold.text.source import Span

Candidate = tuple[Kind, int, int, int, int, int]
"""A kind, then the offsets of its head, start, end, name start and name end. Plain tuples are the fastest to make."""

# Whether a namespace or a class is part of the outline depends on what lies around it, which is settled later.
_KINDS = {**dict(zip(KIND_NAMES, Kind, strict=True)), "namespace": Kind.TYPE}
_BLANK = deferred(rb"\s*+")


def find_candidates(parsed: Parsed, comments: Comments, options: RegionOptions) -> tuple[list[Candidate], list[Node]]:
    """The first candidates have the nodes that hold their statements. The rest have none."""
    candidates, nodes, fields = _parsed_blocks(parsed, options)
    if parsed.block_ends:
        candidates += _unparsed_blocks(parsed, {start for _, _, start, *_ in candidates})
    if comments.markers:
        candidates += _sections(comments.markers, [(start, end) for _, _, start, end, _, _ in candidates])
    if options.fields:
        candidates += (_headless(Kind.FIELDS, *span) for span in _adjoining(parsed.code, fields))
    imports = [node.byte_range for node in parsed.imports]
    candidates += (_headless(Kind.IMPORTS, *span) for span in _adjoining(parsed.code, imports))

    data, headers = parsed.source.data, set(comments.headers)
    for span in comments.spans:
        if data.find(b"\n", *span) >= 0:
            kind = Kind.HEADER if span in headers else Kind.DOC if comments.is_doc(span[0]) else Kind.COMMENT
            candidates.append(_headless(kind, *span))
    candidates += (_headless(Kind.STRING, *span) for span in parsed.literals if data.find(b"\n", *span) >= 0)
    return candidates, nodes


def _parsed_blocks(parsed: Parsed, options: RegionOptions) -> tuple[list[Candidate], list[Node], list[Span]]:
    data, constructor_name = parsed.source.data, parsed.language.constructor_name
    candidates: list[Candidate] = []
    nodes, fields, taken, signature_lines = [], [], set(), set()
    optional = parsed.language.optional.matches(parsed.root) if any(options) else []
    for role, captures in [*parsed.blocks, *(match[1:] for match in optional)]:
        whole = captures[role][0]
        body = captures["body"][0] if "body" in captures else whole
        # A pattern that reached into a counting loop would take milliseconds to compile, so its body is found here.
        if role == "loop" and body is whole:
            body = whole.child_by_field_name("body") or whole
            if data[body.start_byte] != ord("{"):
                continue
        start, end = body.byte_range
        if "opener" in captures:
            start = captures["opener"][0].start_byte
        if start in parsed.block_ends:
            end = _mended_end(parsed, start, end)
        if role == "fields":
            fields.append((start, end))
            continue
        if start in taken or (line_end := data.find(b"\n", start, end)) < 0:
            continue
        if role == "signature":
            signature_lines.add(line_end)
        # Collapsed, the arguments of `wrap(function (` would hide a signature.
        if (role == "signature" and not options.signatures) or (role == "arguments" and line_end in signature_lines):
            continue
        taken.add(start)
        kind, head = _KINDS[role], whole.start_byte
        name_start, name_end = captures["name"][0].byte_range if "name" in captures else (head, head)
        if name_start < name_end:
            head = parsed.head_of(head)
            if kind is Kind.METHOD and data[name_start:name_end] == constructor_name:
                kind = Kind.CONSTRUCTOR
        candidates.append((kind, head, start, end, name_start, name_end))
        nodes.append(body)
    return candidates, nodes, sorted(fields)


def _mended_end(parsed: Parsed, start: int, parsed_end: int) -> int:
    """The tree's end stands if it only takes in the comments that close an indented block."""
    end = parsed.block_ends[start]
    return parsed_end if end < parsed_end and _BLANK.fullmatch(parsed.code, end, parsed_end) else end


def _unparsed_blocks(parsed: Parsed, known_starts: set[int]) -> Iterator[Candidate]:
    """The blocks that the parser lost. What it took for a whole thing that does not fold stays so."""
    for start, end in parsed.block_ends.items():
        if start not in known_starts and parsed.source.data.find(b"\n", start, end) >= 0:
            node = parsed.root.descendant_for_byte_range(start, end)
            if node is None or node.has_error or node.byte_range != (start, end):
                yield _headless(Kind.BLOCK, start, end)


def _headless(kind: Kind, start: int, end: int) -> Candidate:
    return (kind, start, start, end, start, start)


def _adjoining(code: bytes, spans: list[Span]) -> list[Span]:
    """Joins those with no code between them."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and not code[joined[-1][1] : start].strip(b" \t\f\n;"):
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def _sections(markers: list[re.Match[bytes]], blocks: list[Span]) -> Iterator[Candidate]:
    """Pairs markers within one block, so that a section never crosses the edge of one."""
    events: list[tuple[int, str, int]] = [(start, "enter", 0) for start, _ in blocks]
    events += ((end - 1, "leave", 0) for _, end in blocks)
    events += ((marker.start(), "open" if marker["open"] else "close", marker.endpos) for marker in markers)
    unclosed_by_block: list[list[int]] = [[]]
    for position, event, end in sorted(events, key=lambda event: event[0]):
        if event == "enter":
            unclosed_by_block.append([])
        elif event == "leave":
            unclosed_by_block.pop()
        elif event == "open":
            unclosed_by_block[-1].append(position)
        elif unclosed_by_block[-1]:
            yield _headless(Kind.SECTION, unclosed_by_block[-1].pop(), end)
