"""From methods to the sentences that a reader sees."""

from collections.abc import Sequence

from autofold.descriptions.candidates import propose
from autofold.descriptions.gate import passes
from autofold.descriptions.model import DescriptionModel
from autofold.descriptions.phrasing import write_phrase
from autofold.text.method import Description, Method


def describe(model: DescriptionModel, methods: Sequence[Method]) -> list[Description]:
    """One description for each method, from its code alone. Many methods at once cost less each."""
    vocabulary = model.vocabulary
    return [
        Description(write_phrase(best.words, vocabulary.acronyms), passes(best, method, vocabulary.verbs))
        for method, (best, *_) in zip(methods, propose(model.network, vocabulary, methods), strict=True)
    ]
