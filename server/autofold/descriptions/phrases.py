"""Finds the noun phrases of a sentence, and those that code could be said to name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from autofold.text.words import subwords

POINTERS = frozenset({"given", "specified"})
LINKS = frozenset({"of", "to", "from", "for", "in", "into", "on", "with", "by", "as", "at", "if", "is", "has"})
FUNCTION_WORDS = POINTERS | LINKS | {"a", "an", "the", "this", "true", "new", "all", "contains"}

Stems = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Phrase:
    """In "to the given output stream", the link is "to", the determiner "given" and the head "stream"."""

    link: str  # Empty for the verb's object.
    determiner: str
    head: str
    stems: Stems
    place: slice


def find_phrases(words: Sequence[str]) -> list[Phrase]:
    """The runs of content words after the verb."""
    phrases, start = [], 1
    for is_function, group in groupby(words[1:], FUNCTION_WORDS.__contains__):
        run = list(group)
        if not is_function:
            link = next((word for word in reversed(words[:start]) if word in LINKS), "")
            phrases.append(Phrase(link, words[start - 1], run[-1], content(run), slice(start, start + len(run))))
        start += len(run)
    return phrases


def named_in(code: str) -> set[Stems]:
    """The endings of its identifiers, since the head noun comes last: a `ClassLoader` is a loader, but no class."""
    identifiers = [content(subwords(identifier)) for identifier in set(re.findall(r"\w{2,80}", code))]
    return {stems[start:] for stems in identifiers for start in range(len(stems))}


def content(words: Iterable[str]) -> Stems:
    """Without function words, and in a form that singular and plural share."""
    return tuple(re.sub(r"(?<=..)(ies|y|e?s|e)$", "", word) for word in words if word not in FUNCTION_WORDS)
