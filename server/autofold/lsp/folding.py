"""Answers the requests about folds. Regions become protocol data here and nowhere else."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from autofold.errors import AutofoldError
from autofold.lsp import parameters
from autofold.lsp.descriptions import generated_captions
from autofold.lsp.document import Document
from autofold.lsp.errors import BadRequestError
from autofold.lsp.indented import indented_ranges
from autofold.lsp.messages import Json
from autofold.lsp.server import Server
from autofold.lsp.telling import log
from autofold.text.regions import COMMENTS, KIND_NAMES, Kind, Regions
from autofold.text.source import Source
from autofold.views.terminal import printable

_RANGE_KINDS = {**dict.fromkeys(COMMENTS, "comment"), Kind.IMPORTS: "imports", Kind.SECTION: "region"}
# Clients know runs by their own kind, so that they can keep them out of ordinary folding.
_ALL_RANGE_KINDS = {**_RANGE_KINDS, Kind.STATEMENTS: "statements"}


def folding_ranges(server: Server, params: object) -> list[Json] | None:
    """Ranges cover whole lines, which suits clients with `lineFoldingOnly` and without."""
    document = server.document(parameters.document_uri(params))
    try:
        regions = document.analysis.regions
    except AutofoldError as error:
        # Unlike an error or an empty list, null lets the editor keep its ordinary folding.
        log.warning("%s", error)
        return None

    limit = server.client.range_limit
    if server.settings.ranges == "all":
        return _all_ranges(document.analysis.source, regions, limit)
    chosen = _largest(
        regions, document.analysis.plan(server.ratio_of(document), server.settings.scorer).collapsed, limit
    )
    return [
        {"startLine": first, "endLine": last, "kind": _RANGE_KINDS.get(kind, "region"), "collapsedText": text or "…"}
        for (first, last, kind), text in zip(_rows(regions, chosen), _captions(server, document, chosen), strict=True)
    ]


def plan(server: Server, params: object) -> Json:
    document = server.document(parameters.document_uri(params))
    asked = parameters.lookup(params, "ratio")
    ratio = server.ratio_of(document) if asked is None else parameters.ratio(asked)
    keep_lines = parameters.lines(params, "keepLines")
    result = document.analysis.plan(ratio, server.settings.scorer, keep_lines)
    return {
        "version": document.version,
        "lines": document.analysis.source.line_count,
        "visible": result.visible,
        "ratio": float(100 * ratio),
        "folds": _folds(server, document, result.collapsed),
    }


def captions(server: Server, params: object) -> Json:
    document = server.document(parameters.document_uri(params))
    regions = document.analysis.regions
    asked = set(parameters.lines(params, "lines"))
    chosen = [region for region, line in enumerate(regions.first_line.tolist()) if line in asked]
    return {"version": document.version, "folds": _folds(server, document, chosen)}


def set_ratio(server: Server, *arguments: object) -> None:
    if len(arguments) not in (1, 2):
        raise BadRequestError("autofold.setRatio takes [ratio] or [ratio, uri]")
    ratio = parameters.ratio(arguments[0])
    if len(arguments) == 2:
        server.document(parameters.uri(arguments[1])).ratio = ratio
    else:
        server.commanded_ratio = ratio
        for document in server.documents.values():
            document.ratio = None
    server.refresh_folds()


def _all_ranges(source: Source, regions: Regions, limit: int | None) -> list[Json]:
    # No first look collapses a run of members, and it would only stand between the user and the type.
    rows = _rows(regions, _largest(regions, np.flatnonzero(regions.kind != Kind.MEMBERS).tolist(), limit))
    indented = indented_ranges(source, regions)[: None if limit is None else limit - len(rows)]
    return [
        {"startLine": first, "endLine": last, "kind": _ALL_RANGE_KINDS[kind]}
        if kind in _ALL_RANGE_KINDS
        else {"startLine": first, "endLine": last}
        for first, last, kind in rows
    ] + [{"startLine": first, "endLine": last, "kind": "indented"} for first, last in indented]


def _folds(server: Server, document: Document, chosen: Sequence[int]) -> list[Json]:
    rows = _rows(document.analysis.regions, chosen)
    return [
        {"startLine": first, "endLine": last, "kind": KIND_NAMES[kind], "text": text}
        for (first, last, kind), text in zip(rows, _captions(server, document, chosen), strict=True)
    ]


def _captions(server: Server, document: Document, chosen: Sequence[int]) -> list[str]:
    generated = generated_captions(server, document, chosen)
    return [printable(generated.get(region) or document.analysis.caption(region)) for region in chosen]


def _rows(regions: Regions, chosen: Sequence[int]) -> list[list[Any]]:
    rows: list[list[Any]] = np.stack((regions.first_line, regions.last_line, regions.kind), 1)[list(chosen)].tolist()
    return rows


def _largest(regions: Regions, chosen: Sequence[int], limit: int | None) -> Sequence[int]:
    """Over the client's limit, the smallest go. A parent is larger than its children, so it outlasts them."""
    if limit is None or len(chosen) <= limit:
        return chosen
    lines = (regions.last_line - regions.first_line).tolist()
    return sorted(sorted(chosen, key=lambda region: -lines[region])[:limit])
