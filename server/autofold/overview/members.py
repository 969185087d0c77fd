"""Chooses the members of a file that a caller or a newcomer needs, and puts each on a line."""

import re
from collections import Counter, defaultdict
from functools import cached_property

import numpy as np

from autofold.borrowing import Borrowings
from autofold.captions.caption import Captioner
from autofold.overview.purpose import authors_words, enum_constants, is_universal, lineage, marks
from autofold.planning.order import OpeningOrder
from autofold.syntax.declarations import DATA_KINDS, TYPE_KINDS, Declaration, ungrouped
from autofold.syntax.file import Syntax
from autofold.text.regions import COMMENTS, RUNS, Kind
from autofold.text.wording import SEPARATOR, shorten

_MOST_MEMBERS = 12
_MOST_TYPES = 5
_MOST_DATA = 6
_WIDTH = 90
_BOOKKEEPING = ("serialVersionUID", "_", "log", "logger", "LOG", "LOGGER")
# As code, and not as a word of the prose: `#select`, `select(`, `[select]` or in backticks.
_MENTION = re.compile(rb"[#`\[](\w++)|\b(\w++)\(")
_CHARACTERS_FOR_A_MENTION = 150
_RETIRED = re.compile(r"@[dD]eprecated\b|@(?:internal|hidden|private)\b|\bDeprecated:")


class Members:
    """What a file declares: the members of its main type, or else its top level with its types' methods."""

    def __init__(self, syntax: Syntax, order: OpeningOrder, captioner: Captioner, borrowings: Borrowings) -> None:
        self._borrowings = borrowings
        self._syntax, self._captioner, self._main = syntax, captioner, syntax.main_type
        regions, self._opens_at = syntax.regions, order.opens_at.tolist()
        # A body that ends with a block shares its end with that block, and comes first.
        bodies = np.flatnonzero(~regions.of_kind(*RUNS, *COMMENTS))[::-1].tolist()
        self._body_at = {(regions.end.item(region), regions.name_start.item(region)): region for region in bodies}
        docs = np.flatnonzero(regions.kind == Kind.DOC).tolist()
        self._doc_above = {regions.last_line.item(region) + 1: region for region in docs}

        others = [declared for declared in ungrouped(syntax.declarations) if declared is not self._main]
        owners = [declared for declared in others if not declared.body and not self._main]
        methods = [member for owner in owners for member in owner.members if member.body]
        self.all = [*(self._main.members if self._main else ()), *others, *methods]

    @cached_property
    def leading(self) -> list[Declaration]:
        """An enum's constants or a module's types, then the functions by what a caller stands to gain."""
        overloads = defaultdict(list)
        for member in self.all:
            if member.kind not in (*DATA_KINDS, "accessor"):
                overloads[self._owner_name(member), member.name].append(member)
        # The longest overload, which the others usually call, stands for them all.
        ranked = [
            max(group, key=lambda overload: (overload.is_public, overload.size, overload.start))
            for group in sorted(overloads.values(), key=self._rank)
        ]
        first = self._introduction(self._main) if self._main else self._public_types()
        first = first[: max(_MOST_TYPES, _MOST_MEMBERS - sum(member.kind not in TYPE_KINDS for member in ranked))]
        return list(dict.fromkeys([*first, *ranked]))[:_MOST_MEMBERS]

    @cached_property
    def data(self) -> list[Declaration]:
        """It is listed only where there is little else to say."""
        room = min(_MOST_MEMBERS - 2 * len(self.leading), _MOST_DATA) if self.leading else _MOST_MEMBERS
        data = [member for member in self.all if member.kind in DATA_KINDS and member not in self.leading]
        data = [member for member in data if member.name not in _BOOKKEEPING and not member.name.startswith("__")]
        return sorted(data, key=lambda member: not member.is_public)[: max(0, room)]

    def label(self, member: Declaration) -> str:
        owner = self._owner_name(member)
        if owner and member.kind == "constructor":
            return owner + member.label.removeprefix(member.name)
        return f"{owner}.{member.label}" if owner else member.label

    def line(self, member: Declaration) -> str:
        # A sentence that several members share tells none of them apart.
        words = authors_words(member) if self._uses_of_doc[member.doc] == 1 else ""
        text = shorten(words, _WIDTH + 20) or self._contents(member)
        return SEPARATOR.join(filter(None, ("" if member.kind == "test" else marks(member), text)))

    def _contents(self, member: Declaration) -> str:
        if member.body:
            borrowed = self._borrowings.caption(member.name_start, member.body, _WIDTH)
            return borrowed or self._captioner.bodies.caption(member.body, _WIDTH)
        value = shorten(self._syntax.quoter.abridge(*member.value, _WIDTH // 2), _WIDTH // 2) if member.value else ""
        if member.kind in DATA_KINDS:
            # An enum's constant may be told apart by nothing but its method.
            own_method = self._contents(member.members[0]) if member.members and member.members[0].body else ""
            return member.type or SEPARATOR.join(filter(None, (value, own_method)))
        if member.kind not in TYPE_KINDS:
            return f"returns {member.type}" if member.type else ""
        what = f"{member.kind} that {related}" if (related := lineage(member)) else member.kind
        members = [inner for inner in self._syntax.members_of(member) if inner.kind != "constructor"]
        members.sort(key=lambda inner: not inner.is_public)
        contents = self._captioner.members(members, max(40, _WIDTH - len(what))) if members else value.lstrip("| ")
        return SEPARATOR.join(filter(None, (what, contents or member.parameters)))

    def _introduction(self, main: Declaration) -> list[Declaration]:
        """The type itself is listed where the module's own words have taken its place as the purpose."""
        is_displaced = self._syntax.language.has_modules and self._syntax.file_comment
        return [main, *enum_constants(main)] if is_displaced else enum_constants(main)

    def _public_types(self) -> list[Declaration]:
        """The largest first. In a file of tests, only those that hold some."""
        types = [member for member in self.all if member.kind in TYPE_KINDS and member.is_public]
        if any(member.kind == "test" for member in self.all):
            types = [owner for owner in types if any(member.kind == "test" for member in owner.members)]
        return sorted(types, key=lambda owner: -sum(one.size for one in (owner, *self._syntax.members_of(owner))))

    def _rank(self, overloads: list[Declaration]) -> tuple[int, ...]:
        """Entry points and tests come first, in text order. Then comes what is offered, by its author's attention."""
        first = overloads[0]
        if first.kind in ("entry point", "test"):
            return 0, first.line
        offered = [member for member in overloads if self._is_offered(member)]
        written = sum(len(member.comment) for member in offered)
        attention = (written + _CHARACTERS_FOR_A_MENTION * self._mentions[first.name.encode()]) // 100
        tier = 3 if is_universal(first) else 1 if offered else 2
        # Only a doubling of attention counts, so that the order of opening settles the close cases.
        return tier, -attention.bit_length(), min(map(self._opening, overloads))

    def _is_offered(self, member: Declaration) -> bool:
        owner = member.owner
        is_enclosed = owner and owner is not self._main and owner.holds_methods and not owner.is_public
        is_retired = _RETIRED.search(" ".join((member.comment, *member.annotations)))
        return member.is_public and not is_enclosed and not is_retired

    def _opening(self, member: Declaration) -> int:
        """A member with no body to fold opens with its doc comment, or last."""
        last = self._syntax.source.line_count + 1
        region = self._body_at.get((member.end, member.name_start), self._doc_above.get(member.line))
        # A top-level type is always open, which says nothing of its worth.
        return last if region is None or self._syntax.regions.outline[region] else self._opens_at[region]

    def _owner_name(self, member: Declaration) -> str:
        """Unless it goes without saying."""
        name = member.receiver or (member.owner.name if member.owner and member.owner.holds_methods else "")
        return "" if self._main and name == self._main.name else name

    @cached_property
    def _mentions(self) -> Counter[bytes]:
        """How many comments refer to each name."""
        data, spans = self._syntax.source.data, self._syntax.comments.spans
        return Counter(name for span in spans for name in set(map(b"".join, _MENTION.findall(data, *span))))

    @cached_property
    def _uses_of_doc(self) -> Counter[str]:
        return Counter(member.doc for member in (*self.leading, *self.data))
