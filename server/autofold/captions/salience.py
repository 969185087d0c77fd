"""How much each word of a text tells a reader, by the topic model."""

import numpy as np

from autofold.syntax.file import Syntax
from autofold.topics.inference import FileTopics
from autofold.topics.model import Topic

# In nats. A word as common as `get` tells nothing, and beyond some rarity a word tells no more.
_LEAST_SURPRISE, _MOST_SURPRISE = 4.5, 10.0
_WEIGHT_PER_NAT = 1.5


def word_salience(syntax: Syntax, topics: FileTopics) -> bytes:
    """A weight at the offset of each word and 0 elsewhere. A word weighs more the rarer it is in code at large."""
    words = syntax.tokens.words
    common = np.maximum(topics.shared[Topic.CODE], topics.shared[Topic.PROJECT])
    surprise = np.clip(-np.log(common), _LEAST_SURPRISE, _MOST_SURPRISE) - _LEAST_SURPRISE
    weights = np.zeros(len(syntax.source.data), np.uint8)
    weights[words.start] = (_WEIGHT_PER_NAT * surprise).astype(np.uint8)[words.word]
    return weights.tobytes()
