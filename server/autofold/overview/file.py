"""A file on one screen: what it is for, its topic, its main members, and a count of the rest."""

from pathlib import PurePath

import numpy as np

from autofold.borrowing import Borrowings
from autofold.captions.caption import Captioner
from autofold.overview.members import Members
from autofold.overview.model import Entry, Overview, Section
from autofold.overview.purpose import purpose
from autofold.planning.order import OpeningOrder
from autofold.syntax.file import Syntax
from autofold.text.regions import COMMENTS
from autofold.text.wording import counted, counted_by_kind
from autofold.topics.inference import FileTopics

_WORDS = 8


def file_overview(
    syntax: Syntax, topics: FileTopics, order: OpeningOrder, captioner: Captioner, borrowings: Borrowings, path: str
) -> Overview:
    """Entries lead to `path`, whose last part is the title."""
    main, members = syntax.main_type, Members(syntax, order, captioner, borrowings)
    sections = [
        Section(heading, [Entry(members.label(one), members.line(one), path, one.line) for one in group])
        for heading, group in (("Main members", members.leading), ("Data", members.data))
        if group
    ]
    shown = {*members.leading, *members.data}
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
