"""Finds what an editor would fold by indentation, and no region covers.

An editor gives up its own folding once a server offers ranges, so the server has to offer those too.
"""

from bisect import bisect

from autofold.text.regions import Regions
from autofold.text.source import Source

_TAB_WIDTH = 4


def indented_ranges(source: Source, regions: Regions) -> list[tuple[int, int]]:
    """First and last lines, in order. With the regions, none cross, and none starts on another's first or last line."""
    firsts, lasts = regions.first_line.tolist(), regions.last_line.tolist()
    region_ends = dict(zip(firsts, lasts, strict=True))
    head_lines = dict(zip(firsts, source.lines_at(regions.head).tolist(), strict=True))
    ranges = []
    enclosing_ends = [source.line_count]
    for first, end in sorted((_indented_blocks(source) | region_ends).items()):
        while enclosing_ends[-1] < first:
            enclosing_ends.pop()
        if first in region_ends:
            enclosing_ends.append(end)
            continue
        last = min(end, enclosing_ends[-1])
        # A wrapped header folds with its body, even if the body opens on an unindented line such as `) {`.
        reach = last + 1 if head_lines.get(last + 1, last) <= first else last
        last = max([last, *lasts[bisect(firsts, first) : bisect(firsts, reach)]])
        if first < last <= enclosing_ends[-1]:
            enclosing_ends.append(last)
            ranges.append((first, last))
    return ranges


def _indented_blocks(source: Source) -> dict[int, int]:
    """For each line that has deeper ones below it, the last of those."""
    blocks = {}
    enclosing = [(-1, -1)]
    previous = -1
    # An unindented line at the end closes every block.
    for number, line in enumerate((source.data + b".").expandtabs(_TAB_WIDTH).split(b"\n")):
        if code := line.lstrip():
            indent = len(line) - len(code)
            while enclosing[-1][0] >= indent:
                if (first := enclosing.pop()[1]) < previous:
                    blocks[first] = previous
            enclosing.append((indent, number))
            previous = number
    return blocks
