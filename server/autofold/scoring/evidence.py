"""What several groups of features are computed from."""

from functools import cached_property

import numpy as np

from autofold.scoring.heads import find_heads
from autofold.scoring.links import link
from autofold.syntax.file import Syntax
from autofold.text.arrays import Floats, Ints
from autofold.text.regions import COMMENTS, Kind
from autofold.text.signals import Signal
from autofold.topics.inference import FileTopics


class Evidence:
    def __init__(self, syntax: Syntax, topics: FileTopics) -> None:
        self.syntax = syntax
        self.topics = topics
        self.blocks = blocks = syntax.blocks
        self.links = link(blocks, syntax.language.is_indented)
        self.heads = find_heads(syntax)
        self.first_type = int(np.argmax(blocks.kind == Kind.TYPE))
        """The first block, if there is no type."""
        self.head_signals, self.whole_signals = self._count_signals()
        in_children = _sum_by(blocks.parent + 1, self.whole_signals, len(blocks) + 1)[1:]
        self.own_signals = np.maximum(self.whole_signals - in_children, 0)

    @cached_property
    def unit(self) -> Ints:
        """The outermost block around each block that can be collapsed, or else itself."""
        outline = self.blocks.outline
        return self.blocks.nearest(np.append(outline, True)[self.blocks.parent])

    @cached_property
    def type(self) -> Ints:
        """The nearest top-level type around each block, or -1."""
        return self.blocks.nearest(self.blocks.kind == Kind.TYPE)

    @cached_property
    def code_lines(self) -> Ints:
        """The lines that each block hides, less those of comments."""
        return self.blocks.sum_in_subtree(self.blocks.own_lines * ~self.blocks.of_kind(*COMMENTS))

    def _count_signals(self) -> tuple[Floats, Floats]:
        """The counts of each signal in each block's head, and in its whole body."""
        blocks, heads, signals = self.blocks, self.heads, self.syntax.tokens.signals
        edges, place = np.unique(
            np.concatenate((heads.start, heads.end, blocks.start, blocks.end)), return_inverse=True
        )
        stretches = np.arange(len(edges) + 1, dtype=np.int32)
        lengths = np.diff(np.concatenate(([0], edges, [len(self.syntax.source.data)])))
        cells = signals.signal * np.int32(len(stretches)) + stretches.repeat(lengths).take(signals.position)
        # Only differences are read, so one running total serves every signal, and is far quicker than one for each.
        totals = np.bincount(cells, minlength=len(Signal) * len(stretches)).cumsum().reshape(len(Signal), -1)
        before = totals.T[place.reshape(4, -1)]
        return (before[1] - before[0]).astype(np.float32), (before[3] - before[2]).astype(np.float32)


def _sum_by(groups: Ints, rows: Floats, group_count: int) -> Floats:
    """Does what `np.add.at` does for a matrix, several times faster."""
    width = rows.shape[1]
    cells = (groups * width)[:, None] + np.arange(width)
    return np.bincount(cells.ravel(), rows.ravel(), group_count * width).reshape(-1, width).astype(np.float32)
