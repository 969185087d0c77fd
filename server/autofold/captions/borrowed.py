"""Words a sentence that is borrowed from another function's documentation, and names its source."""

import re

from autofold.captions.bodies import EXTRA_FOR_PROSE
from autofold.text.outline import Loan
from autofold.text.patterns import deferred
from autofold.text.wording import adds_to, shorten

# A word or two is a heading above several functions.
_NO_DESCRIPTION = deferred(
    r"\W*+(?:note|see|main|called|invoked|must|deprecated|internal|private|for (?:internal|test\w*+))\b"
    r"|@|.*\b(?:todo|fixme)\b|\S*+(?: \S++)?$",
    re.IGNORECASE,
)
# What a base says of its own code, or to the authors of its subtypes, is not what an override does.
_ABOUT_THE_BASE = deferred(
    r"\b(?:default|do(?:es)? nothing|no-?op|sub-?class\w*|overrid\w+|overwrit\w+|implement\w*|abstract|base class|hook"
    r"|stub|dummy|placeholder|always|never|simply|just|delegat\w+|forward\w*|un(?:supported|used)|not supported)\b"
    r"|^(?:returns?|throws?|raises?|calls?) \S++$|^(?:throws?|raises?)\b",
    re.IGNORECASE,
)


def borrowed_sentence(loan: Loan) -> str:
    """Empty if it would mislead, or would only repeat the name."""
    lender = loan.lender.rpartition(".")[2]
    # Some languages' sentences start with the name of what they document.
    sentence = loan.sentence.removeprefix(f"{lender} ")
    is_unfit = _NO_DESCRIPTION.match(loan.sentence) or (not loan.is_handover and _ABOUT_THE_BASE.search(sentence))
    return "" if is_unfit or not adds_to(sentence, loan.name) else sentence


def borrowed_caption(loan: Loan, width: int) -> str:
    """The source comes first, so that a narrow window never shows the sentence as the function's own."""
    sentence = borrowed_sentence(loan)
    source = f"{'calls' if loan.is_handover else 'as'} {shorten(loan.lender, width // 2)}"
    return shorten(f"{source}: {sentence}", width + EXTRA_FOR_PROSE) if sentence else ""
