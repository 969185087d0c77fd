"""How much each word of a text tells a reader, by the topic model."""

import numpy as np

from autofold.syntax.file import Syntax
from autofold.topics.inference import FileTopics
from autofold.topics.model import Topic

# In nats. A word as common as `get` tells nothing, and beyond some rarity a word tells no more.
_LEAST_SURPRISE, _MOST_SURPRISE = 4.5, 10.0
_FILE_TOPIC_WEIGHT = 3.0
_STEPS_PER_NAT = 4


def word_salience(syntax: Syntax, topics: FileTopics) -> bytes:
    """A weight at the offset of each word and 0 elsewhere, so that the sum over a name's span is its weight.

    A word weighs more the rarer it is in code at large, and the more of its uses the file's own topic explains.
    """
    words, bags = syntax.tokens.words, topics.bags
    common = np.maximum(topics.shared[Topic.CODE], topics.shared[Topic.PROJECT])
    surprise = np.clip(-np.log(common), _LEAST_SURPRISE, _MOST_SURPRISE) - _LEAST_SURPRISE
    file_share = topics.file_counts / np.maximum(np.bincount(bags.word, bags.count, len(bags.keys)), 1)
    weights = np.zeros(len(syntax.source.data), np.uint8)
    weights[words.start] = (_STEPS_PER_NAT * (surprise + _FILE_TOPIC_WEIGHT * file_share)).astype(np.uint8)[words.word]
    return weights.tobytes()
