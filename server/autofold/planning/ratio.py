"""The share of a file's lines that stay visible."""

import re
from fractions import Fraction

from autofold.errors import AutofoldError

DEFAULT_RATIO = Fraction(1, 2)

_RATIO = re.compile(r"\s*((?:\d{1,9}\.?|\d{0,9}\.\d{1,30})(?:e-\d{1,2})?)\s*(%?)\s*", re.ASCII)


def parse_ratio(value: object) -> Fraction:
    """Exact, so that 29% of 100 lines is 29 lines and not 28.999."""
    if match := _RATIO.fullmatch(str(value)):
        number = Fraction(match[1])
        ratio = number / 100 if match[2] or number > 1 else number
        if ratio <= 1:
            return ratio
    raise AutofoldError(
        f"{value!r} is not a ratio: give a percentage from 0 to 100 (50 or 50%) or a fraction from 0 to 1 (0.5)"
    )


def budget_of(ratio: Fraction, whole_cost: int) -> int:
    return whole_cost * ratio.numerator // ratio.denominator
