"""Profiles a file: what it is for, and the names by which it may refer to other files.

Names are found by a pattern, which is many times cheaper than a walk of the tree. One that turns out to mean nothing in
the project is dropped later.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from autofold.syntax.conventions import CAPITALISED_NAME, Scope
from autofold.syntax.declarations import FUNCTION_KINDS, TYPE_KINDS, Declaration
from autofold.syntax.file import Syntax
from autofold.syntax.prose import first_sentence
from autofold.text.links import EVERYTHING, Links
from autofold.text.patterns import deferred
from autofold.text.profile import Profile, Trait, Use
from autofold.text.source import Span

_FAILURES = ("Exception", "Error", "Throwable")
_GENERATED = deferred(
    r"do not (?:edit|modify)|generated (?:by|from|with|code|file)|(?:auto-?|automatically |machine-|code )generated"
    r"|this (?:file|code) (?:is|was) (?:auto\S*+ ?)?generated|@(?>(?:\w++\.)*)generated\b",
    re.IGNORECASE,
)
_LONGEST_OPENING = 3000
_LONGEST_TRIVIAL = 200
_MINIFIED_LINE = 250
_SMALLEST_MINIFIED = 2000


def profile(syntax: Syntax, path: str, links: Links, clauses: Sequence[Span]) -> Profile:
    """`clauses` are the spans of its package clause and its imports."""
    main, subjects = syntax.main_type, _subjects(syntax)
    functions = [
        one
        for subject in subjects
        for one in (subject, *subject.members)
        if one.kind in FUNCTION_KINDS and one.kind != "constructor" and (one is subject or one.is_public)
    ]
    introduction = _introduction(syntax, subjects)
    header_end = syntax.declarations[0].start if syntax.declarations else len(syntax.source.data)
    header_end = max((end for _, end in clauses if end <= header_end), default=0)
    comments = (syntax.source.text(start, end) for start, end in syntax.parsed.comments if start >= header_end)
    # A method or a field may have the name of something in another file.
    own_names = [(one.name_start, one.name_start + len(one.name)) for one in syntax.all_declarations()]
    in_code = {
        Use.CODE: _code_outside(syntax, [*clauses, *own_names]),
        Use.SUPERTYPE: " ".join(base for subject in subjects for base in subject.bases),
        Use.RESULT: " ".join(function.type for function in functions),
    }
    in_prose = {Use.COMMENT: " ".join(comments), Use.INTRODUCTION: introduction}
    return Profile(
        name=main.name if main else _module_name(syntax, path),
        public_types=[one.name for one in subjects if one.kind in TYPE_KINDS],
        traits=_traits(syntax, subjects, introduction),
        line_count=syntax.source.line_count,
        public_methods=len(functions),
        introduction=first_sentence(introduction),
        introduction_words=len(re.findall(r"\w+", introduction)),
        package_comment=first_sentence(syntax.file_comment) if _speaks_for_package(syntax, path, links) else "",
        uses={use: _references(syntax, links, text) for use, text in in_code.items()}
        | {use: dict(Counter(re.findall(CAPITALISED_NAME, text))) for use, text in in_prose.items()},
    )


def _subjects(syntax: Syntax) -> list[Declaration]:
    """What the file exists for: all that a module offers, or else its main type."""
    if not syntax.language.has_modules:
        return [syntax.main_type] if syntax.main_type else []
    return [one for one in syntax.declarations if one.is_public]


def _module_name(syntax: Syntax, path: str) -> str:
    file = PurePosixPath(path)
    stem = file.name.partition(".")[0]
    has_substance = any(
        one.kind != "variable" or (one.size > _LONGEST_TRIVIAL and not one.name.startswith("__"))
        for one in syntax.declarations
    )
    if not (syntax.language.has_modules and has_substance):
        return ""
    return file.parent.name or stem if stem == syntax.language.conventions.index_name else stem


def _introduction(syntax: Syntax, subjects: Sequence[Declaration]) -> str:
    if not syntax.language.has_modules:
        return syntax.main_type.comment if syntax.main_type else syntax.file_comment
    comments = (subject.comment for subject in subjects if subject.kind in TYPE_KINDS or len(subjects) == 1)
    return max([syntax.file_comment, *comments], key=len)


def _speaks_for_package(syntax: Syntax, path: str, links: Links) -> bool:
    conventions = syntax.language.conventions
    if conventions.scope is Scope.FILE:
        return PurePosixPath(path).stem == conventions.index_name
    is_named = first_sentence(syntax.file_comment).startswith(f"Package {links.package} ")
    return bool(links.package) and (is_named or not syntax.declarations)


def _code_outside(syntax: Syntax, spans: Iterable[Span]) -> str:
    code = bytearray(syntax.parsed.code)
    for start, end in spans:
        code[start:end] = b" " * (end - start)
    return code.decode(errors="replace")


def _references(syntax: Syntax, links: Links, code: str) -> dict[str, int]:
    """Where each file is a module, only what it imports can lie in another."""
    conventions, aliases = syntax.language.conventions, {imported.alias for imported in links.imports}
    is_open = conventions.scope is not Scope.FILE or EVERYTHING in aliases
    return {
        name: count
        for name, count in Counter(re.findall(conventions.reference, code)).items()
        if (head := name.partition(".")[0]) in aliases or (is_open and head not in links.declared)
    }


def _traits(syntax: Syntax, subjects: Sequence[Declaration], introduction: str) -> frozenset[Trait]:
    source, main = syntax.source, syntax.main_type
    types = [main] if main else [subject for subject in subjects if subject.kind in TYPE_KINDS]
    head = source.text(main.start, main.name_start) if main else ""
    holds = {
        Trait.PUBLIC: subjects if syntax.language.has_modules else main and main.is_public,
        Trait.INTERFACE: main and main.kind == "interface",
        Trait.EXCEPTION: 2 * sum(map(_is_failure, types)) > max(len(types), len(subjects) // 2),
        Trait.DEPRECATED: main and ("@deprecated" in head.lower() or "@deprecated" in main.comment),
        Trait.GENERATED: is_generated(syntax),
        Trait.PROGRAM: any(
            one.kind == "entry point" for one in (*syntax.declarations, *(main.members if main else ()))
        ),
    }
    return frozenset(trait for trait, applies in holds.items() if applies)


def _is_failure(declared: Declaration) -> bool:
    bases = declared.supertypes.get("extends", ())
    return declared.name.endswith("Exception") or any(base.endswith(_FAILURES) for base in bases)


def is_generated(syntax: Syntax) -> bool:
    """Or minified."""
    is_minified = len(syntax.source.data) > max(_SMALLEST_MINIFIED, _MINIFIED_LINE * syntax.source.line_count)
    return is_minified or _is_signed_by_generator(syntax)


def _is_signed_by_generator(syntax: Syntax) -> bool:
    """A generator signs at the very start of documentation. Further on, it may only speak of generated things."""
    first = syntax.declarations[0] if syntax.declarations else None
    opening = syntax.source.text(0, first.name_start if first else min(_LONGEST_OPENING, len(syntax.source.data)))
    for documentation in (syntax.file_comment, first.comment if first else ""):
        if _GENERATED.match(documentation.lstrip("/*#\"' \n")):
            return True
        opening = opening.replace(documentation, "")
    return bool(_GENERATED.search(opening))
