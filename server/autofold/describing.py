"""A sentence on each of a text's methods: its author's, one that it borrows, or else the description model's.

The model's code is imported only when it is used, so that folding does not pay for it.
"""

from collections.abc import Callable, Mapping, Sequence

from autofold.borrowing import Borrowings
from autofold.captions.borrowed import borrowed_sentence
from autofold.languages.java import JAVA
from autofold.models.shipped import description_model
from autofold.syntax.file import Syntax
from autofold.system.steps import Steps
from autofold.text.method import DescribedMethod, Description, Method
from autofold.text.source import Source

Job = Callable[[], Steps[dict[int, Description]]]

# Larger batches are little faster, and they raise the process's peak memory.
_BATCH_SIZE = 16


def described_methods(syntax: Syntax, borrowings: Borrowings, include_unsure: bool) -> list[DescribedMethod]:
    borrowed = _borrowed(syntax, borrowings)
    if not syntax.language.is_described:
        functions = (one for one in syntax.all_declarations() if one.body and (one.doc or one.name_start in borrowed))
        return [
            borrowed.get(one.name_start) or DescribedMethod(one.line + 1, one.name, one.doc, "doc", True)
            for one in functions
        ]
    by_end = {one.end: borrowed[one.name_start] for one in syntax.all_declarations() if one.name_start in borrowed}
    methods = _methods(syntax)
    generated = iter(_describe([method for method in methods if not (method.doc or method.body_bytes[1] in by_end)]))
    entries = []
    for method in methods:
        line = method.name_line + 1
        if method.doc:
            entries.append(DescribedMethod(line, method.name, method.doc, "javadoc", True))
        elif method.body_bytes[1] in by_end:
            entries.append(by_end[method.body_bytes[1]])
        elif (description := next(generated)).shown or include_unsure:
            entries.append(DescribedMethod(line, method.name, description.text, "model", description.shown))
    return entries


def describe_regions(source: Source, regions_by_end: Mapping[int, int]) -> Steps[dict[int, Description]]:
    """Of the methods whose bodies end at these offsets, by region."""
    methods = [method for method in _methods(Syntax(source, JAVA)) if method.body_bytes[1] in regions_by_end]
    described: dict[int, Description] = {}
    for start in range(0, len(methods), _BATCH_SIZE):
        batch = methods[start : start + _BATCH_SIZE]
        described |= zip((regions_by_end[method.body_bytes[1]] for method in batch), _describe(batch), strict=True)
        yield len(described), len(methods)
    return described


def _borrowed(syntax: Syntax, borrowings: Borrowings) -> dict[int, DescribedMethod]:
    """By where each name starts."""
    return {
        one.name_start: DescribedMethod(one.line + 1, one.name, sentence, "borrowed", True, loan.lender)
        for one in syntax.all_declarations()
        if one.body and (loan := borrowings.of(one.name_start, one.body)) and (sentence := borrowed_sentence(loan))
    }


def _methods(syntax: Syntax) -> list[Method]:
    from autofold.languages.java.methods import find_methods

    return find_methods(syntax)


def _describe(methods: Sequence[Method]) -> list[Description]:
    from autofold.descriptions.describing import describe

    return describe(description_model(), methods)
