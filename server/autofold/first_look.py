"""The order in which a text's regions open for a reader who has not seen it before.

A scorer says what each block is worth. The rules here then make the folds read as code.
"""

from functools import partial

import numpy as np

from autofold.planning.greedy import rank, rank_adaptively
from autofold.planning.order import OpeningOrder
from autofold.planning.plan import hiding_any
from autofold.planning.tree import Tree
from autofold.scoring.learned import ScorerModel, learned_worth
from autofold.scoring.names import DEFAULT_SCORER
from autofold.scoring.shapes import Shapes
from autofold.syntax.file import Syntax
from autofold.text.arrays import Bools, Floats, Ints
from autofold.text.conflicts import conflict_lines
from autofold.text.regions import Kind, Regions
from autofold.topics.inference import FileTopics

# Regions that open as one take at most this share of a file's lines. Those of a larger lot open one after another,
# since it would often not fit, and a main function with a few guards collapsed tells more than a closed one.
_LARGEST_LOT = 0.06
# The worth that a body's steps lose over the length of the file, so that they open from the top.
_LATENESS = 0.3
# How much less an empty line is worth than one that says something.
_EMPTINESS = 0.2


def opening_order(syntax: Syntax, topics: FileTopics, model: ScorerModel, scorer: str) -> OpeningOrder:
    regions, line_count = syntax.regions, syntax.source.line_count
    is_always_open = regions.outline | hiding_any(regions, conflict_lines(syntax.source))
    if is_always_open.all():
        return OpeningOrder(np.zeros(len(regions), np.intp))
    shapes = Shapes(syntax)
    worth, may_fill = _region_worth(syntax, shapes, *_block_worth(syntax, topics, model, scorer))

    # The optimiser sees only the hosts, each with the lines and the worth of all that open with it.
    host = _hosts(regions, shapes, is_always_open, line_count)
    parent = _trivia_under_main_function(np.append(host, -1)[regions.parent], host, shapes)
    tree = Tree(parent, _by_host(host, regions.own_lines).astype(np.intp))
    ranking = rank(tree, _by_host(host, worth * regions.own_lines), host != np.arange(len(regions)))
    return OpeningOrder(np.append(OpeningOrder.pack(tree, line_count, ranking, may_fill).opens_at, 0)[host])


def opened_as_printed(syntax: Syntax, topics: FileTopics, budget: int) -> Bools:
    """The regions that TASSAL opens. It has no order: each budget is a new choice."""
    from autofold.scoring.tassal import open_as_printed

    line_count, conflicts = syntax.source.line_count, conflict_lines(syntax.source)
    in_conflict = hiding_any(syntax.blocks, conflicts)
    if budget < line_count:
        budget -= int(syntax.blocks.own_lines[in_conflict].sum())
    opened = in_conflict | open_as_printed(syntax.blocks, line_count, topics, budget)
    return np.append(opened, True)[syntax.block_of]


def _block_worth(syntax: Syntax, topics: FileTopics, model: ScorerModel, scorer: str) -> tuple[Floats, Bools]:
    """The worth of each of a block's lines, and whether it may fill lines that better blocks leave spare."""
    blocks = syntax.blocks
    worth, may_fill = np.zeros(len(blocks)), ~blocks.of_kind(Kind.HEADER, Kind.IMPORTS)
    if not len(blocks):
        return worth, may_fill
    if scorer == DEFAULT_SCORER:
        return learned_worth(model, syntax, topics)

    from autofold.scoring.baselines import baseline_worth
    from autofold.scoring.content import gains, topic_measure, vector_space_measure

    if scorer in ("topic", "vsm"):
        measure = topic_measure(topics) if scorer == "topic" else vector_space_measure(topics.bags)
        ranking = rank_adaptively(Tree(blocks.parent, blocks.own_lines), partial(gains, measure), blocks.outline)
        worth[ranking] = np.linspace(1, 0, len(ranking))
        return np.where(blocks.outline, 1, worth), may_fill
    return baseline_worth(scorer, syntax), may_fill


def _region_worth(syntax: Syntax, shapes: Shapes, worth: Floats, may_fill: Bools) -> tuple[Floats, Bools]:
    """A run is worth what its block is, and a one-liner what its body is. A script's own steps come first."""
    regions, block = syntax.regions, syntax.block_of
    lines_into_block = regions.first_line - np.append(syntax.blocks.first_line, 0)[block]
    worth = np.append(worth, worth.max(initial=1))[block] - _LATENESS * lines_into_block / syntax.source.line_count
    worth = np.where(shapes.is_only_credits, worth.min() - 1, worth - _EMPTINESS * shapes.empty_share)
    may_fill = np.append(may_fill, True)[block] & ~shapes.is_only_credits
    return worth[regions.nearest(~shapes.is_one_liner)], may_fill | shapes.is_one_liner


def _hosts(regions: Regions, shapes: Shapes, is_always_open: Bools, line_count: int) -> Ints:
    """For each region, the one that it opens with: itself, an ancestor, a like sibling, or -1 if it is always open."""

    def is_small_lot(host: Ints) -> Bools:
        return np.append(_by_host(host, regions.own_lines) <= _LARGEST_LOT * line_count, False)[host]

    follows = is_always_open | shapes.is_merely_wrapped | (regions.kind == Kind.MEMBERS)
    follows |= shapes.is_one_liner & is_small_lot(regions.nearest(~(follows | shapes.is_one_liner)))
    host = regions.nearest(~follows)
    first_alike = np.where(follows[shapes.first_alike], np.arange(len(regions)), shapes.first_alike)
    shared_host = np.append(first_alike, -1)[host]
    return np.where(is_small_lot(shared_host), shared_host, host)


def _trivia_under_main_function(parent: Ints, host: Ints, shapes: Shapes) -> Ints:
    """As its children, they cannot be open while it is closed."""
    if shapes.main_function is None or (main := host[shapes.main_function]) < 0:
        return parent
    return np.where(shapes.is_trivial_function & ((parent < 0) | (parent == parent[main])), main, parent)


def _by_host(host: Ints, values: Ints | Floats) -> Floats:
    return np.bincount(host + 1, values, len(host) + 1)[1:].astype(float)
