"""Features of a block's kind, size and place, of what it is made of, and of its file."""

import numpy as np

from autofold.scoring.columns import Columns, columns, log_columns
from autofold.scoring.evidence import Evidence
from autofold.text.regions import CALLABLES, KIND_NAMES, Kind
from autofold.text.signals import Signal, signal_names

_KINDS = tuple(f"is_{name}" for name in KIND_NAMES)
_ONE_OF_EACH_KIND = np.eye(len(Kind), dtype=np.float32)
_COUNTED_SIGNALS = tuple(name for part in ("head", "own", "whole") for name in signal_names(part, Signal))
_FILE_SIGNALS = [Signal.TEST, Signal.ASSERTION, Signal.OVERRIDE, Signal.STATIC, Signal.LOOP, Signal.ARITHMETIC]
_TYPE_SIGNALS = [Signal.INTERFACE, Signal.ENUMERATION, Signal.ABSTRACT, Signal.SUBTYPING, Signal.FAILURE]
_FILE_SIGNAL_NAMES = signal_names("file", _FILE_SIGNALS) + signal_names("type", _TYPE_SIGNALS)


def kind_features(evidence: Evidence) -> list[Columns]:
    return [Columns(_KINDS, _ONE_OF_EACH_KIND[evidence.blocks.kind])]


def signal_features(evidence: Evidence) -> list[Columns]:
    counts = np.hstack((evidence.head_signals, evidence.own_signals, evidence.whole_signals))
    return [Columns(_COUNTED_SIGNALS, np.log1p(counts))]


def shape_features(evidence: Evidence) -> list[Columns]:
    blocks, line_count = evidence.blocks, evidence.syntax.source.line_count
    lines, index = blocks.last_line - blocks.first_line, np.arange(len(blocks))
    # Peers are blocks of one kind, with those inside methods kept apart from those outside.
    peer = blocks.kind * 2 + (blocks.depth > 1)
    peer_count = np.bincount(peer)
    first_peer = (np.cumsum(peer_count) - peer_count)[peer]
    by_place, by_size = np.empty((2, len(blocks)), np.intp)
    by_place[peer.argsort(kind="stable")] = index
    by_size[np.lexsort((-lines, peer))] = index
    peers, peer_lines = peer_count[peer], np.bincount(peer, lines)[peer]
    parent_first = np.append(blocks.first_line, 0)[blocks.parent]
    parent_last = np.append(blocks.last_line, line_count)[blocks.parent]
    counts = log_columns(
        lines=lines,
        own_lines=blocks.own_lines,
        depth=blocks.depth,
        descendants=blocks.subtree_end - index - 1,
        peers=peers,
        earlier_peers=by_place - first_peer,
        larger_peers=by_size - first_peer,
        lines_before_in_parent=blocks.first_line - parent_first,
        lines_after_in_parent=parent_last - blocks.last_line,
        gap_above=np.maximum(blocks.first_line - np.append(0, blocks.last_line[:-1]), 0),
        size_among_peers=lines * peers / peer_lines,
    )
    shares = columns(
        share_of_file=lines / line_count,
        own_share_of_file=blocks.own_lines / line_count,
        share_of_peers=lines / peer_lines,
        share_of_parent=lines / (parent_last - parent_first),
        place_in_file=blocks.first_line / line_count,
        place_in_parent=(blocks.first_line - parent_first) / (parent_last - parent_first),
        place_among_peers=(by_place - first_peer) / peers,
        rank_among_peers=(by_size - first_peer) / peers,
    )
    return [counts, shares]


def file_features(evidence: Evidence) -> list[Columns]:
    """The same for every block."""
    blocks, line_count = evidence.blocks, evidence.syntax.source.line_count
    by_kind = np.bincount(blocks.kind, blocks.own_lines * ~blocks.outline, len(Kind))
    foldable = by_kind.sum()
    content = max(foldable - by_kind[Kind.HEADER] - by_kind[Kind.IMPORTS], 1)
    callables = blocks.of_kind(*CALLABLES).sum()
    plain = {
        "file_foldable_share": foldable / line_count,
        "file_room_at_half": min(max((foldable - line_count / 2) / content, 0), 1.5),
        "file_doc_share": by_kind[Kind.DOC] / content,
        f"language_{evidence.syntax.language.name.lower()}": 1,
    }
    counts = {
        "file_lines": line_count,
        "file_content_lines": content,
        "file_callables": callables,
        "file_docs": (blocks.kind == Kind.DOC).sum(),
    }
    per_callable = evidence.own_signals.sum(axis=0)[_FILE_SIGNALS] / (callables + 1)
    of_first_type = evidence.head_signals[evidence.first_type, _TYPE_SIGNALS]
    row = np.concatenate((list(plain.values()), np.log1p([*counts.values(), *per_callable, *of_first_type])))
    return [Columns((*plain, *counts, *_FILE_SIGNAL_NAMES), np.broadcast_to(row, (len(blocks), len(row))))]
