"""All that the page shows of one file. It is a script, because a page that is opened from disk may not fetch JSON."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from autofold.overview.file import file_overview
from autofold.planning.ratio import line_budget
from autofold.reading import Reading
from autofold.scoring.names import SCORERS
from autofold.site.index import shown
from autofold.text.arrays import Ints
from autofold.text.source import Source
from autofold.topics.model import Topic
from autofold.views.folded_text import elision
from autofold.views.terminal import printable


def file_script(path: str, reading: Reading, styles: Ints, neighbours: Mapping[str, Sequence[int]]) -> bytes:
    """The page opens a region once the budget reaches its `opensAt`. Every choice was made here."""
    source, regions, overview = reading.source, reading.regions, file_overview(reading, path)
    lines = source.text().split("\n")
    spans = zip(regions.first_line.tolist(), regions.last_line.tolist(), regions.outline.tolist(), strict=True)
    budgets = np.array([line_budget(Fraction(percent, 100), source.line_count) for percent in range(101)])
    orders = {scorer: reading.order(scorer).opens_at for scorer in SCORERS}
    return _script(
        path,
        purpose=printable(overview.purpose),
        words=overview.words,
        **neighbours,
        lines=_styled_lines(source, styles),
        regions=[
            None if is_outline else [first, last, elision(lines, first, last), printable(reading.caption(region))]
            for region, (first, last, is_outline) in enumerate(spans)
        ],
        budgets=budgets.tolist(),
        opensAt={scorer: opens_at.tolist() for scorer, opens_at in orders.items()},
        kept={scorer: _content_kept(reading, opens_at, budgets) for scorer, opens_at in orders.items()},
    )


def failure_script(path: str, reason: str) -> bytes:
    return _script(path, failure=reason)


def _script(path: str, **fields: Any) -> bytes:
    return f"receiveFile({json.dumps({'path': shown(path), **fields}, separators=(',', ':'))});\n".encode()


def _styled_lines(source: Source, styles: Ints) -> list[list[tuple[int, str]]]:
    """Each line as its runs of one style."""
    starts = np.union1d(np.flatnonzero(np.diff(styles)) + 1, source.line_starts)
    lines: list[list[tuple[int, str]]] = [[] for _ in range(source.line_count)]
    runs = (
        starts[:-1].tolist(),
        starts[1:].tolist(),
        source.lines_at(starts[:-1]).tolist(),
        styles[starts[:-1]].tolist(),
    )
    for start, end, line, style in zip(*runs, strict=True):
        if text := source.text(start, end).removesuffix("\n"):
            lines[line].append((style, printable(text)))
    return lines


def _content_kept(reading: Reading, opens_at: Ints, budgets: Ints) -> list[int]:
    """For each budget, the percentage of the file topic's tokens that stay visible."""
    bags, tokens = reading.topics.bags, reading.topics.counts[Topic.FILE]
    by_region = np.bincount(bags.region, tokens, len(bags.voice))[:-1]
    hidden = (opens_at > budgets[:, None]) @ by_region / max(float(tokens.sum()), 1e-9)
    return [round(100 * (1 - share)) for share in hidden.tolist()]
