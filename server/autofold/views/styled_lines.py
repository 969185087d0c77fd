"""Highlighted source, for a terminal or a page."""

import numpy as np

from autofold.analysis import Analysis
from autofold.views.terminal import printable


def styled_lines(analysis: Analysis) -> list[list[tuple[int, str]]]:
    """Each line as its runs of one style."""
    source, styles = analysis.source, analysis.styles()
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
