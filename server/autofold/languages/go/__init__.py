"""Go."""

import re
from pathlib import Path

from autofold.languages.go.conventions import CONVENTIONS
from autofold.syntax.language import Language
from autofold.text.signals import Signal


def _parameter_names(parameter: str) -> str:
    """A parameter may have several names, or only a type."""
    names = re.match(r"\w++(?>(?:, \w++)*)(?= )", parameter)
    return names[0] if names else parameter


GO = Language(
    id="go",
    name="Go",
    extensions=[".go"],
    grammar_source=("tree_sitter_go", "language"),
    query_folders=[Path(__file__).parent],
    conventions=CONVENTIONS,
    keywords={
        Signal.BRANCH: "if switch select case",
        Signal.ALTERNATIVE: "else default",
        Signal.LOOP: "for",
        Signal.JUMP: "break continue goto fallthrough",
        Signal.RETURN: "return",
        Signal.THROW: "panic",
        Signal.GUARDED: "defer go",
        Signal.CREATION: "make new",
        Signal.NULL: "nil",
        Signal.TRUTH_VALUE: "true false",
        Signal.PRIMITIVE: "byte int rune uint",
        Signal.BOOLEAN: "bool",
        Signal.FINAL: "const",
        Signal.INTERFACE: "interface",
        Signal.ENUMERATION: "iota",
        Signal.FAILURE: "err",
        None: "chan func import map package range struct type var",
    },
    line_comment=b"//",
    # At the margin, only a directive for the compiler is no documentation.
    doc_comment=rb"(?<![^\n])/(?!/(?:\w++:\w| ?\+build))",
    any_comment_documents=True,
    package_clause=rb"package\s++\w++",
    # A backtick that text follows at once more likely opens the next raw string than closes this one.
    literal=rb"""`[^`]*+`(?![\w{<"'])|"(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\\\n]|\\.){1,10})'""",
    sequences=frozenset({"statement_list", "var_spec_list"}),
    routine_guard=rb"[eE]rr\w*+ != nil|\n\s*+(?:return(?:[\w, ]*+\n|.*?\b[eE]rr)|continue|panic|\w++\.(?:Fatal|Error))",
    throw_verb="panic",
    routine_calls="""
        len cap make new append copy string int int32 int64 uint uint8 uint16 uint32 uint64 float32 float64 byte min max
        Sprintf Errorf Error String Bytes Len Now Background TODO TrimSpace ToLower HasPrefix HasSuffix""",
    result_field="result",
    parameter_label=_parameter_names,
    test_heading=r"\b(?:Test|Benchmark|Fuzz|Example)(?![a-z])\w*$",
    is_public=lambda name, modifiers, owner: name[:1].isupper(),
)
