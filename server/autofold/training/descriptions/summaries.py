"""Brings authors' sentences into one form: a verb in its base form, then what it acts on.

"Returns x", "Return x" and "This method will return x" all teach the same thing.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from autofold.descriptions.phrasing import third_person
from autofold.text.method import Method
from autofold.text.words import SUBWORD, subwords

SHORTEST, LONGEST = 3, 24

_WORD = re.compile(rf"(?<=\w)'s\b|,|{SUBWORD.pattern}")
_PREAMBLE = re.compile(
    r"^(?:(?:this|the|an?) )?"
    r"(?:(?:convenience|convenient|helper|utility|internal|private|static|factory|simple) )*"
    r"(?:(?:method|function|routine|implementation|helper|utility) )?"
    r"(?:(?:is )?used to |will |to |that |which )?(?:\w+ly (?<!apply )(?<!ply ))?",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(r"[;:]\s| --? |,? (?:e\.g\.|i\.e\.)")
_SUBORDINATE_CLAUSE = re.compile(r",| (?:so|because|but|in order to|such that) ")
_PREDICATE = re.compile(r"^(?=(?:true if|whether)\b)", re.IGNORECASE)
_NOISE = re.compile(r"todo|fixme|deprecated|auto.?generated|https?:|[=;{}#]", re.IGNORECASE)
_SHORT_ACRONYMS = frozenset({"db", "id", "io", "ip", "os", "ui", "vm"})  # Most others are halves of "URLs" or "IDs".
_OBJECT_STARTS = frozenset({"a", "an", "the", "it", "its", "them", "all", "any", "true", "false"})


def find_verbs(methods: Iterable[Method]) -> dict[str, str]:
    """Maps both forms of every verb that opens sentences to its base form."""
    openers: Counter[str] = Counter()
    name_openers: Counter[str] = Counter()
    for method in methods:
        openers.update(_words(method.doc)[:1])
        name_openers.update(subwords(method.name)[:1])
    verbs = {}
    # Rarest first, so that "parses" ends up with "parse" rather than with "pars".
    for word, _ in reversed((openers + name_openers).most_common()):
        inflected = third_person(word)
        if len(word) > 2 and name_openers[word] and openers[inflected] >= max(2, openers[word] / 6):
            verbs[word] = verbs[inflected] = word
    return verbs


def find_acronyms(methods: Iterable[Method]) -> frozenset[str]:
    """The words that authors mostly write in capitals."""
    spellings = Counter(word for method in methods for word in SUBWORD.findall(method.doc))
    return _SHORT_ACRONYMS | frozenset(
        word.lower()
        for word, count in spellings.items()
        if word.isupper()
        and 2 < len(word) < 6
        and count >= max(10, spellings[word.lower()] + spellings[word.capitalize()])
    )


def summary_words(sentence: str, verbs: Mapping[str, str]) -> list[str]:
    """The words to train on, or none if the sentence does not say what a method does."""
    sentence = _AFTERTHOUGHT.split(sentence)[0]
    words = _words(sentence)
    if len(words) > LONGEST:
        words = _words(_SUBORDINATE_CLAUSE.split(sentence)[0])
    if not SHORTEST <= len(words) <= LONGEST or words[0] not in verbs or _NOISE.search(sentence):
        return []
    # In "parse the text and return it" the second verb has to agree with the first, once written.
    for index, (before, word) in enumerate(pairwise(words[:-1]), 1):
        coordinated = before in ("and", "or", "then") and verbs.get(word) == word
        if coordinated and (index == 2 or words[index + 1] in _OBJECT_STARTS):
            words[index] = word if "to" in words[index - 4 : index] else third_person(word)
    return [verbs[words[0]], *words[1:]]


def _words(sentence: str) -> list[str]:
    sentence = re.sub(r"\([^()]*\)", "", sentence).replace("can't", "cannot")
    sentence = _PREDICATE.sub("return ", sentence.replace("n't", " not"))
    return [word.lower() for word in _WORD.findall(_PREAMBLE.sub("", sentence).rstrip(", "))]
