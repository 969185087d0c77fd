"""A parsed text as the later stages see it. Whatever only some of them need is left until it is asked for."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from tree_sitter import Node

from autofold.syntax.blocks import place_blocks
from autofold.syntax.body import Body
from autofold.syntax.candidates import find_candidates
from autofold.syntax.comments import Comments
from autofold.syntax.declarations import TYPE_KINDS, Declaration, find_declarations, ungrouped
from autofold.syntax.delimiters import elision, own_bracket
from autofold.syntax.language import Language
from autofold.syntax.parsing import parse
from autofold.syntax.quotation import Quoter
from autofold.syntax.runs import add_runs
from autofold.syntax.tokens import Tokens, tokenize
from autofold.text.arrays import Ints
from autofold.text.regions import RUNS, RegionOptions
from autofold.text.source import Source, Span

_DEEPEST_DECLARATION = 100
_DEEPEST_MEMBER = 5


class Element(NamedTuple):
    span: Span
    key: Span | None


class Syntax:
    def __init__(self, source: Source, language: Language, options: RegionOptions | None = None) -> None:
        self.source = source
        self.language = language.dialect_of(source.data)
        self.parsed = parse(source, self.language)
        self.comments = Comments(self.parsed)
        self.quoter = Quoter(self.parsed)
        candidates, self._block_nodes = find_candidates(self.parsed, self.comments, options or RegionOptions())
        self.blocks = place_blocks(self.parsed, candidates)
        """The regions that the text itself delimits. Topics and scorers read these."""
        self.regions, self._run_holders = add_runs(self.parsed, self.blocks, self._block_nodes)
        """The blocks and the runs. Everything that a user sees is one of these."""
        self._hidden_bodies: dict[int, Body] = {}

    @cached_property
    def block_of(self) -> Ints:
        """For each region, the block that it is or that it divides. -1 for a run at the top level."""
        regions = self.regions
        return np.append(regions.origin, -1)[regions.nearest(~regions.of_kind(*RUNS))]

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.parsed)

    @cached_property
    def declarations(self) -> list[Declaration]:
        """Those at the top level."""
        return find_declarations(self.parsed, self.comments, self.parsed.root, None, _DEEPEST_DECLARATION)

    def all_declarations(self) -> Iterator[Declaration]:
        """At any depth, in text order."""
        waiting = self.declarations[::-1]
        while waiting:
            yield (declaration := waiting.pop())
            waiting += declaration.members[::-1]

    @cached_property
    def main_type(self) -> Declaration | None:
        """The type that the file exists for. In a module, one that takes up most of what is declared."""
        declarations = list(ungrouped(self.declarations))
        types = [declared for declared in declarations if declared.kind in TYPE_KINDS]
        main = max(types, key=lambda declared: (declared.is_public, len(self.members_of(declared))), default=None)
        if main is None or not self.language.has_modules:
            return main if len(types) == len(declarations) else None
        outside = [member for member in self.members_of(main) if member.receiver]
        size = sum(declared.size for declared in (main, *outside))
        return main if 3 * size > 2 * sum(declared.size for declared in declarations) else None

    def members_of(self, owner: Declaration) -> list[Declaration]:
        """With the methods that the file declares for it elsewhere."""
        return owner.members + self._methods_by_receiver.get(owner.name, [])

    @cached_property
    def file_comment(self) -> str:
        """The documentation of the module or package, as it is written."""
        return self.comments.of_file(self.declarations[0].start if self.declarations else None)

    def members(self, region: int) -> list[Declaration]:
        """What the hidden lines of a region declare."""
        body = self.hidden_body(region)
        members = find_declarations(self.parsed, self.comments, body.node, (body.start, body.end), _DEEPEST_MEMBER)
        # Only its owner tells a method from a function.
        if any(member.role == "function" for member in members) and (heading := body.node.parent):
            owners = find_declarations(self.parsed, self.comments, heading, None, 0)
            for member in members:
                member.owner = owners[0] if owners else None
        return members

    def elements(self, region: int, most: int) -> tuple[int, list[Element]]:
        """How many elements, entries or parameters a region has, and the first that it hides."""
        body, code = self.hidden_body(region), self.parsed.code
        nodes = [node for node in self.parsed.children(body.node, 0, body.end) if code[node.start_byte] != ord(" ")]
        hidden = islice((node for node in nodes if node.start_byte >= body.start), most)
        keyed = ((node, node.child_by_field_name("key")) for node in hidden)
        return len(nodes), [Element(node.byte_range, key and key.byte_range) for node, key in keyed]

    def span(self, region: int) -> Span:
        return self.regions.start.item(region), self.regions.end.item(region)

    def hidden_body(self, region: int) -> Body:
        """The code that collapsing a region hides."""
        if region not in self._hidden_bodies:
            self._hidden_bodies[region] = self._hidden_body(region)
        return self._hidden_bodies[region]

    def _hidden_body(self, region: int) -> Body:
        regions, (start, end) = self.regions, self.span(region)
        if brackets := own_bracket(self.parsed, regions, region):
            start, end = brackets.end(), end - 1
        first_hidden = self.source.line_starts.item(regions.first_line.item(region) + 1)
        name = self.source.data[regions.name_start.item(region) : regions.name_end.item(region)]
        start = min(max(start, first_hidden), end)
        return Body(regions.kind.item(region), self._node(region), regions.head.item(region), start, end, name)

    def elision(self, region: int) -> str:
        return elision(self.parsed, self.regions, region)

    def _node(self, region: int) -> Node:
        origin = self.regions.origin.item(region)
        if origin >= len(self.blocks):
            return self._run_holders[origin - len(self.blocks)]
        candidate = self.blocks.origin.item(origin)
        if candidate < len(self._block_nodes):
            return self._block_nodes[candidate]
        parent = self.regions.parent.item(region)
        return (
            self._node(parent)
            if parent >= 0 and self.regions.depth[region] < _DEEPEST_DECLARATION
            else self.parsed.root
        )

    @cached_property
    def _methods_by_receiver(self) -> dict[str, list[Declaration]]:
        methods: dict[str, list[Declaration]] = {}
        for declared in self.declarations:
            methods.setdefault(declared.receiver, []).append(declared)
        return {receiver: found for receiver, found in methods.items() if receiver}
