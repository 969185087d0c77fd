"""TypeScript. With JSX it needs another grammar, since `<T>x` is then no cast."""

from dataclasses import replace
from pathlib import Path

from autofold.languages.ecmascript import JSX_QUERIES, QUERIES, ecmascript

TYPESCRIPT = ecmascript(
    id="typescript",
    name="TypeScript",
    extensions=[".ts", ".mts", ".cts"],
    grammar_source=("tree_sitter_typescript", "language_typescript"),
    query_folders=[Path(__file__).parent, QUERIES],
)
TYPESCRIPT_REACT = replace(
    TYPESCRIPT,
    id="typescriptreact",
    extensions=[".tsx"],
    grammar_source=("tree_sitter_typescript", "language_tsx"),
    query_folders=[Path(__file__).parent, JSX_QUERIES, QUERIES],
)
