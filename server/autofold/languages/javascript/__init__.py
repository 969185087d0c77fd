"""JavaScript. Its one grammar reads JSX too."""

from dataclasses import replace
from pathlib import Path

from autofold.languages.ecmascript import COMMONJS_QUERIES, JSX_QUERIES, QUERIES, ecmascript
from autofold.languages.typescript import TYPESCRIPT_REACT

# Flow's types are TypeScript's, once these are out of the way.
_FLOW = replace(
    TYPESCRIPT_REACT,
    id="javascript",
    name="JavaScript",
    query_folders=[COMMONJS_QUERIES, *TYPESCRIPT_REACT.query_folders],
    unknown_syntax=[
        (rb"(?:[:<,=|(]|=>)\s*+(\?)(?=[\w$({\[])", b" "),  # ?Maybe
        (rb"\{(\|)", b" "),  # {| exact |}
        (rb"(\|)\}", b" "),
        (rb"(\.\.\.,?+)(?=\s*+\}|[A-Z])", b" "),  # { ...Spread, inexact, ... }
        (rb"[{,;\n]\s*+([+-])(?=[\w$]++\??:|\[)", b" "),  # +covariant: T
        (rb"(: (?:any|empty|\$FlowFixMe))\)(?!\s*+(?:=>|:|\{))", b" "),  # (cast: any)
        (rb"\bimport (typeof) ", b" "),
        (rb"\b(opaque) type ", b" "),
        (rb"(%checks)\b", b" "),
        (rb"<\w++(: [\w$.]++)(?=[>,])", b" "),  # <T: Bound>
    ],
)

JAVASCRIPT = ecmascript(
    id="javascript",
    name="JavaScript",
    extensions=[".js", ".mjs", ".cjs"],
    grammar_source=("tree_sitter_javascript", "language"),
    query_folders=[Path(__file__).parent, COMMONJS_QUERIES, JSX_QUERIES, QUERIES],
    dialect=(rb"(?m)^[ /*]*+@(?:no)?flow\b", _FLOW),
)
JAVASCRIPT_REACT = replace(JAVASCRIPT, id="javascriptreact", extensions=[".jsx"])
