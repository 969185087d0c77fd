"""Decides whether a generated sentence may be shown.

A false caption is worse than none, and the model is often sure of something false. So a sentence has to be more than
likely: it must keep what the method's name says, and each thing that it mentions must be a thing that the code names.
"""

import re
from collections.abc import Collection, Sequence

from autofold.descriptions.candidates import Candidate
from autofold.descriptions.phrases import FUNCTION_WORDS, LINKS, POINTERS, content, find_phrases, named_in
from autofold.descriptions.relations import relates_soundly
from autofold.text.method import Method
from autofold.text.words import subwords

_LEAST_MEAN_LOG_PROBABILITY = -0.85
_LEAST_LOG_PROBABILITY_FROM_BODY = -0.9
_LEAST_AGREEMENT = 0.68
_FEWEST_NEW_WORDS = 2

_SYNONYMS = [
    {"get", "return", "retrieve"},
    {"create", "new", "make", "build"},
    {"to", "as", "convert", "return"},
    {"init", "initialize"},
]
_ALSO_NOUNS = {"buffer", "cache", "chain", "container", "group", "index", "list", "map", "queue", "set", "stream"}
_UNGRAMMATICAL = re.compile(
    r"\b(?:an?|the|given|specified) (?:some|any)\b"
    r"|\ban? (?:(?!of )\w+ ){0,3}\w+[^isu]s(?: to | for |$)"
    r"|\w[^e]ed$"
    r"|\b(?:[b-z]|\d+)\b"  # The pieces of a name such as `X509` or `getPUs`.
)
# The mark of an interface sticks to the acronym after it: `ISVNConnector` would be "an isvn connector".
_MARKED_ACRONYM = re.compile(r"I[A-Z]{3}")
_UNCONDITIONAL_THROW = re.compile(r"\{(?:[^{}]*?;)?\s*+throw\b")


def passes(candidate: Candidate, method: Method, verbs: Collection[str]) -> bool:
    return (
        not method.is_constructor
        and not _UNCONDITIONAL_THROW.match(method.body)
        and not _MARKED_ACRONYM.match(method.return_type)
        and _is_likely(candidate)
        and _is_well_formed(candidate.words, verbs)
        and _keeps_the_name(candidate.words, method)
        and _adds_to_the_name(candidate.words, method)
        and relates_soundly(candidate.words, method)
        and _is_grounded(candidate, method)
    )


def _is_likely(candidate: Candidate) -> bool:
    mean = float(candidate.log_probabilities.mean())
    return mean >= _LEAST_MEAN_LOG_PROBABILITY and candidate.agreement >= _LEAST_AGREEMENT


def _is_well_formed(words: Sequence[str], verbs: Collection[str]) -> bool:
    stems = content(words)
    return (
        words[0] in verbs
        and words[-1] not in FUNCTION_WORDS
        and len(set(stems)) == len(stems)
        and not _UNGRAMMATICAL.search(" ".join(words))
        # A class may be named by a verb, and "adds it to this delete" is no English.
        and not (words[-1] in verbs and words[-1] not in _ALSO_NOUNS and words[0] in ("add", "append", "remove"))
    )


def _keeps_the_name(words: Sequence[str], method: Method) -> bool:
    verb, *rest = subwords(method.name) or [""]
    keeps_verb = verb == words[0] or any({verb, words[0]} <= synonyms for synonyms in _SYNONYMS)
    keeps_links = LINKS.intersection(rest) <= set(words)
    return keeps_verb and keeps_links and " ".join(content(rest)) in " ".join(content(words[1:]))


def _adds_to_the_name(words: Sequence[str], method: Method) -> bool:
    known = subwords(method.name)
    if known[0] in ("get", "set"):
        known += subwords(method.class_name)  # It goes without saying whose property it is.
    return len(set(content(words[1:])) - set(content(known))) >= _FEWEST_NEW_WORDS


def _is_grounded(candidate: Candidate, method: Method) -> bool:
    signature = f"{method.class_name} {method.return_type} {method.name} {method.parameters}"
    for phrase in find_phrases(candidate.words):
        if phrase.determiner == "this":
            code = method.class_name
        elif phrase.determiner in POINTERS:
            code = method.parameters
        elif candidate.log_probabilities[phrase.place].sum() >= _LEAST_LOG_PROBABILITY_FROM_BODY:
            code = signature + method.body
        else:
            code = signature
        if phrase.stems not in named_in(code):
            return False
    return True
