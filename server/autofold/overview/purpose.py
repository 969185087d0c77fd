"""One line on what a file is."""

import re
from collections.abc import Iterable, Iterator, Sequence

from autofold.syntax.declarations import TYPE_KINDS, Declaration
from autofold.syntax.file import Syntax
from autofold.syntax.prose import first_sentence
from autofold.text.licences import is_legal_notice
from autofold.text.wording import adds_to, counted, listed, shorten

_WIDTH = 110
_LONGEST_SENTENCE = 200
# What editors' templates leave in a new file.
_TEMPLATE = re.compile(r"created (?:by|on|with)\b|user: |author\b|date: |todo\b|document me|\$", re.I)
_UNIVERSAL_METHODS = {"equals", "hashCode", "toString", "clone", "String", "Error", "__repr__", "__str__", "__eq__"}
_OFFERINGS = ("test", "method", "function", "element", *TYPE_KINDS, "field", "constant", "variable", "accessor")


def purpose(syntax: Syntax) -> str:
    """The author's first sentence on the module or its main type, or else what is declared. Needs no model."""
    main = syntax.main_type
    if (syntax.language.has_modules or not main) and (sentence := _sentence(first_sentence(syntax.file_comment))):
        return sentence
    if main is None:
        return _of_module(list(unwrapped(syntax.declarations)))
    structure, sentence = _of_type(main, syntax.members_of(main)), _sentence(main.doc)
    return authors_words(main) or (f"{sentence}. {structure}" if sentence else structure)


def authors_words(declared: Declaration) -> str:
    """Empty if they only repeat its name."""
    return _sentence(declared.doc) if adds_to(declared.doc, f"{declared.name} {declared.kind}") else ""


def lineage(declared: Declaration) -> str:
    """Such as `extends Reader and implements Closeable`. May be empty."""
    return " and ".join(f"{verb} {', '.join(types[:3])}" for verb, types in declared.supertypes.items())


def is_universal(member: Declaration) -> bool:
    """Whether any type might have it, so that it says nothing of this one."""
    return member.name in _UNIVERSAL_METHODS


def unwrapped(declarations: Iterable[Declaration]) -> Iterator[Declaration]:
    """With what a namespace or a suite of tests holds in its place."""
    for declared in declarations:
        yield from unwrapped(declared.members) if declared.kind in ("namespace", "suite") else (declared,)


def _sentence(text: str) -> str:
    return "" if _TEMPLATE.match(text) or is_legal_notice(text) else shorten(text, _LONGEST_SENTENCE)


def _of_module(declarations: Sequence[Declaration]) -> str:
    tests = [test for declared in declarations for test in (declared, *declared.members) if test.kind == "test"]
    public = [declared for declared in declarations if declared.is_public]
    types = [declared for declared in public if declared.kind in TYPE_KINDS]
    is_program = any(declared.kind == "entry point" for declared in declarations)
    is_about_types = 2 * sum(declared.size for declared in types) > sum(declared.size for declared in public)
    noun, names = _offering(tests or (types if is_about_types else public) or declarations)
    return _with_offering("Program" if is_program else "Module", noun, names) if declarations else ""


def _of_type(main: Declaration, members: Sequence[Declaration]) -> str:
    constants = [member for member in members if main.kind == "enum" and member.plain_kind == "constant"]
    noun, names = _offering(constants or members)
    behaviour = [member for member in members if member.kind in ("method", "test", "accessor")]
    if any(member.kind == "entry point" and member.is_static for member in members):
        opening, names = "Program", names if noun == "method" else []
    elif main.kind == "class" and main.is_abstract:
        opening = "Abstract class"
    elif main.kind == "class" and behaviour and all(member.is_static for member in behaviour):
        opening = "Utility class"
    else:
        opening = main.kind.capitalize()
    if main.annotations:
        opening = f"{shorten(' '.join(main.annotations), _WIDTH // 2)} {opening.lower()}"
    if main.parameters:
        opening += f" of {shorten(main.parameters, _WIDTH // 2)}"
    if related := lineage(main):
        opening += f" that {related},"
    return _with_offering(opening, noun, names)


def _with_offering(opening: str, noun: str, names: Sequence[str]) -> str:
    if noun == "test":
        return listed(counted(len(names), noun), names, _WIDTH)
    if not names:
        return opening.removesuffix(",")
    return listed(f"{opening} with {counted(len(names), noun)}", dict.fromkeys(names), _WIDTH)


def _offering(members: Sequence[Declaration]) -> tuple[str, list[str]]:
    """The kind of member that says most about its owner, and their names: the public and the long first."""
    for kind in _OFFERINGS:
        of_kind = [member for member in members if member.kind == kind]
        if not all(map(is_universal, of_kind)):
            if kind in ("method", "function", *TYPE_KINDS):
                of_kind.sort(key=lambda member: (is_universal(member), not member.is_public, -member.size))
            return kind, [member.name for member in of_kind]
    return "", []
