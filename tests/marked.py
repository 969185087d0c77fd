"""Sources that mark their folds inline: `«kind` ends a fold's first line, and `»` ends its last."""

import re
from textwrap import dedent

from autofold.text.regions import KIND_NAMES
from promises import read

MARK = re.compile(r" *(?:«(\w+)|»)")


def unmarked(marked):
    return MARK.sub("", dedent(marked))


def folds_of(text, language, options=None):
    regions = read(text, options, language).regions
    kinds = [KIND_NAMES[kind] for kind in regions.kind]
    return list(zip(regions.first_line.tolist(), regions.last_line.tolist(), kinds, strict=True))


def check(marked, language, options=None, line_end="\n"):
    expected, unclosed = [], []
    for number, line in enumerate(marked.split("\n")):
        for kind in MARK.findall(line):
            if kind:
                unclosed.append((number, kind))
            else:
                first, kind = unclosed.pop()
                expected.append((first, number, kind))
    assert folds_of(unmarked(marked).replace("\n", line_end), language, options) == sorted(expected)
