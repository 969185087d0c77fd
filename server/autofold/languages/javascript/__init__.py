"""JavaScript. Its one grammar reads JSX too."""

from dataclasses import replace
from pathlib import Path

from autofold.languages.ecmascript import JSX_QUERIES, QUERIES, dialect

JAVASCRIPT = dialect(
    id="javascript",
    name="JavaScript",
    extensions=[".js", ".mjs", ".cjs"],
    grammar_source=("tree_sitter_javascript", "language"),
    query_folders=[Path(__file__).parent, JSX_QUERIES, QUERIES],
)
JAVASCRIPT_REACT = replace(JAVASCRIPT, id="javascriptreact", extensions=[".jsx"])
