"""Python."""

import re
from pathlib import Path

from autofold.languages.python.conventions import CONVENTIONS
from autofold.syntax.language import Language
from autofold.text.signals import Signal


def _parameter_name(parameter: str) -> str:
    name = re.split(r" ?[:=]", parameter)[0]
    return "" if name in ("self", "cls", "*", "/") else name


PYTHON = Language(
    id="python",
    name="Python",
    extensions=[".py", ".pyi"],
    grammar_source=("tree_sitter_python", "language"),
    query_folders=[Path(__file__).parent],
    conventions=CONVENTIONS,
    keywords={
        Signal.BRANCH: "if elif",
        Signal.ALTERNATIVE: "else",
        Signal.LOOP: "for while",
        Signal.JUMP: "break continue pass",
        Signal.RETURN: "return yield",
        Signal.THROW: "raise",
        Signal.GUARDED: "try except finally with",
        Signal.TYPE_TEST: "isinstance",
        Signal.NULL: "None",
        Signal.TRUTH_VALUE: "True False",
        Signal.SELF: "self cls",
        Signal.INHERITED: "super",
        Signal.LOGIC: "and or not",
        Signal.COMPARISON: "is in",
        Signal.STATIC: "staticmethod classmethod",
        Signal.ABSTRACT: "abstractmethod",
        Signal.ASSERTION: "assert",
        None: "as async await class def del from global import lambda nonlocal",
    },
    line_comment=b"#",
    doc_comment=rb"""\w{0,2}["']""",
    # Where a word follows at once, three quotes more likely open the next docstring than close this one.
    literal=rb"""(?<!\\)(?P<quotes>"{3}|'{3})(?>(?:[^\\"']++|\\[\s\S]|(?!(?P=quotes))["'])*)(?P=quotes)(?!\w)"""
    rb"""|"(?!"")(?>(?:[^"\\\n]++|\\[\s\S])*)"|'(?!'')(?>(?:[^'\\\n]++|\\[\s\S])*)'""",
    is_indented=True,
    routine_guard=rb"\n\s*+(?:return(?: \w++)?$|continue$|raise\b)",
    constructor_name=b"__init__",
    throw_verb="raise",
    routine_calls="""
        len str int float bool list dict set tuple range enumerate zip isinstance hasattr getattr type repr min max abs
        any all iter next super cast get items keys values format join strip lower upper startswith endswith copy""",
    result_field="return_type",
    parameter_label=_parameter_name,
    test_heading=r"\bdef test(?![a-z])\w*$",
    routine_annotations=("@overload", "@override", "@final", "@typing.", "@t.", "@wraps", "@functools.wraps"),
    is_public=lambda name, modifiers, owner: not name.startswith("_") or name.endswith("__"),
)
