"""The sentences that a text's undocumented functions borrow, from a project or from the text itself."""

from functools import cached_property

import numpy as np

from autofold.captions.borrowed import borrowed_caption
from autofold.errors import AutofoldError
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.outlines import lone_callee, may_be_documented, outline
from autofold.text.outline import Loan, Loans
from autofold.text.source import Source

_MOST_SEARCHES = 32


class Borrowings:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self.from_project: Loans = {}
        """They may have been found in an earlier state of the text, so each is checked when it is used."""
        self._searched: dict[bytes, bool] = {}

    def caption(self, name_start: int, body: Body, width: int) -> str:
        """Empty for a function that borrows nothing."""
        loan = self.of(name_start, body)
        return borrowed_caption(loan, width) if loan else ""

    def of(self, name_start: int, body: Body) -> Loan | None:
        if (loan := self.from_project.get(name_start)) and loan.extent.holds_in(self._syntax.source.data):
            return loan
        callee = lone_callee(self._syntax, body)
        return self._within.get(name_start) if callee and self._may_lend(callee) else None

    def _may_lend(self, name: bytes) -> bool:
        """Spares most files their outline. Past a few searches, the outline costs less."""
        if name not in self._searched and len(self._searched) < _MOST_SEARCHES:
            self._searched[name] = may_be_documented(self._syntax, name)
        return self._searched.get(name, True)

    @cached_property
    def _within(self) -> Loans:
        from autofold.linking.lending import loans_within

        return loans_within(outline(self._syntax), self._syntax.language.conventions)


def carried_over(loans: Loans, old_text: str, new_text: str) -> Loans:
    """Those that lie before or after an edit, at their new places. They stand in until the project has caught up."""
    try:
        old, new = Source.from_text(old_text), Source.from_text(new_text)
    except AutofoldError:
        return {}
    size, growth = min(len(old.data), len(new.data)), len(new.data) - len(old.data)
    differs = np.frombuffer(old.data, np.uint8)[:size] != np.frombuffer(new.data, np.uint8)[:size]
    edit = int(differs.argmax()) if differs.any() else size
    moved = {}
    for loan in loans.values():
        start, end, _ = extent = loan.extent
        extent = extent if end <= edit else extent._replace(start=start + growth, end=end + growth)
        if extent.holds_in(new.data):
            moved[extent.start] = loan._replace(extent=extent)
    return moved
