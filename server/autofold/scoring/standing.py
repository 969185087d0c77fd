"""Features of how a block stands among the members that compete for the file's lines."""

import numpy as np

from autofold.scoring.columns import Columns, columns, log_columns
from autofold.scoring.evidence import Evidence
from autofold.text.regions import COMMENTS, Kind
from autofold.text.signals import Signal

_ORDERS = ("longer", "earlier", "more_branching", "more_calling")
_AHEAD = tuple(f"{order}_{what}" for what in ("units", "units_in_room") for order in _ORDERS)


def standing_features(evidence: Evidence) -> list[Columns]:
    blocks, unit, code, line_count = (
        evidence.blocks,
        evidence.unit,
        evidence.code_lines,
        evidence.syntax.source.line_count,
    )
    index, lines = np.arange(len(blocks)), blocks.last_line - blocks.first_line
    is_unit = (unit == index) & ~blocks.outline
    rivals = np.flatnonzero(is_unit & ~blocks.of_kind(*COMMENTS, Kind.IMPORTS))
    # The lines that are left to share out at the default ratio.
    room = max(int(blocks.own_lines[~blocks.outline].sum()) - line_count / 2, 1)

    signals = evidence.whole_signals[rivals]
    merits = code[rivals], -rivals, signals[:, Signal.BRANCH] + signals[:, Signal.LOOP], signals[:, Signal.CALL]
    orders, row = rivals[np.negative(merits).argsort(kind="stable")], np.arange(len(_ORDERS))[:, None]
    ahead = np.zeros((2, len(_ORDERS), len(blocks)), np.float32)
    ahead[0, row, orders] = np.arange(len(rivals))
    ahead[1, row, orders] = (code[orders].cumsum(axis=1) - code[orders]) / room

    doc_lines = np.append(lines * (blocks.kind == Kind.DOC), 0)[evidence.links.partner]
    type_lines, unit_code = np.append(lines, 0)[evidence.type], code[unit]
    counts = log_columns(
        level=blocks.sum_on_path(~blocks.outline),
        code_lines=code,
        unit_code_lines=unit_code,
        code_in_room=code / room,
        own_lines_in_room=blocks.own_lines / room,
        unit_code_in_room=unit_code / room,
        room=np.full(len(blocks), room),
        units=np.full(len(blocks), len(rivals)),
        doc_lines=doc_lines,
        unit_doc_lines=doc_lines[unit],
    )
    shares = columns(
        is_unit=is_unit,
        is_docstring=(evidence.links.partner == blocks.parent) & (blocks.parent >= 0),
        is_in_last_unit=unit == rivals.max(initial=-1),
        share_of_unit=code / np.maximum(unit_code, 1),
        unit_against_longest=unit_code / code[rivals].max(initial=1),
        is_in_type=evidence.type >= 0,
        is_in_largest_type=type_lines == type_lines.max(),
        type_share_of_file=type_lines / line_count,
    )
    return [counts, shares, Columns(_AHEAD, np.log1p(ahead.reshape(len(_AHEAD), -1).T)[unit])]
