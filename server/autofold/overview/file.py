"""A file on one screen: what it is for, its topic, its main members, and a count of the rest."""

from collections import Counter
from pathlib import PurePath

import numpy as np

from autofold.captions.caption import Captioner
from autofold.overview.model import Entry, Overview, Section
from autofold.overview.purpose import authors_words, is_universal, lineage, purpose, unwrapped
from autofold.planning.order import OpeningOrder
from autofold.syntax.declarations import DATA_KINDS, TYPE_KINDS, Declaration
from autofold.syntax.file import Syntax
from autofold.text.regions import COMMENTS, RUNS, Kind
from autofold.text.wording import SEPARATOR, counted, counted_by_kind, shorten
from autofold.topics.inference import FileTopics

_WORDS = 8
_MOST_MEMBERS = 12
_MOST_TYPES = 5
_MOST_DATA = 6
_WIDTH = 90
_BOOKKEEPING = ("serialVersionUID", "_", "log", "logger", "LOG", "LOGGER")


def file_overview(syntax: Syntax, topics: FileTopics, order: OpeningOrder, captioner: Captioner, path: str) -> Overview:
    """Entries lead to `path`, whose last part is the title."""
    main, members = syntax.main_type, _Members(syntax, order, captioner)
    leading = members.leading()
    # Data is listed only where there is little else to say.
    data = [member for member in members.all if member.kind in DATA_KINDS and member not in leading]
    data = [member for member in data if member.name not in _BOOKKEEPING and not member.name.startswith("__")]
    data = data[: max(0, min(_MOST_MEMBERS - 2 * len(leading), _MOST_DATA if leading else _MOST_MEMBERS))]
    docs = Counter(member.doc for member in (*leading, *data))
    sections = [
        Section(heading, [Entry(members.label(one), members.line(one, docs), path, one.line) for one in group])
        for heading, group in (("Main members", leading), ("Data", data))
        if group
    ]

    shown = {*leading, *data}
    rest = counted_by_kind(member.kind for member in members.all if member not in shown)
    size = counted(syntax.source.line_count, "line")
    return Overview(
        title=main.name if main and path == "-" else PurePath(path).name,
        purpose=purpose(syntax),
        words=_topic_words(syntax, topics),
        sections=sections,
        footer=f"Not listed: {rest}. {size} in all." if rest else f"{size} in all.",
    )


def _topic_words(syntax: Syntax, topics: FileTopics) -> list[str]:
    """Only words that recur in the declarations and that their code uses: not those of a licence or an import."""
    words, blocks = syntax.tokens.words, syntax.blocks
    is_declared = words.start >= (syntax.declarations[0].start if syntax.declarations else 0)
    in_comment = np.append(blocks.of_kind(*COMMENTS), False)[blocks.innermost_at(words.start)]
    uses = np.bincount(words.word[is_declared], minlength=len(words.keys))
    uses[np.bincount(words.word[is_declared & ~in_comment], minlength=len(words.keys)) == 0] = 0
    best = topics.top_words(6 * _WORDS)
    spellings = words.spellings(best[uses[best] > 1])
    plurals = {f"{word}s" for word in spellings}
    return [word for word in spellings if len(word) > 2 and word not in plurals][:_WORDS]


class _Members:
    """What a file declares: the members of its main type, or else its top level with its types' methods."""

    def __init__(self, syntax: Syntax, order: OpeningOrder, captioner: Captioner) -> None:
        self._syntax, self._captioner, self._main = syntax, captioner, syntax.main_type
        regions, self._opens_at = syntax.regions, order.opens_at.tolist()
        # A body that ends with a block shares its end with that block, and comes first.
        bodies = np.flatnonzero(~regions.of_kind(*RUNS, *COMMENTS))[::-1].tolist()
        self._body_at = {(regions.end.item(region), regions.name_start.item(region)): region for region in bodies}
        docs = np.flatnonzero(regions.kind == Kind.DOC).tolist()
        self._doc_above = {regions.last_line.item(region) + 1: region for region in docs}

        others = [declared for declared in unwrapped(syntax.declarations) if declared is not self._main]
        owners = [declared for declared in others if declared.kind in TYPE_KINDS and not self._main]
        methods = [member for owner in owners for member in owner.members if member.body]
        self.all = [*(self._main.members if self._main else ()), *others, *methods]

    def leading(self) -> list[Declaration]:
        """An enum's constants and a module's types, then what callers can use, in the order in which it opens."""
        main = self._main
        if main:
            first = [member for member in main.members if main.kind == "enum" and member.plain_kind == "constant"]
        else:
            first = [member for member in self.all if member.kind in TYPE_KINDS and member.is_public]
            first.sort(key=lambda owner: -sum(one.size for one in (owner, *self._syntax.members_of(owner))))
        behaviour = [member for member in self.all if member.kind not in (*DATA_KINDS, "accessor")]
        behaviour.sort(key=lambda member: (is_universal(member), self._opening(member)))
        public = [member for member in behaviour if member.is_public and not is_universal(member)]
        first = first[: max(_MOST_TYPES, _MOST_MEMBERS - len(behaviour))]
        # A few of the hidden members keep their places, since they may hold the file's main work.
        chosen = set(self._one_of_each_name([*first, *behaviour[:3], *public, *behaviour])[:_MOST_MEMBERS])
        return [member for member in self._one_of_each_name([*first, *behaviour]) if member in chosen]

    def label(self, member: Declaration) -> str:
        owner = self._owner_name(member)
        return f"{owner}.{member.label}" if owner else member.label

    def line(self, member: Declaration, docs: Counter[str]) -> str:
        # A sentence that several members share tells none of them apart.
        if docs[member.doc] == 1 and (words := authors_words(member)):
            return shorten(words, _WIDTH + 20)
        if member.body:
            return self._captioner.bodies.caption(member.body, _WIDTH)
        value = shorten(self._syntax.quoter.abridge(*member.value, _WIDTH // 2), _WIDTH // 2) if member.value else ""
        if member.kind in DATA_KINDS:
            return member.type or value
        if member.kind not in TYPE_KINDS:
            return f"returns {member.type}" if member.type else ""
        what = f"{member.kind} that {related}" if (related := lineage(member)) else member.kind
        members = self._syntax.members_of(member)
        contents = self._captioner.members(members, max(40, _WIDTH - len(what))) if members else value
        return f"{what}{SEPARATOR}{contents}" if contents else what

    def _opening(self, member: Declaration) -> int:
        """A member with no body to fold opens with its doc comment, or last."""
        last = self._syntax.source.line_count + 1
        region = self._body_at.get((member.end, member.name_start), self._doc_above.get(member.line))
        if member.kind == "test":
            return member.line
        # A top-level type is always open, which says nothing of its worth.
        return last if region is None or self._syntax.regions.outline[region] else self._opens_at[region]

    def _owner_name(self, member: Declaration) -> str:
        """Unless it goes without saying."""
        name = member.receiver or (member.owner.name if member.owner and member.owner.holds_methods else "")
        return "" if self._main and name == self._main.name else name

    def _one_of_each_name(self, members: list[Declaration]) -> list[Declaration]:
        """The longest overload, which the others usually call, takes the place of the first."""
        chosen: dict[tuple[str, str], Declaration] = {}
        for member in members:
            key = self._owner_name(member), member.name
            chosen[key] = max(chosen.get(key, member), member, key=lambda overload: (overload.size, overload.start))
        return list(chosen.values())
