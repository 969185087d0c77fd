"""Features of which blocks repeat each other."""

import numpy as np

from autofold.scoring.columns import Columns, columns
from autofold.scoring.evidence import Evidence
from autofold.text.arrays import Floats, Ints
from autofold.text.regions import Regions
from autofold.text.words import MIXER

_SKETCH_BITS = 7
_COMPARED_TOGETHER = 192
_MOST_HEAD_WORDS = 40


def similarity_features(evidence: Evidence) -> list[Columns]:
    """Cosines between hashed word vectors: a region that repeats its neighbours or its own name adds little."""
    regions, links, heads, topics = evidence.blocks, evidence.links, evidence.heads, evidence.topics
    words, bags = evidence.syntax.tokens.words, topics.bags
    count, width = len(regions), 1 << _SKETCH_BITS
    hashed = bags.keys * MIXER
    column = (hashed >> np.uint64(64 - _SKETCH_BITS)).astype(np.intp)
    sign = np.where(hashed & np.uint64(1 << 40), 1, -1)
    weight = sign * np.log(0.1 / np.minimum(topics.shared.max(axis=0), 0.09))

    def sketch(rows: Ints, word: Ints, amounts: Floats | float) -> Floats:
        cells = np.bincount(rows * width + column[word], weight[word] * amounts, (count + 1) * width)
        return cells.astype(np.float32).reshape(-1, width)

    own = sketch(bags.region, bags.word, np.sqrt(bags.count))
    own[:-1] = regions.sum_in_subtree(own[:-1])
    file = _unit(own[:-1][regions.parent < 0].sum(axis=0, keepdims=True))[0]
    own[-1] = 0
    body = _unit(own)
    first, last = words.start.searchsorted((heads.start, heads.end))
    sizes = np.minimum(last - first, _MOST_HEAD_WORDS)
    owner = np.arange(count).repeat(sizes)
    in_head = np.arange(len(owner)) + (first - sizes.cumsum() + sizes)[owner]
    head = _unit(sketch(owner, words.word[in_head], 1.0))
    first_type = evidence.first_type
    references = np.stack((file, head[first_type], body[links.partner[first_type]]), axis=1)

    def cosine(first: Floats, second: Floats, others: Ints) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", first[:-1], second[others]))

    return [
        columns(
            body_like_previous=cosine(body, body, links.previous),
            head_like_previous=cosine(head, head, links.previous),
            body_like_head=cosine(body, head, np.arange(count)),
            body_like_partner=cosine(body, body, links.partner),
            body_like_member_head=cosine(body, head, links.member),
        ),
        Columns(("body_like_file", "body_like_type_head", "body_like_type_doc"), body[:-1] @ references),
        Columns(("head_like_file", "head_like_type_head", "head_like_type_doc"), head[:-1] @ references),
        Columns(("closest_earlier", "closest_later", "alike_earlier", "alike_later"), _repetition(regions, body)),
    ]


def _repetition(regions: Regions, vectors: Floats) -> Floats:
    """How alike each region and the others of its kind are: the closest before it, the closest after, and all."""
    order = regions.kind.argsort(kind="stable")
    features = np.empty((len(regions), 4), np.float32)
    for batch in np.array_split(order, -(-len(order) // _COMPARED_TOGETHER)):
        chosen, kinds = vectors[batch], regions.kind[batch]
        is_apart = regions.subtree_end[batch] <= batch[:, None]
        earlier = (chosen @ chosen.T) * (is_apart & (kinds[:, None] == kinds))
        squares = earlier * earlier
        fourths = squares * squares
        features[batch] = np.stack(
            (earlier.max(axis=1), earlier.max(axis=0), fourths.sum(axis=1), fourths.sum(axis=0)), 1
        )
    return np.log1p(np.maximum(features, 0))


def _unit(rows: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / np.maximum(lengths, 1e-3)[:, None])
