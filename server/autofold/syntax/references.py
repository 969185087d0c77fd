"""Profiles a file: its main type, and the names of the other types that it uses.

Types are told from other names by their capital letter, which is many times cheaper than a walk of the tree. A name
that turns out to be no type of the project is dropped later.
"""

import re
from collections import Counter

from autofold.syntax.declarations import Declaration
from autofold.syntax.file import Syntax
from autofold.syntax.prose import first_sentence
from autofold.text.profile import Profile, Trait, Use

# Some projects put a letter or two before their types' capital.
_NAME = re.compile(r"(?<![\w.])(?:(?>(?:[a-z][a-z\d_]*+\.)+)|[a-z]{0,2}+)[A-Z]\w*+")
_METHODS = ("method", "accessor", "test", "entry point")
_FAILURES = ("Exception", "Error", "Throwable")
_TEST_LIBRARIES = ("org.junit.", "junit.", "org.testng.annotations.", "org.openjdk.jmh.")
_TEST_NAME = re.compile(r"^Test[A-Z]|(?:Tests?|TestCase|IT|Benchmark)$")
_GENERATED = re.compile(
    r"do not (?:edit|modify)|generated (?:by|from|with|code|file)|(?:auto-?|automatically |machine-)generated"
    r"|@(?>(?:\w++\.)*)generated\b",
    re.IGNORECASE,
)


def profile(syntax: Syntax, path: str) -> Profile:
    source, parsed, main = syntax.source, syntax.parsed, syntax.main_type
    imports = [
        "".join(parsed.text(node).removeprefix("import").replace(" static ", "").split()).rstrip(";")
        for node in parsed.imports
    ]
    package = re.match(rb"\s*+package\s++([^;\n]*+)", parsed.code)
    header_end = max([package.end() if package else 0, *(node.end_byte for node in parsed.imports)])
    name_end = int(source.line_starts[main.line + 1]) if main else 0
    introduction = main.comment if main else syntax.file_comment
    methods = [member for member in main.members if member.is_public and member.kind in _METHODS] if main else []
    texts = {
        Use.CODE: parsed.code[header_end:].decode(errors="replace"),
        Use.SUPERTYPE: " ".join(name for names in main.supertypes.values() for name in names) if main else "",
        Use.RESULT: " ".join(method.type for method in methods),
        Use.COMMENT: " ".join(source.text(start, end) for start, end in parsed.comments if start >= header_end),
        Use.INTRODUCTION: introduction,
    }
    return Profile(
        package="".join(package[1].decode(errors="replace").split()) if package else "",
        name=main.name if main else "",
        traits=_traits(main, imports, source.text(0, name_end), introduction) if main else frozenset(),
        line_count=source.line_count,
        public_methods=len(methods),
        introduction=first_sentence(introduction),
        introduction_words=len(re.findall(r"\w+", introduction)),
        imports=imports,
        uses={use: Counter(_NAME.findall(text)) for use, text in texts.items()},
    )


def _traits(main: Declaration, imports: list[str], opening: str, introduction: str) -> frozenset[Trait]:
    """`opening` is the file's text through the line that names its main type."""
    # A generator signs at the very start of the introduction. Further on, it may only speak of generated things.
    is_signed = _GENERATED.match(introduction.lstrip("/* \n")) or _GENERATED.search(opening.replace(introduction, ""))
    holds = {
        Trait.PUBLIC: main.is_public,
        Trait.INTERFACE: main.kind == "interface",
        Trait.EXCEPTION: main.name.endswith("Exception")
        or any(base.endswith(_FAILURES) for base in main.supertypes.get("extends", ())),
        Trait.DEPRECATED: "@Deprecated" in opening or "@deprecated" in introduction,
        Trait.GENERATED: is_signed,
        Trait.TEST: _TEST_NAME.search(main.name) and any(name.startswith(_TEST_LIBRARIES) for name in imports),
        Trait.PROGRAM: any(member.kind == "entry point" for member in main.members),
    }
    return frozenset(trait for trait, applies in holds.items() if applies)
