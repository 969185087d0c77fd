"""Parses a text, and sorts what the regions query finds in it."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from operator import itemgetter

from tree_sitter import Node

from autofold.syntax.language import Language
from autofold.syntax.lexing import blanked
from autofold.syntax.mending import parse_mended
from autofold.syntax.queries import Captures
from autofold.text.source import Source, Span


@dataclass(eq=False)
class Parsed:
    """The tree may be that of a mended text, whose offsets are the source's. Take text and lines from the source."""

    source: Source
    language: Language
    root: Node
    block_ends: dict[int, int]
    """See `Mended`. Empty for a text that parses."""
    comments: list[Span] = field(default_factory=list)
    """In text order. Docstrings count as comments."""
    literals: list[Span] = field(default_factory=list)
    imports: list[Node] = field(default_factory=list)
    wrappers: dict[int, int] = field(default_factory=dict)
    """From the start of a declaration to that of what stands before it, such as a decorator or `export`."""
    script_steps: set[int] = field(default_factory=set)
    """The starts of the top-level statements that act, and declare nothing."""
    blocks: list[tuple[str, Captures]] = field(default_factory=list)
    """Each with its role, in the order of the query's patterns."""

    @cached_property
    def code(self) -> bytes:
        """The text at its own offsets, with comments and the insides of literals turned into spaces."""
        return blanked(self.source.data, self.comments, self.literals)

    def head_of(self, start: int) -> int:
        while (wrapper := self.wrappers.get(start, start)) < start:
            start = wrapper
        return start

    def import_count(self, start: int, end: int) -> int:
        """Of the innermost imports in a span, since one statement may list several."""
        spans = [node.byte_range for node in self.imports if start <= node.start_byte < end]
        return sum(not first <= following < last for (first, last), (following, _) in pairwise([*spans, (-1, 0)]))

    def children(self, node: Node, start: int, end: int) -> list[Node]:
        """The statements, members or elements of a body that start in a span, and the comments among them."""
        children, sequences = [], self.language.sequences
        for child in node.named_children:
            if child.type in sequences:
                children += self.children(child, start, end)
            elif start <= child.start_byte < end:
                children.append(child)
        return children

    def text(self, node: Node) -> str:
        """On one line, without comments."""
        return self.language.spelling(b" ".join(self.code[slice(*node.byte_range)].split()).decode(errors="replace"))


def parse(source: Source, language: Language) -> Parsed:
    parsed = Parsed(source, language, *parse_mended(source, language))
    comments, literals = [], []
    found = language.top_level.matches(parsed.root, depth=1), language.regions.matches(parsed.root)
    for _, role, captures in chain.from_iterable(sorted(matches, key=itemgetter(0)) for matches in found):
        if role == "comment":
            comments.append(captures[role][0].byte_range)
        elif role == "string":
            literals.append(captures[role][0].byte_range)
        elif role == "import":
            parsed.imports += captures[role]
        elif role == "wrapper":
            parsed.wrappers[captures["wrapped"][0].start_byte] = captures[role][0].start_byte
        elif role == "step":
            parsed.script_steps.add(captures[role][0].start_byte)
        else:
            parsed.blocks.append((role, captures))
    parsed.imports.sort(key=lambda node: node.start_byte)
    _keep_outermost(parsed, comments, literals)
    return parsed


def _keep_outermost(parsed: Parsed, comments: list[Span], literals: list[Span]) -> None:
    """A docstring is found as a literal too, and a template may hold further literals and comments."""
    is_comment, reached, size = set(comments), 0, len(parsed.source.data)
    for span in sorted(comments + literals):
        if reached <= span[0] < span[1] <= size:
            (parsed.comments if span in is_comment else parsed.literals).append(span)
            reached = span[1]
