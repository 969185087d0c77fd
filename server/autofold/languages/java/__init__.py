"""Java."""

import re
from collections.abc import Sequence
from pathlib import Path

from autofold.languages.java.conventions import CONVENTIONS
from autofold.syntax.language import Language
from autofold.text.signals import Signal

# Java expands Unicode escapes first, so one for a backslash is as good as a backslash.
_ESCAPE = rb"\\(?>(?:u+005[cC])?)(?:\\u+005[cC]|%b)"
_LITERAL = (
    rb'"(?<!\\")""[ \t\f]*+\n(?>(?:[^"\\]++|%(any)b|"(?!""))*)"""'
    rb'|"(?>(?:[^"\\\n]++|%(inline)b)*)"'
    rb"|'(?>(?:[^'\\\n]|%(inline)b){1,8})'"
) % {b"any": _ESCAPE % rb"[\s\S]", b"inline": _ESCAPE % b"."}


def _parameter_type(parameter: str) -> str:
    plain = re.sub(r"<.*>|@\w++(?:\([^()]*+\))?|\bfinal\b|\b[a-z]\w*+\.(?=\w)", "", parameter)
    return re.sub(r"(?<![\w$])[\w$]++(?=[ \[\]]*+$)", "", plain).replace(" ", "")


def _is_public(name: str, modifiers: Sequence[str], owner: str) -> bool:
    return "public" in modifiers or (owner in ("interface", "annotation") and "private" not in modifiers)


def _spelling(name: str) -> str:
    if "\\" not in name:
        return name
    units = re.sub(r"\\u+([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), name)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


JAVA = Language(
    id="java",
    name="Java",
    extensions=[".java"],
    grammar_source=("tree_sitter_java", "language"),
    query_folders=[Path(__file__).parent],
    conventions=CONVENTIONS,
    keywords={
        Signal.BRANCH: "if switch case",
        Signal.ALTERNATIVE: "else default",
        Signal.LOOP: "for while do",
        Signal.JUMP: "break continue",
        Signal.RETURN: "return",
        Signal.THROW: "throw throws",
        Signal.GUARDED: "try catch finally synchronized",
        Signal.CREATION: "new",
        Signal.TYPE_TEST: "instanceof",
        Signal.NULL: "null",
        Signal.TRUTH_VALUE: "true false",
        Signal.SELF: "this",
        Signal.INHERITED: "super",
        Signal.PRIMITIVE: "byte char double float int long short",
        Signal.VOID: "void",
        Signal.BOOLEAN: "boolean",
        Signal.PUBLIC: "public",
        Signal.PROTECTED: "protected",
        Signal.PRIVATE: "private",
        Signal.STATIC: "static",
        Signal.FINAL: "final",
        Signal.ABSTRACT: "abstract native",
        Signal.INTERFACE: "interface",
        Signal.ENUMERATION: "enum",
        Signal.SUBTYPING: "extends implements",
        Signal.ASSERTION: "assert",
        None: "class import package strictfp transient var volatile",
    },
    line_comment=b"//",
    doc_comment=rb"/\*\*(?!/)|///(?!/)",
    package_clause=rb"package\s[^;]*+;",
    literal=_LITERAL,
    unknown_syntax=[
        (rb"(@[\w.]++(?>(?:\([^()]*+\))?))\s*+\.\.\.", b" "),  # String @N ... xs
        (rb"\bimport\s++(module)\s++\w", b" "),
        (rb"\bcase\s++[\w.]++\s++_((?>(?:\s*+,\s*+[\w.]++\s++_)+))", b" "),  # case A _, B _
        (rb"\b(?:case|instanceof)\s++((?>(?:\w++\.)+))\w++\s*+\(", b" "),  # case p.R(var x)
        (rb"[;}]\s*+(super|this)(?=\s*+\()", b"_"),  # Statements before super()
        (rb'(\\u+005[cC]["\\]|\\(?=u+[0-9a-fA-F]{4}))', b"_"),  # A Unicode escape, even in a name
    ],
    needs_semicolons=True,
    cases_fall_through=True,
    has_modules=False,
    sequences=frozenset({"enum_body_declarations"}),
    routine_calls="""
        get size length equals equalsIgnoreCase hashCode toString valueOf iterator next nextElement charAt keySet values
        entrySet intValue longValue doubleValue floatValue booleanValue asList of min max abs trim substring ordinal
        name stream build builder newBuilder currentTimeMillis nanoTime eq any anyInt anyString times
        StringBuilder StringBuffer ArrayList LinkedList HashMap HashSet LinkedHashMap LinkedHashSet Vector
        Object String Integer Long Double Boolean""",
    result_field="type",
    parameter_label=_parameter_type,
    is_public=_is_public,
    test_heading=r"@(?:[\w.]+\.)?(?:Parameterized|Repeated)?Test\b|\bpublic\s+void\s+test(?![a-z])\w*$",
    routine_annotations=(
        *("@Override", "@Suppress", "@SafeVarargs", "@Functional", "@Generated", "@Retention", "@Target"),
        *("@Documented", "@Gwt", "@J2", "@NonNull", "@Nonnull", "@NotNull", "@Null", "@Check", "@CanIgnore"),
    ),
    spelling=_spelling,
    is_described=True,
)
