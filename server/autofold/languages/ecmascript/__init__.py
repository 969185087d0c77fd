"""What JavaScript and TypeScript share. Their own queries come before these."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from autofold.languages.ecmascript.conventions import CONVENTIONS
from autofold.syntax.language import Language
from autofold.text.signals import Signal

QUERIES = Path(__file__).parent
JSX_QUERIES = QUERIES / "jsx"
COMMONJS_QUERIES = QUERIES / "commonjs"

# A backtick that text follows at once more likely opens the next template than closes this one.
_TEMPLATE = rb"""`(?>(?:[^`\\$]++|\\[\s\S]|\$\{(?>(?:[^{}`]++|`[^`]*+`|\{[^{}]*+\})*)\}|\$)*)`(?![\w${<"'])"""
# A slash starts a regular expression only where no value can have ended.
_REGULAR_EXPRESSION = rb"(?:(?<=[(,=:!&|?\[])|(?<=[(,=:!&|?\[] )|(?<=return ))/(?>(?:[^/\\\[\n]|\\.|\[[^\]\n]*+\])+)/"


def _parameter_name(parameter: str) -> str:
    if parameter.startswith(("{", "[")):
        return "{…}" if parameter.startswith("{") else "[…]"
    name = re.split(r"\?? ?[:=]", re.sub(r"@[\w.]++(?:\([^()]*+\))?", "", parameter))[0].rstrip("?")
    return name.rpartition(" ")[2]


def _is_public(name: str, modifiers: Sequence[str], owner: str) -> bool:
    if owner in ("", "namespace") and not any(".prototype." in word for word in modifiers):
        return any(word.startswith(("export", "module.exports", "declare")) for word in modifiers)
    return not name.startswith(("#", "_")) and "private" not in modifiers and "protected" not in modifiers


ecmascript = partial(
    Language,
    conventions=CONVENTIONS,
    keywords={
        Signal.BRANCH: "if switch case",
        Signal.ALTERNATIVE: "else default",
        Signal.LOOP: "for while do",
        Signal.JUMP: "break continue",
        Signal.RETURN: "return yield",
        Signal.THROW: "throw",
        Signal.GUARDED: "try catch finally",
        Signal.CREATION: "new",
        Signal.TYPE_TEST: "instanceof typeof",
        Signal.NULL: "null undefined",
        Signal.TRUTH_VALUE: "true false",
        Signal.SELF: "this",
        Signal.INHERITED: "super",
        Signal.VOID: "void",
        Signal.BOOLEAN: "boolean",
        Signal.PUBLIC: "export public",
        Signal.PROTECTED: "protected",
        Signal.PRIVATE: "private",
        Signal.STATIC: "static",
        Signal.FINAL: "readonly",
        Signal.ABSTRACT: "abstract declare",
        Signal.INTERFACE: "interface",
        Signal.ENUMERATION: "enum",
        Signal.SUBTYPING: "extends implements",
        None: "as async await class const delete from function import in let of var",
    },
    line_comment=b"//",
    doc_comment=rb"/\*\*(?!/)",
    any_comment_documents=True,
    package_clause=rb"""" *+";?""",  # "use strict", once it is blanked
    literal=rb"""%b|%b|"(?>(?:[^"\\\n]++|\\[\s\S])*)"|(?<!\w)'(?>(?:[^'\\\n]++|\\[\s\S])*)'"""
    % (_TEMPLATE, _REGULAR_EXPRESSION),
    routine_guard=rb"\(err(?:or)?\)\s*+\{|\n\s*+(?:return(?: \w++)?;?\n|continue\b|throw\b)",
    cases_fall_through=True,
    constructor_name=b"constructor",
    routine_calls="""
        get has keys values entries toString slice trim toLowerCase toUpperCase indexOf includes startsWith endsWith
        isArray min max abs floor ceil round now bind call apply require join concat hasOwnProperty
        String Number Boolean Array Object Map Set WeakMap Date Promise""",
    result_field="return_type",
    parameter_label=_parameter_name,
    is_public=_is_public,
)
