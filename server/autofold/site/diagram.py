"""Lays the graph of the core files out with Graphviz, which sees only sizes. The page draws it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygraphviz import AGraph

from autofold.project.core_graph import Edge

_POINTS_PER_INCH = 72
_CHARACTER_WIDTH = 7.9
_PADDING = 22
_BOX_HEIGHT = 30


class Box(NamedTuple):
    file: int
    label: str
    x: float
    y: float
    """Of its centre."""
    width: float
    height: float


class Arrow(NamedTuple):
    edge: Edge
    path: str
    """In SVG's notation. It stops short of its target, to leave room for the head."""


class Diagram(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    arrows: list[Arrow]


def lay_out(labels: Mapping[int, str], edges: Sequence[Edge]) -> Diagram:
    """Left to right, unless that is too wide for a page and top to bottom is narrower."""
    across = _lay_out(labels, edges, "LR")
    return across if across.width < 1200 else min(across, _lay_out(labels, edges, "TB"), key=lambda laid: laid.width)


def _lay_out(labels: Mapping[int, str], edges: Sequence[Edge], direction: str) -> Diagram:
    widths = {file: round(_CHARACTER_WIDTH * len(label) + _PADDING) for file, label in labels.items()}
    with AGraph(directed=True, rankdir=direction, nodesep=0.22, ranksep=0.6) as graph:
        for file, width in widths.items():
            size = {"width": width / _POINTS_PER_INCH, "height": _BOX_HEIGHT / _POINTS_PER_INCH}
            graph.add_node(file, label="", shape="box", fixedsize=True, **size)
        for edge in edges:
            graph.add_edge(edge.source, edge.target, weight=3 if edge.is_inheritance else 1)
        graph.layout("dot")
        *_, total_width, total_height = _numbers(graph.graph_attr["bb"])
        centres = {file: _numbers(graph.get_node(file).attr["pos"]) for file in labels}
        splines = [graph.get_edge(edge.source, edge.target).attr["pos"] for edge in edges]
    boxes = [Box(file, labels[file], x, y, widths[file], _BOX_HEIGHT) for file, (x, y) in centres.items()]
    return Diagram(total_width, total_height, boxes, list(map(Arrow, edges, map(_svg_path, splines))))


def _svg_path(spline: str) -> str:
    """Graphviz gives the tip of the head first, as `e,x,y`, and then the points of a Bézier spline."""
    _, start, *controls = spline.replace("\\\n", "").split()
    return f"M{start} C{' '.join(controls)}"


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.split(",")]
