"""The order in which a text's regions open for a reader who has not seen it before.

Scorers rank the blocks. The runs of a block follow it in text order, since nothing in the labels tells them apart.
"""

from functools import partial

import numpy as np

from autofold.planning.greedy import rank, rank_adaptively
from autofold.planning.order import OpeningOrder
from autofold.planning.plan import hiding_any
from autofold.planning.tree import Tree
from autofold.scoring.baselines import baseline_worth
from autofold.scoring.content import gains, topic_measure, vector_space_measure
from autofold.scoring.learned import ScorerModel, learned_worth
from autofold.scoring.names import DEFAULT_SCORER
from autofold.scoring.tassal import open_as_printed
from autofold.syntax.file import Syntax
from autofold.text.arrays import Bools, Ints
from autofold.text.conflicts import conflict_lines
from autofold.text.regions import Kind, Regions
from autofold.topics.inference import FileTopics

# A call or a literal that is merely wrapped reads worse collapsed than whole.
_MERELY_WRAPPED = {Kind.ARGUMENTS: 6, Kind.OBJECT: 3, Kind.ELEMENT: 3}


def opening_order(syntax: Syntax, topics: FileTopics, model: ScorerModel, scorer: str) -> OpeningOrder:
    regions, blocks, conflicts = syntax.regions, syntax.blocks, conflict_lines(syntax.source)
    ranking, may_fill = _rank_blocks(syntax, topics, model, scorer, blocks.outline | hiding_any(blocks, conflicts))
    place = np.zeros(len(blocks) + 1, np.intp)
    place[ranking] = np.arange(1, len(ranking) + 1)

    # A region that opens with its parent is no choice, so the optimiser sees only its lines, as its host's.
    is_choice = ~(regions.outline | hiding_any(regions, conflicts) | _opens_with_parent(regions))
    host = np.append(regions.nearest(is_choice), -1)
    cost = np.bincount(host[:-1] + 1, regions.own_lines, len(regions) + 1)[1:].astype(np.intp)
    choices = place[syntax.block_of].argsort(kind="stable")
    order = OpeningOrder.pack(
        Tree(host[regions.parent], cost),
        syntax.source.line_count,
        choices[is_choice[choices]].tolist(),
        np.append(may_fill, True)[syntax.block_of],
    )
    return OpeningOrder(np.append(order.opens_at, 0)[host[:-1]])


def opened_as_printed(syntax: Syntax, topics: FileTopics, budget: int) -> Bools:
    """The regions that TASSAL opens. It has no order: each budget is a new choice."""
    line_count, conflicts = syntax.source.line_count, conflict_lines(syntax.source)
    in_conflict = hiding_any(syntax.blocks, conflicts)
    if budget < line_count:
        budget -= int(syntax.blocks.own_lines[in_conflict].sum())
    opened = in_conflict | open_as_printed(syntax.blocks, line_count, topics, budget)
    return np.append(opened, True)[syntax.block_of]


def _rank_blocks(
    syntax: Syntax, topics: FileTopics, model: ScorerModel, scorer: str, opened: Bools
) -> tuple[list[int], Bools]:
    """The closed blocks, best first, and which may fill lines that better ones leave spare."""
    blocks = syntax.blocks
    tree, may_fill = Tree(blocks.parent, blocks.own_lines), ~blocks.of_kind(Kind.HEADER, Kind.IMPORTS)
    if opened.all():
        return [], may_fill
    if scorer in ("topic", "vsm"):
        measure = topic_measure(topics) if scorer == "topic" else vector_space_measure(topics.bags)
        return rank_adaptively(tree, partial(gains, measure), opened), may_fill
    if scorer == DEFAULT_SCORER:
        worth, may_fill = learned_worth(model, syntax, topics)
    else:
        worth = baseline_worth(scorer, syntax)
    return rank(tree, worth * tree.cost, opened), may_fill


def _opens_with_parent(regions: Regions) -> Bools:
    most_lines: Ints = np.zeros(len(Kind), np.intp)
    most_lines[list(_MERELY_WRAPPED)] = list(_MERELY_WRAPPED.values())
    is_small = regions.last_line - regions.first_line <= most_lines[regions.kind]
    return np.asarray(is_small | (regions.kind == Kind.MEMBERS))
