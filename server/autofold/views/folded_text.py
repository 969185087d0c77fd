"""A folded file as text: plain for a pipe, numbered and highlighted for a terminal."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from autofold.analysis import Analysis
from autofold.planning.plan import Plan
from autofold.text.styles import Style
from autofold.views.styled_lines import styled_lines
from autofold.views.terminal import printable

_DIM, _BOLD, _RESET = "\x1b[2m", "\x1b[1m", "\x1b[0m"
_COLOURS = {
    Style.KEYWORD: 34,
    Style.TYPE: 36,
    Style.FUNCTION: 32,
    Style.CONSTANT: 35,
    Style.STRING: 33,
    Style.COMMENT: 90,
    Style.ANNOTATION: 35,
}


class _Line(NamedTuple):
    number: int
    """From 0."""
    elision: str
    caption: str


def plain_text(analysis: Analysis, plan: Plan, captions: Mapping[int, str]) -> str:
    lines = printable(analysis.source.text()).split("\n")
    return "".join(
        f"{lines[number].rstrip() if elision else lines[number]}{elision}{caption}\n"
        for number, elision, caption in _visible_lines(analysis, plan, captions)
    )


def terminal_text(analysis: Analysis, plan: Plan, captions: Mapping[int, str]) -> str:
    lines, width = styled_lines(analysis), len(str(analysis.source.line_count))
    return "".join(
        f"{_DIM}{number + 1:>{width}}{_RESET}  {_coloured(lines[number])}{elision}{_DIM}{caption}{_RESET}\n"
        for number, elision, caption in _visible_lines(analysis, plan, captions)
    )


def heading(path: str, is_coloured: bool) -> str:
    text = f"==> {printable(path)} <=="
    return f"{_BOLD}{text}{_RESET}\n" if is_coloured else f"{text}\n"


def _visible_lines(analysis: Analysis, plan: Plan, captions: Mapping[int, str]) -> Iterator[_Line]:
    regions, source = analysis.regions, analysis.source
    collapsed_on = {int(regions.first_line[region]): region for region in plan.collapsed}
    number = 0
    while number < source.line_count:
        region = collapsed_on.get(number)
        if region is None:
            yield _Line(number, "", "")
            number += 1
            continue
        caption = printable(captions.get(region, ""))
        yield _Line(number, printable(analysis.elision(region)), caption and f"  ▸ {caption}")
        number = int(regions.last_line[region]) + 1


def _coloured(runs: list[tuple[int, str]]) -> str:
    return "".join(f"\x1b[{_COLOURS[Style(style)]}m{text}{_RESET}" if style else text for style, text in runs)
