"""Checks the captions of collapsed code, and draws some for a reader to judge."""

import random
import re
from collections.abc import Iterator, Sequence
from textwrap import dedent
from typing import NamedTuple

from autofold.analysis import Analysis
from autofold.planning.ratio import DEFAULT_RATIO
from autofold.text.regions import STATEMENT_BODIES, Kind
from autofold.views.markdown import code_block, code_span, table

_BLOCKS = (Kind.LOOP, Kind.IF, Kind.ELSE, Kind.TRY, Kind.CATCH, Kind.FINALLY, Kind.CASE, Kind.BLOCK, Kind.STATEMENTS)
_CODE = (*STATEMENT_BODIES, Kind.SWITCH, Kind.STATEMENTS)
_EXIT = re.compile(r"(return|throw|raise|break|continue|goto|panic)\b")
_LONGEST_SHORT_BLOCK = 12
_LINES_ABOVE = 3


class CaptionedFold(NamedTuple):
    place: str
    language: str
    visible: str
    """Its first line, and a few above."""
    hidden: str
    caption: str
    final_exit: str
    """The keyword with which a short block ends, if that leaves it."""


def captioned_folds(path: str, analysis: Analysis) -> Iterator[CaptionedFold]:
    """Every fold of code at the default ratio, with or without a caption."""
    regions, source = analysis.regions, analysis.source
    for region in analysis.plan(DEFAULT_RATIO).collapsed:
        if regions.kind[region] in _CODE:
            first, last = int(regions.first_line[region]), int(regions.last_line[region])
            hidden = [source.line(number) for number in range(first + 1, last + 1)]
            is_short_block = regions.kind[region] in _BLOCKS and len(hidden) <= _LONGEST_SHORT_BLOCK
            yield CaptionedFold(
                f"{path}:{first + 1}",
                analysis.syntax.language.name,
                "\n".join(map(source.line, range(max(first - _LINES_ABOVE, 0), first + 1))),
                "\n".join(hidden),
                analysis.caption(region),
                _final_exit(hidden) if is_short_block else "",
            )


def exits_table(folds: Sequence[CaptionedFold]) -> str:
    rows = []
    for language in dict.fromkeys(fold.language for fold in folds):
        own = [fold for fold in folds if fold.language == language]
        told = [fold.final_exit in fold.caption for fold in own if fold.final_exit]
        rows.append([language, len(own), len(told), f"{sum(told) / len(told):.1%}" if told else ""])
    return table(["Language", "Folds of code", "Short blocks that end in an exit", "Whose caption tells it"], rows)


def sheet(folds: Sequence[CaptionedFold], count: int, seed: int) -> str:
    """A random draw, each beside all the code that it hides."""
    drawn = random.Random(seed).sample(folds, min(count, len(folds)))
    return "".join(
        f"## {number}. {code_span(fold.place)}\n\n"
        + code_block(f"Caption: {fold.caption or '(none)'}\n\n{_marked_code(fold)}", "")
        + "\n\n"
        for number, fold in enumerate(drawn, 1)
    )


def _marked_code(fold: CaptionedFold) -> str:
    return dedent(f"{fold.visible}  ⟵ the lines below are hidden\n{fold.hidden}".expandtabs(4))


def _final_exit(lines: list[str]) -> str:
    """Judged from the text alone, so that it shares no fault with the captioner: by its last line at its own margin."""
    code = [line for line in lines if re.match(r"\s*+[^\s/*#{})\]]", line)]
    margins = [len(line) - len(line.lstrip()) for line in code]
    outermost = [line.strip() for line, margin in zip(code, margins, strict=True) if margin == margins[0]]
    found = _EXIT.match(outermost[-1]) if outermost else None
    return found[1] if found else ""
