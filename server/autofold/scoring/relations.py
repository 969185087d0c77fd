"""Features of how blocks relate: which calls which, and which repeats which."""

import numpy as np

from autofold.scoring.columns import Columns, columns, log_columns
from autofold.scoring.evidence import Evidence
from autofold.text.arrays import Floats, Ints, Keys
from autofold.text.regions import CALLABLES, COMMENTS, Regions
from autofold.text.words import Words, look_up

_SKETCH_BITS = 7
_COMPARED_TOGETHER = 192
_MOST_HEAD_WORDS = 40
_MIXER = np.uint64(0xD6E8FEB86659FD93)


def mention_features(evidence: Evidence) -> list[Columns]:
    """Where the names of the file's own methods come up, and which methods share a name."""
    syntax, regions, links, count = evidence.syntax, evidence.blocks, evidence.links, len(evidence.blocks)
    start, end, keys = _identifiers(syntax.tokens.words)
    declared = np.flatnonzero(regions.of_kind(*CALLABLES) & (regions.name_end > regions.name_start))
    if not len(declared) or not len(start):
        return []
    declaration = start.searchsorted(regions.name_start[declared]).clip(max=len(start) - 1)
    names, declared_name = np.unique(keys[declaration], return_inverse=True)
    name_of = np.full(count + 1, len(names))
    name_of[declared] = declared_name

    mentioned = look_up(names, keys)
    mentioned[declaration] = len(names)
    mentions = np.flatnonzero(mentioned < len(names))
    name, place = mentioned[mentions], regions.innermost_at(start[mentions])
    in_comment = np.append(regions.of_kind(*COMMENTS), False)[place]
    is_call = ~in_comment & (np.frombuffer(syntax.source.data, np.uint8)[end[mentions]] == ord("("))
    caller = np.append(links.member, -1)[place]
    is_own_name = name_of[caller] == name

    def by_name(weights: Floats | Ints) -> Floats:
        return np.bincount(name, weights, len(names) + 1).astype(float).take(name_of[:-1])

    def by_place(weights: Floats | Ints) -> Floats:
        return np.bincount(place + 1, weights, count + 1)[1:].astype(float)

    lines = np.append(regions.last_line - regions.first_line, 0)
    name_lines = np.bincount(name_of, lines)
    calls_other = (is_call & ~is_own_name).astype(int)
    local_calls = by_place(calls_other)
    return [
        log_columns(
            callers=by_name(calls_other),
            caller_lines=by_name(calls_other * lines[caller]),
            mentions_in_prose=by_name((in_comment & (caller < 0)).astype(int)),
            own_local_calls=local_calls,
            local_calls=regions.sum_in_subtree(local_calls),
            callee_lines=by_place(calls_other * name_lines[name]),
            calls_of_own_name=regions.sum_in_subtree(by_place((is_call & is_own_name).astype(int))),
            overloads=np.append(np.bincount(declared_name), 0)[name_of[:-1]],
            share_of_overloads=(name_of < len(names))[:-1] * lines[:-1] / np.maximum(name_lines[name_of[:-1]], 1),
            other_mentions=by_name((~in_comment & ~is_call & ~is_own_name).astype(int)),
        )
    ]


def similarity_features(evidence: Evidence) -> list[Columns]:
    """Cosines between hashed word vectors: a region that repeats its neighbours or its own name adds little."""
    regions, links, heads, topics = evidence.blocks, evidence.links, evidence.heads, evidence.topics
    words, bags = evidence.syntax.tokens.words, topics.bags
    count, width = len(regions), 1 << _SKETCH_BITS
    hashed = bags.keys * _MIXER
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


def _identifiers(words: Words) -> tuple[Ints, Ints, Keys]:
    """Each one's start, end and key."""
    if not len(words.start):
        return words.start, words.end, words.keys[:0]
    first = words.identifier_starts
    last = np.append(first[1:], len(words.start)) - 1
    return words.start[first], words.end[last], np.add.reduceat((words.keys * _MIXER)[words.word], first)


def _unit(rows: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / np.maximum(lengths, 1e-3)[:, None])
